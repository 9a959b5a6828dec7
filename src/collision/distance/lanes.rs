//! A triangle's three corners or edges side by side, so that one SIMD instruction serves them all.

use std::ops::{Add, Mul, Sub};

use glamx::{Mat3, Vec4, Vec4Swizzles};
use rapier3d::math::Vector;

/// Three vectors, one to a lane. The fourth lane repeats the first, so it changes no least or most.
#[derive(Clone, Copy)]
pub(in crate::collision) struct Lanes {
    x: Vec4,
    y: Vec4,
    z: Vec4,
}

impl Lanes {
    #[inline]
    pub fn new([a, b, c]: [Vector; 3]) -> Self {
        Self {
            x: Vec4::new(a.x, b.x, c.x, a.x),
            y: Vec4::new(a.y, b.y, c.y, a.y),
            z: Vec4::new(a.z, b.z, c.z, a.z),
        }
    }

    #[inline]
    pub fn splat(v: Vector) -> Self {
        Self { x: Vec4::splat(v.x), y: Vec4::splat(v.y), z: Vec4::splat(v.z) }
    }

    #[inline]
    pub fn lane(&self, index: usize) -> Vector {
        Vector::new(self.x.to_array()[index], self.y.to_array()[index], self.z.to_array()[index])
    }

    /// Each lane takes the next one's vector.
    #[inline]
    pub fn next(self) -> Self {
        Self { x: self.x.yzxy(), y: self.y.yzxy(), z: self.z.yzxy() }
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

    #[inline]
    pub fn turned(self, axes: &Mat3) -> Self {
        Self::splat(axes.x_axis) * self.x
            + Self::splat(axes.y_axis) * self.y
            + Self::splat(axes.z_axis) * self.z
    }
}

macro_rules! lane_by_lane {
    ($trait:ident, $method:ident) => {
        impl $trait for Lanes {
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

impl Mul<Vec4> for Lanes {
    type Output = Self;

    #[inline]
    fn mul(self, scale: Vec4) -> Self {
        Self { x: self.x * scale, y: self.y * scale, z: self.z * scale }
    }
}

/// The first lane with the least value, found without a branch.
#[inline]
pub(super) fn least_lane(values: Vec4) -> usize {
    (values.cmple(Vec4::splat(values.min_element())).bitmask() | 0b100).trailing_zeros() as usize
}

/// `part / whole` in each lane, held between 0 and 1, and 0 for a whole of no size.
#[inline]
pub(super) fn share(part: Vec4, whole: Vec4) -> Vec4 {
    (part / whole.max(Vec4::splat(f32::MIN_POSITIVE))).max(Vec4::ZERO).min(Vec4::ONE)
}
