//! Layered moves and wind that are blocked, and blows that come during them.

use crate::among_others::throng::*;
use crate::own_moves::stage::each_setting;
use crate::rig::*;

#[test]
fn a_move_down_onto_a_head_gains_no_speed() {
    each_pace(|pace| {
        for locomotion in [Locomotion::Walk, Locomotion::Swim, Locomotion::Fly] {
            for (aside, speed) in [(0.0, 10.0), (0.05, 10.0), (0.2, 25.0)] {
                let mut throng = Throng::on_floor(pace);
                throng.add(build(0.3), Vector::ZERO);
                throng.run(0.1);
                throng.add(build(0.3), v(aside, 1.85, 0.0));
                throng.people[1].set_locomotion(locomotion);
                throng.people[1].add_move(LayeredMove::replace([0.0, -speed, 0.0], 1.0)).unwrap();
                throng.watch(2.0, |throng, moves| {
                    let fastest =
                        throng.people[1].velocity().length().max(moves[1].length() / throng.dt);
                    assert!(fastest <= speed, "{fastest} m/s by {locomotion:?}, {aside} aside");
                });
            }
        }
    });
}

#[test]
fn wind_gives_no_velocity_along_a_locked_axis() {
    each_way(|way| {
        let mut rig = empty(way).tuned(|config| config.movement.locked_axis = Some(Vector::Z));
        let tilting = |t: f32| Pose::new(Vector::Y * t, v(0.3 * t.sin(), 0.2 * t, 0.0));
        let lift = rig.deck([plate(5.0)], tilting);
        rig.settle();
        rig.set_reference_body(Some(lift));
        for wind in [v(0.0, 17.0, -24.0), v(1.0, 0.0, 9.0), Vector::ZERO] {
            rig.set_external_acceleration(wind).unwrap();
            rig.watch(3.0, |_, _, now| {
                assert_eq!(
                    [now.position.z, now.linear_velocity.z, now.relative_velocity.z],
                    [0.0; 3]
                );
            });
        }
    });
}

#[test]
fn an_impulse_during_a_replacing_move_is_not_lost() {
    each_setting(|setting| {
        let dash = LayeredMove::replace([10.0, 0.0, 0.0], 0.4);
        for (dash, is_cancelled) in
            [(dash, false), (dash.with_finish_velocity([0.0; 3]), false), (dash, true)]
        {
            let mut stage = setting.floor();
            let id = stage.add_move(dash).unwrap();
            stage.run(0.1);
            stage.apply_impulse(Vector::Z * 6.0 * 70.0).unwrap();
            stage.run(0.1);
            let saved = stage.sync_state();
            stage.apply_sync_state(&saved).unwrap();
            if is_cancelled {
                stage.cancel_move(id);
            } else {
                stage.until(1.0, |rig, _| rig.moves().next().is_none());
            }
            near_point(stage.snapshot().relative_velocity, [0.0, 0.0, 6.0], 0.01);
            stage.run(1.0);
            near(stage.place().z, 6.0 / 15.0, 0.01);
        }
    });
}

#[test]
fn nor_is_one_that_is_upward() {
    for layer in
        [LayeredMove::replace([10.0, 0.0, 0.0], 0.5), LayeredMove::to([5.0, STANDING, 0.0], 0.5)]
    {
        let mut rig = Rig::on_floor();
        rig.settle();
        rig.add_move(layer).unwrap();
        rig.run(0.2);
        rig.apply_impulse(Vector::Y * 6.0 * 70.0).unwrap();
        let mut highest = 0.0_f32;
        rig.watch(2.0, |_, _, now| highest = highest.max(now.foot_position.y));
        near(highest, 36.0 / (2.0 * G), 0.01);
    }
}

#[test]
fn a_body_that_keeps_striking_during_a_replacing_move_gives_its_speed_once() {
    for order in ORDERS {
        let mut rig = Rig::new([0.0; 3]).order(order);
        rig.set_locomotion(Locomotion::Fly);
        let ram = RigidBodyBuilder::dynamic().gravity_scale(0.0).linvel(Vector::X * 4.0);
        rig.body(ram.lock_rotations(), [slab([-2.0, -1.0, -9.0], [-0.5, 3.0, 9.0]).mass(1e4)]);
        rig.add_move(LayeredMove::replace([0.0, 0.0, 2.0], 1.0)).unwrap();
        rig.watch(1.5, |_, _, now| {
            assert!(now.linear_velocity.x < 4.01, "{}", now.linear_velocity)
        });
    }
}
