//! The colliders around a character that was recorded in a plane, as lines.

use sealegs::dim2::ReplayedCollider;
use sealegs::rapier2d::prelude::*;

use super::Surroundings;

struct Lines(Vec<[Vector; 2]>);

impl DebugRenderBackend for Lines {
    fn draw_line(&mut self, _: DebugRenderObject, from: Vector, to: Vector, _: [f32; 4]) {
        self.0.push([from, to]);
    }
}

pub fn of(colliders: &[ReplayedCollider], center: Vector, scale: f32) -> Surroundings {
    let (mut set, mut lines) = (ColliderSet::new(), Lines(Vec::new()));
    for collider in colliders {
        set.insert(ColliderBuilder::new(collider.shape.clone()).position(collider.pose));
    }
    let mut pipeline =
        DebugRenderPipeline::new(DebugRenderStyle::default(), DebugRenderMode::COLLIDER_SHAPES);
    pipeline.render_colliders(&mut lines, &RigidBodySet::new(), &set);
    Surroundings::Outlined(
        lines
            .0
            .into_iter()
            .map(|ends| ends.map(|at| ((at - center) * scale).extend(0.0)))
            .collect(),
    )
}
