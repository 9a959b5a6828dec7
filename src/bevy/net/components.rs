//! The components of a game that is played online.

use bevy::prelude::*;
use bevy_replicon::prelude::Replicated;
use serde::{Deserialize, Serialize};

use crate::replication::Connection;

/// Has the server send this entity's character or `RigidBody`, and each client predict it.
///
/// A character arrives on a client with its `CharacterConfig`. A body arrives with only what your game
/// replicates, so give it the same `RigidBody` and colliders there, and no forces. While the server is not
/// sending the entity, as when it is far away, it has `RigidBodyDisabled` on the client.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[require(Replicated)]
pub struct Predicted {
    pub(super) id: u64,
}

impl Predicted {
    /// The number by which a `Turn` names the entity, once the server has given it one. It is the same on
    /// every machine.
    pub fn id(&self) -> Option<u64> {
        (self.id != 0).then_some(self.id)
    }
}

/// On the server, names the `ConnectedClient` whose inputs steer this character. The character is despawned
/// with that client, unless this is removed or replaced first.
///
/// A predicted character that has never had one obeys its `MovementInput`, as the host's own player does.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
#[relationship(relationship_target = Controls)]
#[require(Predicted)]
pub struct ControlledBy(pub Entity);

/// On a client's entity, the one character that is [`ControlledBy`] it.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
#[relationship_target(relationship = ControlledBy, linked_spawn)]
pub struct Controls(Entity);

impl Controls {
    /// That character.
    pub fn character(&self) -> Entity {
        self.0
    }
}

/// Marks the character that this machine steers. The plugin inserts it on a client. A host inserts it on
/// its own player, so that the same systems serve both.
#[derive(Component, Clone, Copy, Debug, Default)]
#[require(Predicted, Actions)]
pub struct LocalPlayer;

/// The game's own buttons, one in each bit. Every predicted character has this.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Actions {
    pub(super) pressed: u32,
    pub(super) played: u32,
}

impl Actions {
    /// Presses `buttons` for the next tick.
    pub fn press(&mut self, buttons: u32) {
        self.pressed |= buttons;
    }

    /// The buttons that the last tick had. On the server they come from a client, so check them.
    pub fn played(&self) -> u32 {
        self.played
    }
}

/// The data of a game that keeps none of its own for its players.
#[derive(Component, Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct NoData;

/// A character's inputs, on the server.
#[derive(Component)]
pub(super) struct Queue(pub Connection);
