//! A capsule to cast, and the space that it passes through.

use super::bounds::Bounds;
use super::vector_x4::VectorX4;
use crate::math::Vec3A;

/// A capsule to cast. With a zero `core` it is a sphere.
#[derive(Clone, Copy)]
pub(crate) struct CastShape {
    pub core: Vec3A,
    pub radius: f32,
    /// How far short of touching a cast may stop.
    pub tolerance: f32,
}

impl CastShape {
    /// Returns the space that the shape takes up on its way from `from` to `to`.
    #[inline(always)]
    pub fn swept_bounds(&self, from: Vec3A, to: Vec3A) -> Bounds {
        Bounds::new(from.min(to), from.max(to))
            .swept(self.core)
            .loosened(self.radius + self.tolerance)
    }

    /// Prepares a cast from `from` to `to`.
    #[inline(always)]
    pub fn swept(&self, from: Vec3A, to: Vec3A) -> SweptShape {
        let bounds = self.swept_bounds(from, to);
        let corners = VectorX4::new([from, from + self.core, to, to + self.core]);
        SweptShape { shape: *self, from, travel: to - from, corners, bounds }
    }
}

/// One cast of a capsule, in the forms that make it cheap to test against many pieces.
#[derive(Clone, Copy)]
pub(crate) struct SweptShape {
    pub(super) shape: CastShape,
    pub(super) from: Vec3A,
    pub(super) travel: Vec3A,
    /// The two ends of the core as the cast starts, and then the same two as it ends.
    pub(super) corners: VectorX4,
    pub bounds: Bounds,
}

impl SweptShape {
    /// Returns the same cast for a capsule with another `radius`.
    #[inline(always)]
    pub fn with_radius(&self, radius: f32) -> Self {
        let bounds = self.bounds.loosened(radius - self.shape.radius);
        Self { shape: CastShape { radius, ..self.shape }, bounds, ..*self }
    }
}
