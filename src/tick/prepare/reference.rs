//! Keeping an airborne character in the frame of its reference body.

use super::support_motion::{MAX_FACING_TIP, track_frame};
use crate::event::Event;
use crate::input::Locomotion;
use crate::locomotion::facing::turn_between;
use crate::math::{DVec3, Rotation, Vec3A, planar_direction, to_f64};
use crate::state::{Modifiers, Posture, Reference, State};
use crate::support::{Attachment, RiddenBody};
use crate::tick::context::{Givens, SupportMotion};
use crate::tick::report::Events;
use crate::tick::tuning::Tuning;

/// A facing that is within this many radians of the anchored one has not been turned by the
/// character. Renewing the anchor in every tick would add up to a slow spin on a rolling ship.
const SAME_FACING: f32 = 1.0e-5;

/// How the reference body moves the character in this tick, if that is or becomes airborne.
pub struct ReferenceMotion {
    pub ridden: RiddenBody,
    carry: Vec3A,
    /// Where the body takes the point from which the character rose.
    under: DVec3,
    velocity: Vec3A,
    /// Whether the character was airborne as the tick began, and so is in the frame already.
    is_entered: bool,
    /// Whether gravity keeps the character upright. It is then carried as the point from which it
    /// rose is, so a jump on a rolling ship comes down where it began.
    is_upright: bool,
}

/// Reads the reference body's motion, and turns an airborne character with it. A body that has gone
/// stops being the reference. `is_at_rest` says that the character has just been put where it is.
pub fn follow_reference(
    &Givens { tuning, query, gravity, .. }: &Givens,
    state: &mut State,
    modifiers: &mut Modifiers,
    events: &mut Events,
    is_at_rest: bool,
) -> Option<ReferenceMotion> {
    let (reference, Tuning { config, capsule, .. }) = (modifiers.reference.as_mut()?, tuning);
    let is_new = reference.frame.attachment.is_none();
    let Some((motion, teleported)) = track_frame(&mut reference.frame, state, config, query) else {
        modifiers.reference = None;
        return None;
    };
    let (handle, attachment) = (reference.frame.body, reference.frame.attachment.as_mut()?);
    let (old, is_entered) = (state.previous_posture, state.mode.is_air());
    let is_upright = state.setup.locomotion.is_on_foot() && gravity != Vec3A::ZERO;
    let height = if is_entered && is_upright { reference.height } else { 0.0 };
    let start = if is_entered { old.base } else { state.posture.base };
    let under = carried(attachment, start - (old.up * height).as_dvec3());
    let destination = under + (state.posture.up * height).as_dvec3();
    let velocity = capsule.apply_axis_lock(motion.velocity_at(under));
    let last_velocity = std::mem::replace(&mut reference.velocity, velocity);
    if state.setup.locomotion == Locomotion::Swim {
        return None;
    }
    let displacement = (carried(attachment, state.posture.base) - state.posture.base).as_vec3a();
    let mut ridden = RiddenBody { handle, motion, displacement, start: displacement, teleported };
    if teleported {
        let event = Event::PlatformTeleported { body: handle };
        (is_entered && !events.as_slice().contains(&event)).then(|| events.send(event))?;
        config.platform.follow_teleport.then_some(())?;
    }
    // A body that has only spun round in its place takes the character along a way that is swept.
    let travel = attachment.previous_pose.translation.distance(attachment.pose.translation);
    ridden.teleported &= travel > config.platform.teleport_distance;
    if ridden.teleported {
        (state.posture.base, state.previous_posture.base) = (destination, destination);
        (ridden.motion.start, ridden.displacement) = (motion.end, Vec3A::ZERO);
        (ridden.start, attachment.previous_pose) = (Vec3A::ZERO, motion.end);
    }
    if is_entered {
        if !is_at_rest {
            state.velocity.change_frame(if is_new { velocity } else { last_velocity });
        }
        state.velocity.frame = velocity;
        let rotation = motion.rotation_since(attachment.previous_pose.rotation);
        turn(state, attachment, rotation, is_upright, config.platform.turn_with_platform);
    }
    let carry = capsule.apply_axis_lock((destination - state.posture.base).as_vec3a());
    Some(ReferenceMotion { ridden, carry, under, velocity, is_entered, is_upright })
}

/// Returns where the body's move in this tick takes `point`.
fn carried(attachment: &Attachment, point: DVec3) -> DVec3 {
    let local = to_f64(&attachment.previous_pose).inverse_transform_point(point);
    to_f64(&attachment.pose).transform_point(local)
}

/// Turns the own velocity with a body that has turned by `rotation`, and the facing too if it
/// `turns_facing`.
fn turn(
    state: &mut State,
    attachment: &mut Attachment,
    rotation: Rotation,
    is_upright: bool,
    turns_facing: bool,
) {
    let (old, Posture { up, facing, .. }) = (state.previous_posture, state.posture);
    let (start, anchor) = (to_f64(&attachment.previous_pose), &mut attachment.anchor);
    let anchored = anchor.world_facing(&start);
    let is_unturned = anchored.dot(old.up).abs() < MAX_FACING_TIP
        && planar_direction(anchored, old.up).is_some_and(|f| f.distance(old.facing) < SAME_FACING);
    if !is_unturned {
        anchor.set_facing(&start, old.facing);
    }
    let carried = anchor.world_facing(&to_f64(&attachment.pose));
    let carried = planar_direction(carried, up).unwrap_or(facing);
    let upright =
        turn_between(facing, carried, up) * Rotation::from_rotation_arc(old.up.into(), up.into());
    state.velocity.own = if is_upright { upright } else { rotation } * state.velocity.own;
    if turns_facing {
        (state.posture.facing, state.carried_facing) = (carried, Some(carried));
    }
}

impl ReferenceMotion {
    /// Takes a character that has just left a support, which makes `motion`, into the frame.
    /// Returns the carry, if the character is airborne.
    pub fn enter(&self, state: &mut State, motion: Option<&SupportMotion>) -> Option<Vec3A> {
        state.mode.is_air().then_some(())?;
        if !self.is_entered {
            state.velocity.frame = motion.map_or(state.velocity.frame, |motion| motion.velocity);
            state.velocity.change_frame(self.velocity);
        }
        Some(self.carry)
    }

    /// Remembers where the tick has left the character, whose move `was_in_frame` if it was
    /// airborne.
    pub fn end(&self, reference: &mut Reference, state: &State, was_in_frame: bool) {
        let Posture { base, up, .. } = state.posture;
        let stays_in_frame = was_in_frame && state.mode.is_air();
        reference.height = match stays_in_frame && self.is_upright {
            true => (base - self.under).as_vec3a().dot(up),
            false => 0.0,
        };
        if !stays_in_frame {
            reference.velocity = self.ridden.motion.velocity_at(base);
        }
    }
}
