//! Four boxes at once, one in each SIMD lane.

use super::bounds::Bounds;
use super::vector_x4::VectorX4;
use crate::math::{Vec3A, Vec4};

/// Four axis-aligned boxes. Each test returns one bit for each of them, from the lowest.
#[derive(Clone, Copy, Debug)]
pub(crate) struct BoundsX4 {
    mins: VectorX4,
    maxs: VectorX4,
}

impl BoundsX4 {
    #[inline(always)]
    pub fn new([a, b, c, d]: [Bounds; 4]) -> Self {
        let mins = VectorX4::new([a.mins, b.mins, c.mins, d.mins]);
        Self { mins, maxs: VectorX4::new([a.maxs, b.maxs, c.maxs, d.maxs]) }
    }

    #[inline(always)]
    pub fn splat(bounds: &Bounds) -> Self {
        Self { mins: VectorX4::splat(bounds.mins), maxs: VectorX4::splat(bounds.maxs) }
    }

    /// Returns how far apart two boxes are along each axis, which is negative where they overlap.
    #[inline(always)]
    fn gaps(&self, other: &Self) -> VectorX4 {
        (self.mins - other.maxs).max(other.mins - self.maxs)
    }

    #[inline(always)]
    pub fn overlap(&self, other: &Self) -> u32 {
        self.gaps(other).max_elements().cmple(Vec4::ZERO).bitmask()
    }

    #[inline(always)]
    pub fn are_within(&self, other: &Self, distance: f32) -> u32 {
        let gaps = self.gaps(other).max(VectorX4::splat(Vec3A::ZERO));
        gaps.dot(gaps).cmple(Vec4::splat(distance * distance)).bitmask()
    }
}
