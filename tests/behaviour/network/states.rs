//! What a state on the wire carries, and its bytes.

use super::game::*;
use super::pair::*;
use crate::rig::*;

/// Requires that a `script` that both machines play is predicted within a millimetre.
#[track_caller]
fn assert_predicted(tune: fn(&mut CharacterConfig), script: Script) -> Pair {
    let mut pair = Pair::new(|rig| {
        let mut config = rig.config().clone();
        tune(&mut config);
        rig.set_config(config).unwrap();
        let bank = ramp(v(-3.0, 0.0, 0.0), 60.0, 4.0);
        let parts = [plate(60.0), slab([-9.0, 0.0, -6.0], [9.0, 9.0, -5.0]), bank];
        let deck = rig.deck(parts, |t| steady(Vector::X * 3.0)(t) * disc(0.2)(t));
        rig.teleport([-6.0, STANDING, 0.0]).unwrap();
        vec![deck, rig.deck([], |t| at(0.0, 3.0, 9.0) * ship(t))]
    });
    pair.script = script;
    for tick in 0..400 {
        let way = [Vector::NEG_Z, Vector::Z, Vector::X, Vector::NEG_X][tick / 100];
        pair.client.rig.go(way, 4.0);
        pair.client.rig.press(|input| input.with_jump(tick % 37 < 9).with_crouch(tick % 150 > 130));
        pair.client.rig.press(|input| input.with_run(tick % 90 < 45));
        let error = pair.run(1).max(pair.gap());
        assert!(error < 1e-3, "{error} at {tick}: {:#?}", pair.server.rig.snapshot());
        let [own, true_one] = [&pair.client, &pair.server].map(|on| on.rig.snapshot());
        assert_eq!((own.mode, own.animation()), (true_one.mode, true_one.animation()), "at {tick}");
    }
    pair
}

#[test]
fn jump_timers_air_jumps_walls_and_a_toggled_run_are_carried() {
    let tune = |config: &mut CharacterConfig| {
        (config.jump.air_jumps, config.jump.release_factor) = (1, 0.5);
        (config.wall.slide, config.wall.jump, config.movement.toggle_run) = (true, true, true);
    };
    let pair = assert_predicted(tune, |_, _, _| {});
    assert!(pair.server.rig.count(|event| *event == Event::Jumped) > 6);
}

#[test]
fn layered_moves_wind_and_a_reference_body_are_carried() {
    let pair = assert_predicted(
        |_| {},
        |character, ids, command| match command.number {
            20 => character.set_reference_body(ids.body(1)),
            60 | 200 => {
                let dash = LayeredMove::replace(character.facing() * 7.0, 0.4);
                character.add_move(dash.with_finish_velocity(Vector::Y)).unwrap();
            }
            70 => {
                _ = character
                    .add_move(LayeredMove::add(Vector::Y * 4.0, 0.6).with_gravity_scale(0.5))
            }
            120 => character.set_external_acceleration([2.0, 0.0, 1.0]).unwrap(),
            250 => character.set_reference_body(ids.body(2)),
            330 => character.set_reference_body(None),
            _ => {}
        },
    );
    let next_id = |mut on: Machine| on.rig.add_move(LayeredMove::add(Vector::X, 1.0)).unwrap();
    assert_eq!(next_id(pair.client), next_id(pair.server));
}

#[test]
fn seats_gravity_flight_and_water_are_carried() {
    assert_predicted(
        |_| {},
        |character, ids, command| match command.number {
            30 => character
                .mount(ids.body(2).unwrap(), Pose::new(Vector::Y, Vector::X * 0.3))
                .unwrap(),
            70 => character.dismount(),
            110 => character.set_gravity([1.0, -6.0, 0.5]).unwrap(),
            170 => character.use_world_gravity(),
            200 => character.set_locomotion(Locomotion::Fly),
            260 => {
                character.set_locomotion(Locomotion::Swim);
                character.set_water_level(Some(4.0)).unwrap();
                character.set_water_velocity([0.5, 0.0, 1.0]).unwrap();
            }
            340 => character.set_locomotion(Locomotion::Manual),
            350.. => {
                character.set_movement(MovementInput::default().with_velocity([1.0, -2.0, 0.0]))
            }
            _ => {}
        },
    );
}

#[test]
fn a_world_with_z_up_in_centimetres_is_predicted_as_well() {
    let mut pair = Pair::new(|rig| {
        (rig.world.gravity, rig.world.integration_parameters.length_unit) =
            (Vector::Z * -981.0, 100.0);
        rig.character =
            CharacterController::new(CharacterConfig::default().scaled(100.0), Vector::Z * 92.0)
                .unwrap();
        vec![rig.deck([slab([-4e3, -4e3, -50.0], [4e3, 4e3, 0.0])], steady(Vector::X * 800.0))]
    });
    pair.client.rig.go(Vector::Y, 400.0);
    pair.run(20);
    pair.client.rig.jump();
    near(pair.run(100).max(pair.gap()), 0.0, 0.1);
    assert!(pair.client.rig.feet().y > 600.0 && pair.client.rig.log.contains(&Event::Jumped));
    assert!(pair.states.iter().all(|state| state.to_bytes().len() < 96));
}

#[test]
fn a_state_on_a_ship_is_under_96_bytes_with_the_longest_id_after_a_month() {
    let mut game = Game::new(Rules { course: Some(rocking_ship), ..SHIP }, ORDINARY, 4);
    let ids: BodyIds = [(u64::MAX, game.server.scene.deck)].into_iter().collect();
    let (mut longest, mut modes) = (0, Vec::new());
    for _ in 0..2400 {
        game.tick();
        for seat in game.server.seats.iter().filter(|seat| seat.character.moves().count() == 0) {
            let state =
                seat.authority.state(&seat.character, &game.server.scene.world, &ids, 155_520_000);
            longest = longest.max(postcard::to_allocvec(&state.unwrap()).unwrap().len());
            modes.push(seat.character.snapshot().mode);
        }
    }
    assert!([Mode::Air, Mode::Ladder, Mode::LedgeClimb].iter().all(|mode| modes.contains(mode)));
    // After a month, the input's number takes two more bytes than it does here.
    assert!(longest + 2 < 96, "{longest}");
}

#[test]
fn a_seat_or_a_reference_without_an_id_is_an_error() {
    for field in ["mount.body", "reference_body"] {
        let Machine { mut rig, ids } = Machine::new(0, turning_deck);
        let unnamed = rig.deck([], shuttle);
        match field {
            "mount.body" => rig.mount(unnamed, Pose::IDENTITY).unwrap(),
            _ => rig.set_reference_body(Some(unnamed)),
        }
        let error = Authority::new(0).unwrap().state(&rig, &rig.world, &ids, 0).unwrap_err();
        assert!(error.to_string().starts_with(&format!("`{field}`")), "{error}");
    }
}

#[test]
fn an_id_names_one_body_and_a_body_has_one_id() {
    let [a, b] = [0, 1].map(|index| RigidBodyHandle::from_raw_parts(index, 0));
    let mut ids: BodyIds = [(1, a), (2, b), (1, b)].into_iter().collect();
    assert_eq!((ids.body(1), ids.body(2), ids.id(a), ids.id(b)), (Some(b), None, None, Some(1)));
    assert_eq!((ids.remove(1), ids.id(b)), (Some(b), None));
}

/// The bytes are built here from the format's description in the manual.
#[test]
fn a_message_is_laid_out_as_the_manual_says() {
    let packet =
        |name: &str, payload: Vec<u8>| super::untrusted::sealed(name, [vec![2], payload].concat());
    let steps = |metres: f32| (metres * 262_144.0) as i64;
    let set: u32 = [0, 1, 2, 3, 4, 5, 8, 9, 10, 11, 12, 14].map(|tag| 1 << tag).iter().sum();
    let head = (77_u64, 1_u32, -18_i8, 1_u64, [2.0, 0.32, -1.0].map(steps), [1_000_000, 0, 0]);
    let (ground, crouch, footing) = (1_u8, 7_u8, ([0, steps(-0.32), 0], [0, 1_000_000, 0]));
    let state = (set, head, ground, crouch, footing);
    let state = packet("state", postcard::to_allocvec(&state).unwrap());
    let mut pair = Pair::new(turning_deck);
    pair.play();
    pair.reconcile(&State::from_bytes(&state).unwrap()).unwrap().unwrap();
    let (deck, Machine { rig, .. }) = (pair.client.body(1), &pair.client);
    near_point(rig.on(deck), [2.0, 0.32, -1.0], 1e-4);
    near_point(rig.facing(), *rig.world.bodies[deck].rotation() * Vector::X, 1e-5);
    assert!(rig.snapshot().is_on_platform && rig.snapshot().is_crouching);
    assert_eq!(pair.prediction.server_tick(), Some(78));

    let command = (0b101_0101_u8, 0b1_0001_u8, [0_i8, -127], [8191_i16, 0, 0], 5_u32);
    let inputs = packet("inputs", postcard::to_allocvec(&(0b11_u8, 9_u32, vec![command])).unwrap());
    let Machine { rig, ids } = &mut pair.server;
    pair.authority.receive(&Inputs::from_bytes(&inputs).unwrap());
    let command = pair.authority.apply(&mut rig.character, &rig.world, ids);
    let expected =
        MovementInput::default().with_forward(true).with_run(true).with_joystick(0.0, -1.0);
    assert_eq!((command.number, command.actions), (9, 5));
    assert_eq!((rig.movement(), rig.forward_direction()), (expected, Vector::X));
}

#[test]
fn a_gravity_along_the_world_s_does_not_tilt_with_a_deck_that_is_out_of_step() {
    let mut pair = Pair::new(|rig| vec![rig.deck([plate(20.0)], ship)]);
    pair.client.rig.run(0.25);
    pair.server.rig.set_gravity([0.0, -5.0, 0.0]).unwrap();
    pair.run(60);
    near_point(pair.client.rig.gravity().unwrap(), [0.0, -5.0, 0.0], 1e-4);
    near_point(pair.client.rig.snapshot().up_axis, Vector::Y, 1e-5);
}

#[test]
fn a_mover_with_no_id_keeps_a_ship_s_frame_only_if_it_sails_with_that_ship() {
    for is_cargo in [true, false] {
        let mut pair = Pair::new(|rig| {
            let voyage = |t: f32| at(8.0 * (t - 3.0).max(0.0), 0.0, 0.0);
            let pallet = slab([-1.0, 0.0, 1.0], [1.0, 0.1, 9.0]);
            rig.deck([pallet], move |t| voyage(if is_cargo { t } else { 0.0 }));
            vec![rig.deck([plate(9.0)], voyage)]
        });
        pair.client.rig.run(0.25);
        pair.client.rig.go(Vector::Z, 3.0);
        pair.run(60);
        pair.client.rig.stop();
        pair.run(240);
        let lead = pair.client.rig.feet() - pair.server.rig.feet();
        near_point(lead, Vector::X * if is_cargo { 8.0 * 0.25 } else { 0.0 }, 0.14);
        assert_eq!(pair.client.rig.feet().x > 15.0, is_cargo);
        near(pair.run(30), 0.0, 1e-3);
    }
}
