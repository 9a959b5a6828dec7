//! A cheap lower bound on a distance.

use glamx::{Vec3A, Vec4};
use rapier3d::math::Vector;

/// A plane that a shape is known to lie behind: its normal, then its offset. One with no normal
/// promises no distance.
#[derive(Clone, Copy)]
pub(in crate::collision) struct Fence(pub(super) Vec4);

impl Fence {
    #[inline]
    pub fn new(normal: Vector, offset: f32) -> Self {
        Self(normal.extend(offset))
    }

    /// How far the normal points along `direction`.
    #[inline]
    pub fn facing(&self, direction: Vector) -> f32 {
        Vec3A::from_vec4(self.0).dot(direction.into())
    }

    /// How far the nearer end of the segment from `base` to `base + core` is in front.
    #[inline]
    pub fn clearance(&self, base: Vector, core: Vector) -> f32 {
        let along = self.facing(core);
        // `f32::min` takes care over NaN, which costs more than the comparison does.
        self.facing(base) - self.0.w + if along < 0.0 { along } else { 0.0 }
    }
}
