//! Where an entity is now. Its `GlobalTransform` is only brought up to date at the end of a frame.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::character::Character;
use super::pose::rigid;
use crate::math::Pose;

/// Two places are the same one, seen through different parents, if they are this near, in metres.
const IN_PLACE: f32 = 0.01;

/// The transforms of all but the characters, whose own are being written.
#[derive(SystemParam)]
pub(super) struct Hierarchy<'w, 's> {
    nodes: Query<'w, 's, (&'static Transform, Option<&'static ChildOf>), Without<Character>>,
    globals: Query<'w, 's, &'static GlobalTransform>,
}

impl Hierarchy<'_, '_> {
    /// Returns the `GlobalTransform` that the parent in `child_of` is going to have.
    pub fn parent(&self, child_of: Option<&ChildOf>) -> Option<GlobalTransform> {
        let parent = child_of?.parent();
        self.global(parent).or_else(|| self.globals.get(parent).ok().copied())
    }

    /// Returns the `GlobalTransform` that `entity` is going to have, unless it is a character.
    pub fn global(&self, entity: Entity) -> Option<GlobalTransform> {
        let (&local, child_of) = self.nodes.get(entity).ok()?;
        Some(self.parent(child_of).map_or(local.into(), |parent| parent.mul_transform(local)))
    }

    /// Says whether `local` under the parent in `child_of` is where `entity` was last drawn, as it
    /// is after `set_parent_in_place`.
    pub fn is_in_place(
        &self,
        entity: Entity,
        local: Transform,
        child_of: Option<&ChildOf>,
    ) -> bool {
        let parent = child_of.and_then(|of| self.globals.get(of.parent()).ok());
        let place = parent.map_or(local.translation, |it| it.transform_point(local.translation));
        self.globals.get(entity).is_ok_and(|drawn| drawn.translation().distance(place) < IN_PLACE)
    }

    /// Returns the pose of `collider` within `body`, worked out as `bevy_rapier` does it.
    pub fn pose_within(&self, body: Entity, collider: Entity) -> Option<Pose> {
        let (mut node, mut offset) = (collider, Transform::IDENTITY);
        while node != body {
            let (&local, child_of) = self.nodes.get(node).ok()?;
            (node, offset) = (child_of?.parent(), local * offset);
        }
        let scale = self.nodes.get(body).ok()?.0.scale;
        Some(rigid(scale * offset.translation, offset.rotation))
    }
}
