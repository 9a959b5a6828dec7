//! The server's clock and settings, and the updates that it makes.

use serde::Serialize;

use super::authority::Authority;
use super::body_ids::BodyIds;
use super::broadcast::Broadcast;
use super::connection::Connection;
use super::drives::Drives;
use crate::backend::WorldView;
use crate::controller::CharacterController;
use crate::error::{Error, Named, positive, require};
use crate::math::{DVec3, Vector};
use crate::saved::Packet;
use crate::wire;

/// The most ticks between two updates. A client would take a longer silence for a lost connection.
const MAX_INTERVAL: u32 = 15;

/// How a server treats its clients.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ServerConfig {
    /// The ticks of input that are kept in hand, from 0 to 60. A later input costs a correction, so allow
    /// twice the jitter, and a tick for each message that may be lost in a row. Default: 5.
    pub input_delay: u32,
    /// The ticks from one update to the next, from 1 to 15. Default: 3.
    pub update_interval: u32,
    /// How far along each axis a client is told of players and bodies. It is in metres, and is multiplied
    /// by the world's `length_unit`. Default: 200.
    pub reach: f32,
}

impl Default for ServerConfig {
    fn default() -> Self {
        Self { input_delay: 5, update_interval: 3, reach: 200.0 }
    }
}

impl ServerConfig {
    /// Sets [`input_delay`](Self::input_delay).
    #[must_use]
    pub fn with_input_delay(self, input_delay: u32) -> Self {
        Self { input_delay, ..self }
    }

    /// Sets [`update_interval`](Self::update_interval).
    #[must_use]
    pub fn with_update_interval(self, update_interval: u32) -> Self {
        Self { update_interval, ..self }
    }

    /// Sets [`reach`](Self::reach).
    #[must_use]
    pub fn with_reach(self, reach: f32) -> Self {
        Self { reach, ..self }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Host {
    config: ServerConfig,
    drives: Drives,
    /// The tick that is being played, or that has just ended. The first is 1.
    pub tick: u64,
    /// How far the game has shifted its origin.
    pub shift: DVec3,
}

impl Host {
    pub fn new(config: ServerConfig) -> Result<Self, Error> {
        let (interval, allowed) =
            (config.update_interval, format_args!("from 1 to {MAX_INTERVAL}"));
        require((1..=MAX_INTERVAL).contains(&interval), interval, allowed)
            .named("update_interval")?;
        positive(&config.reach).named("reach")?;
        Authority::check_delay(config.input_delay).named("input_delay")?;
        Ok(Self { config, ..Self::default() })
    }

    pub fn connect(&self) -> Connection {
        Connection::new(Authority::with_delay(self.config.input_delay), self.tick)
    }

    pub fn shift_origin(&mut self, delta: Vector) {
        self.shift += delta.as_dvec3();
        self.drives.shift_origin(delta);
    }

    /// Begins a tick, once the game has given the bodies its forces.
    pub fn before_world(&mut self, world: &WorldView, ids: &BodyIds) {
        self.tick += 1;
        self.drives.before_world(world, ids);
    }

    /// Ends a tick, once the world and the `players` have stepped. If updates are due, it returns each
    /// one's, in their order, or the reason that it cannot be sent.
    pub fn end_tick<'a, D: Serialize + 'a>(
        &mut self,
        world: &WorldView,
        ids: &BodyIds,
        players: impl Iterator<Item = (&'a Connection, (u64, &'a CharacterController, &'a D))>,
    ) -> Vec<Result<Vec<u8>, Error>> {
        self.drives.end_tick(world, ids);
        let interval = u64::from(self.config.update_interval);
        // A body's drive is not known before its fourth tick.
        if self.tick < 4 || !self.tick.is_multiple_of(interval) {
            return Vec::new();
        }
        let mut all = Broadcast::new(world, ids, &self.drives, self.tick / interval);
        let begun = players.map(|(connection, player @ (_, character, _))| {
            let (packed, update) = connection.pack(player, world, ids)?;
            Ok((update, all.add_player(packed, character.position())))
        });
        let begun: Vec<Result<_, Error>> = begun.collect();
        let (tick, shift) = (self.tick, (self.shift != DVec3::ZERO).then(|| self.shift.to_array()));
        let reach = self.config.reach * world.params.length_unit;
        let finish = |(update, own)| {
            let mut update = wire::Update { tick, shift, ..update };
            all.fill(&mut update, own, reach);
            update.encode()
        };
        begun.into_iter().map(|begun| begun.map(finish)).collect()
    }
}
