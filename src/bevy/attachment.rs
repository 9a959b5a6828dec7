//! Seats and reference bodies, as components that name an entity.

use bevy::prelude::*;

use super::character::Character;
use super::dim::lower;
use super::physics::rapier::prelude::RigidBodyHandle;
use super::pose::rigid;
use super::world::{CharacterWorld, CharacterWorlds};
use crate::error::{Error, Named, invalid};

/// Seats a character on a body, as [`mount`](super::dim::CharacterController::mount) does. Remove it to
/// dismount. The plugin removes it if the body goes, or if the character teleports.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component, no_auto_register)]
#[non_exhaustive]
pub struct Seat {
    /// The entity that has the `RigidBody`.
    #[entities]
    pub body: Entity,
    /// The pose of the character's centre in that body's frame. No scale applies to it.
    pub pose: Transform,
}

impl Seat {
    /// A seat at `pose` on `body`.
    pub fn new(body: Entity, pose: Transform) -> Self {
        Self { body, pose }
    }
}

/// Keeps an airborne character in the frame of this entity's `RigidBody`, as
/// [`set_reference_body`](super::dim::CharacterController::set_reference_body) does. The plugin removes
/// it if the body goes.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Eq)]
#[reflect(Component, no_auto_register)]
pub struct ReferenceBody(#[entities] pub Entity);

pub(super) fn apply_seats(
    characters: Query<(NameOrEntity, &mut Character, Option<Ref<Seat>>)>,
    worlds: CharacterWorlds,
    mut commands: Commands,
) {
    for (name, mut character, seat) in characters {
        let Some(seat) = seat else {
            if std::mem::take(&mut character.host.had_seat) {
                character.dismount();
            }
            continue;
        };
        let Some(world) = worlds.get(name.entity) else { continue };
        if seat.is_changed() || !std::mem::replace(&mut character.host.had_seat, true) {
            character.host.had_seat = true;
            let pose = lower(rigid(seat.pose.translation, seat.pose.rotation));
            let body = handle_of(seat.body, &world).named("body");
            if let Err(error) = body.and_then(|body| character.mount(body, pose)) {
                log::error!("Character {name} cannot take its Seat, because {error}.");
            }
        }
        if character.seat().is_none() {
            commands.entity(name.entity).try_remove::<Seat>();
        }
    }
}

pub(super) fn apply_reference_bodies(
    characters: Query<(NameOrEntity, &mut Character, Option<Ref<ReferenceBody>>)>,
    worlds: CharacterWorlds,
    mut commands: Commands,
) {
    for (name, mut character, reference) in characters {
        if reference.is_none() && !character.host.had_reference {
            continue;
        }
        let Some(world) = worlds.get(name.entity) else { continue };
        let body = reference.as_ref().map(|reference| handle_of(reference.0, &world)).transpose();
        if let Err(error) = body.clone().named("ReferenceBody") {
            if reference.as_ref().is_some_and(Ref::is_changed) {
                log::error!("Character {name} cannot keep to a body's frame, because {error}.");
            }
            commands.entity(name.entity).try_remove::<ReferenceBody>();
        }
        character.host.had_reference = reference.is_some();
        character.set_reference_body(body.unwrap_or(None));
    }
}

fn handle_of(entity: Entity, world: &CharacterWorld) -> Result<RigidBodyHandle, Error> {
    let allowed = "an entity with a RigidBody in the character's own context";
    world.body_handle(entity).ok_or_else(|| invalid(&entity, &allowed))
}
