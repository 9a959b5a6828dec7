//! Saving, bad input, probes and memory.

use sealegs::dim2::{CharacterConfig, CharacterController, LayeredMove, MovementInput, SyncState};

use crate::rig::*;

fn cluttered(style: Style, config: CharacterConfig) -> Rig {
    let mut rig = Rig::tuned(style, config).on_floor();
    rig.polygon(&[[2.0, 0.0], [5.0, 1.5], [6.0, 1.4], [7.0, 0.8], [7.5, 0.0]]);
    rig.polyline(&[[-2.0, 0.0], [-2.0, 0.25], [-4.0, 0.25], [-4.0, 6.0]]);
    let lift = RigidBodyBuilder::kinematic_velocity_based().angvel(0.3);
    rig.body(lift, [0.0, 3.0], style.cuboid([1.5, 0.1]));
    rig
}

fn input(tick: usize) -> MovementInput {
    let stick = Vector::from_angle(0.02 * tick as f32);
    idle().with_joystick(stick.x, stick.y).with_jump(tick % 70 > 40).with_run(true)
}

#[test]
fn a_restored_state_and_config_replay_bit_for_bit() {
    for (style, config) in styles().zip(
        [CharacterConfig::platformer(), CharacterConfig::top_down()]
            .iter()
            .cycle()
            .flat_map(|it| [it, it]),
    ) {
        let (mut rig, mut twin) =
            (cluttered(style, config.clone()), cluttered(style, config.clone()));
        for tick in 0..400 {
            let saved = (rig.character.config(), rig.character.sync_state());
            let (config, state): (CharacterConfig, SyncState) = match tick % 2 {
                0 => postcard::from_bytes(&postcard::to_allocvec(&saved).unwrap()).unwrap(),
                _ => serde_json::from_str(&serde_json::to_string(&saved).unwrap()).unwrap(),
            };
            twin.character = CharacterController::new(config, Vector::ZERO).unwrap();
            twin.character.apply_sync_state(&state).unwrap();
            [&mut rig, &mut twin].into_iter().for_each(|rig| rig.hold(input(tick), rig.dt));
            assert_eq!(rig.snapshot(), twin.snapshot(), "in tick {tick}");
        }
    }
}

#[test]
fn a_warm_tick_allocates_nothing() {
    for config in [CharacterConfig::platformer(), CharacterConfig::top_down()] {
        for style in styles() {
            let mut rig = cluttered(style, config.clone());
            rig.settle();
            for tick in 0..600 {
                rig.character.set_movement(input(tick));
                let counted = allocation_counter::measure(|| {
                    rig.character.step_with(&mut rig.world, &rig.surfaces, rig.dt).unwrap();
                    std::hint::black_box((rig.character.events(), rig.character.contacts()));
                });
                assert_eq!(counted.count_total, 0, "in tick {tick}");
                rig.world.step();
            }
        }
    }
}

#[test]
fn a_refused_call_shows_two_coordinates_and_changes_nothing() {
    let mut rig = cluttered(styles().next().unwrap(), CharacterConfig::default());
    rig.settle();
    let (character, bad) = (&mut rig.character, Vector::new(f32::NAN, 2.0));
    let (before, seat) = (character.sync_state(), RigidBodyHandle::from_raw_parts(0, 0));
    let errors = [
        character.teleport(bad),
        character.set_gravity(bad),
        character.apply_impulse(bad),
        character.set_facing(bad),
        character.add_move(LayeredMove::add(bad, 1.0)).map(drop),
        character.cast(&rig.world, bad, Vector::X).map(drop),
        character.mount(seat, Pose::from_translation(bad)),
        CharacterController::new(CharacterConfig::default(), bad).map(drop),
    ];
    for error in errors.map(|outcome| outcome.unwrap_err().to_string()) {
        assert!(error.contains("[NaN, 2.0]") && !error.contains("quaternion"), "{error}");
    }
    assert_eq!(character.sync_state(), before);
    let error = character.set_config(CharacterConfig::default().with_box(1.0, 0.0)).unwrap_err();
    assert!(error.to_string().starts_with("`box_size.height` is 0.0"), "{error}");
    assert!(toml::from_str::<CharacterConfig>("[movement]\nlocked_axis = [0, 0, 1]").is_err());
}

#[test]
fn the_probes_see_the_characters_own_shape() {
    for style in styles() {
        let mut rig = Rig::new(style).on_floor();
        rig.block([2.0, 0.0], [9.0, 0.2]);
        let wall = rig.block([5.0, 0.0], [6.0, 5.0]);
        rig.settle();
        let (character, half, at) =
            (&rig.character, rig.half_size(), |place| style.to_world(place));
        assert!(character.can_fit(&rig.world, at([4.69, 2.0])));
        assert!(!character.can_fit(&rig.world, at([4.75, 2.0])));
        let hit = character.cast(&rig.world, at([0.0, 2.0]), at([20.0, 0.0])).unwrap().unwrap();
        assert_eq!(hit.collider, wall);
        assert_near(hit.distance / style.unit, 5.0 - half.x, 1.0e-3);
        assert_near(hit.point.x / style.unit, 5.0, 1.0e-3);
        let probe = character.probe_move(&rig.world, character.position(), at([8.0, 0.0])).unwrap();
        assert!(probe.is_blocked && !probe.leaves_ground);
        assert!(
            style.to_scene(probe.position).distance([5.0 - half.x, 0.2 + half.y].into()) < 1.0e-3
        );
        rig.character.translate(&rig.world, at([3.0, 0.0])).unwrap();
        assert!(rig.feet().distance([3.0, 0.2].into()) < 1.0e-3, "{}", rig.feet());
    }
}

#[test]
fn every_input_has_one_size_in_a_binary_format() {
    let inputs = [idle(), right().with_jump(true), idle().with_velocity([1.0, -2.0])];
    let bytes = inputs.map(|input| postcard::to_allocvec(&input).unwrap());
    assert!(bytes.iter().all(|it| it.len() == bytes[0].len()));
    assert_eq!(bytes.map(|it| postcard::from_bytes::<MovementInput>(&it).unwrap()), inputs);
}
