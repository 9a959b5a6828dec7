//! Noting what each character stands on after a tick, and warning of ground that it cannot ride well.

use bevy::prelude::*;
use bevy_rapier3d::prelude::RigidBody;

use super::character::Character;
use super::snapshot::CharacterSnapshot;
use super::warnings::{Warning, Warnings};
use super::world::CharacterWorlds;

pub(super) fn watch_decks(
    characters: Query<(NameOrEntity, &mut Character, &CharacterSnapshot)>,
    (worlds, kinds): (CharacterWorlds, Query<&RigidBody, Without<Character>>),
    mut warnings: ResMut<Warnings>,
) {
    for (name, mut character, snapshot) in characters {
        let host = &mut character.host;
        let Some(context) = host.body.filter(|_| host.has_stepped).map(|body| body.context) else {
            continue;
        };
        let Some(world) = worlds.of_context(context) else { continue };
        let is_hurried = worlds.clocks.get(context).is_some_and(|clock| clock.is_lagging)
            && snapshot.platform_velocity != Vec3::ZERO
            && snapshot.stand_body.and_then(|body| kinds.get(body).ok())
                == Some(&RigidBody::KinematicPositionBased);
        host.deck.observe(snapshot, &world);
        host.deck.observe_pace(is_hurried);
        if host.deck.is_moving_but_fixed() {
            warnings.give(Warning::FixedGroundMoves, name);
        } else if host.deck.outruns_the_physics() {
            warnings.give(Warning::SlowFrames, name);
        }
    }
}
