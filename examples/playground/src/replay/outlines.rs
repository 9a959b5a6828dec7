//! The colliders around a character that was recorded in a plane, as lines.

use sealegs::dim2::ReplayedCollider;
use sealegs::rapier2d::prelude::*;

use super::Surroundings;

/// The number of sides of a custom convex shape.
const FACETS: u32 = 48;

struct Lines(Vec<[Vector; 2]>);

impl DebugRenderBackend for Lines {
    fn draw_line(&mut self, _: DebugRenderObject, from: Vector, to: Vector, _: [f32; 4]) {
        self.0.push([from, to]);
    }
}

pub fn of(colliders: &[ReplayedCollider], center: Vector, scale: f32) -> Surroundings {
    let (mut set, mut lines) = (ColliderSet::new(), Lines(Vec::new()));
    for collider in colliders {
        add(collider.shape.clone(), collider.pose, &mut set);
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

/// Adds `shape` to `set` as shapes that Rapier draws, which a custom one is not.
fn add(shape: SharedShape, pose: Pose, set: &mut ColliderSet) {
    let is_custom = shape.shape_type() == ShapeType::Custom;
    if let Some(all) =
        shape.as_composite_shape().filter(|_| is_custom || shape.as_compound().is_some())
    {
        return all.bvh().leaves(|_| true).for_each(|index| {
            all.map_part_at(index, &mut |at, part, _| {
                add(SharedShape(part.clone_dyn().into()), at.map_or(pose, |at| pose * *at), set)
            })
        });
    }
    let drawn = match shape.as_support_map().filter(|_| is_custom) {
        Some(map) => {
            let ways = Ball::new(1.0).to_polyline(FACETS).into_iter();
            let corners: Vec<_> = ways.map(|way| map.local_support_point(way)).collect();
            let sides = (0..FACETS).map(|at| [at, (at + 1) % FACETS]).collect();
            SharedShape::polyline(corners, Some(sides))
        }
        None => shape,
    };
    set.insert(ColliderBuilder::new(drawn).position(pose));
}
