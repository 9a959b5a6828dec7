//! Keeping a character in its plane.
//!
//! Its forward direction is one way along z, and so says which way along the ground is right. That
//! turns with the up axis, so a character that holds one key goes all the way round a planet.

use crate::math::{Vec3A, planar_direction};
use crate::state::{MovementMode, State};
use crate::tick::tuning::Tuning;

/// The pull to the floor of a character that is seen from above, in capsule radii a second squared. It
/// is about that of gravity on a person.
const FLOOR_PULL: f32 = 32.0;
/// Gravity has been reversed if its cosine with the up axis is above this, that of 45°. A quarter turn
/// at the corner of a square planet must not count.
const REVERSED_COS: f32 = 0.7;
/// A right whose cosine with +X is under this is the wrong way round on the screen.
const LEFTWARD_COS: f32 = -0.5;

/// Takes out of `state` whatever leads out of the plane, such as the rounding of a network message.
#[inline]
pub fn keep_to_plane(tuning: &Tuning, state: &mut State) {
    let Some(silhouette) = tuning.silhouette() else { return };
    let State { posture, controls, setup, .. } = state;
    (controls.look_is_new, controls.has_no_camera) = (false, false);
    if let Some(up) = silhouette.overhead {
        if posture.facing.z != 0.0 {
            posture.facing = planar_direction(posture.facing, up).unwrap_or(Vec3A::X);
        }
        if posture.base.z.abs() > tuning.capsule.slop.into() {
            posture.base.z = 0.0;
        }
        (posture.up, controls.forward) = (up, up.cross(Vec3A::X));
        controls.look = controls.forward;
        setup.gravity = Some(up * (-FLOOR_PULL * tuning.config.capsule_radius));
    } else {
        if posture.up.z != 0.0 {
            posture.up = posture.up.with_z(0.0).normalize_or(Vec3A::Y);
        }
        controls.forward = if controls.forward.z > 0.0 { Vec3A::Z } else { Vec3A::NEG_Z };
        let right = controls.forward.cross(posture.up);
        posture.facing = if posture.facing.dot(right) < 0.0 { -right } else { right };
        controls.look = posture.up;
        // Writing one component of a vector would stall each reading of the whole.
        if posture.base.z != 0.0 {
            posture.base.z = 0.0;
        }
        if let Some(gravity) = setup.gravity.as_mut().filter(|gravity| gravity.z != 0.0) {
            gravity.z = 0.0;
        }
    }
}

/// Mirrors a character in a plane about its centre, if its `gravity` has been reversed. Its shape stays
/// the same, so that needs no room. A half turn would make left of right.
pub fn turn_over(tuning: &Tuning, state: &mut State, gravity: Vec3A) {
    let up = state.posture.up;
    if tuning.silhouette().is_none() || gravity.dot(up) <= REVERSED_COS * gravity.length() {
        return;
    }
    for posture in [&mut state.posture, &mut state.previous_posture] {
        let center = posture.center(&tuning.config);
        posture.up = -posture.up;
        posture.set_center(center, &tuning.config);
    }
    if state.controls.forward.cross(up).x >= LEFTWARD_COS {
        state.controls.forward = -state.controls.forward;
    }
    (state.controls.look, state.mode, state.steep_slope) = (-up, MovementMode::Air, None);
    state.jump.is_active = false;
}
