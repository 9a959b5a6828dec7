//! The first phase: how the support moves in this tick, and where that takes the character.

use glamx::DPose3;
use rapier3d::prelude::{Collider, Pose, RigidBody, RigidBodyHandle, Rotation, Vector};

use super::report::Report;
use super::state::{Attachment, Posture, State, Support};
use crate::collision::{Capsule, Ridden, Viewer};
use crate::config::CharacterConfig;
use crate::event::Event;
use crate::locomotion::Grip;
use crate::math::{heading, widen};
use crate::platform::{Anchor, Motion, Track, is_sound};
use crate::snapshot::Mode;
use crate::surface::Surface;
use crate::world::StepOrder;

/// Two time steps that differ by less than this share are the same one, rounded.
const SAME_TIMESTEP: f32 = 1.0e-4;
/// A lift throws its rider when it loses this share of the jump speed more than gravity takes.
const LAUNCH_SHARE: f32 = 0.05;
/// An anchored facing that has tipped this far (the sine of 45°) is anchored afresh, so that a
/// rolling log cannot turn it round.
const TIPPED: f32 = 0.7;

/// The support's part in one tick.
pub(super) struct Ride {
    /// Where it takes the base.
    pub carry: Vector,
    /// Its velocity there.
    pub velocity: Vector,
    pub grip: Grip,
    pub surface: Surface,
    /// Present when its body can move.
    pub ridden: Option<Ridden>,
    /// That body's end pose.
    pub frame: DPose3,
    /// Where the anchor's facing points at that pose, while it needs no renewing.
    pub anchored_facing: Option<Vector>,
}

/// Reads the support's motion, and turns the character with it. Lets go of one that has gone.
#[inline(always)]
pub(super) fn sample_support(
    state: &mut State,
    viewer: &Viewer,
    capsule: &Capsule,
    gravity: Vector,
    report: &mut Report,
    dt: f32,
) -> Option<Ride> {
    let support = state.support.as_ref()?;
    let collider = viewer.world.colliders.get(support.collider);
    let collider = collider.filter(|now| viewer.admits(now) && now.parent() == support.body);
    let mut sampled = collider.and_then(|collider| read_ride(state, viewer, collider, report));
    let Some(ride) = &mut sampled else {
        state.let_go();
        return None;
    };
    (ride.carry, ride.velocity) = (capsule.in_plane(ride.carry), capsule.in_plane(ride.velocity));

    let (config, up, world_dt) = (viewer.config, state.posture.up, viewer.world.params.dt);
    if ride.ridden.is_some() && (dt - world_dt).abs() > SAME_TIMESTEP * dt {
        report.tell(Event::TimestepMismatch { dt, world_dt });
    }
    let (rose, rises) = (state.frame_velocity.dot(up), ride.velocity.dot(up));
    let lost = rose - rises + gravity.dot(up) * dt;
    let is_launched = config.platform.launch && rose > 0.0 && lost > LAUNCH_SHARE * config.jump_vel;
    if state.mode == Mode::Ground && (is_launched || gravity.dot(up) > 0.0) {
        if is_launched {
            // The throw is the character's own speed, or it would count as falling from the start.
            state.change_frame(state.frame_velocity - up * (rose - rises.max(0.0)));
        }
        state.let_go();
    }
    sampled
}

#[inline(always)]
fn read_ride(
    state: &mut State,
    viewer: &Viewer,
    collider: &Collider,
    report: &mut Report,
) -> Option<Ride> {
    let support = state.support.as_mut()?;
    let surface = viewer.surface(support.collider, collider);
    let body = support.body.and_then(|handle| Some((handle, viewer.world.bodies.get(handle)?)));
    let grip = Grip { friction: collider.friction(), factor: surface.grip, is_platform: false };
    let mut ride = Ride {
        carry: Vector::ZERO,
        velocity: Vector::ZERO,
        grip,
        surface,
        ridden: None,
        frame: DPose3::IDENTITY,
        anchored_facing: None,
    };
    match body {
        Some((_, body)) if !body.is_enabled() => return None,
        Some((handle, body)) if !body.is_fixed() => {
            follow_body(state, &mut ride, handle, body, viewer, report)?
        }
        _ => (support.attachment, support.is_followed) = (None, false),
    }
    if viewer.surfaces.is_some()
        && let Some(support) = &mut state.support
    {
        let body_pose =
            ride.ridden.map(|ridden| ridden.motion.end).or(body.map(|(_, b)| *b.position()));
        let pose = collider_pose(collider, body_pose);
        let point = state.posture.base + (ride.carry + support.offset).as_dvec3();
        if support.scale != surface.scale {
            let (frame, growth) = (widen(&pose), surface.scale / support.scale - 1.0);
            ride.carry += pose.rotation * (frame.inverse_transform_point(point).as_vec3() * growth);
            support.scale = surface.scale;
        }
        let belt = belt_velocity(&surface, &pose, support.normal);
        ride.carry += belt * viewer.world.params.dt;
        ride.velocity += belt;
    }
    Some(ride)
}

/// Maps the anchor through the body's end pose.
#[inline(always)]
fn follow_body(
    state: &mut State,
    ride: &mut Ride,
    handle: RigidBodyHandle,
    body: &RigidBody,
    viewer: &Viewer,
    report: &mut Report,
) -> Option<()> {
    let (platform, params) = (&viewer.config.platform, viewer.world.params);
    let (posture, support) = (&mut state.posture, state.support.as_mut()?);
    let attachment =
        support.attachment.get_or_insert_with(|| attach_in_place(body, posture, viewer));
    let (mut motion, teleported) =
        attachment.track.follow(body, viewer.order, params, platform.into());
    if !motion.is_sound() {
        return None;
    }
    attachment.previous_pose = std::mem::replace(&mut attachment.pose, motion.end);
    let turn = motion.turn_since(attachment.previous_pose.rotation);
    ride.frame = widen(&motion.end);
    let anchor = attachment.anchor;
    let destination = anchor.point(&ride.frame);
    support.is_followed =
        state.mode != Mode::Ground || (viewer.config.follow_platform && ride.surface.followed);
    let is_brought = teleported && platform.follow_teleport && support.is_followed;
    if is_brought {
        (posture.base, state.previous.base) = (destination, destination);
        attachment.previous_pose = motion.end;
    }
    let mut carry = (destination - posture.base).as_vec3();
    if teleported {
        report.tell(Event::PlatformTeleported { body: handle });
        (motion.start, carry) = (motion.end, Vector::ZERO);
    }
    ride.ridden = Some(Ridden { body: handle, motion, carry, teleported });
    if teleported && !is_brought {
        state.let_go();
        return Some(());
    }

    let velocity = motion.velocity_at(destination);
    (ride.carry, ride.velocity, ride.grip.is_platform) = (carry, velocity, support.is_followed);
    support.turn(turn, state.mode != Mode::Ground || state.is_crushed);
    if !support.is_followed {
        [ride.carry, ride.velocity] =
            [carry, velocity].map(|v| lift_of(v, support.normal, posture.up));
    } else if is_pebble(body, viewer.config) {
        ride.velocity = motion.velocity.linear.into();
        ride.carry = ride.velocity * params.dt;
    } else if turn.xyz() == Vector::ZERO {
        ride.anchored_facing = Some(posture.facing);
    } else if platform.turn_with_platform {
        ride.anchored_facing = turn_facing(state, anchor.facing(&ride.frame));
    }
    Some(())
}

/// Faces the way that the anchor was `carried`, upright. Returns that facing if the anchor is
/// still good for it.
#[inline(always)]
fn turn_facing(state: &mut State, carried: Vector) -> Option<Vector> {
    let Posture { up, facing, .. } = state.posture;
    let facing = heading(carried, up).unwrap_or(facing);
    (state.posture.facing, state.carried_facing) = (facing, Some(facing));
    (carried.dot(up).abs() < TIPPED).then_some(facing)
}

/// A dynamic body smaller than the capsule carries it along, but not round. The anchor lies far
/// outside such a body, so its spin would fling the character.
pub(super) fn is_pebble(body: &RigidBody, config: &CharacterConfig) -> bool {
    body.is_dynamic() && body.mass_properties().max_extent() < config.capsule_radius
}

/// Attaches to ground that was fixed a tick ago, as it was at the start of this one.
fn attach_in_place(body: &RigidBody, posture: &Posture, viewer: &Viewer) -> Attachment {
    let pose = match viewer.order {
        StepOrder::BeforeWorld => *body.position(),
        StepOrder::AfterWorld => Motion::read(body, viewer.order, viewer.world.params).start,
    };
    let pose = if is_sound(&pose) { pose } else { Pose::IDENTITY };
    let anchor = Anchor::new(&widen(&pose), posture.base, posture.facing);
    Attachment { anchor, track: Track::at(pose), pose, previous_pose: pose }
}

/// The part of a surface's movement that raises or lowers something standing still on it.
pub(super) fn lift_of(movement: Vector, normal: Vector, up: Vector) -> Vector {
    /// Keeps ground that has tipped past the vertical from dividing by zero.
    const LEAST_UPWARD: f32 = 0.05;
    up * (movement.dot(normal) / normal.dot(up).max(LEAST_UPWARD))
}

/// A collider's pose. Its own is stale after a teleport, so it comes from its body's.
pub(super) fn collider_pose(collider: &Collider, body_pose: Option<Pose>) -> Pose {
    match (body_pose, collider.position_wrt_parent()) {
        (Some(body), Some(within_body)) => body * *within_body,
        _ => *collider.position(),
    }
}

/// A conveyor's velocity, at its full speed along the surface.
pub(super) fn belt_velocity(surface: &Surface, pose: &Pose, normal: Vector) -> Vector {
    let speed = surface.velocity.length();
    let direction = (pose.rotation * surface.velocity).try_normalize();
    direction
        .and_then(|direction| heading(direction, normal))
        .map_or(Vector::ZERO, |along| along * speed)
}

impl Support {
    /// Turns with the body. The ground is found afresh each tick, but a support that `is_held`
    /// lives on its normal and offset.
    #[inline(always)]
    fn turn(&mut self, turn: Rotation, is_held: bool) {
        if is_held && turn.xyz() != Vector::ZERO {
            self.normal = (turn * self.normal).normalize();
            self.offset = turn * self.offset;
        } else if turn.xyz().cross(self.normal) != Vector::ZERO {
            self.normal = turn * self.normal;
        }
    }

    /// The point touched, in the frame of the body that the character is attached to.
    pub(super) fn local_point(&self) -> Option<Vector> {
        let attachment = self.attachment.as_ref()?;
        Some(attachment.anchor.point.as_vec3() + attachment.pose.rotation.inverse() * self.offset)
    }
}
