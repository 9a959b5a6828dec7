//! Standing, walking and jumping on kinematic decks.

use std::f32::consts::{FRAC_PI_2, TAU};

use crate::rig::*;

fn rides_without_drift(
    deck: ColliderBuilder,
    path: impl Fn(f32) -> Pose + Clone + 'static,
    steps: &[f32],
) {
    each_way(|way| {
        let (mut rig, deck) = aboard(empty(way), deck.clone(), path.clone());
        let start = rig.on(deck);
        for &dt in steps.iter().cycle() {
            rig.dt = dt;
            let now = rig.tick();
            near_point(rig.on(deck), start, 1e-4);
            assert!(now.is_on_ground && now.is_on_platform && now.move_speed < 1e-3);
            assert_eq!(rig.log, []);
            if rig.time > 60.0 {
                break;
            }
        }
    });
}

const SIXTY: &[f32] = &[1.0 / 60.0];

#[test]
fn rides_a_shuttle() {
    rides_without_drift(plate(4.0), shuttle, SIXTY);
}

#[test]
fn rides_a_lift_through_sudden_reversals() {
    rides_without_drift(plate(4.0), |t| at(0.0, 10.0 - 10.0 * (t % 2.0 - 1.0).abs(), 0.0), SIXTY);
}

#[test]
fn rides_a_diagonal_descent() {
    rides_without_drift(plate(4.0), steady(v(2.0, -3.0, 1.0)), SIXTY);
}

#[test]
fn rides_discs() {
    rides_without_drift(plate(4.0), disc(FRAC_PI_2), SIXTY);
    rides_without_drift(plate(4.0), disc(TAU), &[1.0 / 30.0]);
    rides_without_drift(
        ColliderBuilder::cylinder(0.2, 4.0).translation(v(0.0, -0.2, 0.0)),
        disc(TAU),
        SIXTY,
    );
}

#[test]
fn rides_a_ship() {
    rides_without_drift(plate(4.0), ship, SIXTY);
}

#[test]
fn rides_a_mesh_deck() {
    rides_without_drift(grid(4, 1.0).mass(1.0), |t| shuttle(t) * ship(t), SIXTY);
}

#[test]
fn rides_with_uneven_time_steps() {
    rides_without_drift(
        plate(4.0),
        |t| shuttle(t) * disc(1.0)(t),
        &[1.0 / 30.0, 1.0 / 144.0, 1.0 / 60.0],
    );
}

#[test]
fn turns_with_a_disc_unless_told_not_to() {
    each_way(|way| {
        for turns in [true, false] {
            let rig = empty(way).tuned(|config| config.platform.turn_with_platform = turns);
            let (mut rig, deck) = aboard(rig, plate(4.0), disc(FRAC_PI_2));
            rig.watch(20.0, |rig, before, now| {
                let deck =
                    if turns { *rig.world.bodies[deck].rotation() } else { Rotation::IDENTITY };
                near_point(now.rotation * Vector::Z, deck * Vector::Z, 1e-3);
                near_point(
                    now.turn_on_y_quat * before.rotation * Vector::Z,
                    now.rotation * Vector::Z,
                    1e-5,
                );
            });
        }
    });
}

#[test]
fn stays_upright_on_a_ship_and_gains_no_yaw() {
    each_way(|way| {
        // Pitch and roll a quarter cycle apart: adding up each tick's turn would gain 12° a cycle.
        let circling = |t: f32| {
            let size = 0.26 * t.min(60.0 - t).clamp(0.0, 1.0);
            Pose::rotation(v(t.sin(), 0.0, t.cos()) * size)
        };
        let (mut rig, _) = aboard(empty(way), plate(4.0), circling);
        let end =
            rig.watch(60.5, |_, _, now| near_point(now.rotation * Vector::Y, Vector::Y, 1e-6));
        near_point(end.rotation * Vector::Z, Vector::Z, 1e-3);
    });
}

#[test]
fn walks_at_the_set_speed_relative_to_the_deck() {
    let paths: [fn(f32) -> Pose; 4] = [|_| Pose::IDENTITY, shuttle, |t| disc(0.5)(t), ship];
    each_way(|way| {
        for path in paths {
            let (mut rig, deck) = aboard(empty(way), plate(20.0), path);
            rig.go(Vector::Z, 2.0);
            rig.run(0.5);
            let mut last = rig.on(deck);
            rig.watch(3.0, |rig, _, now| {
                near(rig.on(deck).distance(last) / rig.dt, 2.0, 0.02);
                near(now.relative_velocity.length(), 2.0, 0.02);
                last = rig.on(deck);
            });
        }
    });
}

#[test]
fn a_moving_cabin_is_the_same_as_one_at_rest() {
    let path_in_cabin = |way, velocity| {
        let mut rig = empty(way);
        let mut parts = stairs(1.0, 5, 0.2, 0.3);
        parts.extend([plate(5.0), slab([-5.0, 3.5, -5.0], [5.0, 4.0, 5.0])]);
        parts.extend([-3.0, 4.0].map(|x| slab([x, 0.0, -5.0], [x + 0.1, 4.0, 5.0])));
        parts.extend([-2.0, 2.0].map(|z| slab([-5.0, 0.0, z], [5.0, 4.0, z + 0.1])));
        let cabin = rig.deck(parts, steady(velocity));
        rig.settle();
        rig.run(0.2);
        let mut path = Vec::new();
        for (direction, jumps) in [
            (v(1.0, 0.0, 0.1), false),
            (v(1.0, 0.0, 1.0), true),
            (v(-1.0, 0.0, -0.3), false),
            (v(-1.0, 0.0, -1.0), true),
            (Vector::X, true),
        ] {
            rig.go(direction, 5.0);
            if jumps {
                rig.jump();
            }
            rig.watch(1.0, |rig, _, _| path.push(rig.on(cabin)));
        }
        path
    };
    each_way(|way| {
        let at_rest = path_in_cabin(way, Vector::ZERO);
        assert!(at_rest.iter().any(|place| place.y > 1.9), "it must climb the stairs and jump");
        for velocity in [Vector::X * 100.0, Vector::Y * 20.0, Vector::Y * -20.0] {
            println!("{velocity}");
            path_in_cabin(way, velocity)
                .iter()
                .zip(&at_rest)
                .for_each(|(a, b)| near_point(*a, *b, 0.01));
        }
    });
}

#[test]
fn a_jump_on_a_train_or_a_lift_lands_where_it_began() {
    each_way(|way| {
        for (velocity, wait) in [
            (Vector::X * 10.0, 1.0),
            (Vector::X * 100.0, 1.0),
            (Vector::X * 100.0, 9.0),
            (Vector::Y * -5.0, 1.0),
        ] {
            let (mut rig, deck) = aboard(empty(way), plate(4.0), steady(velocity));
            rig.run(wait);
            let start = rig.on(deck);
            near(rig.apex(|rig| rig.on(deck).y), APEX, 0.005);
            near_point(rig.on(deck), start, 0.01);
        }
    });
}

#[test]
fn leaves_a_disc_with_its_own_velocity_plus_the_rim_s() {
    each_way(|way| {
        for (rate, jumps) in [(FRAC_PI_2, true), (TAU, true), (FRAC_PI_2, false), (TAU, false)] {
            let round = ColliderBuilder::cylinder(0.2, 4.0).translation(v(0.0, -0.2, 0.0));
            let drifting = move |t| at(t, 0.0, 0.0) * disc(rate)(t);
            let (mut rig, deck) =
                aboard(empty(way).tuned(|config| config.air.acceleration = 0.0), round, drifting);
            let rim = |rig: &Rig| {
                let arm = rig.snapshot().position - rig.world.bodies[deck].translation();
                Vector::X + (Vector::Y * rate).cross(arm)
            };
            let mut last = rig.run(0.3);
            let mut expected = rim(&rig);
            if jumps {
                rig.jump();
                last = rig.tick();
            }
            while last.is_on_ground {
                rig.go(flat(last.position - rig.world.bodies[deck].translation()), 2.0);
                last = rig.tick();
                expected = rim(&rig) + flat(last.relative_velocity);
                assert!(rig.time < 3.0);
            }
            near(last.move_speed, if jumps { 0.0 } else { 2.0 }, 0.02);
            rig.watch(0.3, |rig, before, now| {
                near_point(
                    flat(now.position - before.position) / rig.dt,
                    expected,
                    0.01 * expected.length(),
                );
            });
        }
    });
}

#[test]
fn steps_between_decks_and_the_floor_without_a_hitch() {
    each_way(|way| {
        for speeds in [[3.0, -3.0], [3.0, 3.0], [0.0, 4.0]] {
            let mut rig = Rig::new([-1.0, 0.0, 0.0]).way(way);
            rig.fixed(slab([-5.0, -1.0, -50.0], [0.0, 0.0, 50.0]));
            rig.fixed(slab([4.0, -1.0, -50.0], [9.0, 0.0, 50.0]));
            for (x, speed) in [0.0, 2.0].into_iter().zip(speeds) {
                rig.deck([slab([x, -1.0, -30.0], [x + 2.0, 0.0, 30.0])], steady(Vector::Z * speed));
            }
            rig.go(Vector::X, 2.0);
            rig.settle();
            let end = rig.watch(3.0, |rig, before, now| {
                let step = (now.position - before.position) / rig.dt;
                near(step.x, 2.0, 0.02);
                assert!(
                    [0.0, speeds[0], speeds[1]].iter().any(|z| (step.z - z).abs() < 0.01),
                    "{step}"
                );
                assert!(now.is_on_ground);
            });
            near_point(end.linear_velocity, [2.0, 0.0, 0.0], 1e-3);
            assert_eq!(rig.count(|event| matches!(event, Event::PlatformChanged { .. })), 3);
        }
    });
}

#[test]
fn slip_shrinks_by_the_platform_grip_at_any_rate() {
    each_way(|way| {
        for (grip, hertz) in
            [(1.0, 60.0), (0.0, 60.0), (0.1, 30.0), (0.1, 60.0), (0.1, 240.0), (0.5, 60.0)]
        {
            let rig = empty(way).rate(hertz).tuned(|config| config.platform_grip_factor = grip);
            let (mut rig, _) = aboard(rig, plate(20.0), steady(Vector::X * 3.0));
            let end = rig.watch(0.5, |rig, _, now| {
                near(
                    now.relative_velocity.x,
                    -3.0 * (1.0 - grip).powf(60.0 * rig.time as f32),
                    2e-3,
                );
            });
            if grip == 0.0 {
                near(end.position.x, 3.0, 1e-4);
            }
        }
    });
}

#[test]
fn a_rolling_log_carries_the_rider_off_sooner_with_more_grip() {
    each_way(|way| {
        let time_on_log = |grip| {
            let mut rig = empty(way).tuned(|config| config.platform_grip_factor = grip);
            let log = ColliderBuilder::cylinder(3.0, 1.0).rotation(Vector::X * FRAC_PI_2);
            rig.deck([log], |t| Pose::new(Vector::NEG_Y, Vector::Z * -t));
            rig.settle();
            assert!(rig.until(5.0, |_, now| !now.is_on_ground).position.x > 0.8);
            rig.time as f32
        };
        // At full grip it turns with the log until the slope limit.
        near(time_on_log(1.0), 45_f32.to_radians(), 0.03);
        assert!(time_on_log(0.05) > time_on_log(1.0) + 0.15);
    });
}

#[test]
fn an_unfollowed_deck_slides_from_under_it_but_a_lift_still_supports_it() {
    each_way(|way| {
        let rig = empty(way).tuned(|config| config.follow_platform = false);
        let (mut rig, _) = aboard(rig, plate(20.0), |t| at(2.0 * t, 3.0 * (2.0 * t).sin(), 0.0));
        rig.watch(5.0, |rig, _, now| {
            near_point(now.foot_position, [3.0, 3.0 * (2.0 * rig.time as f32).sin(), 0.0], 1e-3);
            assert!(now.is_on_ground && !now.is_on_platform);
        });
    });
}
