//! The short tick of a character that stands or walks on plain ground, with nothing else near.
//!
//! It runs those phases of a whole tick that have something to do there, and needs no motor.

use glamx::DVec3;
use rapier3d::math::Vector;

use super::context::{Givens, SupportBody, SupportMotion, TickContext};
use super::modes::ground_steering::{locked, may_slip, steer_on_foot};
use super::modes::{MAX_SUBSTEP_LENGTH, stops_at_ledges};
use super::phases::load::{self, Bearing};
use super::phases::{attach, intent, publish, turn};
use super::report::Report;
use super::state::State;
use crate::backend::{MeshCache, PlainShape};
use crate::event::Contact;
use crate::geometry::Bounds;
use crate::locomotion::steering::tilt_onto_plane;
use crate::motor::{LoneGround, Rest, Viewpoint, rest_on_lone_ground};
use crate::part::Part;
use crate::support::{Attachment, Support};

/// A move that differs from the last by more than this fraction is probably steered into a wall, which
/// took that much from the last. The search for other colliders would then be wasted.
const STEADY: f32 = 0.05;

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
    // Each arm gets its own copy of the code, which spares a box the work that a mesh needs.
    match motion.collider.plain_shape()? {
        shape @ PlainShape::Box(_) => cruise_over(shape, givens, state, report, motion, meshes),
        shape => cruise_over(shape, givens, state, report, motion, meshes),
    }
}

#[inline(always)]
fn cruise_over(
    shape: PlainShape,
    givens: &Givens,
    state: &mut State,
    report: &mut Report,
    motion: &SupportMotion,
    meshes: &mut MeshCache,
) -> Option<Bounds> {
    let (&Givens { tuning, query, dt, .. }, ground) = (givens, state.mode.ground()?);
    let (config, up, normal) = (&tuning.config, state.posture.up, ground.normal);
    (is_uneventful(state, motion) && !may_slip(config, normal, up, motion)).then_some(())?;

    let (tick, mut velocity) = (&intent::take(givens, state, None), state.velocity);
    let capsule = tuning.capsule_in(&state.posture);
    let steered = steer_on_foot(&tick.intent, config, up, &motion.grip, &mut velocity, dt);
    let (steered, longest) =
        (locked(&capsule, steered), MAX_SUBSTEP_LENGTH * capsule.padded_radius);
    (steered.travel.length_squared() <= longest * longest).then_some(())?;
    let coasting = state.velocity.own * dt;
    let viewpoint = &mut Viewpoint::new(query, capsule, state.posture.base);
    viewpoint.set_coasting(coasting);
    let (carry, along) = (motion.carry, tilt_onto_plane(steered.travel, normal, up));
    let is_mesh = matches!(shape, PlainShape::Mesh(_));
    let is_steady = coasting.distance_squared(along) <= STEADY * STEADY * along.length_squared();
    (is_steady && suits(shape, tick, motion)).then_some(())?;
    let (mut on_body, body) = (None, motion.body.as_ref());
    if let (Some(body), Some(attachment)) = (body, &state.mode.ground()?.attachment) {
        on_body = Some((&body.end.axes, anchor_after(attachment, body, carry, along)));
    }
    let ground = LoneGround { collider: motion.collider, shape, on_body, normal };
    let (rest, searched) = rest_on_lone_ground(viewpoint, meshes, &ground, [carry, along])?;

    let last_walk = state.velocity.relative();
    (state.velocity.own, state.velocity.is_knocked) =
        (tilt_onto_plane(steered.velocity, rest.normal.into(), up), velocity.is_knocked);
    state.near_wall = None;
    state.jump.advance(false, &config.jump, dt);
    turn::face_steering(tick, &mut state.posture.facing, state.controls.forward);
    if is_mesh {
        state.step_offset.absorb_step(
            &capsule,
            Vector::from(rest.position) - carry,
            [normal, rest.normal.into()],
        );
    }
    let mut anchored = on_body.map(|(_, target)| target);
    if is_mesh && let (Some(body), Some(anchored)) = (body, &mut anchored) {
        *anchored += body.end.to_local(Vector::from(rest.position) - (carry + along)).as_dvec3();
    }
    stay_on_ground(
        state,
        report,
        motion,
        &rest,
        is_mesh.then_some(Part::Triangle(rest.triangle)),
        anchored,
    );
    state.velocity.frame = capsule.apply_axis_lock(state.velocity.frame) + motion.collider_velocity;
    state.step_offset.decay(capsule.tolerance, dt);
    if state.ground_load.is_some() || motion.body.as_ref().is_some_and(|body| body.is_dynamic) {
        load_ground(givens, state, report, motion, last_walk);
    }
    publish::send_changes(state, &mut report.events);
    Some(searched)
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

/// Returns where the base is in the frame of `body` after the `carry` and a move `along` the ground.
#[inline(always)]
fn anchor_after(
    attachment: &Attachment,
    body: &SupportBody,
    carry: Vector,
    along: Vector,
) -> DVec3 {
    let displacement = body.ridden.displacement;
    // The test spares the usual rider a wait for the carry, which comes of a long calculation.
    let over_body = if carry == displacement { along } else { along + (carry - displacement) };
    attachment.anchor.point + body.end.to_local(over_body).as_dvec3()
}

/// Moves the base to where it rests on the same support as before, which on a body that can move is
/// the point `anchored`.
#[inline(always)]
fn stay_on_ground(
    state: &mut State,
    report: &mut Report,
    motion: &SupportMotion,
    &Rest { position, point, normal, .. }: &Rest,
    part: Option<Part>,
    anchored: Option<DVec3>,
) {
    let normal = Vector::from(normal);
    let touched = state.posture.base + point.as_dvec3();
    state.posture.base += position.as_dvec3();
    let Some(support) = state.mode.support_mut() else { return };
    (support.offset, support.normal, support.part) = ((point - position).into(), normal, part);
    support.scale = motion.surface.scale;
    if let (Some(attachment), Some(body), Some(anchored)) =
        (&mut support.attachment, &motion.body, anchored)
    {
        attachment.anchor.point = anchored;
        attach::turn_anchor(attachment, body, state.posture.facing);
    }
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
