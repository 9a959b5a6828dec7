//! Passing a character's input, config and collision groups on to its controller.

use super::physics::prelude::{CollisionGroups, RigidBodyDisabled};
use bevy::prelude::*;

use super::character::Character;
use super::clock::Clocks;
use super::dim::CharacterConfig;
use super::dim::MovementInput;

/// Runs before each tick and at the end of each frame. The controller remembers a press until its
/// next tick, so one that falls between two ticks counts once.
pub(super) fn latch_input(characters: Query<(&mut Character, &MovementInput)>) {
    for (mut character, input) in characters {
        character.set_movement(*input);
    }
}

/// Forgets the presses that are made in a pause, such as the one that closes a menu.
pub(super) fn drop_paused_presses(
    characters: Query<(&mut Character, Has<RigidBodyDisabled>)>,
    clocks: Res<Clocks>,
    time: Res<Time<Virtual>>,
) {
    for (mut character, is_disabled) in characters {
        if is_disabled || character.host.body.is_some_and(|on| clocks.is_paused(on.context, &time))
        {
            character.kernel_mut().drop_presses();
        }
    }
}

pub(super) fn apply_config(
    characters: Query<(NameOrEntity, &mut Character, Ref<CharacterConfig>)>,
) {
    for (name, mut character, config) in characters {
        let change = config.last_changed();
        if character.host.config_change.replace(change) == Some(change)
            || *config == *character.config()
        {
            continue;
        }
        let center = character.kernel().position();
        let mut outcome = character.set_config(CharacterConfig::clone(&config));
        // A capsule grows from its foot, but a new one is placed by its centre.
        if outcome.is_ok() && character.host.placement.is_new() {
            outcome = character.kernel_mut().place(center);
        }
        if let Err(error) = outcome {
            log::error!("Character {name} keeps the config that it had, because {error}.");
        }
    }
}

pub(super) fn apply_groups(characters: Query<(&mut Character, Option<&CollisionGroups>)>) {
    for (mut character, groups) in characters {
        if groups.is_some() || character.host.had_groups {
            character.host.had_groups = groups.is_some();
            let filter = character.filter().with_groups(groups.copied().unwrap_or_default().into());
            character.set_filter(filter);
        }
    }
}
