//! Small vector helpers, and transcendental functions that `enhanced-determinism` makes portable.

use glamx::{DPose3, Mat3};
use nalgebra::{ComplexField, RealField};
use rapier3d::math::{Pose, Rotation, Vector};

/// A unit vector's remainder shorter than this has no direction worth trusting.
const NO_DIRECTION: f32 = 1.0e-3;

pub(crate) fn sin_cos(angle: f32) -> (f32, f32) {
    ComplexField::sin_cos(angle)
}

pub(crate) fn atan2(y: f32, x: f32) -> f32 {
    RealField::atan2(y, x)
}

pub(crate) fn exp(x: f32) -> f32 {
    ComplexField::exp(x)
}

pub(crate) fn powf(base: f32, power: f32) -> f32 {
    ComplexField::powf(base, power)
}

/// The angle between two vectors, accurate near zero too.
pub(crate) fn angle_between(a: Vector, b: Vector) -> f32 {
    atan2(a.cross(b).length(), a.dot(b))
}

/// The part of `v` that lies across the unit vector `axis`.
#[inline]
pub(crate) fn across(v: Vector, axis: Vector) -> Vector {
    v - axis * v.dot(axis)
}

/// The direction of `v` seen from along the unit vector `axis`, unless too little of it is left.
#[inline(always)]
pub(crate) fn heading(v: Vector, axis: Vector) -> Option<Vector> {
    let flat = across(v, axis);
    let length = flat.length();
    (length > NO_DIRECTION * v.dot(axis).abs().max(1.0)).then(|| flat / length)
}

/// `from`, moved towards `to` by at most `step`.
#[inline]
pub(crate) fn approach(from: Vector, to: Vector, step: f32) -> Vector {
    let gap = to - from;
    let squared = gap.length_squared();
    if squared <= step * step { to } else { from + gap * (step / squared.sqrt()) }
}

/// A turn of `angle` about the unit vector `axis`.
pub(crate) fn turn_about(axis: Vector, angle: f32) -> Rotation {
    let (sin, cos) = sin_cos(0.5 * angle);
    Rotation::from_vec4((axis * sin).extend(cos))
}

/// The turn whose axis and angle are the direction and length of `scaled_axis`.
pub(crate) fn turn_by(scaled_axis: Vector) -> Rotation {
    match scaled_axis.try_normalize() {
        Some(axis) => turn_about(axis, scaled_axis.length()),
        None => Rotation::IDENTITY,
    }
}

/// The axis of `turn` times its angle, the short way round whatever the quaternion's sign.
#[inline(always)]
pub(crate) fn scaled_axis(turn: Rotation) -> Vector {
    /// Below this squared half-sine, three terms of the arcsine's series are exact in `f32`.
    const SMALL: f32 = 0.01;
    let axis = turn.xyz() * turn.w.signum();
    let squared = axis.length_squared();
    if squared < SMALL {
        return axis * (2.0 + squared * (1.0 / 3.0 + squared * 0.15));
    }
    let sin = squared.sqrt();
    axis * (2.0 * atan2(sin, turn.w.abs()) / sin)
}

/// The rotation of something that looks along `facing` (its -Z) with `up` as its +Y.
pub(crate) fn look(facing: Vector, up: Vector) -> Rotation {
    Rotation::from_mat3(&Mat3::from_cols(facing.cross(up), up, -facing)).normalize()
}

/// `pose` in double precision. The rotation is made unit again, or it would scale long arms.
#[inline]
pub(crate) fn widen(pose: &Pose) -> DPose3 {
    let rotation = pose.rotation.as_dquat();
    let unit = rotation * (1.5 - 0.5 * rotation.length_squared());
    DPose3::from_parts(pose.translation.as_dvec3(), unit)
}
