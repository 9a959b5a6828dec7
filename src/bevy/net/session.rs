//! The state of a server and of a client, and what the systems of both are lent.

use bevy::ecs::component::Mutable;
use bevy::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::super::character::Character;
use super::super::dim::net::Turn;
use super::super::dim::{CharacterController, Vector, lift};
use super::super::physics::prelude::RapierRigidBodyHandle;
use super::components::Predicted;
use crate::error::{Error, Named, point};
use crate::replication::{BodyIds, Host, Replica};

/// What a game's own data for each player must be.
pub(super) trait Data:
    Component<Mutability = Mutable> + Default + Serialize + DeserializeOwned
{
}

impl<D: Component<Mutability = Mutable> + Default + Serialize + DeserializeOwned> Data for D {}

pub(super) type Moves<D> = fn(&mut CharacterController, &mut D, Turn) -> Result<(), Error>;

#[derive(Resource)]
pub(super) struct OwnMoves<D>(pub Moves<D>);

/// This machine's part in a game that is played online.
#[derive(Resource, Debug)]
pub struct Session {
    pub(super) host: Host,
    pub(super) replica: Replica,
    /// The predicted bodies, as of this tick.
    pub(super) ids: BodyIds,
    /// The last id that was given to an entity.
    pub(super) last_id: u64,
}

impl Session {
    /// The server's tick that this machine is playing, or has just played.
    pub fn tick(&self) -> u64 {
        self.replica.tick().unwrap_or(self.host.tick)
    }

    /// Tells the plugin that the game has moved its whole world, and each `Character`, by `delta`. The
    /// other machines need not do the same.
    ///
    /// # Errors
    /// If `delta` is out of range.
    pub fn shift_origin(&mut self, delta: Vector) -> Result<(), Error> {
        point(&delta).named("delta")?;
        self.host.shift_origin(lift(delta));
        self.replica.shift_origin(lift(delta));
        Ok(())
    }
}

pub(super) fn name_bodies(
    bodies: Query<(&Predicted, &RapierRigidBodyHandle), Without<Character>>,
    mut session: ResMut<Session>,
) {
    session.ids = bodies.iter().filter_map(|(it, body)| Some((it.id()?, lift(body.0)))).collect();
}
