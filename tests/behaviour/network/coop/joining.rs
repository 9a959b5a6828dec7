//! Joining late, connecting again, leaving, and a server that goes.

use sealegs::net::{Server, ServerConfig};
use testbed::coop::acts::PLAYERS;
use testbed::coop::party::{CONDITIONS, Guest, Party};
use testbed::coop::sea::SHIPS;
use testbed::coop::transport::{Links, Transport};
use testbed::session::link::Conditions;

use super::{act, begun};

/// Fails unless the first player walks on the server, with no correction to speak of.
#[track_caller]
fn assert_plays(party: &mut Party, links: &mut Links, mut meanwhile: impl FnMut(&mut Party)) {
    for tick in 0..240 {
        if tick == 120 {
            party.guests[0].judge.start_afresh();
        }
        meanwhile(party);
        party.tick(links).unwrap();
    }
    let judge = &party.guests[0].judge;
    assert!(judge.corrections.len() > 30 && judge.largest_correction() < 0.002);
    assert!(judge.shown > 60 && party.server.player(0).unwrap().character.snapshot().is_moving);
}

#[test]
fn a_new_client_takes_over_a_player_while_the_old_ones_packets_keep_coming() {
    for joins_again in [false, true] {
        let (mut party, mut links) = begun(act("walk"), 6.0);
        let old = party.guests[0].tick(party.act, 0).unwrap().unwrap();
        party.guests[0] = Guest::new(party.act, 0, 5).unwrap();
        if joins_again {
            party.server.join(0, party.sea.sailor(SHIPS[0], [-2.0, -2.0]).unwrap());
        }
        assert_plays(&mut party, &mut links, |party| party.server.receive(0, &old).unwrap());
        assert_eq!(party.sea.world.bodies.len(), SHIPS.len() + PLAYERS);
    }
}

#[test]
fn a_player_who_leaves_is_gone_from_every_world_with_the_next_update() {
    let (mut party, mut links) = begun(act("walk"), 2.0);
    let count = |party: &Party| [&party.sea, &party.guests[0].sea].map(|it| it.world.bodies.len());
    let before = count(&party);
    assert!(party.server.leave(3).is_some() && party.server.leave(3).is_none());
    party.run(&mut links, 0.25).unwrap();
    assert_eq!(count(&party), before.map(|count| count - 1));
    let client = &party.guests[0].client;
    assert_eq!(client.players().map(|(id, _)| id).collect::<Vec<_>>(), [0, 1, 2]);
    assert!(client.player_pose(3, 1.0).is_none() && client.player_pose(2, 1.0).is_some());
}

#[test]
fn a_client_outlasts_a_silence_and_then_a_new_server() {
    let (mut party, _) = begun(act("walk"), 4.0);
    let mut cut = Links::new(PLAYERS, Conditions { loss: 1.0, ..CONDITIONS }, 0);
    party.run(&mut cut, 5.0).unwrap();
    let Guest { client, sea, .. } = &party.guests[0];
    assert!(client.id().is_none() && client.players().next().is_none());
    assert!((sea.pose(SHIPS[0]).translation.y - 1.0).abs() < 3.0, "the ship must not sink");
    let mut links = Links::new(PLAYERS, CONDITIONS, 0);
    assert_plays(&mut party, &mut links, |_| {});

    // The new server counts its ticks from the start, and refuses the old session's inputs.
    let bodies: Vec<_> = party.server.players().filter_map(|(_, it)| it.character.body()).collect();
    bodies.into_iter().for_each(|body| _ = party.sea.world.remove_body(body));
    party.server = Server::new(ServerConfig::default()).unwrap();
    party.server.bodies = party.sea.ids.clone();
    party.server.join(0, party.sea.sailor(SHIPS[0], [0.0, -1.0]).unwrap());
    party.run(&mut cut, 2.1).unwrap();
    links.advance(1.0).unwrap();
    links.at_client(0);
    links.at_server(0);
    assert_plays(&mut party, &mut links, |_| {});
}

#[test]
fn a_client_whose_clock_is_slow_is_told_to_hurry() {
    let (mut party, mut links) = begun(act("walk"), 2.0);
    let pace = party.guests[0].client.pace();
    assert!((pace - 1.0).abs() < 0.011);
    for _ in 0..3 {
        testbed::coop::game::serve(&mut party.server, &mut party.sea);
    }
    party.run(&mut links, 0.5).unwrap();
    assert!(party.guests[0].client.pace() > pace + 0.004);
}
