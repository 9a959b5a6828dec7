//! Crouching, and standing up again.

use rapier3d::math::Vector;

use crate::controller::state::State;
use crate::controller::tuning::Tuning;
use crate::input::Locomotion;
use crate::motor::{Surroundings, fits};

/// Shrinks the capsule from the top at once, or grows it back if there is room. `carry` is where the
/// base will be carried to in this tick.
#[inline]
pub fn crouch_or_stand(state: &mut State, tuning: &Tuning, near: &mut Surroundings, carry: Vector) {
    let can_crouch = state.setup.locomotion == Locomotion::Walk && !state.mode.is_holding();
    let wants_crouch = can_crouch && state.controls.wants_crouch();
    let posture = &mut state.posture;
    if wants_crouch == posture.is_crouching {
        return;
    }
    posture.is_crouching = wants_crouch;
    if !wants_crouch {
        near.viewpoint.capsule = tuning.capsule_in(posture);
        near.gather_for_move(carry, carry);
        posture.is_crouching = !fits(near, carry);
    }
    near.viewpoint.capsule = tuning.capsule_in(posture);
}
