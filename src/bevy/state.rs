//! A character's state as a component, for other netcode.

use std::cell::RefCell;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::character::Character;
use super::clock::Clocks;
use super::dim::{lift, lower, reword};
use super::world::{CharacterWorld, CharacterWorlds, ContextMut, SurfaceComponents};
use crate::backend::{Read, Write};
use crate::controller::FrameTracker;
use crate::error::{Error, invalid};
use crate::math::{DVec3, Vec3A};
use crate::replication::State;

/// A character's state after its last tick, for netcode of your own to clone, compare, serialise and
/// write back. Insert the default value, and the plugin keeps it up to date.
///
/// It is rounded as a network message is, holds the position in the ground's frame, and names bodies by
/// entity, so it means the same on any machine that maps those. A value that you write is taken up as the
/// next tick begins, among the bodies as they are then. It has no controls and no config.
#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct CharacterState {
    /// Its ids are places in `bodies`.
    state: Option<State>,
    #[entities]
    #[serde(with = "as_bits")]
    bodies: Vec<Entity>,
}

/// Bevy serialises an entity only with a feature that a game may not have.
mod as_bits {
    use bevy::prelude::Entity;
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<S: Serializer>(entities: &[Entity], to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(entities.iter().map(|entity| entity.to_bits()))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<Entity>, D::Error> {
        let entities = Vec::deserialize(from)?.into_iter().map(Entity::try_from_bits);
        entities.collect::<Option<_>>().ok_or_else(|| D::Error::custom("an entity is invalid"))
    }
}

impl CharacterState {
    fn of(character: &Character, world: &CharacterWorld) -> Result<Self, Error> {
        let (bodies, view) = (RefCell::new(Vec::new()), &world.view());
        let id_of = &|body| {
            let (entity, mut bodies) = (world.body_entity(lower(body))?, bodies.borrow_mut());
            if !bodies.contains(&entity) {
                bodies.push(entity);
            }
            bodies.iter().position(|&known| known == entity).map(|place| place as u64)
        };
        let frame = FrameTracker::default().frame(character.kernel(), view, id_of);
        let state = Some(State(character.kernel().pack(view, frame, id_of)?));
        Ok(Self { state, bodies: bodies.into_inner() })
    }
}

pub(super) fn publish(
    characters: Query<(NameOrEntity, &mut Character, &mut CharacterState)>,
    worlds: CharacterWorlds,
) {
    for (name, mut character, mut state) in characters {
        let world = character.host.body.and_then(|body| worlds.of_context(body.context));
        match world.map(|world| CharacterState::of(&character, &world)) {
            Some(Ok(now)) => _ = state.set_if_neq(now),
            Some(Err(error)) => log::error!("Character {name} has no new state, because {error}."),
            None => continue,
        }
        character.host.state_change = Some(state.last_changed());
    }
}

/// Takes up each state that is not the one which was published.
pub(super) fn restore(
    characters: Query<(NameOrEntity, &mut Character, Ref<CharacterState>)>,
    mut contexts: Query<ContextMut>,
    (clocks, surfaces): (Res<Clocks>, SurfaceComponents),
) {
    for (name, mut character, written) in characters {
        let (Some(body), Some(State(packed))) = (character.host.body, &written.state) else {
            continue;
        };
        let change = Some(written.last_changed());
        let Ok(mut context) = contexts.get_mut(body.context) else { continue };
        if std::mem::replace(&mut character.host.state_change, change) == change {
            continue;
        }
        let handles: Vec<_> = written.bodies.iter().map(|&it| context.body_handle(it)).collect();
        let body_of = |id: u64| {
            let handle = usize::try_from(id).ok().and_then(|place| *handles.get(place)?);
            lift(handle).ok_or_else(|| invalid(&written.bodies, &"entities that have a RigidBody"))
        };
        let mut sets = context.sets(clocks.get(body.context).map(|clock| &clock.params));
        let (world, mut restored) = (&mut sets.sets(), character.kernel().understudy());
        let outcome = restored.resume(
            (packed, Vec3A::ZERO, DVec3::ZERO),
            (&world.view(), Some(&surfaces)),
            &body_of,
        );
        match outcome {
            Err(error) => {
                log::error!("Character {name} ignores its state, because {}.", reword(error))
            }
            Ok(()) => {
                character.kernel_mut().adopt_with_load(&restored);
                character.kernel_mut().put_own_body(world);
            }
        }
    }
}
