//! Noting what each character stands on after a tick.

use bevy::prelude::*;

use super::character::Character;
use super::deck::Deck;
use super::hierarchy::Hierarchy;
use super::snapshot::CharacterSnapshot;
use super::world::CharacterWorlds;

/// Takes in what each character stands on or holds after a tick.
pub(super) fn watch_decks(
    characters: Query<(&mut Character, &CharacterSnapshot)>,
    (worlds, hierarchy): (CharacterWorlds, Hierarchy),
) {
    for (mut character, snapshot) in characters {
        let host = &mut character.host;
        let body = host.body.filter(|_| host.has_stepped);
        let Some(world) = body.and_then(|body| worlds.of_context(body.context)) else { continue };
        let end = (**snapshot).stand_collider.and_then(|collider| world.pose_in_mover(collider));
        let old = host.deck.poses.filter(|_| host.deck.collider == snapshot.stand_collider);
        let fixed = [snapshot.stand_collider, snapshot.stand_body].map(|entity| {
            let entity = entity.filter(|_| end.is_none() && snapshot.stand_collider.is_some())?;
            Some((entity, hierarchy.global(entity)?))
        });
        let poses = end.map(|end| [old.map_or(end, |[_, start]| start), end]);
        host.deck = Deck { collider: snapshot.stand_collider, poses, fixed };
    }
}
