//! The apps, and the connections between them.

use std::time::Duration;

use bevy::prelude::*;
use bevy::state::app::StatesPlugin;
use bevy::time::TimeUpdateStrategy;
use bevy_replicon::prelude::*;
use testbed::coop::party::CONDITIONS;
use testbed::session::link::{Conditions, Link};

pub const TICK: f32 = 1.0 / 60.0;

/// Makes an app that lacks only its physics and its game.
pub fn bare_app() -> App {
    crate::logs::listen();
    let (mut app, tick) = (App::new(), Duration::from_secs_f32(TICK));
    app.add_plugins((MinimalPlugins, TransformPlugin, StatesPlugin, RepliconPlugins))
        .insert_resource(Time::<Fixed>::from_duration(tick))
        .insert_resource(TimeUpdateStrategy::ManualDuration(tick));
    app
}

/// One direction, with a lossy link for the unreliable channels and a steady one for the others.
struct Way([Link; 2]);

impl Way {
    fn new(seed: u64) -> Self {
        let steady = Conditions { jitter: 0.0, loss: 0.0, ..CONDITIONS };
        Self([Link::new(CONDITIONS, seed), Link::new(steady, seed)])
    }

    fn send(&mut self, now: f64, kinds: &[Channel], (channel, bytes): (usize, &[u8])) {
        let link = &mut self.0[usize::from(kinds[channel] != Channel::Unreliable)];
        link.send(now, [&[channel as u8], bytes].concat());
    }

    fn receive(&mut self, now: f64) -> impl Iterator<Item = (usize, Vec<u8>)> {
        let all = self.0.iter_mut().flat_map(move |link| link.receive(now));
        all.map(|bytes| (bytes[0].into(), bytes[1..].to_vec()))
    }
}

pub struct Guest {
    pub app: App,
    /// The client's entity on the server, while it is connected.
    pub entity: Option<Entity>,
    ways: [Way; 2],
}

pub struct Party {
    pub server: App,
    pub guests: Vec<Guest>,
    now: f64,
}

impl Party {
    pub fn new(make: impl Fn() -> App) -> Self {
        let finished = || {
            let mut app = make();
            app.finish();
            app.update();
            app
        };
        let guest =
            |seed| Guest { app: finished(), entity: None, ways: [seed, seed + 9].map(Way::new) };
        let mut server = finished();
        server.world_mut().resource_mut::<NextState<ServerState>>().set(ServerState::Running);
        Self { server, guests: (0..2).map(guest).collect(), now: 0.0 }
    }

    pub fn connect(&mut self, guest: usize) {
        let Guest { app, entity, .. } = &mut self.guests[guest];
        *entity = Some(self.server.world_mut().spawn(ConnectedClient { max_size: 1200 }).id());
        app.world_mut().resource_mut::<NextState<ClientState>>().set(ClientState::Connected);
    }

    pub fn disconnect(&mut self, guest: usize) {
        let Guest { app, entity, ways } = &mut self.guests[guest];
        self.server.world_mut().despawn(entity.take().unwrap());
        app.world_mut().resource_mut::<NextState<ClientState>>().set(ClientState::Disconnected);
        *ways = [3, 4].map(Way::new);
    }

    pub fn frame(&mut self) {
        self.now += f64::from(TICK);
        let (now, channels) =
            (self.now, self.server.world().resource::<RepliconChannels>().clone());
        self.server.update();
        let mut at_server = self.server.world_mut().resource_mut::<ServerMessages>();
        let sent: Vec<_> = at_server.drain_sent().collect();
        for Guest { app, entity, ways: [up, down] } in &mut self.guests {
            app.update();
            let Some(entity) = *entity else { continue };
            let mut at_client = app.world_mut().resource_mut::<ClientMessages>();
            for (_, channel, bytes) in sent.iter().filter(|(to, ..)| *to == entity) {
                down.send(now, channels.server_channels(), (*channel, bytes));
            }
            for (channel, bytes) in at_client.drain_sent() {
                up.send(now, channels.client_channels(), (channel, &bytes));
            }
            down.receive(now)
                .for_each(|(channel, bytes)| at_client.insert_received(channel, bytes));
            up.receive(now)
                .for_each(|(channel, bytes)| at_server.insert_received(entity, channel, bytes));
        }
    }

    pub fn run(&mut self, frames: usize) {
        (0..frames).for_each(|_| self.frame());
    }
}

/// Lists the entities of an app that pass the filter.
pub fn all<F: bevy::ecs::query::QueryFilter>(app: &mut App) -> Vec<Entity> {
    app.world_mut().query_filtered::<Entity, F>().iter(app.world()).collect()
}

/// Returns where `entity` is drawn, as seen from `deck`.
pub fn aboard(app: &App, deck: Entity, entity: Entity) -> Vec3 {
    let [deck, drawn] = [deck, entity].map(|it| *app.world().get::<GlobalTransform>(it).unwrap());
    deck.affine().inverse().transform_point3(drawn.translation())
}
