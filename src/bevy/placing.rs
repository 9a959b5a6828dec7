//! Putting each character's `Transform` where each part of a tick needs it.
//!
//! The physics needs it at the body's target, and a game's fixed systems at the end of the last tick.

use bevy::ecs::query::QueryData;
use bevy::prelude::*;

use super::character::Character;
use super::dim::reword;
use super::hierarchy::Hierarchy;
use super::parallel::for_each_in_parallel;
use crate::controller::Facade;
use crate::math::Pose;

#[derive(QueryData)]
#[query_data(mutable)]
pub(super) struct Placed {
    pub name: NameOrEntity,
    pub character: &'static mut Character,
    pub transform: &'static mut Transform,
    pub child_of: Option<&'static ChildOf>,
}

impl PlacedItem<'_, '_> {
    pub fn take_edits(&mut self, hierarchy: &Hierarchy) {
        let Character { controller, host } = &mut *self.character;
        let controller = controller.kernel_mut();
        let (placement, local) = (&mut host.placement, *self.transform);
        let parent = self.child_of.map(ChildOf::parent);
        if std::mem::replace(&mut placement.parent, parent) != parent
            && !placement.is_new()
            && hierarchy.is_in_place(self.name.entity, local, self.child_of)
        {
            placement.accept(controller, local);
        }
        let outcome = placement.take_edits(controller, local, hierarchy.parent(self.child_of));
        if let Err(error) = outcome {
            log::error!(
                "Character {} ignores its Transform, because {}.",
                self.name,
                reword(error)
            );
            self.write(hierarchy, self.character.kernel().body_pose());
        }
    }

    pub fn write(&mut self, hierarchy: &Hierarchy, pose: Pose) {
        let Character { controller, host } = &mut *self.character;
        host.placement.write(
            controller.kernel(),
            &mut self.transform,
            hierarchy.parent(self.child_of),
            pose,
        );
    }
}

pub(super) fn take_edits(mut characters: Query<Placed>, hierarchy: Hierarchy) {
    for_each_in_parallel(&mut characters, |mut placed| placed.take_edits(&hierarchy));
}

/// Runs before the physics reads the `Transform`s, which then tell it nothing new.
pub(super) fn place_at_targets(mut characters: Query<Placed>, hierarchy: Hierarchy) {
    for_each_in_parallel(&mut characters, |mut placed| {
        placed.take_edits(&hierarchy);
        let target = placed.character.host.body.map(|body| body.target);
        placed.write(&hierarchy, target.unwrap_or_else(|| placed.character.kernel().body_pose()));
    });
}

/// Runs after each tick, and before a frame's fixed ticks.
pub(super) fn place_at_ticks(mut characters: Query<Placed>, hierarchy: Hierarchy) {
    for_each_in_parallel(&mut characters, |mut placed| {
        placed.write(&hierarchy, placed.character.kernel().body_pose());
    });
}
