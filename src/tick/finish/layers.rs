//! Ending the layered moves and the drift, when their time is up or the move has met something.

use super::homing::end_homing;
use crate::event::Event;
use crate::input::Locomotion;
use crate::layered_move::LayeredMove;
use crate::math::{Bound, Vec3A, planar_direction, reject};
use crate::motor::Motor;
use crate::state::{Modifiers, MovementMode, State, Velocity};
use crate::tick::context::{Outcome, TickContext};
use crate::tick::prepare::ReferenceMotion;
use crate::tick::report::Events;

/// Takes from the modifiers what the move has run into, and ends the layered moves whose time is
/// up.
pub fn end_layers(
    tick: &TickContext,
    motor: &Motor,
    state: &mut State,
    modifiers: &mut Modifiers,
    frame: Option<&ReferenceMotion>,
    outcome: &Outcome,
    events: &mut Events,
) {
    let up = tick.up;
    if let Some((frame, reference)) = frame.zip(modifiers.reference.as_mut()) {
        frame.end(reference, state, tick.overlay.is_some_and(|overlay| overlay.carry.is_some()));
    }
    for contact in motor.contacts.planes(&outcome.slide) {
        let normal = match tick.locomotion.is_on_foot() || state.mode.is_ground() {
            true => planar_direction(contact.normal(), up).filter(|_| !contact.is_walkable),
            false => Some(contact.normal()),
        };
        modifiers.drift -= normal.map_or(Vec3A::ZERO, |n| n * modifiers.drift.dot(n).at_most(0.0));
    }
    modifiers.drift = tick.tuning.capsule.apply_axis_lock(modifiers.drift);
    if state.mode.is_holding() || outcome.is_crushed() {
        (modifiers.drift, state.velocity.added) = (Vec3A::ZERO, Vec3A::ZERO);
    }
    let mut has_changed = false;
    let ends_rise =
        |event: &Event| matches!(event, Event::Landed { .. } | Event::HitCeiling { .. });
    if events.as_slice().iter().any(ends_rise) {
        let rise = modifiers.layers.end_rise(up);
        lose_rise(&mut state.velocity, &state.mode, rise, up);
        has_changed = true;
    }
    if tick.locomotion == Locomotion::Manual
        && state.mode.is_air()
        && modifiers.layers.replaces_motion()
    {
        // The game's gravity would otherwise build up unseen in the velocity that it feeds back.
        state.velocity.added += up * state.velocity.own.dot(up);
        state.velocity.own = reject(state.velocity.own, up);
    }
    let count = modifiers.layers.running.len();
    if let Some(ended) = end_homing(tick, motor, &mut modifiers.layers, outcome, events) {
        finish_layer(state, &ended);
    }
    modifiers.layers.advance(tick.dt).iter().for_each(|layer| finish_layer(state, layer));
    has_changed |= modifiers.layers.running.len() < count;
    modifiers.release_blow(state);
    if has_changed || modifiers.layers.running.is_empty() && modifiers.drift == Vec3A::ZERO {
        renew_added_velocity(state, modifiers);
    }
}

/// Ends a layered move that has been taken off the list.
pub fn finish_layer(state: &mut State, layer: &LayeredMove) {
    let up = state.posture.up;
    match layer.finish_velocity {
        Some(velocity) => state.knock(velocity.into()),
        None if state.setup.locomotion == Locomotion::Walk => {
            lose_rise(&mut state.velocity, &state.mode, layer.velocity.dot(up.into()), up);
        }
        None => {}
    }
}

/// Gives back the speed that gravity has taken from a `rise` that has now ended. The character
/// would otherwise drop as if it had been falling all along.
fn lose_rise(velocity: &mut Velocity, mode: &MovementMode, rise: f32, up: Vec3A) {
    if mode.is_air() {
        velocity.own += up * rise.at_most(-velocity.own.dot(up)).at_least(0.0);
    }
}

/// Makes the velocity that the game sees agree with the modifiers, after those have changed outside
/// a move.
pub fn renew_added_velocity(state: &mut State, modifiers: &Modifiers) {
    let (own, up) = (state.velocity.own, state.posture.up);
    let falls = state.setup.locomotion == Locomotion::Walk && state.mode.is_air();
    let hidden = match modifiers.layers.replaces_motion() {
        true if falls => reject(own, up),
        true => own,
        false => Vec3A::ZERO,
    };
    let added = modifiers.layers.velocity() + modifiers.drift;
    state.velocity.added = match state.mode {
        MovementMode::Air => added - hidden,
        MovementMode::Ground(_) => reject(added, up) - hidden,
        MovementMode::Holding(..) | MovementMode::Mounted => Vec3A::ZERO,
    };
}
