//! Conversions between the types of `rapier3d` and the kernel's, which are the same ones.

use parry3d::bounding_volume::Aabb;
use rapier3d::prelude::RigidBodyMassProps;

use crate::geometry::Bounds;
use crate::math::{Mat3, Rotation, Vector};

pub(crate) const IS_PLANAR: bool = false;
/// The place of each of the engine's degrees of freedom among the kernel's six.
pub(super) const FREEDOMS: [usize; 6] = [0, 1, 2, 3, 4, 5];

/// Converts a value of the engine's to the kernel's.
#[inline(always)]
pub(crate) fn lift<T>(value: T) -> T {
    value
}

/// Converts a value of the kernel's to the engine's.
#[inline(always)]
pub(crate) fn lower<T>(value: T) -> T {
    value
}

pub(crate) use {lift as lift_spin, lower as lower_spin};

#[inline(always)]
pub(super) fn lift_bounds(aabb: Aabb) -> Bounds {
    aabb.into()
}

#[inline(always)]
pub(super) fn lower_bounds(bounds: &Bounds) -> Aabb {
    (*bounds).into()
}

pub(super) fn negated(rotation: Rotation) -> Rotation {
    -rotation
}

pub(super) fn inverse_inertia(mass: &RigidBodyMassProps) -> Mat3 {
    let [x, y, z] = Vector::AXES.map(|axis| mass.effective_world_inv_inertia.mul_vec(axis));
    Mat3::from_cols(x, y, z)
}
