//! What each client is told of, and in how many bytes.

use sealegs::net::{Client, Server, ServerConfig};
use testbed::coop::game::{self, Cooldown};
use testbed::coop::party::BYTES;
use testbed::coop::sea::{SHIPS, Sea};

use super::act;
use crate::rig::Vector;

/// A server and the client of player 0, with no delay between them.
struct Pair {
    server: (Server<Cooldown>, Sea),
    client: (Client<Cooldown>, Sea),
    /// The length of the last update.
    bytes: usize,
}

impl Pair {
    fn new(build: impl Fn(&mut Sea), players: impl IntoIterator<Item = (u64, [f32; 2])>) -> Self {
        let [ours, theirs] = [0, 3].map(|buoys| {
            let mut sea = Sea::new(act("walk").voyage, buoys);
            build(&mut sea);
            sea
        });
        let mut server = Server::new(ServerConfig::default()).unwrap();
        let mut client = Client::new(theirs.sailor(SHIPS[0], [0.0; 2]).unwrap());
        (server.bodies, client.bodies) = (ours.ids.clone(), theirs.ids.clone());
        for (id, (ship, place)) in (0..).zip(players) {
            server.join(id, ours.sailor(ship, place).unwrap());
        }
        Self { server: (server, ours), client: (client, theirs), bytes: 0 }
    }

    fn run(mut self, ticks: usize) -> Self {
        let Self { server: (server, ours), client: (client, theirs), bytes } = &mut self;
        for _ in 0..ticks {
            if let Some((_, update)) = game::serve(server, ours).first() {
                client.receive(update).unwrap();
                *bytes = update.len();
            }
            game::catch_up(client, theirs).unwrap();
            game::play(client, theirs, 0).inspect(|it| server.receive(0, it).unwrap());
        }
        self
    }
}

const ALONE: [(u64, [f32; 2]); 1] = [(SHIPS[0], [0.0, 0.0])];

#[test]
fn a_player_and_a_body_each_add_few_bytes() {
    let bytes =
        |build: fn(&mut Sea), players: &[_]| Pair::new(build, players.to_vec()).run(300).bytes;
    let least = bytes(|_| {}, &ALONE);
    assert!(least < BYTES[0] + SHIPS.len() * BYTES[1]);
    let friend = bytes(|_| {}, &[ALONE[0], (SHIPS[1], [3.0, 1.0])]) - least;
    let ship = bytes(|sea| sea.launch(3, Vector::Z * 30.0), &ALONE) - least;
    let barrel = bytes(|sea| sea.load_barrel(3, SHIPS[1], [2.0, 1.0]), &ALONE) - least;
    assert!((30..BYTES[0]).contains(&friend), "{friend}");
    assert!([ship, barrel].iter().all(|bytes| (20..BYTES[1]).contains(bytes)), "{ship} {barrel}");
}

#[test]
fn a_ship_is_sent_only_while_it_is_within_reach() {
    let launch = |sea: &mut Sea| sea.launch(3, Vector::Z * 400.0);
    let mut pair = Pair::new(launch, [ALONE[0], (3, [0.0, 0.0])]).run(60);
    for (z, is_near) in [(400.0, false), (100.0, true), (400.0, false)] {
        let (server, sea) = &mut pair.server;
        let place = sea.pose(SHIPS[0]).translation.with_z(z);
        sea.world.bodies[sea.ids.body(3).unwrap()].set_translation(place, true);
        let sailor = sea.sailor(3, [0.0; 2]).unwrap().position();
        server.player_mut(1).unwrap().character.teleport(sailor).unwrap();
        pair = pair.run(60);
        let (client, sea) = &pair.client;
        assert_eq!(sea.world.bodies[sea.ids.body(3).unwrap()].is_enabled(), is_near);
        assert_eq!(client.players().count(), 1 + usize::from(is_near));
        let drawn = client.body_pose(3, 1.0).map(|pose| pose.translation.z.round());
        assert_eq!(drawn, is_near.then_some(z));
    }
}

#[test]
fn a_crowd_that_fills_many_datagrams_is_all_seen_on_its_decks() {
    let place = |n: u8| [f32::from(n / 2 % 10) * 1.2 - 4.0, f32::from(n / 20) * 1.1 - 2.2];
    let crowd = (0..100).map(|n| (SHIPS[usize::from(n % 2)], place(n)));
    let mut pair = Pair::new(|_| {}, crowd).run(150);
    for _ in 0..50 {
        pair = pair.run(3);
        let ((client, _), (server, sea)) = (&pair.client, &pair.server);
        assert!((1000..=1200).contains(&pair.bytes), "{}", pair.bytes);
        assert_eq!(client.players().count(), 100);
        for (id, player) in server.players() {
            let ship = SHIPS[id as usize % 2];
            let drawn = client.player_pose(id, 1.0).unwrap().translation - Vector::Y * 0.6;
            let seen = client.body_pose(ship, 1.0).unwrap().inverse_transform_point(drawn);
            let real = sea
                .pose(ship)
                .inverse_transform_point(player.character.position() - Vector::Y * 0.6);
            assert!(seen.distance(real) < 0.01, "{id}: {seen} {real}");
        }
    }
}
