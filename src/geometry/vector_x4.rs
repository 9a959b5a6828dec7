//! Four vectors stored axis by axis, so that one SIMD instruction serves them all.

use std::ops::{Add, Mul, Sub};

use crate::math::{Mat4, Vec3A, Vec4, Vec4Swizzles};

/// Four vectors, one in each SIMD lane.
#[derive(Clone, Copy, Debug)]
pub(crate) struct VectorX4 {
    x: Vec4,
    y: Vec4,
    z: Vec4,
}

impl VectorX4 {
    #[inline(always)]
    pub fn new([a, b, c, d]: [Vec3A; 4]) -> Self {
        let rows =
            Mat4::from_cols(a.extend(0.0), b.extend(0.0), c.extend(0.0), d.extend(0.0)).transpose();
        Self { x: rows.x_axis, y: rows.y_axis, z: rows.z_axis }
    }

    #[inline]
    pub fn splat(v: Vec3A) -> Self {
        Self { x: Vec4::splat(v.x), y: Vec4::splat(v.y), z: Vec4::splat(v.z) }
    }

    /// Copies the first three components of `v` to every lane.
    #[inline(always)]
    pub fn splat_xyz(v: Vec4) -> Self {
        Self { x: v.xxxx(), y: v.yyyy(), z: v.zzzz() }
    }

    #[inline]
    pub fn lane(&self, index: usize) -> Vec3A {
        Vec3A::new(self.x.to_array()[index], self.y.to_array()[index], self.z.to_array()[index])
    }

    /// Returns each lane's vector, with that lane of `w` as its fourth component.
    #[inline(always)]
    pub fn extend(self, w: Vec4) -> [Vec4; 4] {
        let rows = Mat4::from_cols(self.x, self.y, self.z, w).transpose();
        [rows.x_axis, rows.y_axis, rows.z_axis, rows.w_axis]
    }

    /// Selects `then` in the lanes where `a < b`. The function makes its own mask, because glam's
    /// features change the mask's type.
    #[inline(always)]
    pub fn if_less(a: Vec4, b: Vec4, then: Self, otherwise: Self) -> Self {
        let mask = a.cmplt(b);
        Self {
            x: Vec4::select(mask, then.x, otherwise.x),
            y: Vec4::select(mask, then.y, otherwise.y),
            z: Vec4::select(mask, then.z, otherwise.z),
        }
    }

    #[inline(always)]
    pub fn normalize_or_zero(self) -> Self {
        let (squared, zero) = (self.dot(self), Self::splat(Vec3A::ZERO));
        let unit = Self::if_less(squared, Vec4::INFINITY, self * squared.sqrt().recip(), zero);
        Self::if_less(squared, Vec4::splat(f32::MIN_POSITIVE), zero, unit)
    }

    /// Cycles the first three lanes, so that each of a triangle's vertices or edges is replaced by
    /// the next one.
    #[inline]
    pub fn next(self) -> Self {
        Self { x: self.x.yzxy(), y: self.y.yzxy(), z: self.z.yzxy() }
    }

    #[inline(always)]
    pub fn max(self, other: Self) -> Self {
        Self { x: self.x.max(other.x), y: self.y.max(other.y), z: self.z.max(other.z) }
    }

    /// Returns the greatest component of each lane's vector.
    #[inline(always)]
    pub fn max_elements(self) -> Vec4 {
        self.x.max(self.y).max(self.z)
    }

    #[inline]
    pub fn dot(self, other: Self) -> Vec4 {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    #[inline]
    pub fn cross(self, other: Self) -> Self {
        Self {
            x: self.y * other.z - self.z * other.y,
            y: self.z * other.x - self.x * other.z,
            z: self.x * other.y - self.y * other.x,
        }
    }
}

macro_rules! lane_by_lane {
    ($trait:ident, $method:ident) => {
        impl $trait for VectorX4 {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                Self {
                    x: self.x.$method(other.x),
                    y: self.y.$method(other.y),
                    z: self.z.$method(other.z),
                }
            }
        }
    };
}

lane_by_lane!(Add, add);
lane_by_lane!(Sub, sub);

impl Mul<Vec4> for VectorX4 {
    type Output = Self;

    #[inline]
    fn mul(self, scale: Vec4) -> Self {
        Self { x: self.x * scale, y: self.y * scale, z: self.z * scale }
    }
}

/// Returns the first lane that has the least value, without a branch.
#[inline]
pub(super) fn min_lane(values: Vec4) -> usize {
    (values.cmple(Vec4::splat(values.min_element())).bitmask() | 0b1000).trailing_zeros() as usize
}

/// Divides `part` by `whole` in each lane, and clamps the result to the range from 0 to 1. Zero
/// over zero gives 0.
#[inline]
pub(super) fn clamped_ratio(part: Vec4, whole: Vec4) -> Vec4 {
    (part / whole.max(Vec4::splat(f32::MIN_POSITIVE))).max(Vec4::ZERO).min(Vec4::ONE)
}
