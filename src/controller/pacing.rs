//! Stretching the time of whatever carries the character, for one tick.
//!
//! An engine's deck may keep another time than its physics, and go twice as far in one tick as in the
//! next. Between ticks the character holds the deck's true velocity. During a tick it holds the one
//! that the deck seems to have, so that a jump keeps pace with the deck.

use super::character::CharacterController;
use crate::handle::RigidBodyHandle;
use crate::math::{Vec3A, Vector, reject};
use crate::support::{Attachment, Twist};

/// The frame's and the reference's velocities, and a twist in each of three attachments.
const VELOCITIES: usize = 2 + 3 * 2;

/// What a tick that runs at another pace must give back.
pub(crate) struct Stretched {
    pace: f32,
    was_airborne: bool,
    velocities: [Option<Vec3A>; VELOCITIES],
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

    /// Prepares for a tick in which that body's time runs `pace` times as fast as the physics'. Its
    /// velocities are changed only if the character `is_carried` by such a body already.
    pub(crate) fn stretch_time(&mut self, pace: f32, is_carried: bool) -> Stretched {
        let mut velocities = [None; VELOCITIES];
        if is_carried {
            self.map_carried(|index, velocity| *velocities[index].insert(velocity) * pace);
        }
        Stretched { pace, was_airborne: self.state.mode.is_air(), velocities }
    }

    /// Ends that tick, after which the character may or may not be `is_carried` by such a body.
    pub(crate) fn restore_time(&mut self, stretched: Stretched, is_carried: bool) {
        let Stretched { pace, was_airborne, velocities } = stretched;
        let state = &mut self.state;
        if is_carried {
            // A deck whose time has stood still has shown nothing of its velocity.
            self.map_carried(|index, seen| match pace > 0.0 {
                true => seen / pace,
                false => velocities[index].unwrap_or(seen),
            });
        } else if was_airborne && state.mode.is_ground() && state.velocity.frame == Vec3A::ZERO {
            let unseen = velocities[0].unwrap_or_default() * (1.0 - pace);
            state.velocity.own += reject(unseen, state.posture.up);
        }
    }

    /// Replaces each velocity that the character has from a body. `map` is also given its index.
    fn map_carried(&mut self, mut map: impl FnMut(usize, Vec3A) -> Vec3A) {
        let state = &mut self.state;
        state.velocity.frame = map(0, state.velocity.frame);
        let mut attachments =
            [state.mode.support_mut().and_then(|on| on.attachment.as_mut()), None, None];
        if self.modifiers.active().is_some() {
            let modifiers = self.modifiers.edit();
            attachments[1] =
                modifiers.seat.as_mut().and_then(|seat| seat.frame.attachment.as_mut());
            if let Some(reference) = &mut modifiers.reference {
                reference.velocity = map(1, reference.velocity);
                attachments[2] = reference.frame.attachment.as_mut();
            }
        }
        for (index, attachment) in (2..).step_by(2).zip(attachments) {
            let Some(Attachment { tracker, .. }) = attachment else { continue };
            (tracker.span_travel, tracker.span_time) = (Vec3A::ZERO, Vec3A::ZERO);
            let Twist { linear, angular } = &mut tracker.velocity;
            (*linear, *angular) = (map(index, *linear), map(index + 1, *angular));
        }
    }
}
