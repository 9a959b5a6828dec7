//! Fitting a velocity that the game gives in full to the ground that the character stands on.

use crate::math::{Bound, Vec3A, reject, shear_onto_plane};

/// A velocity that rises by less than this fraction of its length is level. Rounding would
/// otherwise lift a character off the ground when its velocity is read and set again.
pub(crate) const LEVEL_SLACK: f32 = 1.0e-4;
/// A velocity whose cosine with the ground's normal is over this, that of 45°, is a take-off
/// whatever went before it.
const TAKE_OFF_COS: f32 = 0.7;

/// Says whether `velocity` leaves ground with this `normal`, on which the character has been
/// walking uphill at a vertical speed of `climbing`.
///
/// A game that brakes or turns a walk uphill by a level push also points it away from the slope.
/// That is no take-off, which shows in its not rising any faster than before.
pub(crate) fn leaves_ground(velocity: Vec3A, normal: Vec3A, up: Vec3A, climbing: f32) -> bool {
    let (speed, rise, away) = (velocity.length(), velocity.dot(up), velocity.dot(normal));
    rise.at_most(away) > LEVEL_SLACK * speed
        && (rise > climbing + LEVEL_SLACK * speed || away > TAKE_OFF_COS * speed)
}

/// Returns `velocity` as a walk over ground with this `normal`: level, and as long as the speed
/// along the surface. Only as much of its vertical part counts as follows the slope, so one that
/// lies along the ground keeps its length, and one that presses into the ground gains nothing.
pub(crate) fn as_walk(velocity: Vec3A, normal: Vec3A, up: Vec3A) -> Vec3A {
    let level = reject(velocity, up);
    let slope_rise = shear_onto_plane(level, normal, up).dot(up);
    if !slope_rise.is_finite() {
        return level;
    }
    let rise = velocity.dot(up).clamp(slope_rise.at_most(0.0), slope_rise.at_least(0.0));
    if rise == 0.0 { level } else { level.normalize_or_zero() * (level + up * rise).length() }
}
