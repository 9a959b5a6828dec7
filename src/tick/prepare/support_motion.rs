//! Sampling how the support moves in this tick, and where that carries the character.

use super::shifted_collider;
use crate::backend::{BodyRef, ColliderRef, QueryContext, find_replacement};
use crate::config::{CharacterConfig, PlatformConfig};
use crate::event::Event;
use crate::handle::{ColliderHandle, RigidBodyHandle};
use crate::locomotion::Grip;
use crate::math::{Bound, Rotation, Vec3A, Vector, axis_part, planar_direction, to_f64};
use crate::motor::Scratch;
use crate::snapshot::Mode;
use crate::state::{BodyFrame, MovementMode, Posture, State};
use crate::support::{
    Anchor, Attachment, CarryRule, LastMove, Motion, RiddenBody, Support, TeleportLimits,
    TrackedMove, conveyor_velocity,
};
use crate::surface::Surface;
use crate::tick::context::{Givens, SupportBody, SupportMotion};
use crate::tick::report::Events;
use crate::tick::tuning::Tuning;

/// Two time steps that differ by less than this fraction are the same one, rounded differently. An
/// exact comparison would report a mismatch between `1.0 / 60.0` and a `Duration` of that length.
const SAME_TIMESTEP: f32 = 1.0e-4;
/// A lift launches its rider when it slows by more than gravity would, plus this fraction of the
/// jump speed. Without the margin, noise in the lift's velocity would make the rider hop.
const LAUNCH_MARGIN: f32 = 0.05;
/// A character whose body suddenly drops by more than this in a tick, in its rider's radii, has ducked.
/// The rider falls after it, and is not pulled down at once.
const DUCK: f32 = 0.5;
/// The anchor's facing is renewed once its cosine with the up axis reaches this, at a tip of about
/// 45°. A rolling log would otherwise tip the facing over and turn the character round.
pub(super) const MAX_FACING_TIP: f32 = 0.7;

/// Reads the support's motion, and turns the character with it. The character falls if its support
/// has gone, has teleported away or throws it off. The motion is put in `slot`, since copying it would
/// take a measurable part of the tick.
#[inline(always)]
pub fn follow_support<'a, 'w>(
    &Givens { tuning, query, gravity, dt, .. }: &Givens<'w>,
    state: &mut State,
    events: &mut Events,
    slot: &'a mut Option<SupportMotion<'w>>,
) -> Option<&'a SupportMotion<'w>> {
    let (support, Tuning { config, capsule, .. }) = (state.mode.support()?, tuning);
    let collider = query.world.collider(support.collider);
    let is_ladder = state.mode.kind() == Mode::Ladder;
    let collider =
        collider.filter(|&now| query.notices(now) && (is_ladder || !query.is_sensor(now)));
    if let Some(body) = collider.map(ColliderRef::parent).filter(|&body| body != support.body) {
        let support = state.mode.support_mut()?;
        (support.body, support.attachment) = (body, None);
    }
    let collider =
        collider.or_else(|| take_replacement(state, query, capsule.skin + query.spread()));
    let sampled = collider.and_then(|collider| read(state, config, query, collider, events, slot));
    let Some(motion) = sampled else {
        state.mode = MovementMode::Air;
        return None;
    };
    if motion.body.is_some() || query.surfaces.is_some() {
        motion.carry = capsule.apply_axis_lock(motion.carry);
        motion.velocity = capsule.apply_axis_lock(motion.velocity);
    }

    let (up, world_dt) = (state.posture.up, query.world.params.dt);
    if motion.body.is_some() && (dt - world_dt).abs() > SAME_TIMESTEP * dt {
        events.send(Event::TimestepMismatch { dt, world_dt });
    }
    if config.platform.momentum_time > 0.0 {
        state.jump.follow_deck([state.velocity.frame, motion.velocity], &config.platform, dt);
    }
    let (old_rise, new_rise) = (state.velocity.frame.dot(up), motion.velocity.dot(up));
    let slowed_by = old_rise - new_rise + gravity.dot(up) * dt;
    let is_launched =
        config.platform.launch && old_rise > 0.0 && slowed_by > LAUNCH_MARGIN * config.jump_vel;
    if state.mode.is_ground() && (is_launched || gravity.dot(up) > 0.0) {
        if is_launched {
            // The launch becomes the character's own speed, or it would count as falling at once.
            state
                .velocity
                .change_frame(state.velocity.frame - up * (old_rise - new_rise.at_least(0.0)));
        }
        state.mode = MovementMode::Air;
    }
    Some(motion)
}

/// Makes the support out of a collider that is where the lost ground was, as after a game has
/// rebuilt a chunk of its level. The character then neither falls nor lands.
#[cold]
fn take_replacement<'a>(
    state: &mut State,
    query: &QueryContext<'a>,
    reach: f32,
) -> Option<ColliderRef<'a>> {
    let MovementMode::Ground(ground) = &mut state.mode else { return None };
    let point = (state.posture.base + ground.offset.as_dvec3()).as_vec3a();
    let moving = ground.body.zip(ground.attachment.as_ref().map(|attachment| &attachment.pose));
    let collider = find_replacement(query, ground.collider, moving, (point, reach))?;
    (ground.collider, ground.body) = (collider.handle(), collider.parent());
    if let Some(attachment) = &mut ground.attachment {
        attachment.collider_pose = None;
    }
    Some(collider)
}

/// Reads the motion of the support's `collider`, unless that is no longer solid, or its body is
/// disabled or not finite.
#[inline(always)]
fn read<'a, 'w>(
    state: &mut State,
    config: &CharacterConfig,
    query: &QueryContext,
    collider: ColliderRef<'w>,
    events: &mut Events,
    slot: &'a mut Option<SupportMotion<'w>>,
) -> Option<&'a mut SupportMotion<'w>> {
    let is_ladder = state.mode.kind() == Mode::Ladder;
    let support = state.mode.support_mut()?;
    let grip = Grip { friction: collider.friction(), factor: 1.0, is_platform: false };
    let [carry, velocity, collider_velocity] = [Vec3A::ZERO; 3];
    let motion = slot.insert(SupportMotion {
        collider,
        carry,
        velocity,
        collider_velocity,
        grip,
        surface: Surface::PLAIN,
        body: None,
    });
    if query.surfaces.is_some() {
        motion.surface = query.surface(collider);
        motion.grip.factor = motion.surface.grip;
    }
    let body = query.world.parent_of(collider);
    match support.body.zip(body) {
        _ if !(motion.surface.solid || is_ladder) => return None,
        Some((_, body)) if !body.is_enabled() => return None,
        Some(moving) if !moving.1.is_fixed() => {
            Scratch::with(
                #[inline(always)]
                |it| follow_body(state, config, query, (moving, &mut it.last_move), motion, events),
            )?;
            let (pose, dt) = (collider.pose_in_body()?, query.world.params.dt);
            shifted_collider::follow(state, config, &pose, motion, dt);
        }
        _ => (support.attachment, support.is_followed) = (None, false),
    }
    if query.surfaces.is_some()
        && let (Some(support), surface) = (state.mode.support_mut(), motion.surface)
        && (support.scale != surface.scale || surface.velocity != Vector::ZERO)
    {
        let body_pose = motion.ridden().map(|ridden| ridden.motion.end);
        let pose = collider.pose(body_pose.or(body.map(|body| body.pose())));
        if support.scale != surface.scale {
            // The point touched keeps its place in the collider's scaled frame.
            let point = state.posture.base + (motion.carry + support.offset).as_dvec3();
            let local_point = to_f64(&pose).inverse_transform_point(point).as_vec3a();
            motion.carry +=
                pose.rotation * (local_point * Vec3A::from(surface.scale / support.scale - 1.0));
            support.scale = surface.scale;
        }
        let conveyor = conveyor_velocity(&surface, &pose, support.normal);
        motion.carry += conveyor * query.world.params.dt;
        motion.velocity += conveyor;
    }
    Some(motion)
}

/// Maps the anchor through the end pose of a body that can move, and fills in `motion` from that.
/// It fails if the body's motion is not finite, if it is a character that has ducked, or if it has
/// teleported and has no surface at the anchor.
#[inline(always)]
fn follow_body(
    state: &mut State,
    config: &CharacterConfig,
    query: &QueryContext,
    ((handle, body), last): ((RigidBodyHandle, BodyRef), &mut LastMove),
    motion: &mut SupportMotion,
    events: &mut Events,
) -> Option<()> {
    let (platform, params) = (&config.platform, query.world.params);
    let rider = body.is_dynamic().then(|| state.rider(config));
    let (is_holding, posture) = (state.mode.is_holding(), &mut state.posture);
    let support = state.mode.support_mut()?;
    support.is_followed = config.follows(&motion.surface, is_holding);
    let attachment = match &mut support.attachment {
        Some(attachment) => attachment,
        none => none.insert(Attachment::before_move(query, body, posture.base, posture.facing)),
    };
    let moved = track(attachment, (body, last), platform, query)?;
    let (&TrackedMove { teleported, turn: rotation, .. }, end) = (moved, &moved.end);
    let (anchor, destination) = (attachment.anchor, attachment.anchor.world_point(&end.pose));
    let (displacement, anchored_facing) = ((destination - posture.base).as_vec3a(), Vec3A::ZERO);
    let ridden =
        RiddenBody { handle, motion: moved.motion, displacement, start: displacement, teleported };
    let (rule, is_dynamic) = (CarryRule::of(body, support.is_followed, rider), rider.is_some());
    let on =
        motion.body.insert(SupportBody { ridden, rule, is_dynamic, end: *end, anchored_facing });
    let time = smoothing_time(body, platform);
    attachment.smooth(&mut on.ridden.motion, state.velocity.frame, time, params.dt);
    if body.is_character {
        stay_on_head(&mut state.velocity.frame, &on.ridden.motion, posture.up, config, params.dt)?;
    }
    if teleported {
        report_teleport(query, support.collider, on, anchor, rotation * support.offset, events)?;
        (on.ridden.motion.start, on.ridden.displacement) = (moved.motion.end, Vec3A::ZERO);
        // A character that respawns does not take along one that stands on its head.
        if !(platform.follow_teleport && support.is_followed) || body.is_character {
            state.mode = MovementMode::Air;
            return Some(());
        }
        (posture.base, state.previous_posture.base) = (destination, destination);
        attachment.previous_pose = moved.motion.end;
    }

    let grip = config.platform_grip_factor * motion.surface.grip;
    turn_contact(support, rotation, is_holding || state.is_crushed, grip);
    let Support { normal, is_followed, .. } = *support;
    motion.carry = rule.displacement(&on.ridden, rotation, normal, posture.up, params.dt);
    on.ridden.start = match rule {
        CarryRule::Translation => motion.carry,
        CarryRule::Rigid | CarryRule::Feet(_) | CarryRule::Lift => on.ridden.displacement,
    };
    motion.velocity = rule.velocity(&on.ridden.motion, destination, normal, posture.up);
    motion.grip.is_platform = is_followed;
    on.anchored_facing = match rule {
        CarryRule::Translation | CarryRule::Lift => Vec3A::ZERO,
        _ if axis_part(rotation) == Vec3A::ZERO => posture.facing,
        _ if !platform.turn_with_platform => Vec3A::ZERO,
        _ => turn_with_platform(posture, &mut state.carried_facing, end.to_world(anchor.facing)),
    };
    Some(())
}

/// Turns the contact by its body's `rotation`. A character that holds a ledge or is crushed `may_keep`
/// its contact, instead of finding it afresh.
#[inline(always)]
fn turn_contact(support: &mut Support, rotation: Rotation, may_keep: bool, grip: f32) {
    match may_keep {
        true => support.rotate_contact(rotation),
        // Round ground that turns under a slipping character keeps its slope there.
        false if grip < 1.0 => {}
        false => support.rotate_normal(rotation),
    }
}

/// Sends the event for a teleport of `body`, unless its `collider` has no surface at `offset` from
/// the anchor. A state from another world may name any body, which then seems to have teleported.
#[cold]
fn report_teleport(
    query: &QueryContext,
    collider: ColliderHandle,
    body: &SupportBody,
    anchor: Anchor,
    offset: Vec3A,
    events: &mut Events,
) -> Option<()> {
    let RiddenBody { handle, motion, .. } = &body.ridden;
    let touched = anchor.world_point(&body.end.pose).as_vec3a() + offset;
    query.world.collider(collider)?.distance_within(Some(motion.end), touched, offset.length())?;
    events.send(Event::PlatformTeleported { body: *handle });
    Some(())
}

/// Fails if the character underfoot, which makes `motion`, has ducked. The rider then loses any rise
/// in its `frame`, which may only be the jolt of a tall stack and would launch it.
#[cold]
fn stay_on_head(
    frame: &mut Vec3A,
    motion: &Motion,
    up: Vec3A,
    config: &CharacterConfig,
    dt: f32,
) -> Option<()> {
    let rise = frame.dot(up);
    let sinking = rise.at_most(0.0) - motion.velocity.linear.dot(up);
    if sinking * dt > DUCK * config.capsule_radius {
        *frame -= up * rise.at_least(0.0);
        return None;
    }
    Some(())
}

/// Moves the attachment on by the motion of `body`, unless that is not finite.
#[inline(always)]
fn track<'a>(
    attachment: &mut Attachment,
    (body, last): (BodyRef, &'a mut LastMove),
    platform: &PlatformConfig,
    query: &QueryContext,
) -> Option<&'a TrackedMove> {
    let params = query.world.params;
    let limits =
        TeleportLimits { distance: platform.teleport_distance, angle: platform.teleport_angle };
    let known = (&attachment.tracker, attachment.pose.rotation);
    let moved = last.advance(known, body, query.order, &params, limits)?;
    attachment.tracker.copy_from(&moved.tracker);
    attachment.previous_pose = attachment.pose;
    attachment.pose = moved.motion.end;
    Some(moved)
}

/// Returns the time over which the velocity of `body` is averaged.
#[inline(always)]
fn smoothing_time(body: BodyRef, platform: &PlatformConfig) -> f32 {
    if body.is_dynamic() { 0.0 } else { platform.velocity_smoothing }
}

/// Reads the motion of the body of a seat or a reference, and says whether it teleported. It fails
/// if the body has gone, is disabled or is not finite.
pub fn track_frame(
    frame: &mut BodyFrame,
    state: &State,
    config: &CharacterConfig,
    query: &QueryContext,
) -> Option<(Motion, bool)> {
    let body = query.world.body(frame.body).filter(|body| body.is_enabled())?;
    let Some(attachment) = &mut frame.attachment else {
        let motion = Motion::observe(query, frame.body, body);
        let Posture { base, facing, .. } = state.posture;
        let attachment = || Attachment::after_move(query, body, &motion, base, facing);
        frame.attachment = Some(motion.is_valid().then(attachment)?);
        return Some((motion, false));
    };
    let TrackedMove { mut motion, teleported, .. } = Scratch::with(|it| {
        track(attachment, (body, &mut it.last_move), &config.platform, query).copied()
    })?;
    let time = smoothing_time(body, &config.platform);
    attachment.smooth(&mut motion, state.velocity.frame, time, query.world.params.dt);
    Some((motion, teleported))
}

/// Turns the character, which stays upright, to the facing that the anchor was `carried` to.
/// Returns the new facing if the anchor is still good for it, and otherwise zero.
#[inline(always)]
fn turn_with_platform(
    posture: &mut Posture,
    carried_facing: &mut Option<Vec3A>,
    carried: Vec3A,
) -> Vec3A {
    let Posture { up, facing, .. } = *posture;
    let tip = carried.dot(up);
    let facing = if tip == 0.0 { carried } else { planar_direction(carried, up).unwrap_or(facing) };
    (posture.facing, *carried_facing) = (facing, Some(facing));
    if tip.abs() < MAX_FACING_TIP { facing } else { Vec3A::ZERO }
}
