//! Prediction, and drawing another player.

use std::collections::VecDeque;

use sealegs::dim2::net::{Authority, BodyIds, Command, Inputs, Interpolation, Prediction, State};
use sealegs::dim2::{CharacterConfig, CharacterController, LayeredMove};

use crate::rig::*;

const LATENCY: usize = 5;

/// Makes a ship that sails, with steps on it. From above it is a sensor.
fn side(style: Style, config: &CharacterConfig) -> (Rig, BodyIds) {
    let mut rig = Rig::tuned(style, config.clone());
    let hull = style.cuboid([30.0, 30.0]).translation(style.to_world([0.0, -30.0]));
    let hull = if config.is_top_down { style.cuboid([30.0, 30.0]).sensor(true) } else { hull };
    let ship = RigidBodyBuilder::kinematic_velocity_based().linvel(style.to_world([2.0, 0.3]));
    let (ship, _) = rig.body(ship, [0.0, 0.0], hull);
    let step = style.cuboid([0.5, 0.2]).translation(style.to_world([2.0, 0.0]));
    rig.world.colliders.insert_with_parent(step, ship, &mut rig.world.bodies);
    (rig, BodyIds::from_iter([(7, ship)]))
}

fn dash(
    character: &mut CharacterController,
    actions: u32,
    style: Style,
) -> Result<(), sealegs::Error> {
    if actions == 1 {
        character.add_move(LayeredMove::replace(style.to_world([-8.0, 0.0]), 0.2))?;
    }
    Ok(())
}

/// Sends a message, and returns the one that arrives in this tick.
fn send(wire: &mut VecDeque<Vec<u8>>, bytes: Vec<u8>) -> Option<Vec<u8>> {
    wire.push_back(bytes);
    (wire.len() > LATENCY).then(|| wire.pop_front()).flatten()
}

fn play(style: Style, config: &CharacterConfig) {
    let ((mut client, ids), (mut server, _)) = (side(style, config), side(style, config));
    let (mut prediction, mut authority) = (Prediction::default(), Authority::new(2).unwrap());
    let mut remote = Interpolation::new(server.character.config().clone(), server.dt, 0.1).unwrap();
    let (mut up, mut down, mut corrections) = (VecDeque::new(), VecDeque::new(), Vec::new());
    for tick in 0..480 {
        let input = idle().with_joystick((0.03 * tick as f32).sin(), (0.05 * tick as f32).cos());
        let (character, dt, moves) = (&mut client.character, client.dt, (30..400).contains(&tick));
        character.set_movement(if moves { input.with_jump(tick % 90 > 60) } else { idle() });
        let command = prediction.record(character, &client.world, &ids, (tick == 200).into(), dt);
        dash(character, command.unwrap().actions, style).unwrap();
        client.tick();
        if let Some(bytes) = send(&mut up, prediction.inputs().to_bytes()) {
            authority.receive(&Inputs::from_bytes(&bytes).unwrap());
        }
        let command = authority.apply(&mut server.character, &server.world, &ids);
        dash(&mut server.character, command.actions, style).unwrap();
        if tick == 300 {
            server.character.translate(&server.world, style.to_world([-0.25, 0.0])).unwrap();
        }
        server.tick();
        let state = authority.state(&server.character, &server.world, &ids, tick).unwrap();
        if let Some(bytes) = send(&mut down, state.to_bytes()) {
            let (state, character) = (State::from_bytes(&bytes).unwrap(), &mut client.character);
            let replay = |it: &mut _, command: Command| dash(it, command.actions, style);
            let made = prediction.reconcile(character, &client.world, &ids, &state, replay);
            corrections.extend(made.unwrap().map(|it| (tick, it.offset.length() / style.unit)));
            remote.receive(&state);
        }
        remote.advance(dt).unwrap();
    }
    corrections.retain(|&(tick, size)| tick > 25 && size > 1.0e-3);
    assert!(matches!(corrections[..], [(305, size)] if size > 0.1), "{corrections:?}");
    let drawn = remote.sample(|id| Some(*server.world.bodies[ids.body(id)?].position())).unwrap();
    let snapshot = server.snapshot();
    assert!(drawn.foot_position.distance(snapshot.foot_position) < 2.0e-3 * style.unit);
    assert!(drawn.facing.distance(snapshot.facing) < 0.01);
}

#[test]
fn a_player_on_a_ship_is_not_corrected_until_the_server_moves_it_and_is_drawn_on_deck() {
    for config in [CharacterConfig::platformer(), CharacterConfig::top_down()] {
        styles().for_each(|style| play(style, &config));
    }
}
