//! Laying layered moves and the external acceleration over the tick's move, and ending them after
//! it.

use super::intent::water_depth;
use super::reference::ReferenceMotion;
use crate::controller::context::{Outcome, SupportMotion, TickContext};
use crate::controller::mode::MovementMode;
use crate::controller::modifiers::Modifiers;
use crate::controller::overlay::Overlay;
use crate::controller::report::Events;
use crate::controller::state::{State, Velocity};
use crate::event::Event;
use crate::input::Locomotion;
use crate::layered_move::LayeredMove;
use crate::locomotion::given_velocity::{as_walk, leaves_ground};
use crate::locomotion::steering::Steered;
use crate::locomotion::water;
use crate::math::{Bound, Vector, planar_direction, reject};
use crate::motor::Motor;
use crate::snapshot::Mode;

/// Works out the tick's overlay. The character leaves the ground if the overlay lifts it.
pub fn begin(
    tick: &TickContext,
    state: &mut State,
    modifiers: &mut Modifiers,
    motion: Option<&SupportMotion>,
    frame: Option<&ReferenceMotion>,
    events: &Events,
) -> Overlay {
    let &TickContext { config, locomotion, up, dt, .. } = tick;
    // An air jump replaces the speed of a launch, as it does that of a fall.
    if state.reported.mode == Mode::Air && events.as_slice().contains(&Event::Jumped) {
        modifiers.layers.end_rise(up);
    }
    let mut blend = modifiers.layers.blend(dt);
    let is_manual = locomotion == Locomotion::Manual;
    let acceleration = if is_manual { Vector::ZERO } else { modifiers.external_acceleration };
    let walks = locomotion == Locomotion::Walk;
    let weight = if walks { -tick.gravity.dot(up) * blend.gravity_scale } else { 0.0 };
    // A move that takes the character's weight away takes the updraft away with it.
    let lift = acceleration.dot(up) * blend.gravity_scale.at_most(1.0);
    if let Some(normal) = state.mode.ground().map(|ground| ground.normal) {
        let is_blown_up = lift > weight.at_least(0.0);
        if is_blown_up || leaves_ground(blend.velocity, normal, up, 0.0) {
            state.mode = MovementMode::Air;
        } else {
            [blend.velocity, blend.travel] =
                [blend.velocity, blend.travel].map(|vector| as_walk(vector, normal, up));
        }
    }
    let depth = water_depth(state, config, modifiers);
    let immersion = depth.map_or(1.0, |depth| water::immersion(depth, config));
    let drift = drift(tick, state, modifiers.drift, acceleration, motion);
    modifiers.drift = drift.velocity;
    blend.velocity += drift.velocity;
    blend.travel += drift.travel;
    Overlay {
        blend,
        fall_axis: walks.then_some(up),
        lift: up * lift,
        immersion,
        carry: frame.and_then(|frame| frame.enter(state, motion)),
        has_layers: !modifiers.layers.running.is_empty(),
    }
}

/// Builds up the velocity `old` by the external `acceleration`, against whatever brakes the
/// character where it is.
fn drift(
    tick: &TickContext,
    state: &mut State,
    old: Vector,
    acceleration: Vector,
    motion: Option<&SupportMotion>,
) -> Steered {
    let &TickContext { config, up, dt, .. } = tick;
    if acceleration == Vector::ZERO || state.mode.is_holding() {
        // When the wind drops, the speed that it has given is the character's to steer away.
        state.velocity.own += old;
        state.velocity.is_knocked |= old != Vector::ZERO && state.mode.is_air();
        return Steered::steady(Vector::ZERO, dt);
    }
    let level = |drag| Steered::against_drag(reject(old, up), reject(acceleration, up), drag, dt);
    let flight = &config.flight;
    match (motion.filter(|_| state.mode.is_ground()), tick.locomotion) {
        (Some(ground), _) => level(ground.grip.sliding_rate(config)),
        (None, Locomotion::Fly) => {
            let drag = flight.acceleration / flight.fly_speed.at_least(config.capsule_radius);
            Steered::against_drag(old, acceleration, drag, dt)
        }
        (None, Locomotion::Swim) => Steered::against_drag(old, acceleration, flight.water_drag, dt),
        (None, _) => level(config.air.drag),
    }
}

/// Takes from the modifiers what the move has run into, and ends the layered moves whose time is
/// up.
pub fn end(
    tick: &TickContext,
    motor: &Motor,
    state: &mut State,
    modifiers: &mut Modifiers,
    frame: Option<&ReferenceMotion>,
    outcome: &Outcome,
    events: &Events,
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
        modifiers.drift -= normal.map_or(Vector::ZERO, |n| n * modifiers.drift.dot(n).at_most(0.0));
    }
    if state.mode.is_holding() || outcome.is_crushed() {
        (modifiers.drift, state.velocity.added) = (Vector::ZERO, Vector::ZERO);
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
    modifiers.layers.advance(tick.dt).iter().for_each(|layer| finish(state, layer));
    has_changed |= modifiers.layers.running.len() < count;
    if has_changed || modifiers.layers.running.is_empty() && modifiers.drift == Vector::ZERO {
        renew_added_velocity(state, modifiers);
    }
}

/// Ends a layered move that has been taken off the list.
pub fn finish(state: &mut State, layer: &LayeredMove) {
    let up = state.posture.up;
    match layer.finish_velocity {
        Some(velocity) => state.knock(velocity),
        None if state.setup.locomotion == Locomotion::Walk => {
            lose_rise(&mut state.velocity, &state.mode, layer.velocity.dot(up), up);
        }
        None => {}
    }
}

/// Gives back the speed that gravity has taken from a `rise` that has now ended. The character
/// would otherwise drop as if it had been falling all along.
fn lose_rise(velocity: &mut Velocity, mode: &MovementMode, rise: f32, up: Vector) {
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
        false => Vector::ZERO,
    };
    let added = modifiers.layers.velocity() + modifiers.drift;
    state.velocity.added = match state.mode {
        MovementMode::Air => added - hidden,
        MovementMode::Ground(_) => reject(added, up) - hidden,
        MovementMode::Holding(..) | MovementMode::Mounted => Vector::ZERO,
    };
}
