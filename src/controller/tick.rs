//! One tick, as a short list of phases. It only reads the world.

use parry3d::bounding_volume::Aabb;

use super::context::TickContext;
use super::modes;
use super::phases::{
    attach, crouch, grab, publish, reactions, support_motion, transitions, turn, up_axis,
};
use super::report::Report;
use super::state::State;
use super::step_smoothing;
use super::tuning::Tuning;
use crate::backend::QueryContext;
use crate::motor::{Motor, Scratch, Viewpoint};

/// Runs one tick of `dt` seconds, and leaves its events, contacts and impulses in `report`. Returns
/// the box in the world that the tick searched for colliders.
pub(super) fn run(
    tuning: &Tuning,
    state: &mut State,
    report: &mut Report,
    query: &QueryContext,
    scratch: &mut Scratch,
    dt: f32,
) -> Aabb {
    let config = &tuning.config;
    let gravity = state.setup.gravity.unwrap_or(query.world.gravity);
    report.clear();
    (state.previous_posture, state.carried_facing) = (state.posture, None);

    // Gravity and the support turn and carry the character, whatever it wants.
    up_axis::follow_gravity(state, gravity, config, dt);
    let support = support_motion::sample(state, tuning, query, &mut report.events, gravity, dt);
    let support = support.as_ref();
    let mut viewpoint =
        Viewpoint::new(query, tuning.capsule_in(&state.posture), state.posture.base);
    viewpoint.ridden = support.and_then(|support| support.body.as_ref()).map(|body| &body.ridden);
    viewpoint.ground = state.mode.ground().map(|ground| ground.collider);
    let motor = &mut Motor::new(viewpoint, scratch);

    // The input may change the capsule's height, and may leave the support.
    let carry = support.map_or(state.velocity.frame * dt, |support| support.carry);
    crouch::crouch_or_stand(state, tuning, &mut motor.near, carry);
    let (up, locomotion) = (state.posture.up, state.setup.locomotion);
    let mut intent = state.controls.take_intent(config, locomotion, state.posture.is_crouching, up);
    intent.planar = tuning.capsule.apply_axis_lock(intent.planar);
    let tick = &TickContext { config, intent, locomotion, gravity, up, dt };
    transitions::jump_if_wanted(tick, state, report);
    transitions::let_go_if_wanted(tick, &mut state.mode, support, &mut motor.near.viewpoint);
    let support = support.filter(|_| !state.mode.is_air());

    // The present mode makes the move, and the character may then take hold of a wall.
    let mut outcome = modes::advance(tick, motor, state, support, &mut report.events);
    state.near_wall =
        grab::try_grab(tick, &mut motor.near, &state.velocity, &state.jump, &mut outcome);
    let impact_velocity = state.velocity.in_world();

    // The outcome becomes the new state, and is reported to the world and to the game.
    turn::turn_facing(
        tick,
        &mut state.posture.facing,
        &state.mode,
        &outcome,
        state.controls.forward,
    );
    attach::apply_outcome(tick, &motor.near, state, &outcome, support, &mut report.events);
    step_smoothing::decay(&mut state.step_offset, motor.near.capsule(), dt);
    let requests = &mut report.requests;
    reactions::load_ground(tick, &tuning.fall_off, &motor.near, state, impact_velocity, requests);
    reactions::push_bodies(tick, motor, state, &outcome, requests);
    publish::list_contacts(motor, &outcome, &mut report.contacts);
    publish::send_events(state, &outcome, motor.contacts.has_overflowed, &mut report.events);
    motor.near.searched_bounds()
}
