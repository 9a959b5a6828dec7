//! Turning the facing and the up axis.

use std::f32::consts::PI;

use rapier3d::math::{Rotation, Vector};

use crate::math::{angle_between, sin_cos, turn_about};

/// `facing`, turned about `up` towards the unit vector `wanted` by at most `most` radians.
#[inline]
pub(crate) fn turn_towards(facing: Vector, wanted: Vector, up: Vector, most: f32) -> Vector {
    let (ahead, left) = (facing.dot(wanted), up.cross(facing));
    let aside = left.dot(wanted);
    // An angle is less than its tangent, which spares most ticks the trigonometry.
    if most >= PI || (ahead > 0.0 && aside.abs() <= most * ahead) {
        return wanted;
    }
    let (sin, cos) = sin_cos(most);
    if ahead >= cos { wanted } else { (facing * cos + left * sin.copysign(aside)).normalize() }
}

/// The turn about `up` from one facing to another.
#[inline]
pub(crate) fn turn_between(from: Vector, to: Vector, up: Vector) -> Rotation {
    let unscaled = (up * up.dot(from.cross(to))).extend(1.0 + from.dot(to));
    Rotation::from_vec4(unscaled.normalize_or(up.extend(0.0)))
}

/// The turn that takes `up` towards `wanted` by at most `most` radians, and the axis that results.
/// A half turn rolls about `facing`, so that the character keeps looking the same way.
pub(crate) fn tilt_towards(
    up: Vector,
    wanted: Vector,
    facing: Vector,
    most: f32,
) -> (Rotation, Vector) {
    /// Closer to a half turn than this, in radians, the two give no axis.
    const OPPOSITE: f32 = 1.0e-3;
    let angle = angle_between(up, wanted);
    let axis = up.cross(wanted).try_normalize().filter(|_| angle < PI - OPPOSITE);
    let turn = turn_about(axis.unwrap_or(facing), angle.min(most));
    (turn, if angle <= most { wanted } else { (turn * up).normalize() })
}
