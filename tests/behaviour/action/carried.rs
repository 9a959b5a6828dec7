//! The moves of an action game survive a save and a restore, and are predicted.

use crate::network::pair::*;
use crate::rig::*;

const TICKS: u32 = 480;

/// Builds a turning deck with a thin wall and a crate, and a body that flies over it.
fn build(rig: &mut Rig) -> Vec<RigidBodyHandle> {
    let mut config = rig.config().clone();
    (config.climb.mantle_height, config.crouch.slide_deceleration) = (1.5, 2.0);
    (config.movement.steering, config.movement.turn_speed) = (Steering::Tank, 2.0);
    rig.set_config(config).unwrap();
    let parts = [
        plate(40.0),
        slab([-9.0, 0.0, -1.2], [9.0, 0.8, -1.0]),
        slab([-9.0, 0.0, -9.0], [9.0, 1.1, -5.0]),
    ];
    let deck = rig.deck(parts, |t| steady(Vector::X * 3.0)(t) * disc(0.2)(t));
    vec![deck, rig.deck([], |t| at(3.0 * t, 4.0, -5.0))]
}

fn input(tick: u32) -> MovementInput {
    let keys = MovementInput::default().with_forward(true).with_grab(true).with_run(true);
    keys.with_leftward(tick > 330).with_crouch(tick > 440)
}

fn script(character: &mut CharacterController, ids: &BodyIds, tick: u32) {
    let aim = match tick {
        230 => LayeredMove::to([-4.0, 0.0, 0.0], 0.6).on_body(ids.body(2).unwrap()),
        280 => LayeredMove::to([0.0, STANDING, 12.0], 0.7).on_body(ids.body(1).unwrap()),
        _ => return,
    };
    character.add_move(aim).unwrap();
    character.set_custom_mode(tick);
}

#[test]
fn a_state_saved_before_any_step_replays_bit_for_bit() {
    let [mut first, mut twin] = [(); 2].map(|()| Machine::new(0, build));
    let mut modes = Vec::new();
    for tick in 0..TICKS {
        let saved = match tick % 2 {
            0 => serde_json::from_str(&serde_json::to_string(&first.rig.sync_state()).unwrap())
                .unwrap(),
            _ => postcard::from_bytes(&postcard::to_allocvec(&first.rig.sync_state()).unwrap())
                .unwrap(),
        };
        twin.rig.character =
            CharacterController::new(first.rig.config().clone(), Vector::ZERO).unwrap();
        twin.rig.apply_sync_state(&saved).unwrap();
        assert_eq!(twin.rig.snapshot(), first.rig.snapshot());
        let [now, again] = [&mut first, &mut twin].map(|Machine { rig, ids }| {
            rig.set_movement(input(tick));
            script(rig, ids, tick);
            rig.tick()
        });
        assert_eq!((now, first.rig.events()), (again, twin.rig.events()));
        modes.push(now.animation());
    }
    assert!(
        [Animation::Vault, Animation::Mantle, Animation::CrouchSlide]
            .iter()
            .all(|it| modes.contains(it))
    );
    assert_eq!(first.rig.count(|event| matches!(event, Event::Arrived { .. })), 2);
    assert_eq!(twin.rig.snapshot().custom_mode, 280);
}

#[test]
fn a_client_that_is_put_in_each_state_of_the_server_predicts_them() {
    let mut pair = Pair::new(build);
    pair.script = |character, ids, command| script(character, ids, command.number);
    let mut drawn = Interpolation::new(pair.client.rig.config().clone(), 1.0 / 60.0, 0.0).unwrap();
    for tick in 0..TICKS {
        pair.client.rig.set_movement(input(tick));
        // With this nudge no state agrees with the prediction, so the client must unpack each one.
        let Rig { character, world, .. } = &mut pair.client.rig;
        character.translate(world, Vector::X * if tick % 2 == 0 { 1e-4 } else { -2e-4 }).unwrap();
        assert!(
            pair.step().is_none_or(|correction| correction.offset.length() < 0.002),
            "at {tick}"
        );
        let [client, server] = [&pair.client, &pair.server].map(|machine| machine.rig.snapshot());
        assert_eq!(
            (client.mode, client.custom_mode),
            (server.mode, server.custom_mode),
            "at {tick}"
        );
        near(client.climb_progress, server.climb_progress, 0.01);
        near(client.turn_rate, server.turn_rate, 0.05);

        drawn.receive(pair.states.back().unwrap());
        drawn.advance(1.0 / 60.0).unwrap();
        let remote = drawn.sample(|_| Some(Pose::IDENTITY)).unwrap();
        assert_eq!(remote.custom_mode, server.custom_mode);
        near(remote.climb_progress, server.climb_progress, 0.01);
    }
    assert_eq!(pair.server.rig.count(|event| matches!(event, Event::Arrived { .. })), 2);
    assert!(pair.gap() < 0.002);
}
