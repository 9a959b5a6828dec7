//! Gravity in any direction, as a field, and none.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use crate::rig::*;

#[test]
fn the_path_is_the_same_whichever_way_gravity_points() {
    let path = |turn: Rotation| {
        let mut rig = Rig::new([0.0; 3]);
        rig.world.gravity = turn * Vector::NEG_Y * G;
        rig.teleport(turn * Vector::Y * STANDING).unwrap();
        let mut parts = stairs(1.0, 4, 0.2, 0.31);
        parts.extend([
            plate(20.0),
            slab([5.0, 0.0, -9.0], [6.0, 9.0, 9.0]),
            ramp(Vector::X * -2.0, -30.0, 5.0),
        ]);
        rig.deck(parts, move |t| Pose::from_rotation(turn) * shuttle(0.2 * t));
        rig.settle();
        let mut path = Vec::new();
        for direction in [v(1.0, 0.0, 0.3), v(-1.0, 0.0, -0.1)] {
            rig.go(turn * direction, 5.0);
            rig.watch(1.5, |_, _, now| path.push(turn.inverse() * now.position));
            rig.jump();
            rig.watch(0.8, |_, _, now| path.push(turn.inverse() * now.position));
        }
        path
    };
    let upright = path(Rotation::IDENTITY);
    for turn in [
        Vector::X * FRAC_PI_2,
        Vector::X * -FRAC_PI_2,
        Vector::Z * FRAC_PI_2,
        Vector::Z * PI,
        v(0.7, -1.9, 1.2),
    ] {
        path(Rotation::from_scaled_axis(turn))
            .iter()
            .zip(&upright)
            .for_each(|(a, b)| near_point(*a, *b, 1e-3));
    }
}

#[test]
fn runs_a_full_lap_of_a_small_planet() {
    let mut rig = Rig::new([0.0, 10.0, 0.0]);
    rig.fixed(ColliderBuilder::ball(10.0));
    rig.go(Vector::X, 5.0);
    rig.tick();
    let mut angle = 0.0;
    while angle < TAU {
        let before = rig.snapshot().position;
        rig.set_gravity(-before.normalize() * G).unwrap();
        let now = rig.tick();
        angle += before.angle_between(now.position);
        assert!(now.is_on_ground && now.position.z.abs() < 1e-3 && rig.time < 14.0);
        near(now.position.length(), 10.0 + STANDING, 1e-3);
    }
    near(rig.time as f32, TAU * (10.0 + REACH) / 5.0 + 0.1, 0.1);
}

#[test]
fn the_up_axis_turns_smoothly_when_gravity_flips() {
    let mut rig = Rig::on_floor();
    rig.fixed(slab([-9.0, 6.0, -9.0], [9.0, 6.01, 9.0]));
    rig.settle();
    rig.set_gravity(Vector::Y * G).unwrap();
    let end = rig.watch(3.0, |rig, before, now| {
        assert!(before.up_axis.distance(now.up_axis) <= 6.0 * rig.dt + 1e-4);
        assert!(before.position.distance(now.position) < 0.2);
    });
    near_point(end.foot_position, [0.0, 6.0, 0.0], 1e-3);
    rig.use_world_gravity();
    near_point(rig.run(3.0).foot_position, Vector::ZERO, 1e-3);
}

#[test]
fn drifts_in_a_straight_line_with_no_gravity() {
    let mut rig = Rig::new([0.0; 3]);
    rig.world.gravity = Vector::ZERO;
    rig.set_velocity([1.0, 2.0, -0.5]).unwrap();
    let end = rig.run(10.0);
    near_point(end.foot_position, [10.0, 20.0, -5.0], 1e-3);
    assert_eq!((end.up_axis, end.rotation), (Vector::Y, Rotation::IDENTITY));
}

#[test]
fn can_fit_stands_the_capsule_up_by_gravity_before_the_first_step() {
    let mut rig = Rig::on_floor();
    assert!(!rig.can_fit(&rig.world, [0.0, 0.4, 0.0]));
    rig.world.gravity = Vector::NEG_Z * G;
    assert!(rig.can_fit(&rig.world, [0.0, 0.4, 0.0]));
}

#[test]
fn the_facing_stays_level_when_flying_straight_up_under_slanted_gravity() {
    let mut rig = Rig::new([0.0; 3]);
    rig.world.gravity = v(3.0, -9.0, 1.0);
    rig.set_locomotion(Locomotion::Fly);
    rig.press(|input| input.with_jump(true));
    let end = rig.run(1.0);
    near_point(end.rotation * Vector::Y, v(-3.0, 9.0, -1.0).normalize(), 1e-5);
    assert_eq!(rig.character.clone().apply_sync_state(&rig.sync_state()), Ok(()));
}
