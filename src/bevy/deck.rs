//! The collider under a character, as it is watched from tick to tick and from frame to frame.

use bevy::prelude::*;

use super::snapshot::CharacterSnapshot;
use super::world::{CharacterWorld, ColliderPose};
use crate::math::Pose;

/// A collider counts as being moved in some way once it has been seen to this many times. One that
/// is only put in a new place now and then earns no warning.
const HABIT: u8 = 8;

#[derive(Clone, Debug, Default)]
pub(super) struct Deck {
    collider: Option<Entity>,
    /// The collider's poses at both ends of the last tick.
    poses: Option<[ColliderPose; 2]>,
    /// Where the deck was to be drawn when the frame's fixed ticks ended.
    after_ticks: Option<Pose>,
    /// The number of ticks in which the collider has moved although it is fixed.
    fixed_moves: u8,
    /// The number of frames in a row in which it was moved after the fixed ticks.
    late_moves: u8,
    /// The number of ticks in a row in which it was moved by more time than the physics was.
    hurried_moves: u8,
}

impl Deck {
    /// Takes in what the character stands on or holds after a tick.
    pub fn observe(&mut self, snapshot: &CharacterSnapshot, world: &CharacterWorld) {
        if self.collider != snapshot.stand_collider {
            *self = Self { collider: snapshot.stand_collider, ..Self::default() };
        }
        let end = (**snapshot).stand_collider.and_then(|collider| world.collider_pose(collider));
        self.poses = end.map(|end| [self.poses.map_or(end, |[_, start]| start), end]);
        if let Some([ColliderPose::Fixed(start), ColliderPose::Fixed(end)]) = self.poses {
            self.fixed_moves = self.fixed_moves.saturating_add(u8::from(start != end));
        }
    }

    /// Notes whether the deck was moved by more time than the physics was, in the last tick.
    pub fn observe_pace(&mut self, is_hurried: bool) {
        self.hurried_moves = if is_hurried { self.hurried_moves.saturating_add(1) } else { 0 };
    }

    /// Returns the collider's entity, with its poses within its body at both ends of the last tick.
    pub fn within_body(&self) -> Option<(Entity, [Pose; 2])> {
        let [ColliderPose::InBody(start), ColliderPose::InBody(end)] = self.poses? else {
            return None;
        };
        Some((self.collider?, [start, end]))
    }

    /// Notes where the deck is to be drawn as the frame's fixed ticks end.
    pub fn observe_after_ticks(&mut self, drawn: Option<Pose>) {
        self.after_ticks = drawn;
    }

    /// Notes where the deck is drawn in the end.
    pub fn observe_drawn(&mut self, drawn: Option<Pose>) {
        let has_moved = self.after_ticks.take().zip(drawn).is_some_and(|(then, now)| then != now);
        self.late_moves = if has_moved { self.late_moves.saturating_add(1) } else { 0 };
    }

    pub fn is_moving_but_fixed(&self) -> bool {
        self.fixed_moves >= HABIT
    }

    pub fn outruns_the_physics(&self) -> bool {
        self.hurried_moves >= HABIT
    }

    pub fn is_moved_between_ticks(&self) -> bool {
        self.late_moves >= HABIT
    }
}
