//! A plane that gives a cheap lower bound on the distance to a shape.

use super::vector_x4::VectorX4;
use crate::math::{Vec3A, Vec4, Vec4Swizzles};

/// A plane that a shape is known to lie behind. It is packed as its normal and then its offset, so
/// that four of them come out of one SIMD transpose. With a zero normal the bound is zero.
#[derive(Clone, Copy)]
pub(crate) struct SeparatingPlane(pub(super) Vec4);

impl SeparatingPlane {
    #[inline]
    pub(super) fn new(normal: Vec3A, offset: f32) -> Self {
        Self(normal.extend(offset))
    }

    /// Returns the dot product of the plane's normal and `v`.
    #[inline]
    pub(super) fn normal_dot(&self, v: Vec3A) -> f32 {
        Vec3A::from_vec4(self.0).dot(v)
    }

    /// Returns how far each of four `points` is in front of the plane.
    #[inline(always)]
    pub(super) fn clearances(&self, points: VectorX4) -> Vec4 {
        points.dot(VectorX4::splat_xyz(self.0)) - self.0.wwww()
    }

    /// Returns how far the segment from `base` to `base + core` is in front of the plane.
    #[inline]
    pub(super) fn clearance(&self, base: Vec3A, core: Vec3A) -> f32 {
        let along = self.normal_dot(core);
        // `f32::min` handles NaN, which makes it slower than this comparison.
        self.normal_dot(base) - self.0.w + if along < 0.0 { along } else { 0.0 }
    }
}
