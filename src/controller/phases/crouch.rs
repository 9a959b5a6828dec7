//! Crouching, and standing up again.

use rapier3d::math::Vector;

use crate::controller::state::{Posture, State};
use crate::controller::tuning::Tuning;
use crate::input::Locomotion;
use crate::motor::{Surroundings, fits};

/// Says whether the character is asked to crouch, and is in a mode that allows it.
#[inline]
pub fn is_wanted(state: &State) -> bool {
    state.controls.wants_crouch()
        && state.setup.locomotion == Locomotion::Walk
        && !state.mode.is_holding()
}

/// Shrinks the capsule from the top at once, or grows it back if there is room. `carry` is where
/// the base will be carried to in this tick.
#[inline]
pub fn crouch_or_stand(
    wants_crouch: bool,
    posture: &mut Posture,
    tuning: &Tuning,
    near: &mut Surroundings,
    carry: Vector,
) {
    if wants_crouch == posture.is_crouching {
        return;
    }
    posture.is_crouching = wants_crouch;
    if !wants_crouch {
        near.set_capsule(tuning.capsule_in(posture));
        near.gather_for_move(carry, carry);
        posture.is_crouching = !fits(near, carry, 0.0);
    }
    near.set_capsule(tuning.capsule_in(posture));
}
