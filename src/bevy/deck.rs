//! The collider under a character, as it is watched from tick to tick.

use bevy::prelude::*;

use crate::math::Pose;

#[derive(Clone, Debug, Default)]
pub(super) struct Deck {
    pub collider: Option<Entity>,
    /// The collider's poses within its body at both ends of the last tick, if that body can move.
    pub poses: Option<[Pose; 2]>,
    /// Otherwise, the collider's entity and its body's, with the transforms that the physics has seen.
    pub fixed: [Option<(Entity, GlobalTransform)>; 2],
}

impl Deck {
    /// Returns the collider's entity, with its poses within its body at both ends of the last tick.
    pub fn within_body(&self) -> Option<(Entity, [Pose; 2])> {
        self.collider.zip(self.poses)
    }
}
