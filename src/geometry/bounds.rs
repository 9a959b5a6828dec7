//! An axis-aligned box in SIMD registers, for searching and culling.

use parry3d::bounding_volume::Aabb;

use crate::math::Vec3A;

/// An axis-aligned box. Parry's own is not aligned, and its tests are function calls.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bounds {
    pub mins: Vec3A,
    pub maxs: Vec3A,
}

impl Bounds {
    pub const EVERYWHERE: Self = Self { mins: Vec3A::NEG_INFINITY, maxs: Vec3A::INFINITY };
    pub const EMPTY: Self = Self { mins: Vec3A::INFINITY, maxs: Vec3A::NEG_INFINITY };

    #[inline(always)]
    pub fn new(mins: impl Into<Vec3A>, maxs: impl Into<Vec3A>) -> Self {
        Self { mins: mins.into(), maxs: maxs.into() }
    }

    #[inline(always)]
    pub fn around(point: impl Into<Vec3A> + Copy) -> Self {
        Self::new(point, point)
    }

    #[inline(always)]
    pub fn of_triangle([a, b, c]: &[Vec3A; 3]) -> Self {
        Self::new(a.min(*b).min(*c), a.max(*b).max(*c))
    }

    #[inline(always)]
    pub fn size(&self) -> Vec3A {
        self.maxs - self.mins
    }

    #[inline(always)]
    pub fn overlaps(&self, other: &Self) -> bool {
        (self.mins.cmple(other.maxs) & self.maxs.cmpge(other.mins)).all()
    }

    #[inline(always)]
    pub fn contains(&self, other: &Self) -> bool {
        (self.mins.cmple(other.mins) & self.maxs.cmpge(other.maxs)).all()
    }

    #[inline(always)]
    pub fn loosened(&self, margin: f32) -> Self {
        self.grown(Vec3A::splat(margin))
    }

    /// Adds a margin that differs from axis to axis.
    #[inline(always)]
    pub fn grown(&self, margins: Vec3A) -> Self {
        Self::new(self.mins - margins, self.maxs + margins)
    }

    #[inline(always)]
    pub fn translated(&self, offset: Vec3A) -> Self {
        Self::new(self.mins + offset, self.maxs + offset)
    }

    /// Returns the space that the box covers as it moves by `travel`.
    #[inline(always)]
    pub fn swept(&self, travel: Vec3A) -> Self {
        self.merged(&self.translated(travel))
    }

    #[inline(always)]
    pub fn merged(&self, other: &Self) -> Self {
        Self::new(self.mins.min(other.mins), self.maxs.max(other.maxs))
    }
}

impl From<Aabb> for Bounds {
    #[inline(always)]
    fn from(Aabb { mins, maxs }: Aabb) -> Self {
        Self::new(mins, maxs)
    }
}

impl From<Bounds> for Aabb {
    #[inline(always)]
    fn from(Bounds { mins, maxs }: Bounds) -> Self {
        Self::new(mins.into(), maxs.into())
    }
}
