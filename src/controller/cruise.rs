//! The short tick of a character that stands or walks on plain ground, with nothing else near.
//!
//! It runs those phases of a whole tick that have something to do there, and needs no motor.

use super::context::{Givens, SupportMotion, TickContext};
use super::modes::ground_steering::{locked, may_slip, steer_on_foot};
use super::modes::stops_at_ledges;
use super::phases::load::{self, Bearing};
use super::phases::{attach, intent, publish, turn};
use super::report::Report;
use super::state::State;
use crate::backend::{MeshCache, PlainShape};
use crate::event::Contact;
use crate::geometry::Bounds;
use crate::locomotion::steering::{Steered, tilt_onto_plane};
use crate::math::Vector;
use crate::motor::{Capsule, LoneGround, MAX_STRIDE, Rest, Viewpoint, rest_on_lone_ground};
use crate::part::Part;
use crate::support::Support;

/// A move that differs from the last by more than this fraction is probably steered into a wall, which
/// took that much from the last. The search for other colliders would then be wasted.
const STEADY: f32 = 0.05;

/// The move that the character steers for in this tick.
struct Walk {
    /// The displacement along the ground.
    along: Vector,
    /// The level velocity at the end of it.
    velocity: Vector,
    is_knocked: bool,
}

/// Runs the rest of a tick in which the support makes `motion`, and returns the box in the world
/// that it searched. If the tick needs the motor, this returns nothing, and has changed nothing that
/// the motor's tick would not change alike.
#[inline(never)]
pub(super) fn cruise(
    givens: &Givens,
    state: &mut State,
    report: &mut Report,
    motion: &SupportMotion,
    meshes: &mut MeshCache,
) -> Option<Bounds> {
    let is_idle = state.velocity.own == Vector::ZERO && !state.controls.is_moving();
    // Each arm gets its own copy of the code, without the work that only the others need.
    match motion.collider.plain_shape()? {
        shape @ PlainShape::Box(_) if is_idle => {
            cross(shape, true, givens, state, report, motion, meshes)
        }
        shape @ PlainShape::Box(_) => cross(shape, false, givens, state, report, motion, meshes),
        shape => cross(shape, is_idle, givens, state, report, motion, meshes),
    }
}

#[inline(always)]
fn cross(
    shape: PlainShape,
    is_idle: bool,
    givens: &Givens,
    state: &mut State,
    report: &mut Report,
    motion: &SupportMotion,
    meshes: &mut MeshCache,
) -> Option<Bounds> {
    let normal = state.mode.ground()?.normal;
    let may_slip = may_slip(&givens.tuning.config, normal, state.posture.up, motion);
    (is_uneventful(state, motion) && !may_slip).then_some(())?;
    let (&Givens { tuning, query, dt, .. }, tick) = (givens, &intent::take(givens, state, None));
    let (capsule, carry) = (tuning.capsule_in(&state.posture), motion.carry);
    let walk = if is_idle { None } else { Some(steer(tick, &capsule, state, motion, normal)?) };
    let along = walk.as_ref().map_or(Vector::ZERO, |walk| walk.along);
    suits(shape, tick, motion).then_some(())?;

    let viewpoint = &mut Viewpoint::new(query, capsule, state.posture.base);
    let (mut on_body, body) = (None, motion.body.as_ref());
    if let (Some(body), Some(attachment)) = (body, &state.mode.ground()?.attachment) {
        on_body = Some((&body.end.axes, attach::anchor_after(attachment, body, carry, along)));
    }
    let ground = LoneGround { collider: motion.collider, shape, on_body, normal };
    let (rest, searched) = rest_on_lone_ground(viewpoint, meshes, &ground, [carry, along])?;

    let (last_walk, mut moved, mut part) = (state.velocity.relative(), along, None);
    state.velocity.is_knocked = false;
    if let Some(Walk { velocity, is_knocked, .. }) = walk {
        state.velocity.own = tilt_onto_plane(velocity, rest.normal.into(), tick.up);
        state.velocity.is_knocked = is_knocked;
    }
    if !is_idle || tick.config.movement.lock_facing {
        turn::face_steering(tick, &mut state.posture.facing, state.controls.forward);
    }
    if let PlainShape::Mesh(_) = shape {
        moved += Vector::from(rest.position) - (carry + along);
        state.step_offset.absorb_step(&capsule, moved, [normal, rest.normal.into()]);
        part = Some(Part::Triangle(rest.triangle));
    }
    stay_on_ground(state, report, motion, &rest, moved, part);
    state.velocity.frame = capsule.apply_axis_lock(state.velocity.frame) + motion.collider_velocity;
    state.near_wall = None;
    state.jump.advance(false, &tick.config.jump, dt);
    state.step_offset.decay(capsule.tolerance, dt);
    if state.ground_load.is_some() || body.is_some_and(|body| body.is_dynamic) {
        load_ground(givens, state, report, motion, last_walk);
    }
    publish::send_changes(state, &mut report.events);
    Some(searched)
}

/// Steers over ground with this `normal`. It fails if the move needs several strides, or is not steady.
#[inline(always)]
fn steer(
    tick: &TickContext,
    capsule: &Capsule,
    state: &State,
    motion: &SupportMotion,
    normal: Vector,
) -> Option<Walk> {
    let (&TickContext { config, up, dt, .. }, mut after) = (tick, state.velocity);
    let steered = steer_on_foot(&tick.intent, config, up, &motion.grip, &mut after, dt);
    let Steered { velocity, travel } = locked(capsule, steered);
    let (along, squared) = (tilt_onto_plane(travel, normal, up), travel.length_squared());
    let is_steady = along.distance_squared(state.velocity.own * dt) <= STEADY * STEADY * squared;
    let is_short = squared <= (MAX_STRIDE * capsule.padded_radius).powi(2);
    (is_steady && is_short).then_some(Walk { along, velocity, is_knocked: after.is_knocked })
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
    state.only_steers()
        && motion.surface.one_way.is_none()
        && motion.surface.velocity == Vector::ZERO
        && motion.ridden().is_none_or(|ridden| !ridden.teleported)
}

/// Says whether a move over this `shape` can do without the motor. A hull may have ledges between
/// its faces, and a mesh has walls of its own as well.
#[inline(always)]
fn suits(shape: PlainShape, tick: &TickContext, motion: &SupportMotion) -> bool {
    match shape {
        PlainShape::Box(_) => true,
        PlainShape::Hull(_) => !stops_at_ledges(tick),
        PlainShape::Mesh(_) => {
            let starts_at_carry = motion.ridden().is_none_or(|ridden| ridden.start == motion.carry);
            starts_at_carry && !tick.config.movement.flat_foot && !stops_at_ledges(tick)
        }
    }
}

/// Moves the base to where it rests on the same support as before, having `moved` beyond the carry.
#[inline(always)]
fn stay_on_ground(
    state: &mut State,
    report: &mut Report,
    motion: &SupportMotion,
    &Rest { position, point, normal, .. }: &Rest,
    moved: Vector,
    part: Option<Part>,
) {
    let normal = Vector::from(normal);
    let touched = state.posture.base + point.as_dvec3();
    state.posture.base += position.as_dvec3();
    let Some(support) = state.mode.support_mut() else { return };
    support.part = part;
    let touch = [moved, (point - position).into(), normal];
    attach::stay_on_body(support, motion, touch, motion.surface.scale, &state.posture);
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
