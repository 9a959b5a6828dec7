//! Damaged and forged messages, and bad arguments.

use sealegs::net::{Server, ServerConfig};
use testbed::coop::game::{self, Cooldown};
use testbed::coop::party::Party;
use testbed::coop::sea::{DT, SHIPS};

use super::super::untrusted::{forged, sealed};
use super::{act, begun};
use crate::rig::*;

/// Returns a party in the middle of an act, with the first player's next inputs and its next update.
fn with_messages() -> (Party<'static>, [Vec<u8>; 2]) {
    let (mut party, _) = begun(act("push a barrel"), 2.6);
    let inputs = party.guests[0].tick(party.act, 0).unwrap().unwrap();
    let mut updates = std::iter::repeat_with(|| game::serve(&mut party.server, &mut party.sea));
    let update = updates.find_map(|all| all.into_iter().next()).unwrap().1;
    (party, [inputs, update])
}

fn edits(random: &mut fastrand::Rng) -> Vec<(usize, u8)> {
    (0..random.usize(1..5)).map(|_| (random.usize(..), random.u8(..))).collect()
}

#[test]
fn no_forged_update_makes_a_client_panic() {
    let (mut party, [_, update]) = with_messages();
    let (guest, mut random) = (&mut party.guests[0], fastrand::Rng::with_seed(0));
    let mut used = 0;
    for _ in 0..1500 {
        let mut client = guest.client.clone();
        if client.receive(&forged("update", update.clone(), &edits(&mut random))).is_ok() {
            let sea = &mut guest.sea.copy();
            used += usize::from(game::catch_up(&mut client, sea).is_ok_and(|made| made.is_some()));
            game::play(&mut client, sea, 0);
            client.players().for_each(|(id, _)| _ = client.player_pose(id, 0.5));
        }
    }
    assert!(used > 500, "{used}");
}

#[test]
fn forged_inputs_move_a_player_no_faster_than_it_runs() {
    let (party, [inputs, _]) = with_messages();
    let mut random = fastrand::Rng::with_seed(0);
    for _ in 0..20 {
        let (mut server, mut sea) = (party.server.clone(), party.sea.copy());
        for _ in 0..20 {
            (0..10).for_each(|_| {
                _ = server.receive(0, &forged("inputs", inputs.clone(), &edits(&mut random)))
            });
            let place = |server: &Server<Cooldown>| server.player(0).unwrap().character.position();
            let before = sea.pose(SHIPS[0]).inverse_transform_point(place(&server));
            server.before_world(&mut sea.world);
            sea.world.step();
            server.after_world(&mut sea.world, &sea.surfaces, |_, _, _| Ok(()));
            let travel = sea.pose(SHIPS[0]).inverse_transform_point(place(&server)) - before;
            assert!(
                travel.with_y(0.0).length() < 1.05 * CharacterConfig::default().max_run_vel * DT
            );
        }
    }
}

#[test]
fn a_flood_of_inputs_and_of_sessions_takes_no_more_memory() {
    let (mut party, _) = with_messages();
    let tick = party.server.tick();
    // A batch is its mask, its first number, 16 empty commands and its session.
    let batch = |first: u32, session: u64| {
        sealed(
            "inputs",
            postcard::to_allocvec(&(2_u8, 7_u8, first, vec![0_u8; 16], session)).unwrap(),
        )
    };
    let flood: Vec<_> =
        (0..20_000).map(|n| batch(1 + 16 * n, tick - 9 + u64::from(n / 2000))).collect();
    let used = allocation_counter::measure(|| {
        flood.iter().for_each(|bytes| party.server.receive(0, bytes).unwrap());
    });
    assert!(used.bytes_max < 20_000, "{used:?}");
    let error = party.server.receive(0, &batch(1, tick + 1)).unwrap_err().to_string();
    assert!(error.contains("`inputs.session`"), "{error}");
}

#[test]
fn an_error_names_its_cause_and_changes_nothing() {
    let (mut party, [inputs, update]) = with_messages();
    let config = ServerConfig::default();
    let refusal = |config| Server::<()>::new(config).unwrap_err();
    let guest = &mut party.guests[0];
    let before = guest.client.own.character.sync_state();
    guest.client.bodies.remove(SHIPS[0]);
    guest.client.receive(&update).unwrap();
    let mut hoarder = Server::<Vec<u8>>::new(config.with_update_interval(1)).unwrap();
    hoarder.join(7, party.sea.sailor(SHIPS[0], [0.0; 2]).unwrap()).data = vec![0; 300];
    let (world, surfaces) = (&mut PhysicsWorld::new(), &SurfaceMap::new());
    let too_long = (0..5).find_map(|_| {
        hoarder.before_world(world);
        hoarder.after_world(world, surfaces, |_, _, _| Ok(()));
        hoarder.player(7)?.error.clone()
    });
    for (error, cause) in [
        (refusal(config.with_input_delay(61)), "`input_delay` is 61"),
        (refusal(config.with_update_interval(0)), "`update_interval` is 0"),
        (refusal(config.with_reach(f32::NAN)), "`reach` is NaN"),
        (party.server.receive(9, &inputs).unwrap_err(), "`id` is 9"),
        (party.server.receive(0, &update).unwrap_err(), "`inputs.checksum`"),
        (guest.client.receive(&inputs).unwrap_err(), "`update.checksum`"),
        (guest.client.shift_origin([f32::NAN; 3]).unwrap_err(), "`delta`"),
        (
            game::catch_up(&mut guest.client, &mut guest.sea).unwrap_err(),
            "`update.state.frame` is 1",
        ),
        (too_long.unwrap(), "`data` is 302"),
    ] {
        assert!(error.to_string().contains(cause), "{error}");
    }
    assert_eq!(guest.client.own.character.sync_state(), before);
}
