//! How the cost of a server grows with its players, and that of a client with its level.

use sealegs::MovementInput;
use sealegs::net::{Client, Server, ServerConfig};
use sealegs::rapier3d::prelude::{ColliderBuilder, Vector};
use testbed::coop::game::{self, Cooldown};
use testbed::coop::party::CONDITIONS;
use testbed::coop::sea::{DT, Sea, Voyage};
use testbed::coop::transport::{Links, Transport};
use testbed::speed::race::Contestant;
use testbed::speed::scenes::{Scene, grid};

use crate::pairs::Table;

const CREW: usize = 5;
const TICKS: usize = 300;

/// Builds ships in a row, `spacing` apart, with two barrels on each.
fn fleet(ships: u64, spacing: f32) -> Sea {
    let mut sea = Sea::new(Voyage { speed: 5.0, has_barrels: false, by_impulses: false }, 0);
    for ship in (0..ships).map(|n| 100 + 3 * n) {
        sea.launch(ship, Vector::Z * (1000.0 + spacing * (ship - 100) as f32 / 3.0));
        sea.load_barrel(ship + 1, ship, [6.5, -2.0]);
        sea.load_barrel(ship + 2, ship, [6.5, 2.0]);
    }
    sea
}

/// A server's whole tick, with its world's step and its updates.
struct Host(Server<Cooldown>, Sea);

impl Host {
    fn new(players: usize, spacing: f32) -> Self {
        let sea = fleet((players / CREW) as u64, spacing);
        let mut server = Server::new(ServerConfig::default()).expect("the default config");
        server.bodies = sea.ids.clone();
        for player in 0..players {
            let (ship, place) =
                (100 + 3 * (player / CREW) as u64, [(player % CREW) as f32 * 1.8 - 3.0, 0.0]);
            server.join(player as u64, sea.sailor(ship, place).expect("a place on deck"));
        }
        Self(server, sea)
    }

    /// Has every player walk in a small circle, and runs a tick.
    fn tick(&mut self) -> Vec<(u64, Vec<u8>)> {
        let Self(server, sea) = self;
        let (x, y) = (0.1 * server.tick() as f32).sin_cos();
        for id in 0..server.players().count() as u64 {
            let player = server.player_mut(id).expect("a player");
            player.character.set_movement(MovementInput::default().with_joystick(x, y));
        }
        game::serve(server, sea)
    }
}

impl Contestant for Host {
    fn step_characters(&mut self, _: usize, _: &[Vector]) {
        std::hint::black_box(self.tick());
    }

    fn step_world(&mut self) {}

    fn character(&mut self, index: usize) -> (Vector, bool) {
        let now = self.0.player(index as u64).expect("a player").character.snapshot();
        (now.position, now.is_on_ground)
    }
}

/// A client's whole tick, with its replays, on one ship and with a round trip of 150 ms.
struct Guest {
    host: Host,
    links: Links,
    client: Client<Cooldown>,
    sea: Sea,
}

impl Guest {
    fn new(rocks: usize) -> Self {
        let mut sea = fleet(1, 0.0);
        for place in grid(rocks, 3.0, -50.0) {
            sea.world.insert_collider(ColliderBuilder::ball(1.0).translation(place), None);
        }
        let mut client = Client::new(sea.sailor(100, [0.0; 2]).expect("a place on deck"));
        client.bodies = sea.ids.clone();
        Self { host: Host::new(CREW, 0.0), links: Links::new(1, CONDITIONS, 0), client, sea }
    }
}

impl Contestant for Guest {
    fn prepare(&mut self, _: &[Vector]) {
        let Self { host, links, client, .. } = self;
        links.advance(DT).expect("no socket");
        links.at_server(0).iter().for_each(|it| host.0.receive(0, it).expect("whole inputs"));
        host.tick().into_iter().take(1).for_each(|(_, update)| links.send_to_client(0, update));
        links.at_client(0).iter().for_each(|it| client.receive(it).expect("a whole update"));
    }

    fn step_characters(&mut self, _: usize, _: &[Vector]) {
        let Self { links, client, sea, .. } = self;
        game::catch_up(client, sea).expect("a valid update");
        game::play(client, sea, 0).into_iter().for_each(|inputs| links.send_to_server(0, inputs));
    }

    fn step_world(&mut self) {}

    fn character(&mut self, index: usize) -> (Vector, bool) {
        self.host.character(index)
    }
}

pub fn run(table: &Table) {
    let scene = |count| Scene { starts: grid(count, 1.0, 0.0), ..Scene::default() };
    let [one, few, many] = [1, 10, 100].map(scene);
    for (name, spacing) in
        [("on ships out of each other's reach", 500.0), ("all within reach", 10.0)]
    {
        table.row(&format!("a server's 10 players, 100, {name}"), TICKS, || {
            [&few, &many].map(|it| (it, Box::new(Host::new(it.starts.len(), spacing)) as _))
        });
    }
    table.row("a client's tick among no other colliders, 10,000", TICKS, || {
        [0, 10_000].map(|rocks| (&one, Box::new(Guest::new(rocks)) as _))
    });
}
