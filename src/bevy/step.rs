//! The tick of every character: a parallel half that reads the world, and a serial one that writes.

use super::physics::prelude::RigidBodyDisabled;
use bevy::prelude::*;

use super::character::Character;
use super::clock::Clocks;
use super::dim::hosted;
use super::parallel::for_each_in_parallel;
use super::timing::Timings;
use super::world::{CharacterWorlds, ContextMut};
use crate::backend::{Index, Read, Write};
use crate::controller::{CharacterController, Facade, is_tick_due};
use crate::error::Check;

pub(super) fn read_worlds(
    mut characters: Query<(NameOrEntity, &mut Character), Without<RigidBodyDisabled>>,
    (worlds, timings): (CharacterWorlds, Res<Timings>),
) {
    for_each_in_parallel(&mut characters, |(name, mut character)| {
        read_world(&mut character, &worlds, &timings).unwrap_or_else(|error| {
            log::error!("Character {name} misses a tick, because {error}.");
        });
    });
}

/// Runs the reading half of a tick, if one is due.
fn read_world(
    Character { controller, host }: &mut Character,
    worlds: &CharacterWorlds,
    timings: &Timings,
) -> Check {
    let found = |context| worlds.of_context(context).zip(worlds.clocks.get(context));
    let Some((world, clock)) = host.body.and_then(|body| found(body.context)) else {
        return Ok(());
    };
    let view = world.view().with_index(Index::BroadPhase);
    host.has_stepped = false;
    if is_tick_due(&view, world.dt())? {
        let tick = |controller: &mut CharacterController| {
            controller.read_world(&view, world.surface_rules(), world.dt())
        };
        host.pace.keep(controller.kernel_mut(), (&world, clock, timings), tick)?;
        host.has_stepped = true;
    }
    Ok(())
}

pub(super) fn write_worlds(
    characters: Query<&mut Character>,
    mut contexts: Query<ContextMut>,
    clocks: Res<Clocks>,
) {
    for mut character in characters {
        let Character { controller, host } = &mut *character;
        let Some(body) = host.body.as_mut().filter(|_| host.has_stepped) else { continue };
        let Ok(mut context) = contexts.get_mut(body.context) else { continue };
        let params = clocks.get(body.context).map(|clock| &clock.params);
        controller.kernel_mut().write_world(&mut context.sets(params).sets());
        let target = hosted::target(context.bodies(), body.handle).unwrap_or(body.target);
        if std::mem::replace(&mut body.target, target) != target {
            context.show_to_queries(body.capsule);
        }
    }
}
