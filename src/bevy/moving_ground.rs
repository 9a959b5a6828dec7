//! Making a kinematic body of fixed ground that the game moves from under a character.
//!
//! Rapier gives a fixed collider no velocity, so it would carry and push nothing.

use super::physics::prelude::{
    RapierColliderHandle, RapierContextEntityLink, RapierRigidBodyHandle, RigidBody,
};
use bevy::prelude::*;

use super::character::Character;
use super::dim::hosted;
use super::hierarchy::Hierarchy;
use super::pose::pose_of;
use super::world::ContextMut;
use crate::math::Pose;

/// Marks a collider that is about to get a body of its own, and holds the pose that it starts from.
#[derive(Component)]
pub(super) struct Unattached(Pose);

/// Runs before the physics sees the move, so that the character is carried by all of it. Ground that
/// teleports, or that is shifted with the origin, is only being put somewhere.
pub(super) fn make_kinematic(
    characters: Query<&Character>,
    hierarchy: Hierarchy,
    mut commands: Commands,
) {
    for character in characters.iter().filter(|character| !character.kernel().has_unseen_shift()) {
        let [collider, body] = character.host.deck.fixed.map(|seen| {
            let (entity, old) = seen?;
            let (old, new) = (pose_of(&old), pose_of(&hierarchy.global(entity)?));
            let travel = old.translation.distance(new.translation);
            let is_move = travel < character.config().platform.teleport_distance;
            (is_move && (travel > 0.0 || old.rotation != new.rotation)).then_some((entity, old))
        });
        let kinematic = RigidBody::KinematicPositionBased;
        if let Some((body, _)) = body {
            commands.entity(body).try_insert(kinematic);
        } else if let Some((collider, old)) = collider {
            commands.entity(collider).try_insert((kinematic, Unattached(old)));
        }
    }
}

type Handles<'a> =
    (&'a RapierContextEntityLink, &'a RapierRigidBodyHandle, &'a RapierColliderHandle);

/// Attaches each such collider to its new body, which `bevy_rapier` does not do.
pub(super) fn attach_colliders(
    ground: Query<(Entity, &Unattached, Handles)>,
    mut contexts: Query<ContextMut>,
    mut commands: Commands,
) {
    for (entity, &Unattached(start), (link, body, collider)) in ground {
        if let Ok(mut context) = contexts.get_mut(link.0) {
            hosted::attach(&mut context.sets(None), collider.0, body.0, start);
        }
        commands.entity(entity).try_remove::<Unattached>();
    }
}
