//! What a game reads after a tick, with entities in place of Rapier's handles.

use std::ops::Deref;

use bevy::prelude::*;

use super::dim::Contact;
use super::dim::Part;
use super::dim::Snapshot;
use super::dim::Vector;
use super::world::CharacterWorld;

/// A character after its last tick. It dereferences to the [`Snapshot`], whose two handles it
/// hides behind entities of the same names.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct CharacterSnapshot {
    /// The entity of the body that the character stands on, holds or is seated on.
    pub stand_body: Option<Entity>,
    /// The entity of the collider that the character stands on or holds.
    pub stand_collider: Option<Entity>,
    snapshot: Snapshot,
}

impl CharacterSnapshot {
    pub(super) fn new(snapshot: Snapshot, world: Option<&CharacterWorld>) -> Self {
        Self {
            stand_body: snapshot.stand_body.and_then(|body| world?.body_entity(body)),
            stand_collider: snapshot.stand_collider.and_then(|on| world?.collider_entity(on)),
            snapshot,
        }
    }
}

impl Deref for CharacterSnapshot {
    type Target = Snapshot;

    fn deref(&self) -> &Snapshot {
        &self.snapshot
    }
}

/// What held or stopped a character in its last tick, in the order of
/// [`contacts`](super::dim::CharacterController::contacts). It dereferences to a slice.
#[derive(Component, Clone, Debug, Default, PartialEq)]
pub struct CharacterContacts(pub(super) Vec<CharacterContact>);

impl Deref for CharacterContacts {
    type Target = [CharacterContact];

    fn deref(&self) -> &[CharacterContact] {
        &self.0
    }
}

/// A surface that held or stopped a character.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CharacterContact {
    /// The entity of the collider touched.
    pub collider: Entity,
    /// The entity of the collider's body, if it has one.
    pub body: Option<Entity>,
    /// The point on the collider, in the world.
    pub point: Vector,
    /// The unit normal, from the collider towards the character.
    pub normal: Vector,
    /// The collider's velocity at that point.
    pub velocity: Vector,
    /// The part touched, if the collider has several.
    pub part: Option<Part>,
}

impl CharacterContact {
    /// Converts a contact, unless its collider has no entity.
    pub(super) fn new(contact: &Contact, world: &CharacterWorld) -> Option<Self> {
        let Contact { collider, body, point, normal, velocity, part } = *contact;
        let body = body.and_then(|body| world.body_entity(body));
        Some(Self {
            collider: world.collider_entity(collider)?,
            body,
            point,
            normal,
            velocity,
            part,
        })
    }
}
