//! Prediction, and drawing another player.

use std::collections::VecDeque;

use sealegs::dim2::net::{
    Authority, BodyIds, Client, Command, Inputs, Interpolation, Prediction, Server, ServerConfig,
    State, Turn,
};
use sealegs::dim2::{CharacterConfig, CharacterController, LayeredMove, SurfaceMap};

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

/// Walks a client's player into a crate, on a ship whose speed only the server knows.
fn push_crate(style: Style, config: &CharacterConfig) {
    let [(mut ours, ids), (mut theirs, _)] = [(); 2].map(|()| {
        let (mut rig, mut ids) = side(style, config);
        let cargo = RigidBodyBuilder::dynamic().gravity_scale(f32::from(!config.is_top_down));
        let cargo = cargo.linvel(style.to_world([2.0, 0.3]));
        ids.insert(8, rig.body(cargo, [-2.0, 0.5], style.cuboid([0.5, 0.5]).mass(40.0)).0);
        (rig, ids)
    });
    theirs.world.bodies[ids.body(7).unwrap()].set_linvel(Vector::ZERO, true);
    let mut server = Server::new(ServerConfig::default()).unwrap();
    let mut client = Client::new(theirs.character.clone());
    server.join(1, ours.character.clone());
    (server.bodies, client.bodies) = (ids.clone(), ids.clone());
    let own_moves = |_: &mut _, _: &mut (), _: Turn| Ok(());
    let (mut up, mut down, mut corrections) = (VecDeque::new(), VecDeque::new(), Vec::new());
    let (ours, theirs, surfaces) = (&mut ours.world, &mut theirs.world, &SurfaceMap::new());
    for tick in 0..240 {
        client.own.character.set_movement(idle().with_left((60..150).contains(&tick)));
        corrections.extend(
            client.before_world(theirs, surfaces, own_moves).unwrap().filter(|_| tick > 40),
        );
        theirs.step();
        let inputs = client.after_world(theirs, surfaces, 0, own_moves);
        inputs.and_then(|it| send(&mut up, it)).inspect(|it| server.receive(1, it).unwrap());
        server.before_world(ours);
        ours.step();
        let update = server.after_world(ours, surfaces, own_moves).pop().unwrap_or_default();
        send(&mut down, update.1)
            .filter(|it| !it.is_empty())
            .inspect(|it| client.receive(it).unwrap());
    }
    let worst = corrections.iter().map(|it| it.offset.length() / style.unit).fold(0.0, f32::max);
    assert!(corrections.len() > 60 && worst < 0.01, "{worst}");
    let [ship, cargo] = [7, 8].map(|id| ours.bodies[ids.body(id).unwrap()].translation());
    assert!(style.to_scene(cargo - ship).x < -3.0);
    let drawn = client.player_pose(1, 1.0).unwrap().translation
        - client.body_pose(7, 1.0).unwrap().translation;
    assert!(
        drawn.distance(server.player(1).unwrap().character.position() - ship) < 0.002 * style.unit
    );
}

#[test]
fn a_client_predicts_a_crate_that_it_pushes_on_a_ship() {
    for config in [CharacterConfig::platformer(), CharacterConfig::top_down()] {
        styles().for_each(|style| push_crate(style, &config));
    }
}
