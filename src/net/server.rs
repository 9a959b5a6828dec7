//! The server of a game in plain Rapier.

use std::collections::BTreeMap;

use serde::Serialize;

use super::dim::{BodyIds, CharacterController, Lent, Surfaces, Vector, World, kernel_ids, lift};
use super::turn::{Player, Turn, shift_all};
use crate::controller::Facade;
use crate::error::{Error, Named, invalid};
use crate::replication::{Connection, Host, ServerConfig, Stage};

/// Steps every player by its client's inputs, and tells each client of the players and bodies near it.
///
/// In each tick, give the bodies your own forces, and then call [`before_world`](Self::before_world), the
/// world's step and [`after_world`](Self::after_world). `D` is the game's own data for each player.
#[derive(Clone, Debug)]
pub struct Server<D = ()> {
    /// The bodies that are shared. A client has its own copy of each, under the same id.
    pub bodies: BodyIds,
    host: Host,
    players: BTreeMap<u64, (Player<D>, Connection)>,
    /// The characters of those who have left, whose bodies are still in the world.
    departed: Vec<CharacterController>,
}

impl<D: Default + Serialize> Server<D> {
    /// A server with no players.
    ///
    /// # Errors
    /// If a setting is out of range.
    pub fn new(config: ServerConfig) -> Result<Self, Error> {
        let (bodies, host) = (BodyIds::default(), Host::new(config)?);
        Ok(Self { bodies, host, players: BTreeMap::new(), departed: Vec::new() })
    }

    /// Adds a player under an `id` of your choice, in place of any that has it. A client that only
    /// reconnects needs no such call, and goes on with the character that it had.
    ///
    /// Until a client sends inputs for it, the character keeps the controls that you set. That suits
    /// a bot, and the host's own player.
    pub fn join(&mut self, id: u64, mut character: CharacterController) -> &mut Player<D> {
        self.leave(id);
        // A clone of another player needs a body of its own.
        if self.players().any(|(_, other)| other.character.body() == character.body()) {
            character.kernel_mut().forget_body();
        }
        &mut self.players.entry(id).or_insert((Player::new(character), self.host.connect())).0
    }

    /// Removes a player, and returns it. Its body leaves the world in the next tick.
    pub fn leave(&mut self, id: u64) -> Option<Player<D>> {
        let (player, _) = self.players.remove(&id)?;
        self.departed.extend(player.character.body().map(|_| player.character.understudy()));
        Some(player)
    }

    /// Takes in a message from the client of the player `id`.
    ///
    /// # Errors
    /// If there is no such player, or the message is damaged or is not from a [`Client`](super::Client) of
    /// this server. The game can drop it and play on.
    pub fn receive(&mut self, id: u64, bytes: &[u8]) -> Result<(), Error> {
        let unknown = || invalid(&id, &"that of a player who has joined");
        let (_, connection) = self.players.get_mut(&id).ok_or_else(unknown).named("id")?;
        connection.receive(bytes, self.host.tick)
    }

    /// Begins a tick, and notes what the game has done to the bodies. Call it just before the world's step.
    pub fn before_world(&mut self, world: &mut impl World) {
        self.departed.drain(..).for_each(|mut character| character.detach_body(world));
        self.players.values_mut().for_each(|(player, _)| _ = player.character.attach_body(world));
        self.host.before_world(&world.view(), kernel_ids(&self.bodies));
    }

    /// Steps the players, and returns the messages that are due, each with its player's id. Call it just
    /// after the world's step. `own_moves` is called before each player's step.
    ///
    /// A failure goes in that player's [`error`](Player::error). A player is sent to nobody, and gets no
    /// message, while its seat or reference body has no id or its data takes over 256 bytes.
    pub fn after_world(
        &mut self,
        world: &mut impl World,
        surfaces: &impl Surfaces,
        mut own_moves: impl FnMut(&mut CharacterController, &mut D, Turn) -> Result<(), Error>,
    ) -> Vec<(u64, Vec<u8>)> {
        let (world, ids, tick) = (&mut world.sets(), kernel_ids(&self.bodies), self.host.tick);
        let stage = Stage { ids, surfaces: Some(&Lent(surfaces)), shift: self.host.shift };
        for (&id, (player, connection)) in &mut self.players {
            let actions = connection.play(player.character.kernel_mut(), &world.view(), ids);
            player.play((id, tick, actions.unwrap_or(0)), (world, stage), &mut own_moves);
        }
        let players = self.players.iter().map(|(&id, (player, connection))| {
            (connection, (id, player.character.kernel(), &player.data))
        });
        let updates = self.host.end_tick(&world.view(), ids, players);
        let mut messages = Vec::new();
        for (update, (&id, (player, _))) in updates.into_iter().zip(&mut self.players) {
            match update {
                Ok(bytes) => messages.push((id, bytes)),
                Err(error) => player.error = Some(CharacterController::reword(error)),
            }
        }
        messages
    }

    /// The tick that is being played, or that has just ended. The first is 1.
    pub fn tick(&self) -> u64 {
        self.host.tick
    }

    /// The players with their ids, in the order of those.
    pub fn players(&self) -> impl Iterator<Item = (u64, &Player<D>)> {
        self.players.iter().map(|(&id, (player, _))| (id, player))
    }

    /// The player that has this id.
    pub fn player(&self, id: u64) -> Option<&Player<D>> {
        self.players.get(&id).map(|(player, _)| player)
    }

    /// The same, to be changed. Its client learns of any change but one of the config, as a correction.
    pub fn player_mut(&mut self, id: u64) -> Option<&mut Player<D>> {
        self.players.get_mut(&id).map(|(player, _)| player)
    }

    /// Tells the server and every player that the game has moved its whole world by `delta`, between two
    /// ticks. The clients need not do the same.
    ///
    /// # Errors
    /// If `delta`, or a position that results, is out of range.
    pub fn shift_origin(&mut self, delta: impl Into<Vector>) -> Result<(), Error> {
        let delta = delta.into();
        shift_all(self.players.values_mut().map(|(player, _)| player), delta)?;
        self.host.shift_origin(lift(delta));
        Ok(())
    }
}
