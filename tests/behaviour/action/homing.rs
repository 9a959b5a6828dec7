//! `LayeredMove::to`, which arrives at a point at a set time.

use super::refused;
use crate::own_moves::stage::*;
use crate::rig::*;

/// Runs a move that lasts these `seconds`, and requires it to arrive in the tick in which they end.
#[track_caller]
fn arrive(rig: &mut Rig, layered: LayeredMove) {
    let id = rig.add_move(layered).unwrap();
    for _ in 0..(layered.seconds / rig.dt - 1e-3).ceil() as u32 {
        assert_eq!(rig.moves().count(), 1, "{:?}", rig.log);
        rig.tick();
    }
    let frame =
        layered.target_body.map_or(Pose::IDENTITY, |body| *rig.world.bodies[body].position());
    near_point(rig.position(), frame * layered.target.unwrap(), 0.005);
    assert!(
        rig.events()
            .iter()
            .any(|event| matches!(*event, Event::Arrived { id: done, .. } if done == id))
    );
    assert_eq!(rig.moves().count(), 0);
}

#[test]
fn it_arrives_on_the_ground_and_in_the_air_whatever_else_pushes() {
    each_setting(|setting| {
        for (target, seconds) in
            [(v(3.0, 0.0, 2.0), 0.5), (v(-2.0, 2.5, 1.0), 0.41), (v(0.0, 0.2, 0.0), 0.01)]
        {
            let mut stage = setting.floor();
            stage.go(Vector::NEG_Z, 5.0);
            stage.set_external_acceleration([4.0, 0.0, 0.0]).unwrap();
            stage.run(0.2);
            let body = stage.body;
            arrive(
                &mut stage,
                LayeredMove::to(target + Vector::Y * STANDING, seconds).on_body(body),
            );
            assert_eq!(
                stage.count(|event| *event == Event::LeftGround),
                usize::from(target.y > 0.0)
            );
        }
    });
}

#[test]
fn its_way_is_straight_and_even() {
    each_setting(|setting| {
        let (mut stage, target) = (setting.floor(), v(3.0, 2.0, -1.0));
        let layered = LayeredMove::to(target + Vector::Y * STANDING, 1.0).on_body(stage.body);
        stage.add_move(layered).unwrap();
        for tick in 1..=stage.ticks(1.0) {
            stage.tick();
            near_point(stage.place(), target * tick as f32 * stage.dt, 1e-3);
        }
    });
}

#[test]
fn it_walks_over_stairs_and_slopes_to_ground_that_is_higher_or_lower() {
    each_setting(|setting| {
        let on_ramp = |x: f32| {
            (x - 1.0) * 30_f32.to_radians().tan() + REACH * (1.0 / 30_f32.to_radians().cos() - 1.0)
        };
        let scenes = [
            (stairs(1.0, 5, 0.2, 0.3), v(3.0, 1.0, 1.0)),
            (vec![ramp(Vector::X, 30.0, 9.0)], v(1.1, on_ramp(1.1), 1.0)),
        ];
        for (parts, top) in scenes {
            let mut stage = setting.floor_and(parts);
            for target in [top, v(-3.0, 0.0, 0.0), top] {
                let body = stage.body;
                arrive(
                    &mut stage,
                    LayeredMove::to(target + Vector::Y * STANDING, 0.5).on_body(body),
                );
            }
            assert_eq!(stage.count(|event| *event == Event::LeftGround), 0);
        }
    });
}

#[test]
fn it_arrives_on_another_body_that_travels_and_turns_and_then_stays_there() {
    each_way(|way| {
        for hertz in RATES {
            let mut rig = Rig::on_floor().way(way).rate(hertz);
            let deck = rig.deck([plate(3.0)], |t| at(7.0, 0.5, 4.0 * t) * disc(0.8)(t));
            rig.settle();
            rig.run(0.1);
            for height in [1.5, 0.0] {
                arrive(&mut rig, LayeredMove::to([1.0, STANDING + height, 1.0], 0.4).on_body(deck));
            }
            assert_eq!(rig.run(0.5).stand_body, Some(deck));
            near_point(rig.on(deck), [1.0, REACH, 1.0], 0.01);
        }
    });
}

#[test]
fn it_arrives_at_a_point_of_the_world_from_a_deck_and_across_a_shift_of_the_origin() {
    each_setting(|setting| {
        let mut stage = setting.floor();
        let target = stage.position() + v(2.0, 2.0, 0.0);
        arrive(&mut stage, LayeredMove::to(target, 0.5));
    });
    let mut rig = Rig::new([0.0; 3]);
    rig.add_move(LayeredMove::to([4.0, 0.0, 0.0], 0.5)).unwrap();
    rig.run(0.25);
    rig.shift_origin([100.0, 0.0, 0.0]).unwrap();
    near_point(rig.run(0.25).position, [104.0, 0.0, 0.0], 0.005);
}

#[test]
fn a_wall_stops_it_and_the_game_is_told_at_once() {
    each_setting(|setting| {
        for height in [0.0, 1.0] {
            let mut stage = setting.floor_and([slab([2.0, 0.0, -9.0], [2.1, 9.0, 9.0])]);
            let (wall, body) = (stage.collider_of(stage.body), stage.body);
            let id = stage
                .add_move(LayeredMove::to([5.0, STANDING + height, 0.0], 1.0).on_body(body))
                .unwrap();
            stage.run((2.0 - REACH) / 5.0 + 2.0 / setting.hertz);
            let is_told = |event: &Event| matches!(*event, Event::MoveBlocked { id: it, collider, .. } if (it, collider) == (id, Some(wall)));
            assert_eq!((stage.count(is_told), stage.moves().count()), (1, 0));
            near(stage.place().x, 2.0 - REACH, 1e-3);
        }
    });
}

#[test]
fn a_target_under_the_floor_is_blocked_by_that_floor() {
    let mut rig = Rig::on_floor();
    let floor = rig.run(0.1).stand_collider;
    rig.add_move(LayeredMove::to([3.0, 0.0, 0.0], 0.5)).unwrap();
    near_point(rig.run(0.6).position, [3.0, STANDING, 0.0], 1e-3);
    assert_eq!(
        rig.count(
            |it| matches!(*it, Event::MoveBlocked { collider: Some(it), .. } if Some(it) == floor)
        ),
        1
    );
}

#[test]
fn it_ends_if_its_body_goes_and_a_newer_move_takes_its_place() {
    let mut rig = Rig::on_floor();
    let enemy = rig.body(RigidBodyBuilder::kinematic_velocity_based(), []);
    rig.add_move(LayeredMove::to([5.0, STANDING, 0.0], 1.0).on_body(enemy)).unwrap();
    rig.run(0.2);
    rig.world.remove_body(enemy);
    near(rig.run(0.2).position.x, 1.0, 1e-3);
    assert_eq!(rig.count(|event| matches!(event, Event::MoveBlocked { collider: None, .. })), 1);

    rig.add_move(LayeredMove::to([9.0, STANDING, 0.0], 2.0)).unwrap();
    arrive(&mut rig, LayeredMove::to([0.0, STANDING, 2.0], 0.3));
}

#[test]
fn bad_arguments_are_named_and_change_nothing() {
    let mut rig = Rig::on_floor();
    rig.add_move(LayeredMove::to(Vector::X, 1.0)).unwrap();
    let before = rig.sync_state();
    assert_eq!(refused(rig.add_move(LayeredMove::to(Vector::NAN, 1.0))), "move.target");
    assert_eq!(refused(rig.add_move(LayeredMove::to(Vector::X, -1.0))), "move.seconds");
    let nowhere = LayeredMove::to(Vector::X, 1.0).on_body(RigidBodyHandle::invalid());
    assert_eq!(refused(rig.add_move(nowhere)), "move.target_body");
    assert_eq!(rig.sync_state(), before);
}
