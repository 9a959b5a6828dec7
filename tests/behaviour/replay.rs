//! Saved states and configs: exact replay, and round trips through each format.

use crate::rig::*;

/// A disc, stairs, a crate, a hinged plank and a wall in a row, for a platformer with a body.
fn playground(order: StepOrder) -> Rig {
    let mut rig = Rig::new([0.0, 0.2, 0.0])
        .order(order)
        .tuned(|config| *config = CharacterConfig::platformer());
    rig.fixed(grid(20, 1.0));
    rig.body(
        RigidBodyBuilder::kinematic_velocity_based()
            .translation(Vector::Y * 0.2)
            .angvel(Vector::Y * 0.5),
        [plate(1.0)],
    );
    rig.body(
        RigidBodyBuilder::dynamic().translation(v(3.0, 0.4, 0.0)),
        [ColliderBuilder::cuboid(0.4, 0.4, 0.4).mass(20.0)],
    );
    let pivot = rig.body(RigidBodyBuilder::fixed().translation(v(7.0, 0.15, 0.0)), []);
    let plank = rig.body(
        RigidBodyBuilder::dynamic().translation(v(7.0, 0.15, 0.0)),
        [ColliderBuilder::cuboid(2.0, 0.05, 9.0).mass(30.0)],
    );
    rig.world.insert_impulse_joint(pivot, plank, RevoluteJointBuilder::new(Vector::Z));
    rig.fixed(slab([11.0, 0.0, -20.0], [12.0, 9.0, 20.0]));
    rig.character.attach_body(&mut rig.world);
    rig
}

fn play(rig: &mut Rig, tick: usize) -> Vec<u8> {
    // Input changes only now and then, so what is held must come from the saved state.
    if tick.is_multiple_of(20) {
        let input = MovementInput::default()
            .with_joystick(f32::from(tick >= 60), 0.2 * (tick as f32).sin());
        rig.set_movement(input.with_jump(tick % 100 == 60 && tick > 100).with_crouch(tick == 20));
    }
    let snapshot = rig.tick();
    postcard::to_allocvec(&(
        snapshot,
        rig.sync_state(),
        format!("{:?}{:?}", rig.events(), rig.contacts()),
    ))
    .unwrap()
}

#[test]
fn a_state_saved_at_any_tick_replays_bit_for_bit() {
    for order in ORDERS {
        let mut rig = playground(order);
        let mut saves = Vec::new();
        let mut record = |tick| {
            saves.push((postcard::to_allocvec(&rig.world).unwrap(), rig.sync_state()));
            play(&mut rig, tick)
        };
        let expected: Vec<_> = (0..360).map(&mut record).collect();
        assert!(
            rig.count(|event| matches!(event, Event::PlatformChanged { to: Some(_), .. })) >= 2
        );
        for (start, (world, state)) in saves.iter().enumerate() {
            let state: SyncState = match start % 2 {
                0 => serde_json::from_str(&serde_json::to_string(state).unwrap()).unwrap(),
                _ => postcard::from_bytes(&postcard::to_allocvec(state).unwrap()).unwrap(),
            };
            let mut twin =
                Rig::new([9.0; 3]).tuned(|config| *config = CharacterConfig::platformer());
            (twin.world, twin.way.order) = (postcard::from_bytes(world).unwrap(), order);
            twin.apply_sync_state(&state).unwrap();
            for (tick, expected) in expected.iter().enumerate().skip(start).take(25) {
                assert!(play(&mut twin, tick) == *expected, "saved at {start}, differs at {tick}");
            }
        }
    }
}

#[test]
fn a_config_and_an_input_survive_every_format() {
    let mut config = CharacterConfig::third_person();
    config.movement.locked_axis = Some(Vector::Z);
    config.characters = CharactersConfig::default().with_stand_on(true).with_shove_speed(1.5);
    let input = MovementInput::default()
        .with_joystick(0.3, -0.1)
        .with_velocity([1.0, 2.0, 3.0])
        .with_grab(true);
    let both = (config.clone(), input);
    assert_eq!(toml::from_str(&toml::to_string(&config).unwrap()), Ok(config));
    assert_eq!(
        serde_json::from_str(&serde_json::to_string(&both).unwrap()).ok(),
        Some(both.clone())
    );
    assert_eq!(postcard::from_bytes(&postcard::to_allocvec(&both).unwrap()), Ok(both));
}
