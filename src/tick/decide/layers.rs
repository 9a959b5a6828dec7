//! Laying layered moves and the external acceleration over the tick's move.

use super::homing::home;
use super::intent::water_depth;
use crate::event::Event;
use crate::input::Locomotion;
use crate::locomotion::given_velocity::{as_walk, leaves_ground};
use crate::locomotion::steering::Steered;
use crate::locomotion::water;
use crate::math::{Bound, Vec3A, reject};
use crate::snapshot::Mode;
use crate::state::{Modifiers, MovementMode, State};
use crate::tick::context::{SupportMotion, TickContext};
use crate::tick::overlay::Overlay;
use crate::tick::prepare::ReferenceMotion;
use crate::tick::report::Events;
use crate::tick::tether::find_tethers;

/// Works out the tick's overlay. The character leaves the ground if the overlay lifts it.
pub fn sum_layers(
    tick: &TickContext,
    state: &mut State,
    modifiers: &mut Modifiers,
    motions: (Option<&SupportMotion>, Option<&ReferenceMotion>),
    events: &Events,
) -> Overlay {
    let homing = modifiers.layers.homing().and_then(|(_, layer)| home(tick, state, layer, motions));
    homing.unwrap_or_else(|| lay_over(tick, state, modifiers, motions, events))
}

fn lay_over(
    tick: &TickContext,
    state: &mut State,
    modifiers: &mut Modifiers,
    (motion, frame): (Option<&SupportMotion>, Option<&ReferenceMotion>),
    events: &Events,
) -> Overlay {
    let &TickContext { config, locomotion, up, dt, .. } = tick;
    // An air jump replaces the speed of a launch, as it does that of a fall.
    if state.reported.mode == Mode::Air && events.as_slice().contains(&Event::Jumped) {
        modifiers.layers.end_rise(up);
    }
    let (mut blend, capsule) =
        (modifiers.layers.blend(dt), &tick.tuning.capsule_in(&state.posture));
    let tethers = |state: &State, carry| find_tethers(tick.tuning, tick.query, state, carry);
    let is_manual = locomotion == Locomotion::Manual;
    let acceleration = if is_manual { Vec3A::ZERO } else { modifiers.external_acceleration };
    let acceleration = capsule.apply_axis_lock(acceleration);
    let walks = locomotion == Locomotion::Walk;
    let weight = if walks { -tick.gravity.dot(up) * blend.gravity_scale } else { 0.0 };
    // A move that takes the character's weight away takes the updraft away with it.
    let lift = acceleration.dot(up) * blend.gravity_scale.at_most(1.0);
    if let Some(normal) = state.mode.ground().map(|ground| ground.normal) {
        let is_blown_up = lift > weight.at_least(0.0);
        let carry = motion.map_or(Vec3A::ZERO, |motion| motion.carry);
        let is_hoisted = tethers(state, carry).iter().any(|tether| tether.lifts(capsule));
        if is_blown_up || is_hoisted || leaves_ground(blend.velocity, normal, up, 0.0) {
            state.mode = MovementMode::Air;
        } else {
            [blend.velocity, blend.travel] =
                [blend.velocity, blend.travel].map(|vector| as_walk(vector, normal, up));
        }
    }
    let depth = water_depth(state, tick.tuning, modifiers);
    let immersion = depth.map_or(1.0, |depth| water::immersion(depth, config));
    let drift = drift(tick, state, modifiers.drift, acceleration, motion);
    modifiers.drift = drift.velocity;
    let wave = depth.map_or(Vec3A::ZERO, |depth| wave(tick, state, modifiers.water_rise, depth));
    blend.velocity += drift.velocity + wave / dt;
    blend.travel += drift.travel + wave;
    let carry = frame.and_then(|frame| frame.enter(state, motion));
    let on_support = motion.filter(|_| !state.mode.is_air()).map(|motion| motion.carry);
    Overlay {
        tethers: tethers(state, carry.or(on_support).unwrap_or(state.velocity.frame * dt)),
        blend,
        fall_axis: walks.then_some(up),
        lift: up * lift,
        immersion,
        carry,
        has_layers: !modifiers.layers.running.is_empty(),
        homing: None,
    }
}

/// Returns how far a surface that makes this `rise` carries a swimmer at `depth`, beyond the water's
/// own velocity. A level that jumps by over a radius is that of another pool.
fn wave(tick: &TickContext, state: &State, rise: f32, depth: f32) -> Vec3A {
    let &TickContext { config, up, dt, .. } = tick;
    let is_afloat = state.mode.is_air() && rise.abs() < config.capsule_radius;
    let share = if is_afloat { water::share_of_waves(depth, config) } else { 0.0 };
    up * (share * (rise - state.setup.water_velocity.dot(up) * dt))
}

/// Builds up the velocity `old` by the external `acceleration`, against whatever brakes the
/// character where it is.
fn drift(
    tick: &TickContext,
    state: &mut State,
    old: Vec3A,
    acceleration: Vec3A,
    motion: Option<&SupportMotion>,
) -> Steered {
    let &TickContext { config, up, dt, .. } = tick;
    if acceleration == Vec3A::ZERO || state.mode.is_holding() {
        // When the wind drops, the speed that it has given is the character's to steer away.
        state.velocity.own += old;
        state.velocity.is_knocked |= old != Vec3A::ZERO && state.mode.is_air();
        return Steered::steady(Vec3A::ZERO, dt);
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
