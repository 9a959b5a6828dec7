//! Kinematic bodies that push and crush.

use crate::rig::*;

/// A wall whose +X face is at its body's origin.
fn wall(thickness: f32) -> ColliderBuilder {
    slab([-thickness, -50.0, -30.0], [0.0, 50.0, 30.0])
}

#[test]
fn a_wall_pushes_an_idle_or_falling_character_at_any_speed() {
    each_way(|way| {
        for (speed, height) in
            [2.0, 20.0, 55.0].into_iter().flat_map(|speed| [(speed, 0.0), (speed, 30.0)])
        {
            let mut rig = Rig::new([0.0, height, 0.0]).way(way);
            rig.fixed(plate(200.0));
            let mover = rig.deck([wall(0.01)], move |t| at(speed * (t - 0.31) - REACH, 0.0, 0.0));
            rig.tick();
            let end = rig.watch(1.0, |rig, _, now| {
                assert!(rig.on(mover).x > 0.299 && !now.is_crushed, "{}", rig.on(mover));
                near(
                    now.foot_position.y,
                    (height - 0.5 * G * (rig.time * rig.time) as f32).max(0.0),
                    1e-3,
                );
            });
            near(rig.on(mover).x, REACH, 1e-3);
            near(end.linear_velocity.x, speed, 0.01 * speed);
        }
    });
}

#[test]
fn a_spinning_arm_sweeps_the_character_round_without_overlap() {
    each_way(|way| {
        for (rate, height) in [(1.0, 0.0), (6.0, 0.0), (6.0, 3.0)] {
            let mut rig = Rig::new([3.0, height, -1.0]).way(way);
            rig.fixed(plate(200.0));
            let arm = rig.deck([slab([0.0, 0.0, -0.02], [6.0, 9.0, 0.02])], disc(rate));
            let end = rig
                .watch(0.9 / rate, |rig, _, _| assert!(rig.on(arm).z < -0.319, "{}", rig.on(arm)));
            assert!(end.position.z < -2.0);
        }
    });
}

#[test]
fn a_wall_that_slides_past_does_not_tow() {
    each_way(|way| {
        let mut rig = Rig::on_floor().way(way);
        rig.deck([wall(1.0)], |t| at(-0.5, 0.0, 10.0 * t));
        rig.go(Vector::NEG_X, 5.0);
        rig.run(1.0);
        rig.jump();
        near_point(rig.run(1.5).foot_position, [REACH - 0.5, 0.0, 0.0], 1e-3);
    });
}

#[test]
fn a_deck_cannot_carry_its_rider_through_a_wall() {
    each_way(|way| {
        for speed in [2.0, 80.0] {
            let mut rig = Rig::new([0.0; 3]).way(way);
            rig.deck([plate(200.0)], steady(Vector::X * speed));
            rig.fixed(slab([2.0, 0.1, -9.0], [2.01, 5.0, 9.0]));
            rig.settle();
            let end = rig.run_grounded(2.0);
            near_point(end.foot_position, [2.0 - REACH, 0.0, 0.0], 1e-3);
            near_point(end.linear_velocity, Vector::ZERO, 0.01);
            assert!(!end.is_crushed);
        }
    });
}

#[test]
fn a_deck_leaves_its_rider_on_a_ledge() {
    each_way(|way| {
        for speed in [0.5, 20.0] {
            let mut rig = Rig::new([0.0, 1.0, 0.0]).way(way);
            rig.deck([plate(2.0)], move |t| at(0.0, 1.0 - speed * t, 0.0));
            let ledge = rig.fixed(slab([-0.1, -0.01, -3.0], [3.0, 0.0, 3.0]));
            rig.settle();
            let end = rig.run_grounded(3.0);
            near_point(end.foot_position, Vector::ZERO, 1e-3);
            assert_eq!((end.stand_collider, end.is_on_platform), (Some(ledge), false));
        }
    });
}

/// Checks a crush in which `room(t)` is what the bare capsule has to spare.
fn is_crushed_on_time(
    mut rig: Rig,
    pair: [ColliderHandle; 2],
    room: impl Fn(f32) -> f32,
    holds: impl Fn(&Snapshot) -> bool,
) {
    rig.settle();
    while room(rig.time as f32) > -0.55 {
        let (was, now) = (rig.snapshot().is_crushed, rig.tick());
        let room = room(rig.time as f32);
        assert_eq!(now.is_crushed, room < 0.0, "with {room} to spare");
        assert!(holds(&now), "at {}", now.position);
        if now.is_crushed && !was {
            let crush = rig.events().iter().find(|event| matches!(event, Event::Crushed { .. }));
            let Some(&Event::Crushed { crusher, against, depth, .. }) = crush else {
                panic!("no event")
            };
            assert!([[crusher, against], [against, crusher]].contains(&pair));
            near(depth, -room, 1e-3);
        }
    }
    assert_eq!(rig.count(|event| matches!(event, Event::Crushed { .. })), 1);
}

#[test]
fn a_lift_crushes_against_a_ceiling() {
    each_way(|way| {
        for speed in [0.31, 7.0] {
            let mut rig = Rig::new([0.0; 3]).way(way);
            let lift = rig.deck([plate(0.5)], steady(Vector::Y * speed));
            let pair =
                [rig.collider_of(lift), rig.fixed(slab([-3.0, 2.501, -3.0], [3.0, 2.51, 3.0]))];
            let holds =
                |now: &Snapshot| flat(now.position).length() < 1e-3 && now.position.y < 1.602;
            is_crushed_on_time(rig, pair, |t| 0.701 - speed * t, holds);
        }
    });
}

#[test]
fn two_walls_crush_between_them() {
    each_way(|way| {
        let mut rig = Rig::on_floor().way(way);
        let left = rig.deck([wall(1.0)], |t| at(0.7 * t - 1.0, 0.0, 0.0));
        let right = rig.deck([wall(1.0)], |t| at(2.001 - 0.7 * t, 0.0, 0.0));
        let pair = [left, right].map(|body| rig.collider_of(body));
        is_crushed_on_time(rig, pair, |t| 1.401 - 1.4 * t, |now| now.foot_position.length() < 0.03);
    });
}

#[test]
fn a_slab_crushes_against_the_floor_even_when_slightly_tilted() {
    each_way(|way| {
        for tilt in [0.0, 0.02] {
            let mut rig = Rig::new([0.0; 3]).way(way);
            let floor = rig.fixed(grid(4, 1.0));
            let press = rig.deck([slab([-3.0, 0.0, -3.0], [3.0, 1.0, 3.0])], move |t| {
                Pose::new(v(0.0, 2.505 - t, 0.0), Vector::Z * tilt)
            });
            let pair = [rig.collider_of(press), floor];
            let holds = |now: &Snapshot| {
                flat(now.position).length() < 0.2 * f32::from(tilt > 0.0) + 1e-3
                    && now.position.y > 0.899
            };
            is_crushed_on_time(rig, pair, |t| 0.705 - t, holds);
        }
    });
}

#[test]
fn recovers_where_it_stood_after_a_crusher_runs_right_through_and_leaves() {
    each_way(|way| {
        let mut rig = Rig::on_floor().way(way);
        rig.deck([slab([-0.4, 0.0, -0.4], [0.4, 3.0, 0.4])], |t| {
            at(0.0, 0.05 + 2.0 * (t - 1.2).abs(), 0.0)
        });
        rig.settle();
        assert!(rig.run(1.2).is_crushed);
        let end = rig.run(1.2);
        near_point(end.foot_position, Vector::ZERO, 1e-3);
        assert!(end.is_on_ground && !end.is_crushed);
    });
}
