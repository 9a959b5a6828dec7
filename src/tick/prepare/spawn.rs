//! Starting at rest on a deck, and not at rest in the world, after a spawn or a teleport.

use crate::error::SHORTEST_TICK;
use crate::math::{Bound, Vector, reject};
use crate::motor::{Motor, Scratch, Viewpoint, find_ground};
use crate::state::{State, Velocity};
use crate::tick::context::Givens;
use crate::tick::surface_velocity::velocity_under;

/// Says whether the character has been put where it is since the last tick, and given no velocity.
/// One that got there by itself has a velocity, or has moved in the last tick.
#[inline]
pub fn is_newly_placed(state: &State) -> bool {
    state.mode.is_air()
        && state.velocity == Velocity::default()
        && state.previous_posture.base == state.posture.base
}

/// Gives a character that has been put just over a moving deck the velocity of that deck. The deck
/// would otherwise slide from under it while it drops. A fall is straight, so where a turning deck
/// would curve away by more than the skin in that time, the character is put down on it at once.
#[inline(never)]
pub fn match_ground(givens: &Givens, state: &mut State, scratch: &mut Scratch) {
    let &Givens { tuning, query, gravity, .. } = givens;
    let (up, dt) = (state.posture.up, query.world.params.dt);
    let pull = -gravity.dot(up);
    if !state.setup.locomotion.is_on_foot() || pull <= 0.0 || !tuning.config.follow_platform {
        return;
    }
    let capsule = tuning.capsule_in(&state.posture);
    let motor = &mut Motor::new(Viewpoint::new(query, capsule, state.posture.base), scratch);
    motor.near.gather_for_move(Vector::ZERO, Vector::ZERO);
    let Some(ground) = find_ground(motor, Vector::ZERO, capsule.snap_distance) else { return };
    let deck = motor.near.collider(ground.collider);
    if !deck.surface.followed {
        return;
    }
    state.velocity.frame =
        velocity_under(&motor.near, &ground, true, state.rider(&tuning.config)).velocity;
    if deck.motion.start.rotation == deck.motion.end.rotation || dt < SHORTEST_TICK {
        return;
    }
    // The first tick follows the chord of the deck's arc. Its tangent would end too far out.
    let base = motor.near.to_world(ground.position);
    let carry = deck.motion.displacement_at(base);
    let bend = capsule.apply_axis_lock(reject(carry / dt - deck.motion.velocity_at(base), up));
    state.velocity.frame += bend;

    // The ground was found at the deck's end pose, which is too low for now if the deck is sinking.
    let place = ground.position - up * carry.dot(up).at_most(0.0);
    let (sideways_pull, fall_time_squared) =
        (2.0 * bend.length() / dt, -2.0 * place.dot(up) / pull);
    if 0.5 * sideways_pull * fall_time_squared > capsule.skin {
        state.posture.base = motor.near.to_world(place);
        state.previous_posture.base = state.posture.base;
    }
}
