//! The short tick of a character that stands or walks on plain ground, with nothing else near.
//!
//! It runs those phases of a whole tick that have something to do there, and needs no motor.

use rapier3d::math::Vector;

use super::context::{Givens, SupportMotion, TickContext};
use super::modes::ground_steering::{locked, may_slip, steer_on_foot};
use super::modes::{MAX_SUBSTEP_LENGTH, stops_at_ledges};
use super::phases::load::{self, Bearing};
use super::phases::{attach, intent, publish, turn};
use super::report::Report;
use super::state::State;
use crate::backend::{MeshCache, PlainShape};
use crate::event::Contact;
use crate::input::{Locomotion, Presses};
use crate::locomotion::steering::tilt_onto_plane;
use crate::motor::{LoneGround, Rest, Sighting, Viewpoint, rest_on_lone_ground};
use crate::support::Support;

/// A move that differs from the last by more than this fraction is probably steered into a wall, which
/// took that much from the last. A scan of the mesh would then be wasted.
const STEADY: f32 = 0.05;

/// Runs the rest of a tick in which the support makes `motion`. If the tick needs the motor, this
/// returns nothing, and has changed nothing that the motor's tick would not change alike.
#[inline(never)]
pub(super) fn cruise<'a>(
    givens: &Givens<'a>,
    state: &mut State,
    report: &mut Report,
    motion: &SupportMotion,
    searches: (&mut Sighting<'a>, &mut MeshCache),
) -> Option<()> {
    // Each arm gets its own copy of the code, which spares a box the work that a mesh needs.
    match motion.collider.plain_shape()? {
        shape @ PlainShape::Box(_) => cruise_over(shape, givens, state, report, motion, searches),
        shape => cruise_over(shape, givens, state, report, motion, searches),
    }
}

#[inline(always)]
fn cruise_over<'a>(
    shape: PlainShape,
    givens: &Givens<'a>,
    state: &mut State,
    report: &mut Report,
    motion: &SupportMotion,
    searches: (&mut Sighting<'a>, &mut MeshCache),
) -> Option<()> {
    let (&Givens { tuning, query, dt, .. }, ground) = (givens, state.mode.ground()?);
    let (config, up, normal) = (&tuning.config, state.posture.up, ground.normal);
    (is_uneventful(state, motion) && !may_slip(config, normal, up, motion)).then_some(())?;

    let (tick, mut velocity) = (&intent::take(givens, state, None), state.velocity);
    let capsule = tuning.capsule_in(&state.posture);
    let steered = steer_on_foot(&tick.intent, config, up, &motion.grip, &mut velocity, dt);
    let (steered, longest) =
        (locked(&capsule, steered), MAX_SUBSTEP_LENGTH * capsule.padded_radius);
    (steered.travel.length_squared() <= longest * longest).then_some(())?;
    let viewpoint =
        Viewpoint::new(query, capsule, state.posture.base).coasting_by(state.velocity.own * dt);
    let (carry, along) = (motion.carry, tilt_onto_plane(steered.travel, normal, up));
    let is_mesh = matches!(shape, PlainShape::Mesh(_));
    (!is_mesh || suits_mesh(tick, motion, state.velocity.own * dt, along)).then_some(())?;
    let body_frame = motion.body.as_ref().map(|body| &body.end);
    let ground = LoneGround { collider: motion.collider, shape, body_frame, normal };
    let rest = rest_on_lone_ground(viewpoint, searches, &ground, [carry, along])?;

    let last_walk = state.velocity.relative();
    (state.velocity.own, state.velocity.is_knocked) =
        (tilt_onto_plane(steered.velocity, rest.normal, up), velocity.is_knocked);
    state.near_wall = None;
    state.jump.advance(false, &config.jump, dt);
    turn::face_steering(tick, &mut state.posture.facing, state.controls.forward);
    if is_mesh {
        state.step_offset.absorb_step(&capsule, rest.position - carry, [normal, rest.normal]);
    }
    stay_on_ground(state, report, motion, &rest);
    state.velocity.frame = capsule.apply_axis_lock(state.velocity.frame) + motion.collider_velocity;
    state.step_offset.decay(capsule.tolerance, dt);
    if state.ground_load.is_some() || motion.body.as_ref().is_some_and(|body| body.is_dynamic) {
        load_ground(givens, state, report, motion, last_walk);
    }
    publish::send_changes(state, &mut report.events);
    Some(())
}

/// Loads a dynamic support, over which the character had the velocity `last_walk`.
#[inline(never)]
fn load_ground(
    givens: &Givens,
    state: &mut State,
    report: &mut Report,
    motion: &SupportMotion,
    last_walk: Vector,
) {
    let (&Givens { tuning, query, .. }, tick) = (givens, &intent::take(givens, state, None));
    let capsule = &tuning.capsule_in(&state.posture);
    let bearing =
        Bearing::on_support(tick, (query, capsule), state, (Some(motion), last_walk), None);
    let (velocity, requests) = (motion.velocity + state.velocity.relative(), &mut report.requests);
    load::load_ground(tick, &tuning.fall_off, query.world, bearing, state, velocity, requests);
}

/// Says whether the input and the support ask for nothing but steering.
#[inline(always)]
fn is_uneventful(state: &State, motion: &SupportMotion) -> bool {
    let State { controls, posture, setup, jump, .. } = state;
    controls.presses == Presses::default()
        && !controls.input.grab
        && controls.input.crouch == posture.is_crouching
        && setup.locomotion == Locomotion::Walk
        && jump.buffer_timer == 0.0
        && !state.is_crushed
        && motion.surface.one_way.is_none()
        && motion.surface.velocity == Vector::ZERO
        && motion.ridden().is_none_or(|ridden| !ridden.teleported)
}

/// Says whether a move `along` a mesh is worth trying without the motor. Unlike a face, a mesh has
/// ledges and walls of its own. `coasting` is the move that the last velocity would make.
#[inline(always)]
fn suits_mesh(tick: &TickContext, motion: &SupportMotion, coasting: Vector, along: Vector) -> bool {
    coasting.distance_squared(along) <= STEADY * STEADY * along.length_squared()
        && !tick.config.movement.flat_foot
        && !stops_at_ledges(tick)
        && motion.ridden().is_none_or(|ridden| ridden.start == motion.carry)
}

/// Moves the base to where it rests on the same support as before.
#[inline(always)]
fn stay_on_ground(
    state: &mut State,
    report: &mut Report,
    motion: &SupportMotion,
    &Rest { position, point, normal, part }: &Rest,
) {
    let touched = state.posture.base + point.as_dvec3();
    state.posture.base += position.as_dvec3();
    let Some(support) = state.mode.support_mut() else { return };
    (support.offset, support.normal, support.part) = (point - position, normal, part);
    support.scale = motion.surface.scale;
    attach::move_anchor(support, motion, position, &state.posture);
    let Support { collider, body, .. } = *support;

    let mut velocity = Vector::ZERO;
    state.velocity.frame = Vector::ZERO;
    if let Some(body) = &motion.body {
        let (made, posture) = (&body.ridden.motion, &state.posture);
        state.velocity.frame = body.rule.velocity(made, posture.base, normal, posture.up);
        velocity = made.velocity_at(touched);
    }
    let point = touched.as_vec3();
    report.contacts.push(Contact { collider, body, point, normal, velocity, part });
}
