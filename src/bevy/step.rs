//! The tick of every character: a parallel half that reads the world, and a serial one that writes.

use bevy::prelude::*;
use bevy_rapier3d::prelude::{RigidBodyDisabled, TimestepMode};

use super::character::Character;
use super::clock::Clocks;
use super::parallel::for_each_in_parallel;
use super::warnings::{Warning, Warnings};
use super::world::{CharacterWorld, CharacterWorlds, ContextMut};
use crate::backend::{Read, hosted};
use crate::controller::{CharacterController, is_tick_due};
use crate::error::Error;

pub(super) fn read_worlds(
    mut characters: Query<(NameOrEntity, &mut Character), Without<RigidBodyDisabled>>,
    worlds: CharacterWorlds,
) {
    for_each_in_parallel(&mut characters, |(name, mut character)| {
        let Some(world) = character.host.body.and_then(|body| worlds.of_context(body.context))
        else {
            return;
        };
        let Character { controller, host } = &mut *character;
        host.has_stepped = read_world(controller, &world).unwrap_or_else(|error| {
            log::error!("Character {name} misses a tick, because {error}.");
            false
        });
    });
}

/// Runs the reading half of a tick if one is due, and says whether it was.
fn read_world(controller: &mut CharacterController, world: &CharacterWorld) -> Result<bool, Error> {
    let view = world.view();
    let is_due = is_tick_due(&view, world.dt())?;
    if is_due {
        controller.read_world(&view, world.surface_rules(), world.dt())?;
    }
    Ok(is_due)
}

pub(super) fn write_worlds(
    characters: Query<(NameOrEntity, &mut Character)>,
    mut contexts: Query<ContextMut>,
    (clocks, mode): (Res<Clocks>, Res<TimestepMode>),
    mut warnings: ResMut<Warnings>,
) {
    for (name, mut character) in characters {
        let Character { controller, host } = &mut *character;
        let Some(body) = host.body.as_mut().filter(|_| host.has_stepped) else { continue };
        let Ok(mut context) = contexts.get_mut(body.context) else { continue };
        let params = clocks.get(body.context).map(|clock| &clock.params);
        controller.write_world(&mut context.sets(params));
        let target = hosted::target(context.bodies(), body.handle).unwrap_or(body.target);
        if std::mem::replace(&mut body.target, target) != target {
            context.show_to_queries(body.capsule);
        }
        if matches!(*mode, TimestepMode::Interpolated { .. }) {
            warnings.give(Warning::InterpolatedTimestep, name);
        }
    }
}
