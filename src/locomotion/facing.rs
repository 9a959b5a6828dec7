//! Turning the facing and the up axis.

use std::f32::consts::PI;

use crate::math::{Rotation, Vec3A, angle_between, rotation_about, sin_cos};

/// Two directions that are within this many radians of opposite count as opposite. Their cross
/// product would be mostly rounding, and would give a random axis to turn about.
const OPPOSITE_ANGLE: f32 = 1.0e-3;
/// The last part of a turn may be this many times as large as the others.
const LAST_TURN: f32 = 1.01;

/// Turns `facing` about `up` towards the unit vector `wanted`, by at most `max_angle` radians.
#[inline(always)]
pub(crate) fn turn_towards(facing: Vec3A, wanted: Vec3A, up: Vec3A, max_angle: f32) -> Vec3A {
    let (ahead, left) = (facing.dot(wanted), up.cross(facing));
    let aside = left.dot(wanted);
    // An angle is less than its tangent, which spares most ticks the trigonometry.
    if max_angle >= PI || (ahead > 0.0 && aside.abs() <= max_angle * ahead) {
        return wanted;
    }
    let (sin, cos) = sin_cos(max_angle);
    if ahead >= cos { wanted } else { (facing * cos + left * sin.copysign(aside)).normalize() }
}

/// Returns the rotation about `up` that takes one facing to another.
#[inline]
pub(crate) fn turn_between(from: Vec3A, to: Vec3A, up: Vec3A) -> Rotation {
    let unscaled = (up * up.dot(from.cross(to))).extend(1.0 + from.dot(to));
    Rotation::from_vec4(unscaled.normalize_or(up.extend(0.0)))
}

/// Returns the rotation that takes `up` towards `wanted` by at most `max_angle` radians, and the
/// new up axis. A half turn rolls about `facing`, so that the character keeps looking the same way.
pub(crate) fn tilt_towards(
    up: Vec3A,
    wanted: Vec3A,
    facing: Vec3A,
    max_angle: f32,
) -> (Rotation, Vec3A) {
    let angle = angle_between(up, wanted);
    let axis = up.cross(wanted).try_normalize().filter(|_| angle < PI - OPPOSITE_ANGLE);
    // A turn back takes a whole number of ticks, and rounding must not decide whether it is over.
    let arrives = angle <= LAST_TURN * max_angle;
    let rotation = rotation_about(axis.unwrap_or(facing), if arrives { angle } else { max_angle });
    (rotation, if arrives { wanted } else { (rotation * up).normalize() })
}
