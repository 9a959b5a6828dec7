//! Scale, conveyors, teleports, launches, and side-on worlds.

use crate::rig::*;

#[test]
fn keeps_its_place_on_a_deck_that_changes_scale() {
    each_way(|way| {
        for growth in [Vector::ONE, v(1.0, 0.0, -0.4)] {
            let mut rig = Rig::new([1.0, 0.2, -0.5]).way(way);
            let half = v(2.0, 0.2, 2.0);
            let deck = rig.deck([ColliderBuilder::cuboid(half.x, half.y, half.z)], |t| {
                shuttle(t) * disc(1.0)(t)
            });
            let collider = rig.collider_of(deck);
            rig.settle();
            for tick in 1..=120 {
                let scale = Vector::ONE + growth * tick as f32 / 120.0;
                let size = half * scale;
                rig.world.colliders[collider]
                    .set_shape(SharedShape::cuboid(size.x, size.y, size.z));
                rig.rule(collider, Surface::default().with_scale(scale));
                assert!(rig.tick().is_on_platform);
                near_point(rig.on(deck) - Vector::Y * REACH, v(1.0, 0.2, -0.5) * scale, 1e-3);
            }
        }
    });
}

#[test]
fn a_conveyor_carries_along_its_surface_and_a_jump_inherits_it() {
    for (degrees, order) in
        [0.0_f32, 30.0, -30.0].into_iter().flat_map(|d| ORDERS.map(|order| (d, order)))
    {
        let mut rig = Rig::new([0.0, 0.1, 0.0]).order(order);
        let belt = rig.fixed(ramp(Vector::ZERO, degrees, 50.0));
        rig.rule(belt, Surface::default().with_velocity(Vector::X * 2.0));
        rig.settle();
        let velocity = Rotation::from_rotation_z(degrees.to_radians()) * Vector::X * 2.0;
        let start = rig.feet();
        let end = rig.run_grounded(3.0);
        near_point(end.foot_position - start, velocity * 3.0, 1e-3);
        assert!(end.move_speed < 1e-3 && !end.is_on_platform);
        rig.jump();
        near_point(rig.tick().linear_velocity, velocity + Vector::Y * (5.0 - G * rig.dt), 1e-3);
    }
}

#[test]
fn rules_can_make_one_collider_slippery_or_unfollowed() {
    for (surface, slip) in [
        (Surface::default().with_grip(0.1), 0.9_f32.powi(30)),
        (Surface::default().with_followed(false), 1.0),
    ] {
        let mut rig = Rig::new([0.0; 3]);
        let deck = rig.deck([plate(9.0)], steady(Vector::X));
        rig.rule(rig.collider_of(deck), surface);
        rig.settle();
        near(rig.run_grounded(0.5).linear_velocity.x, 1.0 - slip, 1e-3);
    }
}

fn teleports(rig: &Rig) -> usize {
    rig.count(|event| matches!(event, Event::PlatformTeleported { .. }))
}

#[test]
fn a_teleporting_deck_brings_or_leaves_its_rider_and_gives_it_no_speed() {
    for (order, brings) in ORDERS.into_iter().flat_map(|order| [(order, true), (order, false)]) {
        for (jump, by_target) in
            [(at(50.0, 9.0, 0.0), true), (at(0.0, 0.0, 50.0), false), (disc(1.5)(1.0), true)]
        {
            let mut rig = Rig::new([3.0, 0.0, 0.0])
                .order(order)
                .tuned(|config| config.platform.follow_teleport = brings);
            let deck = rig.body(
                RigidBodyBuilder::kinematic_position_based(),
                [slab([2.0, -0.4, -1.0], [4.0, 0.0, 1.0])],
            );
            rig.settle();
            for tick in 1..=60 {
                let pose = at(tick as f32 / 60.0, 0.0, 0.0)
                    * if tick >= 30 { jump } else { Pose::IDENTITY };
                match tick == 30 && !by_target {
                    true => rig.world.bodies[deck].set_position(pose, true),
                    false => rig.world.bodies[deck].set_next_kinematic_position(pose),
                }
                let now = rig.tick();
                near_point(flat(now.linear_velocity), Vector::X, 1e-3);
                assert_eq!(now.is_on_platform, brings || tick < 30);
            }
            let (place, expected) = if brings {
                (rig.on(deck), v(3.0, REACH, 0.0))
            } else {
                (flat(rig.feet()), Vector::X * 4.0)
            };
            near_point(place, expected, 1e-3);
            assert_eq!(teleports(&rig), 1);
        }
    }
}

#[test]
fn a_teleport_begins_at_the_set_distance_or_angle() {
    let default = PlatformConfig::default;
    let strict = default().with_teleport_distance(0.5).with_teleport_angle(0.2);
    each_way(|way| {
        for (limits, distance, angle) in
            [(default(), 2.0, 45_f32.to_radians()), (strict.clone(), 0.5, 0.2)]
        {
            for (share, expected) in [(0.98, 0), (1.02, 1)] {
                let mut jumps = vec![at(share * distance, 0.0, 0.0)];
                // Rapier caps a velocity's turn at 45° a step.
                if !way.by_velocity || angle < 0.5 {
                    jumps.push(disc(share * angle)(1.0));
                }
                for jump in jumps {
                    let rig = empty(way).tuned(|config| config.platform = limits.clone());
                    let (mut rig, deck) =
                        aboard(
                            rig,
                            plate(4.0),
                            move |t| if t > 0.0 { jump } else { Pose::IDENTITY },
                        );
                    rig.tick();
                    assert_eq!(teleports(&rig), expected, "{share} of {distance} or {angle}");
                    near_point(rig.on(deck), [3.0, REACH, 0.0], 1e-4);
                }
            }
        }
    });
}

#[test]
fn the_same_jump_twice_running_is_real_speed() {
    each_way(|way| {
        let mut rig = Rig::new([0.0; 3]).way(way);
        let deck = rig.deck([plate(2.0)], steady(Vector::X * 180.0));
        rig.settle();
        near(rig.tick().platform_velocity.x, 0.0, 0.0);
        near(rig.tick().platform_velocity.x, 180.0, 0.01);
        rig.run_grounded(1.0);
        near_point(rig.on(deck), [0.0, REACH, 0.0], 1e-4);
        assert_eq!(teleports(&rig), 1);
    });
}

#[test]
fn a_body_that_teleports_past_does_not_sweep_the_character_along() {
    let mut rig = Rig::on_floor();
    rig.deck([slab([-0.1, 0.0, -2.0], [0.1, 3.0, 2.0])], |t| {
        at(if t < 0.2 { -0.6 } else { 40.0 }, 0.0, 0.0)
    });
    near_point(rig.run(1.0).foot_position, Vector::ZERO, 1e-3);
}

#[test]
fn a_lift_that_stops_dead_keeps_or_launches_its_rider() {
    each_way(|way| {
        for launch in [false, true] {
            let mut rig =
                Rig::new([0.0; 3]).way(way).tuned(|config| config.platform.launch = launch);
            rig.deck([plate(2.0)], |t| at(0.0, 6.0 * t.min(1.0), 0.0));
            rig.settle();
            let mut highest = 0.0_f32;
            let end = rig.watch(3.0, |_, _, now| highest = highest.max(now.foot_position.y));
            near(highest - 6.0, if launch { 36.0 / (2.0 * G) } else { 0.0 }, 0.01);
            assert!(end.is_on_platform);
        }
    });
}

#[test]
fn a_launched_rider_rises_as_from_a_jump() {
    each_way(|way| {
        let mut rig = Rig::new([0.0; 3]).way(way).tuned(|config| {
            (config.platform.launch, config.falling_gravity_scale) = (true, 3.0);
        });
        rig.deck([plate(2.0)], |t| at(0.0, 6.0 * t.min(1.0), 0.0));
        rig.settle();
        let mut highest = 0.0_f32;
        rig.watch(3.0, |_, _, now| {
            assert_eq!(now.is_falling, !now.is_on_ground && now.linear_velocity.y < 0.0);
            highest = highest.max(now.foot_position.y);
        });
        near(highest - 6.0, 36.0 / (2.0 * G), 0.01);
    });
}

#[test]
fn a_locked_character_stays_in_its_plane() {
    each_way(|way| {
        let mut rig =
            Rig::on_floor().way(way).tuned(|config| config.movement.locked_axis = Some(Vector::Z));
        rig.deck([slab([1.0, 0.0, -9.0], [3.0, 0.2, 9.0])], |t| at(0.0, 0.0, t.sin()));
        rig.fixed(ramp(Vector::X * 5.0, 20.0, 2.0).rotation(v(0.3, 0.0, 0.35)));
        rig.fixed(slab([9.0, 0.0, -9.0], [10.0, 9.0, 9.0]).rotation(Vector::Y * 0.6));
        rig.go(v(1.0, 0.0, 0.5), 5.0);
        rig.apply_impulse(v(0.0, 100.0, 300.0)).unwrap();
        let end = rig.watch(5.0, |_, _, now| {
            near(now.position.z.abs() + now.linear_velocity.z.abs(), 0.0, 1e-4)
        });
        assert!(end.position.x > 8.0 && end.position.x < 9.0, "{}", end.position);
    });
}

#[test]
fn a_world_in_pixels_plays_the_same_and_never_jitters_on_a_deck() {
    let play = |way, unit: f32| {
        let config =
            CharacterConfig::platformer().with_platform(PlatformConfig::default()).scaled(unit);
        let mut rig = Rig::new([0.0; 3]).way(way).tuned(|old| *old = config);
        rig.teleport(v(0.2, 1.0, 0.0) * unit).unwrap();
        (rig.world.gravity, rig.world.integration_parameters.length_unit) =
            (Vector::Y * -G * unit, unit);
        let parts = [
            ([-9.0, -1.0, -9.0], [9.0, 0.0, 9.0]),
            ([2.0, 0.0, -9.0], [9.0, 0.25, 9.0]),
            ([5.0, 0.0, -9.0], [9.0, 9.0, 9.0]),
        ];
        let parts = parts.map(|(low, high)| slab(low.map(|x| x * unit), high.map(|x| x * unit)));
        let deck = rig.deck(parts, move |t| {
            Pose::from_translation(v(3.0, 1.0, 0.0) * unit * (1.0 - (t % 2.0 - 1.0).abs()))
        });
        rig.settle();
        let offset = rig.on(deck).round();
        rig.watch(4.2, |rig, _, _| assert_eq!(rig.on(deck).round(), offset));
        rig.go(Vector::X, 7.5 * unit);
        rig.run(0.55);
        rig.press(|input| input.with_jump(true));
        let mut path = Vec::new();
        rig.watch(1.0, |rig, _, _| path.push(rig.on(deck) / unit));
        path
    };
    each_way(|way| {
        play(way, 16.0).into_iter().zip(play(way, 1.0)).for_each(|(a, b)| near_point(a, b, 1e-3))
    });
}
