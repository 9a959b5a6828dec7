//! Stretching the time of whatever carries the character, for one tick.
//!
//! An engine's deck may keep another time than its physics, and go twice as far in one tick as in the
//! next. Between ticks the character holds the deck's true velocity. During a tick it holds the one
//! that the deck seems to have, so that a jump keeps pace with the deck.

use super::character::CharacterController;
use crate::handle::RigidBodyHandle;
use crate::math::{Bound, Vec3A, Vector, reject};
use crate::support::{SmoothedVelocity, Twist};

/// What a character knows of the velocities of its support, its seat and its reference body.
#[derive(Clone, Copy, Default)]
struct Carried {
    frame: Vec3A,
    reference: Vec3A,
    tracked: [Option<(Twist, Option<SmoothedVelocity>)>; 3],
}

/// What a tick that runs at another pace must give back.
pub(crate) struct Stretched {
    pace: f32,
    was_airborne: bool,
    /// The character's true velocity in the world.
    velocity: Vec3A,
    carried: Carried,
}

impl CharacterController {
    /// Returns the body whose velocity the character has, unless it flies free. Still ground has none.
    pub(crate) fn frame_body(&self) -> Option<Option<RigidBodyHandle>> {
        match self.state.mode.is_air() {
            true => self.reference_body().map(Some),
            false => Some(self.carrying_body().map(|(body, _)| body)),
        }
    }

    /// Returns the velocity that the character has from that body.
    pub(crate) fn frame_velocity(&self) -> Vector {
        self.state.velocity.frame.into()
    }

    /// Prepares for a tick in which that body's time runs `pace` times as fast as the physics'.
    pub(crate) fn stretch_time(&mut self, pace: f32) -> Stretched {
        let (was_airborne, velocity) = (self.state.mode.is_air(), self.state.velocity.in_world());
        let carried = self.scale_carried(pace, Carried::default());
        Stretched { pace, was_airborne, velocity, carried }
    }

    /// Ends that tick, after which the character may be carried by a `deck` that has such a pace.
    /// `pace_of` gives that of any body which has one.
    pub(crate) fn restore_time(
        &mut self,
        Stretched { pace, was_airborne, velocity, carried }: Stretched,
        deck: Option<f32>,
        pace_of: impl Fn(RigidBodyHandle) -> Option<f32>,
    ) {
        let seen = self.state.velocity.in_world();
        let has_landed = was_airborne && self.state.mode.is_ground();
        if let Some(deck) = deck {
            self.scale_carried(deck.recip(), carried);
        } else if has_landed && self.state.velocity.frame == Vec3A::ZERO {
            let unseen = carried.frame * (1.0 - pace);
            self.state.velocity.own += reject(unseen, self.state.posture.up);
        }
        self.retime_pushes([velocity, seen], pace_of);
    }

    /// Gives the character the true speed of each wall that has brought it from the velocity `before` to the
    /// one that the wall was `seen` to have.
    fn retime_pushes(
        &mut self,
        [before, seen]: [Vec3A; 2],
        pace_of: impl Fn(RigidBodyHandle) -> Option<f32>,
    ) {
        let (capsule, deck) = (self.tuning.capsule_in(&self.state.posture), self.frame_body());
        for contact in self.report.contacts.iter().filter(|it| Some(it.body) != deck) {
            let normal = Vec3A::from(contact.normal);
            let speed = normal.dot(contact.velocity.into());
            let has_pushed = speed > before.dot(normal).at_least(0.0)
                && seen.dot(normal) < speed + capsule.slop
                && !capsule.is_walkable(normal);
            let pace = contact.body.filter(|_| has_pushed).and_then(&pace_of);
            if let Some(pace) = pace.filter(|&pace| pace > 0.0 && pace != 1.0) {
                let (velocity, wanted) =
                    (&mut self.state.velocity, (speed / pace).at_least(before.dot(normal)));
                let change = normal * (wanted - velocity.in_world().dot(normal));
                let is_level = self.state.mode.is_ground();
                let change = if is_level { reject(change, capsule.up) } else { change };
                velocity.own += capsule.apply_axis_lock(change);
            }
        }
    }

    /// Multiplies each velocity that the character has from a body by `factor`, and returns them as they
    /// were. A deck whose time has stood still has shown nothing, so an infinite one restores the `known`.
    fn scale_carried(&mut self, factor: f32, known: Carried) -> Carried {
        let (state, mut old) = (&mut self.state, Carried::default());
        old.frame = state.velocity.frame;
        if factor == 1.0 {
            return old;
        }
        let scaled = |it: Vec3A, known: Vec3A| if factor.is_finite() { it * factor } else { known };
        state.velocity.frame = scaled(old.frame, known.frame);
        let mut attachments =
            [state.mode.support_mut().and_then(|on| on.attachment.as_mut()), None, None];
        if self.modifiers.active().is_some() {
            let modifiers = self.modifiers.edit();
            attachments[1] =
                modifiers.seat.as_mut().and_then(|seat| seat.frame.attachment.as_mut());
            if let Some(reference) = &mut modifiers.reference {
                old.reference = reference.velocity;
                reference.velocity = scaled(old.reference, known.reference);
                attachments[2] = reference.frame.attachment.as_mut();
            }
        }
        for (index, on) in attachments.into_iter().enumerate() {
            let Some(on) = on else { continue };
            (on.tracker.span_travel, on.tracker.span_time) = (Vec3A::ZERO, Vec3A::ZERO);
            let seen = *old.tracked[index].insert((on.tracker.velocity, on.smoothed));
            (on.tracker.velocity, on.smoothed) = match factor.is_finite() {
                true => (seen.0.scaled(factor), seen.1.map(|it| it.at_pace(factor))),
                false => known.tracked[index].unwrap_or(seen),
            };
        }
        old
    }
}
