//! Handing the results of a tick to the game.

use bevy::prelude::*;

use super::character::Character;
use super::event::{CharacterEvent, CharacterEventKind};
use super::parallel::for_each_in_parallel;
use super::snapshot::{CharacterContact, CharacterContacts, CharacterSnapshot};
use super::world::CharacterWorlds;

/// Writes the snapshots and the contacts. Each is marked as changed only if it has changed.
pub(super) fn write_snapshots(
    mut characters: Query<(&Character, &mut CharacterSnapshot, &mut CharacterContacts)>,
    worlds: CharacterWorlds,
) {
    for_each_in_parallel(&mut characters, |(character, mut snapshot, mut contacts)| {
        let world = character.host.body.and_then(|body| worlds.of_context(body.context));
        snapshot.set_if_neq(CharacterSnapshot::new(character.snapshot(), world.as_ref()));
        let touched = character.contacts().iter();
        let touched = touched.filter_map(|contact| CharacterContact::new(contact, world.as_ref()?));
        if !touched.clone().eq(contacts.iter().copied()) {
            contacts.0.clear();
            contacts.0.extend(touched);
        }
    });
}

/// Sends the events of the characters that have stepped.
pub(super) fn send_events(
    characters: Query<(Entity, &mut Character)>,
    worlds: CharacterWorlds,
    mut messages: MessageWriter<CharacterEvent>,
    mut commands: Commands,
) {
    for (entity, mut character) in characters {
        let Character { controller, host } = &mut *character;
        let body = host.body.filter(|_| std::mem::take(&mut host.has_stepped));
        let Some(world) = body.and_then(|body| worlds.of_context(body.context)) else { continue };
        for &event in controller.events() {
            if let Some(kind) = CharacterEventKind::new(event, &world, &mut host.platform) {
                let event = CharacterEvent { entity, kind };
                messages.write(event);
                commands.trigger(event);
            }
        }
    }
}
