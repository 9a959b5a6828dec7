//! One tick, as a short list of phases. It only reads the world.

use parry3d::bounding_volume::{Aabb, BoundingVolume};

use super::context::{SupportMotion, TickContext};
use super::modes;
use super::phases::room::Room;
use super::phases::{
    attach, crouch, grab, grow, publish, reactions, spawn, support_motion, transitions, turn,
    up_axis,
};
use super::report::Report;
use super::state::State;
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
    let Report { events, contacts, requests, .. } = report;
    let is_newly_placed = spawn::is_newly_placed(state);
    (state.previous_posture, state.carried_facing) = (state.posture, None);
    state.step_offset.stepped = 0.0;

    // Gravity, the config and the support turn, resize and carry the character, whatever it wants.
    let room = &mut Room::new(query, scratch, state.velocity.frame);
    up_axis::follow_gravity(state, gravity, tuning, room, dt);
    let (outgrown, searched) = (grow::grow(state, tuning, room), room.searched);
    if is_newly_placed {
        spawn::match_ground(state, tuning, query, scratch, gravity);
    }
    let motion = support_motion::sample(state, tuning, query, events, gravity, dt);
    let motion = motion.as_ref();
    let ground = state.mode.ground().map(|ground| ground.collider);
    let viewpoint = Viewpoint::new(query, tuning.capsule_in(&state.posture), state.posture.base)
        .supported_by(motion.and_then(SupportMotion::ridden), ground);
    let motor = &mut Motor::new(viewpoint, scratch);

    // The input may change the capsule's height, and may leave the support.
    let carry = motion.map_or(state.velocity.frame * dt, |motion| motion.carry);
    let wants_crouch = crouch::is_wanted(state);
    crouch::crouch_or_stand(wants_crouch, &mut state.posture, tuning, &mut motor.near, carry);
    let (up, locomotion) = (state.posture.up, state.setup.locomotion);
    let mut intent = state.controls.take_intent(config, locomotion, state.posture.is_crouching, up);
    intent.planar = tuning.capsule.apply_axis_lock(intent.planar);
    let tick = &TickContext { config, intent, locomotion, gravity, up, dt };
    transitions::jump_if_wanted(tick, state, &mut motor.near, carry, requests, events);
    transitions::let_go_if_wanted(tick, &mut state.mode, motion, &mut motor.near);
    let motion = motion.filter(|_| !state.mode.is_air());

    // The present mode makes the move, and the character may then take hold of a wall.
    let mut outcome = modes::advance(tick, motor, state, motion, outgrown, events);
    state.near_wall = grab::try_grab(tick, &mut motor.near, state, &mut outcome);
    let (impact_velocity, forward) = (state.velocity.in_world(), state.controls.forward);

    // The outcome becomes the new state, and is reported to the world and to the game.
    turn::turn_facing(tick, &mut state.posture.facing, &state.mode, &outcome, forward);
    attach::apply_outcome(tick, &motor.near, state, &outcome, motion, events);
    state.step_offset.decay(motor.near.capsule(), dt);
    let (fall_off, world) = (&tuning.fall_off, query.world);
    reactions::load_ground(tick, fall_off, world, motion, state, impact_velocity, requests);
    reactions::push_bodies(tick, motor, state, &outcome, requests);
    publish::list_contacts(motor, &outcome, contacts);
    publish::send_events(state, &outcome, motor.contacts.has_overflowed, events);
    motor.near.searched_bounds().merged(&searched)
}
