//! Corrections after a replay, and what a replay must leave alone.

use super::game::*;
use super::pair::*;
use crate::rig::*;

/// Requires that both players have used every mode, and were predicted within a millimetre.
#[track_caller]
fn assert_exact(game: &Game) {
    for (client, seat) in game.clients.iter().zip(&game.server.seats) {
        for mode in [Mode::Air, Mode::Ladder, Mode::LedgeHang, Mode::LedgeClimb] {
            assert!(seat.trail.iter().any(|now| now.mode == mode), "never in {mode:?}");
        }
        let log = &client.log;
        assert!(log.corrections.iter().filter(|one| one.replayed >= 6).count() > 400);
        near(log.largest_correction(), 0.0, 1e-3);
        near(log.farthest_from(&seat.trail), 0.0, 1e-3);
        assert!(seat.events.len() > 10 && log.has_seen(&seat.events));
    }
}

#[test]
fn walks_jumps_and_climbs_on_fixed_ground_a_disc_and_a_turning_ship() {
    let turntable: fn(f64) -> Pose = |time| disc(0.3)(time as f32);
    for (name, course) in [("ground", None), ("disc", Some(turntable)), ("ship", SHIP.course)] {
        for (order, hertz) in
            ORDERS.into_iter().flat_map(|order| [30.0, 60.0].map(|hz| (order, hz)))
        {
            println!("{name}, {order:?}, {hertz} Hz");
            let mut game = Game::new(Rules { course, order, dt: 1.0 / hertz }, ORDINARY, 0);
            game.run(40.0);
            assert_exact(&game);
            assert!(game.server.longest_state < 96, "{}", game.server.longest_state);
        }
    }
}

#[test]
fn a_poor_connection_and_a_high_rate_change_nothing() {
    for (conditions, hertz) in [(POOR, 60.0), (ORDINARY, 240.0)] {
        let mut game = Game::new(Rules { dt: 1.0 / hertz, ..SHIP }, conditions, 1);
        game.run(40.0);
        assert_exact(&game);
    }
}

#[test]
fn a_rocking_ship_is_exact_when_it_runs_by_the_server_s_clock() {
    let mut game = Game::new(Rules { course: Some(rocking_ship), ..SHIP }, ORDINARY, 2);
    game.keeps_step = true;
    let players: Vec<_> = game.clients.iter_mut().map(|client| client.player.take()).collect();
    game.run(2.0);
    for (client, player) in game.clients.iter_mut().zip(players) {
        (client.player, client.log.corrections) = (player, Vec::new());
    }
    game.run(30.0);
    for (client, seat) in game.clients.iter().zip(&game.server.seats) {
        assert!(seat.events.iter().filter(|event| **event == Event::Jumped).count() > 3);
        near(client.log.largest_correction(), 0.0, 1e-3);
    }
}

#[test]
fn a_shove_that_only_the_server_knows_of_is_corrected_once() {
    let mut pair = Pair::new(turning_deck);
    pair.client.rig.go(Vector::Z, 3.0);
    near(pair.run(30), 0.0, 1e-3);
    pair.server.rig.apply_impulse([0.0, 210.0, 0.0]).unwrap();
    near(pair.run(12), 0.0, 1e-3);
    // The client learns of a rise at 3 m/s when that has lasted for 13 ticks.
    let (correction, time) = (pair.step().unwrap(), 13.0 / 60.0);
    near(correction.offset.y, -(3.0 * time - 0.5 * G * time * time), 1e-3);
    assert_eq!(correction.replayed, 12);
    near(pair.gap(), 0.0, 1e-3);
    near(pair.run(60), 0.0, 1e-3);
    let landings = pair.client.rig.count(|event| matches!(event, Event::Landed { .. }));
    assert_eq!((landings, pair.client.rig.count(|event| *event == Event::LeftGround)), (1, 1));
}

#[test]
fn a_mover_is_met_in_a_replay_where_it_was_then() {
    for order in ORDERS {
        // The wall has no id. It sweeps the character along, and then passes it by.
        let mut pair = Pair::new(|rig| {
            rig.way.order = order;
            rig.set_step_order(order);
            rig.fixed(plate(40.0));
            rig.deck([slab([-2.2, 0.0, -3.0], [-2.0, 2.0, 1.0])], steady(Vector::X * 6.0));
            vec![]
        });
        pair.client.rig.go(Vector::Z, 1.5);
        near(pair.run(120), 0.0, 1e-3);
        let feet = pair.client.rig.feet();
        assert!(feet.x > 2.0 && feet.z > 1.0 + REACH, "{feet}");
    }
}

#[test]
fn a_replay_pushes_no_body_and_sends_no_event() {
    let mut pair = Pair::new(|rig| {
        let raft =
            RigidBodyBuilder::dynamic().lock_rotations().enabled_translations(true, false, true);
        rig.character.attach_body(&mut rig.world);
        vec![rig.body(raft, [plate(20.0).mass(140.0)])]
    });
    pair.client.rig.go(Vector::X, 3.0);
    for tick in 0..150 {
        if tick == 70 {
            pair.client.rig.jump();
        }
        pair.play();
        let seen = |rig: &Rig| postcard::to_allocvec(&(&rig.world, rig.events(), rig.contacts()));
        let before = seen(&pair.client.rig);
        if pair.states.len() > pair.delay {
            let state = pair.states.pop_front().unwrap();
            assert_eq!(pair.reconcile(&state).unwrap().unwrap().replayed, 12);
        }
        assert!(seen(&pair.client.rig) == before);
    }
    // 70 kg at 2 m/s one way balances 140 kg at 1 m/s the other, if each stride has pushed once.
    let Machine { rig, .. } = &pair.client;
    near(rig.world.bodies[pair.client.body(1)].linvel().x, -1.0, 0.01);
    assert_eq!(rig.count(|event| *event == Event::Jumped), 1);
    assert_eq!(rig.count(|event| matches!(event, Event::Landed { .. })), 1);
}

#[test]
fn a_press_between_ticks_survives_a_reconciliation() {
    let mut pair = Pair::new(turning_deck);
    pair.run(20);
    pair.play();
    pair.client.rig.jump();
    let state = pair.states.pop_front().unwrap();
    pair.reconcile(&state).unwrap().unwrap();
    near(pair.run(30), 0.0, 1e-3);
    assert!([&pair.client, &pair.server].iter().all(|on| on.rig.log.contains(&Event::Jumped)));
}

#[test]
fn a_teleport_to_a_deck_that_was_not_recorded_is_followed() {
    let mut pair = Pair::new(|rig| {
        rig.fixed(plate(5.0));
        vec![rig.deck([plate(5.0)], |t| at(100.0 + 4.0 * t, 0.0, 0.0))]
    });
    pair.run(30);
    let deck = pair.server.rig.world.bodies[pair.server.body(1)].translation();
    pair.server.rig.teleport(deck + Vector::Y * STANDING).unwrap();
    pair.run(13);
    assert_eq!(pair.client.rig.snapshot().stand_body, Some(pair.client.body(1)));
    near(pair.run(40).max(pair.gap()), 0.0, 1e-3);
}

#[test]
fn a_client_recovers_from_an_outage_that_outlasts_its_history() {
    let mut game = Game::new(SHIP, ORDINARY, 3);
    game.run(3.0);
    for (loss, seconds) in [(1.0, 6.0), (ORDINARY.loss, 4.0)] {
        game.links[0] = [4, 5].map(|seed| Link::new(Conditions { loss, ..ORDINARY }, seed));
        game.run(seconds);
    }
    let log = &mut game.clients[0].log;
    assert!(log.largest_correction() > 1.0);
    assert!(std::mem::take(&mut log.corrections).iter().all(|one| one.replayed < 256));
    game.run(5.0);
    let log = &game.clients[0].log;
    assert!(log.corrections.len() > 80 && log.corrections.iter().all(|one| one.replayed < 30));
    near(log.largest_correction(), 0.0, 1e-3);
}

#[test]
fn the_history_holds_256_ticks() {
    for (late, expected) in [(255, 255), (256, 0)] {
        let mut pair = Pair::new(turning_deck);
        (0..=late).for_each(|_| pair.play());
        let oldest = pair.states[0].clone();
        assert_eq!(pair.reconcile(&oldest).unwrap().unwrap().replayed, expected);
        near(pair.gap(), 0.0, 1e-3);
    }
}

#[test]
fn own_moves_see_the_same_events_contacts_and_config_in_a_replay() {
    let mut pair = Pair::new(turning_deck);
    pair.script = |character, _, command| {
        let has_landed =
            character.events().iter().any(|event| matches!(event, Event::Landed { .. }));
        if has_landed && !character.contacts().is_empty() {
            character.add_move(LayeredMove::add(character.facing() * 5.0, 0.2)).unwrap();
        }
        if command.number == 30 {
            let config = character.config().clone();
            character
                .set_config(config.clone().with_max_run_vel(1.5 * config.max_run_vel))
                .unwrap();
        }
    };
    pair.client.rig.go(Vector::Z, 2.0);
    pair.run(10);
    pair.client.rig.jump();
    near(pair.run(64), 0.0, 1e-3);
    assert_eq!((pair.server.rig.moves().count(), pair.client.rig.moves().count()), (1, 1));
    near(pair.run(40).max(pair.gap()), 0.0, 1e-3);
    assert_eq!(pair.client.rig.config(), pair.server.rig.config());
}
