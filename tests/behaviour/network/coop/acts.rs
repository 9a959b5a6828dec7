//! The corrections of each act, and what each client draws of it.

use sealegs::net::ServerConfig;
use testbed::coop::acts::{ACTS, Act, PLAYERS};
use testbed::coop::game;
use testbed::coop::party::{CONDITIONS, Party, Verdict};
use testbed::coop::sea::{SHIPS, Voyage};
use testbed::coop::transport::Links;
use testbed::session::link::Conditions;

use super::{act, begun};
use crate::rig::Vector;

fn played(act: &Act, conditions: Conditions, config: ServerConfig) -> Verdict {
    Party::new(act, config, 1).unwrap().play(&mut Links::new(PLAYERS, conditions, 1)).unwrap()
}

fn assert_hold(acts: &[Act]) {
    for act in acts {
        let seen = played(act, CONDITIONS, ServerConfig::default());
        assert!(seen.faults.is_empty(), "{}: {:?}", act.name, seen.faults);
    }
}

#[test]
fn the_first_acts_keep_to_their_limits() {
    assert_hold(&ACTS[..6]);
}

#[test]
fn the_other_acts_keep_to_theirs() {
    assert_hold(&ACTS[6..]);
}

#[test]
fn a_jump_is_predicted_as_well_on_a_ship_that_is_floated_by_impulses() {
    let jump = act("jump");
    assert_hold(&[Act { voyage: Voyage { by_impulses: true, ..jump.voyage }, ..*jump }]);
}

#[test]
fn inputs_that_come_too_late_fail_the_judge() {
    let lossy = Conditions { loss: 0.4, ..CONDITIONS };
    let seen = played(act("walk"), lossy, ServerConfig::default().with_input_delay(0));
    assert!(seen.correction > 0.02 && !seen.faults.is_empty());
}

#[test]
fn a_blow_that_the_server_gives_a_ship_is_not_taken_to_go_on() {
    let (mut party, mut links) = begun(act("walk into an idle player"), 1.0);
    for phase in 0..3 {
        while party.server.tick() % 3 != phase {
            party.tick(&mut links).unwrap();
        }
        let ship = party.sea.ids.body(SHIPS[0]).unwrap();
        party.sea.world.bodies[ship].apply_impulse(Vector::NEG_Z * 8000.0, true);
        for _ in 0..180 {
            party.tick(&mut links).unwrap();
            let sea = &party.guests[0].sea;
            assert!(sea.world.bodies[sea.ids.body(SHIPS[0]).unwrap()].linvel().z > -1.2);
        }
    }
}

#[test]
fn a_cooldown_that_only_the_server_starts_is_rewound_into_the_prediction() {
    let (mut party, mut links) = begun(act("walk"), 2.0);
    party.server.player_mut(0).unwrap().data = 200;
    let then = party.server.tick();
    party.run(&mut links, 0.5).unwrap();
    for guest in &party.guests {
        let (_, player) = guest.client.players().find(|&(id, _)| id == 0).unwrap();
        let left = 200 - (guest.client.tick().unwrap() - then) as game::Cooldown;
        assert!(player.data == left && left < party.server.player(0).unwrap().data);
    }
}
