//! Crouching, and standing up again.

use crate::math::Vec3A;
use crate::motor::{Surroundings, fits_as_carried, has_room_below};
use crate::state::{Hold, MovementMode, Posture, State};
use crate::tick::tuning::Tuning;

/// Shrinks the capsule at once, or grows it back if there is room. `carry` is where the base will
/// be carried to in this tick.
#[inline]
pub fn crouch_or_stand(state: &mut State, tuning: &Tuning, near: &mut Surroundings, carry: Vec3A) {
    let may_crouch = state.setup.locomotion.is_on_foot() && !state.mode.is_holding();
    let (wants_crouch, posture) = (state.controls.wants_crouch() && may_crouch, &mut state.posture);
    // A mantle has been found room for at the size that it began with.
    if wants_crouch == posture.is_crouching
        || matches!(state.mode, MovementMode::Holding(Hold::Mantle | Hold::Vault, _))
    {
        return;
    }
    // A capsule that has outgrown its room would lift its feet through the roof.
    let has_room = state.fitted_size.is_none();
    let moves_feet =
        tuning.config.crouch.lifts_feet && state.mode.is_air() && may_crouch && has_room;
    let old_half_height = posture.half_height(&tuning.config);
    if moves_feet {
        move_feet(posture, tuning, near);
    } else if wants_crouch {
        posture.is_crouching = true;
    } else {
        near.set_capsule(tuning.capsule_in(&Posture { is_crouching: false, ..*posture }));
        posture.is_crouching = !fits_as_carried(near, carry);
    }
    near.set_capsule(tuning.capsule_in(posture));
    let growth = posture.half_height(&tuning.config) - old_half_height;
    state.step_offset.absorb(if moves_feet { -growth } else { growth });
}

/// Changes the capsule's height at its lower end. With no room for the feet, the character stays
/// crouched. Standing up by raising the head would let it gain height with each new crouch.
fn move_feet(posture: &mut Posture, tuning: &Tuning, near: &mut Surroundings) {
    let changed = Posture { is_crouching: !posture.is_crouching, ..*posture };
    let rise = 2.0 * (posture.half_height(&tuning.config) - changed.half_height(&tuning.config));
    if changed.is_crouching || has_room_below(near, -rise) {
        near.shift_start(posture.up * rise);
        *posture = changed;
    }
}
