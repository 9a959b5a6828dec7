//! The room's shell, and the rough ground and loose shapes in it.

use sealegs::rapier3d::parry::utils::Array2;
use sealegs::rapier3d::prelude::*;

use super::builder::{Builder, HALF};

pub const HEIGHT: f32 = 7.0;
/// The number of points along each side of the terrain.
const SIDE: u32 = 21;

impl Builder<'_> {
    pub fn shell(&mut self) {
        let inside = Vector::new(HALF, 0.5 * HEIGHT, HALF);
        for normal in Vector::AXES.into_iter().flat_map(|axis| [axis, -axis]) {
            let thickness = if self.rng.bool() { 0.005 } else { 0.5 };
            let center = self.origin + Vector::Y * inside.y + normal * (inside + thickness);
            self.cuboid(
                Pose::from_translation(center),
                (inside + 1.0) * (1.0 - normal.abs()) + normal.abs() * thickness,
            );
        }
    }

    pub fn terrain(&mut self) {
        let (roughness, cell) = (self.between(0.1, 1.2), 2.0 * HALF / (SIDE - 1) as f32);
        let point = |index: u32| {
            let height = self.between(-roughness, roughness);
            Vector::new(
                (index % SIDE) as f32 * cell - HALF,
                height,
                (index / SIDE) as f32 * cell - HALF,
            )
        };
        let points: Vec<_> = (0..SIDE * SIDE).map(point).collect();
        let corners = (0..SIDE * (SIDE - 1)).filter(|i| i % SIDE != SIDE - 1);
        let indices = corners.flat_map(|i| [[i, i + SIDE, i + 1], [i + 1, i + SIDE, i + SIDE + 1]]);
        self.mesh(points, indices.collect());
    }

    pub fn height_field(&mut self) {
        let (roughness, side) = (self.between(0.1, 1.2), SIDE as usize);
        let heights = (0..side * side).map(|_| self.between(-roughness, roughness)).collect();
        let scale = Vector::new(2.0 * HALF, 1.0, 2.0 * HALF);
        let field = ColliderBuilder::heightfield(Array2::new(side, side, heights), scale);
        self.world.colliders.insert(field.translation(self.origin));
    }

    pub fn block(&mut self) {
        let tilt = if self.rng.bool() { Vector::Z * self.angle() } else { Vector::ZERO };
        let highest = if self.rng.u8(..4) == 0 { 3.0 } else { 0.5 };
        let (pose, half) = (self.place(highest), self.within([0.005; 3], [2.0, 1.0, 2.0]));
        self.cuboid(pose * Pose::rotation(tilt), half);
    }

    /// Loose triangles, some of them slivers and some with no area.
    pub fn shards(&mut self) {
        let center = self.place(1.5).translation - self.origin;
        let mut points = Vec::new();
        for kind in 0..4 {
            let [a, b, c] = [0; 3].map(|_| center + self.within([-1.5; 3], [1.5; 3]));
            points.extend([a, b, [c, c, b.lerp(c, 0.01), a.lerp(b, 0.5)][kind]]);
        }
        self.mesh(points, (0..4).map(|i| [3 * i, 3 * i + 1, 3 * i + 2]).collect());
    }

    pub fn rock(&mut self) {
        let points: Vec<_> =
            (0..12).map(|_| self.within([-1.2, -0.6, -1.2], [1.2, 0.6, 1.2])).collect();
        if let Some(hull) = ColliderBuilder::convex_hull(&points) {
            let pose = self.place(0.3);
            self.world.colliders.insert(hull.position(pose));
        }
    }
}
