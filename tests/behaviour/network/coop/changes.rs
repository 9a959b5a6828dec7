//! What a game may do to its bodies and its players while it is played.

use sealegs::net::{Client, Server, ServerConfig};

use super::quay::{Quay, ground, hero};
use crate::rig::*;

fn cube(half: f32) -> ColliderBuilder {
    ColliderBuilder::cuboid(half, half, half)
}

#[test]
fn a_rope_holds_on_a_client_just_while_both_of_its_bodies_are_sent() {
    let mut quay = Quay::new();
    // Rapier would panic at a joint between disabled bodies only if most others are awake.
    for id in 10..14 {
        let [body, _] = quay.share(id, v(-2.0 * id as f32, 0.5, 0.0), cube(0.5));
        *quay.worlds[0].bodies[body].activation_mut() = RigidBodyActivation::cannot_sleep();
    }
    let ends = [1, 2].map(|id| quay.share(id, v(220.0 + 10.0 * id as f32, 0.5, 0.0), cube(0.5)));
    quay.run(30);
    let ropes = [0, 1].map(|side| {
        let rope = RopeJointBuilder::new(11.0);
        quay.worlds[side].insert_impulse_joint(ends[0][side], ends[1][side], rope)
    });
    // The farther body is out of reach at 35, and is sent for the sake of the nearer one.
    for (x, is_sent) in [(0.0, false), (35.0, true), (0.0, false), (100.0, true)] {
        quay.player().teleport([x, 0.92, 0.0]).unwrap();
        quay.run(60);
        let rope = quay.worlds[1].impulse_joints.get(ropes[1]).unwrap();
        assert_eq!(rope.data.is_enabled(), is_sent);
        let drawn =
            [1, 2].map(|id| Some((100.0 * quay.client.body_pose(id, 1.0)?.translation.x).round()));
        assert_eq!(drawn, [23_000.0, 24_000.0].map(|x| is_sent.then_some(x)));
    }
}

#[test]
fn a_deck_that_the_server_anchors_or_takes_in_hand_still_bears_its_rider() {
    for is_seated in [false, true] {
        let mut quay = Quay::new();
        let [deck, copy] =
            quay.share(1, v(0.0, 9.0, 0.0), ColliderBuilder::cuboid(9.0, 0.5, 9.0).mass(8000.0));
        quay.player().teleport([0.0, 10.42, 0.0]).unwrap();
        if is_seated {
            quay.player().mount(deck, Pose::from_translation(Vector::Y * 1.5)).unwrap();
        }
        quay.run(5);
        for kind in
            [RigidBodyType::Fixed, RigidBodyType::KinematicPositionBased, RigidBodyType::Dynamic]
        {
            quay.worlds[0].bodies[deck].set_body_type(kind, true);
            quay.worlds[0].bodies[deck].set_linvel(Vector::ZERO, true);
            quay.run(150);
            near(quay.run(60), 0.0, 0.002);
            let [real, seen] = [&quay.worlds[0].bodies[deck], &quay.worlds[1].bodies[copy]];
            near_point(seen.translation(), real.translation(), 0.002);
            assert_eq!(seen.is_dynamic(), real.is_dynamic());
        }
    }
}

#[test]
fn one_players_error_stops_nobody_elses_game() {
    let mut quay = Quay::new();
    quay.own_moves =
        |hero, _, turn| if turn.player == 1 { hero.set_facing([0.0; 3]) } else { Ok(()) };
    quay.server.join(1, hero(9.0, 0.0));
    let (unnamed, _) =
        quay.worlds[0].insert(RigidBodyBuilder::fixed().translation(v(20.0, 0.0, 0.0)), cube(0.2));
    quay.server.join(2, hero(20.0, 0.0)).character.mount(unnamed, Pose::IDENTITY).unwrap();
    quay.assert_plays();
    quay.run(2);
    let failed = |(id, player): (u64, &sealegs::net::Player<u8>)| (id, player.error.is_some());
    assert!(quay.server.players().map(failed).eq([(0, false), (1, true), (2, true)]));
    assert!(quay.client.players().map(failed).eq([(0, false), (1, true)]));
}

#[test]
fn a_deck_on_more_floats_than_a_message_holds_can_be_walked() {
    let mut quay = Quay::new();
    for n in 0..64_u8 {
        let place = v(f32::from(n % 8) - 3.5, 0.4, f32::from(n / 8) - 3.5);
        quay.share(10 + u64::from(n), place, cube(0.4).mass(200.0));
    }
    quay.share(1, v(0.0, 0.9, 0.0), ColliderBuilder::cuboid(4.0, 0.1, 4.0).mass(150.0));
    quay.player().teleport([0.0, 1.92, 0.0]).unwrap();
    quay.run(200);
    quay.assert_plays();
}

#[test]
fn a_friend_is_seen_beyond_more_crates_than_a_message_holds() {
    let mut quay = Quay::new();
    quay.server.join(1, hero(0.0, 150.0));
    for n in 0..60_u8 {
        let way = Rotation::from_rotation_y(0.314 * f32::from(n)) * Vector::X;
        let place = way * (1.8 + 0.7 * f32::from(n / 20)) + Vector::Y * 0.15;
        quay.share(10 + u64::from(n), place, cube(0.15));
    }
    quay.run(60);
    for _ in 0..60 {
        quay.run(3);
        assert!(quay.client.player_pose(1, 1.0).is_some());
        assert!((10..70).all(|id| quay.client.body_pose(id, 1.0).is_some()));
    }
}

#[test]
fn a_client_is_obeyed_after_an_older_ones_packet_has_claimed_its_player() {
    // The client's old session is a few ticks before, at or after the one that it takes on the new server.
    for joined in (114..138).step_by(3) {
        let mut quay = Quay::new();
        quay.server.leave(0);
        quay.run(joined);
        quay.server.join(0, hero(0.0, 0.0));
        quay.run(150);
        (quay.server, quay.worlds[0]) = (Server::new(ServerConfig::default()).unwrap(), ground());
        quay.server.join(0, hero(0.0, 0.0));
        quay.run(150);
        quay.assert_plays();
    }
}

#[test]
fn a_new_client_in_the_old_world_meets_no_ghost_and_outlasts_an_old_update() {
    let mut quay = Quay::new();
    quay.server.join(1, hero(0.0, -1.0));
    quay.run(6);
    let old = quay.wires[1].pop_back().unwrap();
    quay.wires[1].push_back(None);
    quay.run(60);
    quay.server.leave(1);
    quay.run(1);
    quay.client.disconnect(&mut quay.worlds[1]);
    quay.client = Client::new(hero(0.0, 0.0));
    quay.wires[1] = [old, None, None, None].into();
    quay.assert_plays();
    assert_eq!(quay.worlds.each_ref().map(|world| world.bodies.len()), [1, 1]);
}

#[test]
fn joining_again_repeats_no_press_and_a_clone_has_its_own_body() {
    let mut quay = Quay::new();
    quay.own_moves = |_, presses, turn| {
        *presses += turn.actions as u8;
        Ok(())
    };
    for (actions, ticks) in [(0, 60), (1, 1), (0, 10)] {
        quay.actions = actions;
        quay.run(ticks);
    }
    assert_eq!(quay.server.player(0).unwrap().data, 1);
    let clone = quay.player().clone();
    quay.server.join(1, clone).character.teleport([5.0, 0.92, 0.0]).unwrap();
    quay.server.join(0, hero(0.0, 0.0));
    quay.assert_plays();
    assert_eq!(quay.server.player(0).unwrap().data, 0);
    let clone = quay.player().clone();
    quay.server.join(2, clone).character.teleport([-5.0, 0.92, 0.0]).unwrap();
    quay.run(1);
    assert_eq!(quay.worlds[0].bodies.len(), 3);
}
