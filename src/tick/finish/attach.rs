//! Ending the move: the new position, the new mode and its support, and the anchor on that support.

use super::velocity_transfer::{transfer_to_ground, transfer_to_wall};
use crate::event::Contact;
use crate::math::{Vec3A, Vector};
use crate::motor::{ColliderKind, Rest, SurfaceContact, Surroundings};
use crate::snapshot::Mode;
use crate::state::{MovementMode, Posture, State};
use crate::support::{Attachment, Support};
use crate::tick::context::{Arrival, NextMode, Outcome, SupportMotion, TickContext};
use crate::tick::report::{Contacts, Events};
use crate::tick::surface_velocity::{SurfaceVelocity, velocity_under};

/// Writes the `outcome` of the move into the state. `old_motion` is the motion of the support that
/// the character made the move on, if it had one.
#[inline]
pub fn apply_outcome(
    tick: &TickContext,
    near: &Surroundings,
    state: &mut State,
    outcome: &Outcome,
    old_motion: Option<&SupportMotion>,
    events: &mut Events,
) {
    let position = outcome.position();
    state.posture.base = near.to_world(position);
    if outcome.slide.crush.is_some() {
        state.velocity.own = Vec3A::ZERO;
    }
    match &outcome.next {
        NextMode::Same => {
            if let (Some(support), Some(motion)) = (state.mode.support_mut(), old_motion) {
                let touch = [
                    position - motion.carry,
                    support.offset - (position - motion.carry),
                    support.normal,
                ];
                stay_on_body(support, motion, touch, support.scale, &state.posture);
            }
        }
        NextMode::New(MovementMode::Air | MovementMode::Mounted) => {
            detach(tick, state, old_motion, position)
        }
        NextMode::New(
            next @ (MovementMode::Ground(contact) | MovementMode::Holding(_, contact)),
        ) => {
            // A hold keeps the position of its slide, and does not snap to its contact.
            let contact = SurfaceContact { position, ..*contact };
            let collider = near.collider(contact.collider);
            let is_followed = collider.kind != ColliderKind::Fixed
                && tick.config.follows(&collider.surface, next.is_holding());
            let (old_kind, new_kind) = (state.mode.kind(), next.kind());
            let under = support_velocity(tick, near, state, &contact, is_followed, old_motion);
            match next {
                MovementMode::Holding(hold, _) => {
                    transfer_to_wall(
                        tick,
                        &mut state.velocity,
                        &under,
                        *hold,
                        old_kind != new_kind,
                    );
                }
                _ => transfer_to_ground(tick, &mut state.velocity, &under, &state.mode, events),
            }
            if old_kind != new_kind {
                state.jump.end(next.is_ground() && state.mode.is_air());
                state.steep_slope = None;
            }
            take_support(near, state, new_kind, &contact, is_followed, old_motion);
        }
    }
}

/// Returns the velocity that the support at `contact` gives the character from now on.
#[inline(always)]
fn support_velocity(
    tick: &TickContext,
    near: &Surroundings,
    state: &State,
    contact: &SurfaceContact,
    is_followed: bool,
    old_motion: Option<&SupportMotion>,
) -> SurfaceVelocity {
    let (nearby, old) = (near.collider(contact.collider), state.mode.support());
    let mut under = velocity_under(near, contact, is_followed, state.rider(tick.config));
    match (old, old_motion) {
        (Some(old), Some(motion)) if old.collider == nearby.handle => {
            under.velocity += motion.collider_velocity;
        }
        (Some(old), _) if old.body == nearby.body => {}
        // One tick says nothing of a jerky deck's velocity, so its average starts from the old one.
        _ if tick.config.platform.velocity_smoothing > 0.0
            && nearby.kind == ColliderKind::Mover =>
        {
            under.velocity = state.velocity.frame;
        }
        _ => {}
    }
    under
}

fn detach(
    tick: &TickContext,
    state: &mut State,
    old_motion: Option<&SupportMotion>,
    position: Vec3A,
) {
    if state.mode.is_ground() {
        state.jump.start_coyote_time(&tick.config.jump, tick.dt);
    }
    // The move has taken the character to a point where a turning body has another velocity.
    if let Some(motion @ SupportMotion { body: Some(body), .. }) = old_motion
        && motion.grip.is_platform
    {
        let spin = body.ridden.motion.velocity.angular;
        state.velocity.frame += spin.cross(position - motion.carry);
    }
    state.mode = MovementMode::Air;
}

/// Makes `contact` the support in the mode `kind`. On the same body as before, the attachment is
/// kept.
#[inline(always)]
fn take_support(
    near: &Surroundings,
    state: &mut State,
    kind: Mode,
    contact: &SurfaceContact,
    is_followed: bool,
    old_motion: Option<&SupportMotion>,
) {
    let nearby = near.collider(contact.collider);
    let (collider, body, scale) = (nearby.handle, nearby.body, nearby.surface.scale);
    let (offset, normal) = (contact.point - contact.position, contact.normal);
    let (can_move, is_same_mode) = (nearby.kind != ColliderKind::Fixed, state.mode.kind() == kind);
    let is_on_same_body = |old: &Support| old.body == body && old.attachment.is_some() == can_move;
    let collider_pose = || near.query().world.collider(collider)?.pose_in_body();
    match (state.mode.support_mut(), old_motion) {
        (Some(support), Some(motion)) if is_on_same_body(support) => {
            if support.collider != collider
                && let Some(attachment) = &mut support.attachment
            {
                attachment.collider_pose = collider_pose();
            }
            (support.collider, support.is_followed) = (collider, is_followed);
            near.name_part(contact.collider, contact.part, &mut support.part);
            let touch = [contact.position - motion.carry, offset, normal];
            stay_on_body(support, motion, touch, scale, &state.posture);
            if !is_same_mode {
                state.mode = MovementMode::from_kind(kind, *support);
            }
        }
        _ => {
            let (query, Posture { base, facing, .. }) = (near.query(), state.posture);
            let moving_body = query
                .world
                .collider(collider)
                .filter(|_| can_move)
                .and_then(|on| query.world.parent_of(on));
            let attachment = moving_body.map(|body| Attachment {
                collider_pose: collider_pose(),
                ..Attachment::after_move(query, body, &nearby.motion, base, facing)
            });
            let part = near.part(contact.collider, contact.part);
            let support =
                Support { collider, body, part, offset, normal, scale, is_followed, attachment };
            state.mode = MovementMode::from_kind(kind, support);
        }
    }
}

/// Moves the base to its `arrival` on the same support as before, and lists the contact there.
#[inline(always)]
pub fn stay_on_ground(
    tick: &TickContext,
    state: &mut State,
    motion: &SupportMotion,
    &Arrival { rest: Rest { position, point, normal, .. }, moved, part }: &Arrival,
    contacts: &mut Contacts,
) {
    let touched = state.posture.base + point.as_dvec3();
    state.posture.base += position.as_dvec3();
    let Some(support) = state.mode.support_mut() else { return };
    support.part = part;
    let touch = [moved, (point - position), normal];
    stay_on_body(support, motion, touch, motion.surface.scale, &state.posture);
    let Support { collider, body, .. } = *support;

    let (mut frame, mut velocity) = (Vec3A::ZERO, Vec3A::ZERO);
    if let Some(body) = &motion.body {
        let (made, posture) = (&body.ridden.motion, &state.posture);
        frame = body.rule.velocity(made, posture.base, normal, posture.up);
        frame = tick.tuning.capsule.apply_axis_lock(frame);
        velocity = made.velocity_at(touched);
    }
    state.velocity.frame = frame + motion.collider_velocity;
    contacts.push(Contact::new((collider, body, part), touched, normal, velocity));
}

/// Moves a `support` over its body. The base has `moved` beyond the carry, and the touched point with
/// this `normal` is at `offset` from it.
#[inline(always)]
fn stay_on_body(
    support: &mut Support,
    motion: &SupportMotion,
    [moved, offset, normal]: [Vec3A; 3],
    scale: Vector,
    posture: &Posture,
) {
    (support.offset, support.normal, support.scale) = (offset, normal, scale);
    let (Some(attachment), Some(body)) = (&mut support.attachment, &motion.body) else { return };
    attachment.anchor.point = body.anchor_after(attachment, motion.carry, moved);
    if body.anchored_facing != posture.facing {
        attachment.anchor.facing = body.end.to_local(posture.facing);
    }
}
