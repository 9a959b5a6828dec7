//! The plugin for prediction, and the place of each of its systems.

use bevy::ecs::component::Mutable;
use bevy::prelude::*;
use bevy_replicon::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::super::clock::Clocks;
use super::super::dim::net::Turn;
use super::super::dim::{CharacterConfig, CharacterController};
use super::super::physics::plugin::PhysicsSet;
use super::super::plugin::{Hook, physics_schedule};
use super::components::{NoData, Predicted};
use super::messages::{Corrected, Inputs, Update};
use super::session::{Data, Moves, OwnMoves, Session, name_bodies};
use super::{client, server};
use crate::error::Error;
use crate::replication::{Host, ServerConfig};

/// Sends the [`Predicted`] entities from a server, and predicts them on its clients. Add it on both, after
/// `RepliconPlugins` and beside `CharacterPlugin`.
///
/// `D` is a component with the game's own data for each player, which is sent and rewound with it.
#[derive(Clone, Debug)]
pub struct PredictionPlugin<D = NoData> {
    host: Host,
    own_moves: Moves<D>,
}

impl Default for PredictionPlugin {
    fn default() -> Self {
        Self::new(|_, _, _| Ok(()))
    }
}

impl<D> PredictionPlugin<D> {
    /// A plugin that calls `own_moves` before each step of a predicted character: on the server, on a client
    /// and in a replay. Any other change that the server makes to a character reaches its client as a
    /// correction.
    pub fn new(own_moves: fn(&mut CharacterController, &mut D, Turn) -> Result<(), Error>) -> Self {
        Self { host: Host::default(), own_moves }
    }

    /// Replaces the server's default settings.
    ///
    /// # Errors
    /// If one of them is out of range.
    pub fn with_config(self, config: ServerConfig) -> Result<Self, Error> {
        Ok(Self { host: Host::new(config)?, ..self })
    }
}

impl<D> Plugin for PredictionPlugin<D>
where
    D: Component<Mutability = Mutable> + Default + Serialize + DeserializeOwned,
{
    fn build(&self, app: &mut App) {
        let (replica, ids) = Default::default();
        app.insert_resource(Session { host: self.host.clone(), replica, ids, last_id: 0 })
            .insert_resource(OwnMoves(self.own_moves))
            .add_message::<Corrected>()
            .replicate::<Predicted>()
            .replicate_filtered::<CharacterConfig, With<Predicted>>()
            .add_client_message::<Inputs>(Channel::Unreliable)
            .add_server_message::<Update>(Channel::Unreliable)
            // An update names no entity, so it need not wait for any.
            .make_message_independent::<Update>()
            .add_systems(PreUpdate, server::receive.after(ServerSystems::Receive))
            .add_systems(PreUpdate, client::receive.after(ClientSystems::Receive))
            .add_systems(OnExit(ClientState::Connected), client::forget_server)
            .add_systems(OnEnter(ClientState::Disconnected), client::play_alone)
            .add_systems(OnExit(ClientState::Disconnected), client::forget_own_ids)
            .add_systems(Startup, join_physics::<D>);
    }
}

fn join_physics<D: Data>(world: &mut World) {
    let is_fixed = world.get_resource::<Clocks>().is_some_and(|clocks| clocks.is_fixed);
    let mut schedules = world.resource_mut::<Schedules>();
    let Some(label) = physics_schedule(&schedules).filter(|_| is_fixed) else {
        log::error!(
            "Nothing is predicted without a CharacterPlugin and physics in a fixed schedule."
        );
        return;
    };
    let serves = || in_state(ClientState::Disconnected);
    let admit = (server::admit::<D>.run_if(serves()), client::admit::<D>.run_if(not(serves())));
    let before_world = (
        name_bodies,
        (client::resume_joints, server::before_world).chain().run_if(serves()),
        (client::before_world::<D>, client::mark).chain().run_if(not(serves())),
    );
    let play = (server::play::<D>.run_if(serves()), client::play::<D>.run_if(not(serves())));
    let send = (server::send::<D>.run_if(serves()), client::send.run_if(not(serves())));
    schedules.entry(label).add_systems((
        admit.chain().before(PhysicsSet::SyncBackend),
        before_world.chain().in_set(Hook::BeforeWorld),
        play.chain().in_set(Hook::BeforeCharacters),
        send.chain().in_set(Hook::AfterCharacters),
    ));
    schedules.entry(RunFixedMainLoop).add_systems((
        client::keep_pace.in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop),
        client::draw_bodies.in_set(Hook::BeforeEasing),
    ));
}
