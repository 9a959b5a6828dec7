//! Starting at rest on a deck, and not at rest in the world, after a spawn or a teleport.

use crate::backend::QueryContext;
use crate::error::SHORTEST_TICK;
use crate::math::{Bound, Vec3A, reject};
use crate::motor::{Capsule, Motor, Scratch, SurfaceContact, Viewpoint, find_ground};
use crate::state::State;
use crate::tick::context::Givens;
use crate::tick::surface_velocity::velocity_under;

/// Says whether the character has been put where it is since the last tick, and given no velocity.
/// One that got there by itself has a velocity, or has moved in the last tick.
#[inline]
pub fn is_newly_placed(state: &State) -> bool {
    state.mode.is_air() && state.is_at_rest()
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
    // A deck that is under the character as the tick starts has not teleported, however fast it is.
    let max_mover_speed = query.max_mover_speed.at_least(query.world.params.max_linear_velocity);
    let trusting = &QueryContext { max_mover_speed, ..*query };
    let motor = &mut Motor::new(Viewpoint::new(trusting, capsule, state.posture.base), scratch);
    let Some((ground, place)) = find_deck(motor, query) else { return };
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
    let base = motor.near.to_world(place);
    let carry = deck.motion.displacement_at(base);
    let bend = capsule.apply_axis_lock(reject(carry / dt - deck.motion.velocity_at(base), up));
    state.velocity.frame += bend;

    let (sideways_pull, fall_time_squared) =
        (2.0 * bend.length() / dt, -2.0 * place.dot(up) / pull);
    if 0.5 * sideways_pull * fall_time_squared > capsule.skin {
        state.posture.base = motor.near.to_world(place);
        state.previous_posture.base = state.posture.base;
    }
}

/// Finds the highest ground within the snap distance, and where the base would rest on it as the tick
/// starts. A game that steps after the world may have put the character over a deck's end pose, which
/// counts too unless the `query` says that the deck has teleported there.
fn find_deck(motor: &mut Motor, query: &QueryContext) -> Option<(SurfaceContact, Vec3A)> {
    let Capsule { up, snap_distance, .. } = *motor.near.capsule();
    // A deck that sinks may end the tick this far below.
    motor.near.gather_for_move(Vec3A::ZERO, -up * query.max_mover_travel());
    let at_end = find_ground(motor, Vec3A::ZERO, snap_distance).and_then(|ground| {
        let carry = motor.near.start_from(ground.collider);
        // That pose is too low for now if the deck is sinking.
        let place = ground.position - up * carry.dot(up).at_most(0.0);
        (carry.length() <= query.longest_move()).then_some((ground, place))
    });
    let at_start = (0..motor.near.collider_count()).filter_map(|index| {
        let start = Some(motor.near.start_from(index)).filter(|&start| start != Vec3A::ZERO)?;
        let ground = find_ground(motor, start, snap_distance).filter(|on| on.collider == index)?;
        let (position, point) = (ground.position - start, ground.point - start);
        Some((SurfaceContact { position, point, ..ground }, position))
    });
    at_end.into_iter().chain(at_start).max_by(|a, b| a.1.dot(up).total_cmp(&b.1.dot(up)))
}
