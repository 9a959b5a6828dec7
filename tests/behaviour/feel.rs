//! Game feel, other ways of moving, events and animation. Each holds on a moving deck too.

use crate::rig::*;

/// Runs `test` on a 4 m high block above a floor, at rest and then on the move.
fn on_any_deck(tune: impl Fn(&mut CharacterConfig), test: impl Fn(&mut Rig, RigidBodyHandle)) {
    for velocity in [Vector::ZERO, v(7.0, -3.0, 2.0)] {
        println!("deck at {velocity}");
        let mut rig = Rig::new([0.0; 3]).tuned(&tune);
        let parts = [
            slab([-30.0, -4.0, -30.0], [3.0, 0.0, 30.0]),
            slab([-30.0, -5.0, -30.0], [30.0, -4.0, 30.0]),
            slab([-9.0, 1.3, -9.0], [-3.0, 2.0, 9.0]),
        ];
        let deck = rig.deck(parts, steady(velocity));
        rig.settle();
        rig.run(0.1);
        test(&mut rig, deck);
    }
}

fn jumps(rig: &Rig) -> usize {
    rig.count(|event| *event == Event::Jumped)
}

#[test]
fn crouches_from_the_top_and_stays_down_under_a_low_roof() {
    on_any_deck(
        |_| {},
        |rig, deck| {
            rig.go(Vector::NEG_X, 5.0);
            rig.run(1.0);
            near(rig.on(deck).x, -3.0 + REACH, 1e-3);
            rig.press(|input| input.with_crouch(true));
            let low = rig.run(2.0);
            near(low.position.y - low.foot_position.y, 0.24 + REACH, 1e-4);
            near(low.move_speed, 1.0, 1e-3);
            rig.stop();
            assert!(rig.run(0.5).is_crouching);
            rig.go(Vector::X, 5.0);
            rig.until(3.0, |rig, now| {
                near(rig.on(deck).y, REACH, 1e-3);
                !now.is_crouching
            });
            near(rig.on(deck).x, -2.7, 0.04);
        },
    );
}

#[test]
fn resizing_the_capsule_leaves_the_foot_in_place() {
    on_any_deck(
        |_| {},
        |rig, deck| {
            let (foot, config) = (rig.feet(), rig.config().clone());
            rig.set_config(config.with_capsule_radius(0.5).with_capsule_half_height(0.2)).unwrap();
            near_point(rig.feet(), foot, 1e-6);
            rig.run_grounded(0.5);
            near_point(rig.on(deck), [0.0, 0.52, 0.0], 1e-4);
        },
    );
}

#[test]
fn coyote_time_allows_a_slightly_late_jump() {
    for (coyote_time, late, expected) in [(0.2, 0.15, 1), (0.2, 0.25, 0), (0.0, 0.0, 0)] {
        on_any_deck(
            |config| config.jump.coyote_time = coyote_time,
            |rig, _| {
                rig.go(Vector::X, 5.0);
                rig.until(2.0, |_, now| !now.is_on_ground);
                rig.run(late);
                rig.jump();
                assert_eq!(rig.tick().vertical_speed > 4.8, expected == 1);
                rig.jump();
                rig.run(0.1);
                assert_eq!(jumps(rig), expected);
            },
        );
    }
}

#[test]
fn a_buffered_press_jumps_on_landing() {
    for (buffer_time, early, expected) in [(0.2, 0.15, 2), (0.2, 0.25, 1), (0.0, 0.05, 1)] {
        on_any_deck(
            |config| config.jump.buffer_time = buffer_time,
            |rig, _| {
                rig.jump();
                rig.run(10.0 / G - early);
                rig.jump();
                rig.run(3.0);
                assert_eq!(jumps(rig), expected);
            },
        );
    }
}

#[test]
fn releasing_early_gives_a_lower_jump() {
    on_any_deck(
        |config| config.jump.release_factor = 0.5,
        |rig, deck| {
            near(rig.apex(|rig| rig.on(deck).y), APEX / 4.0, 0.005);
            rig.press(|input| input.with_jump(true));
            rig.until(1.0, |_, now| now.is_falling);
            near(rig.on(deck).y - REACH, APEX, 0.005);
        },
    );
}

#[test]
fn air_jumps_are_counted_and_come_back_on_landing() {
    on_any_deck(
        |config| config.jump.air_jumps = 2,
        |rig, deck| {
            for round in 1..=2 {
                for _ in 0..4 {
                    rig.jump();
                    rig.until(1.0, |_, now| now.is_falling);
                }
                near(rig.on(deck).y - REACH, 3.0 * APEX, 0.02);
                rig.until(2.0, |_, now| now.is_on_ground);
                assert_eq!(jumps(rig), 3 * round);
            }
        },
    );
}

#[test]
fn air_control_steers_at_its_own_acceleration() {
    for acceleration in [0.0, 4.0] {
        on_any_deck(
            |config| config.air.acceleration = acceleration,
            |rig, _| {
                rig.jump();
                rig.go(Vector::Z, 5.0);
                near(rig.run(0.5).relative_velocity.z, 0.5 * acceleration, 1e-3);
            },
        );
    }
}

#[test]
fn a_fall_is_scaled_and_capped() {
    on_any_deck(
        |config| (config.falling_gravity_scale, config.air.max_fall_speed) = (2.0, 6.0),
        |rig, _| {
            rig.go(Vector::X, 5.0);
            rig.until(2.0, |_, now| now.is_falling);
            let before = rig.tick().vertical_speed;
            near(rig.run(0.1).vertical_speed - before, -0.2 * G, 1e-3);
            near(rig.run(0.4).vertical_speed, -6.0, 1e-4);
        },
    );
}

#[test]
fn run_can_be_toggled() {
    on_any_deck(
        |config| config.movement.toggle_run = true,
        |rig, _| {
            for speed in [5.0, 2.0] {
                rig.press(|input| input.with_forward(true).with_run(true));
                rig.press(|input| input.with_run(false));
                let end = rig.run(0.5);
                near(end.move_speed, speed, 1e-4);
                assert_eq!(end.run_active, speed == 5.0);
            }
        },
    );
}

#[test]
fn a_locked_facing_strafes() {
    on_any_deck(
        |config| config.movement.lock_facing = true,
        |rig, _| {
            rig.set_forward_direction(Vector::X);
            rig.press(|input| input.with_rightward(true));
            let end = rig.run(0.5);
            near_point(end.rotation * Vector::NEG_Z, Vector::X, 1e-5);
            near_point(end.relative_velocity, Vector::Z * 2.0, 1e-4);
        },
    );
}

#[test]
fn a_slope_jump_leaves_along_the_normal() {
    for velocity in [Vector::ZERO, v(7.0, -3.0, 2.0)] {
        let mut rig = Rig::new([0.0, 0.1, 0.0]).tuned(|config| config.jump.slope_factor = 1.0);
        rig.deck([ramp(Vector::ZERO, 30.0, 9.0)], steady(velocity));
        rig.settle();
        rig.run(0.1);
        rig.jump();
        near_point(
            rig.tick().linear_velocity,
            velocity + v(-2.5, 18.75_f32.sqrt() - G * rig.dt, 0.0),
            1e-3,
        );
    }
}

#[test]
fn a_given_velocity_acts_at_once_collides_and_rides() {
    on_any_deck(
        |_| {},
        |rig, deck| {
            rig.press(|input| input.with_velocity([-6.0, 0.0, 1.0]));
            rig.run(0.25);
            near_point(rig.on(deck), [-1.5, REACH, 0.25], 1e-3);
            rig.run_grounded(0.75);
            near_point(rig.on(deck), [-3.0 + REACH, REACH, 1.0], 1e-3);
        },
    );
}

#[test]
fn a_knock_slides_as_far_on_a_deck_as_grip_and_friction_say() {
    on_any_deck(
        |_| {},
        |rig, deck| {
            rig.apply_impulse(Vector::Z * 70.0 * 6.0).unwrap();
            rig.run_grounded(2.0);
            near(rig.on(deck).z, 6.0 / 15.0, 0.005);
        },
    );
}

#[test]
fn flies_from_a_deck_collides_and_lands_again() {
    on_any_deck(
        |_| {},
        |rig, deck| {
            rig.set_locomotion(Locomotion::Fly);
            rig.press(|input| input.with_jump(true));
            near(rig.run(0.1).vertical_speed, 2.0, 1e-3);
            rig.stop();
            rig.run(0.5);
            let hovering = rig.on(deck);
            assert_eq!(rig.run(1.0).animation(), Animation::Fly);
            near_point(rig.on(deck), hovering, 1e-3);
            rig.go(Vector::NEG_X, 5.0);
            rig.run(2.0);
            near(rig.on(deck).x, -3.0 + REACH, 1e-3);
            rig.go(v(0.0, -1.0, 1.0), 5.0);
            rig.until(1.0, |_, now| now.is_on_platform);
        },
    );
}

#[test]
fn swims_with_the_current_and_floats_by_its_buoyancy() {
    let mut rig = Rig::new([0.0; 3]).tuned(|config| config.flight.buoyancy = 1.2);
    rig.fixed(slab([-90.0, -9.0, 9.0], [90.0, 90.0, 10.0]));
    rig.set_locomotion(Locomotion::Swim);
    rig.set_water_velocity(Vector::X).unwrap();
    rig.go(Vector::Z, 5.0);
    near_point(rig.run(3.0).linear_velocity, [1.0, 0.2 * G / 4.0, 2.0], 1e-3);
    near(rig.run(3.0).position.z, 9.0 - REACH, 1e-3);
}

#[test]
fn a_swimmer_that_sinks_onto_a_deck_rides_it() {
    each_way(|way| {
        let mut rig =
            Rig::new([0.0, 1.0, 0.0]).way(way).tuned(|config| config.flight.buoyancy = 0.5);
        let deck = rig.deck([plate(20.0)], shuttle);
        rig.set_locomotion(Locomotion::Swim);
        rig.until(3.0, |_, now| now.is_on_platform);
        rig.run_grounded(1.0);
        let start = rig.on(deck);
        rig.watch(10.0, |rig, _, _| near_point(rig.on(deck), start, 1e-4));
    });
}

#[test]
fn each_event_comes_once_and_the_animation_follows() {
    on_any_deck(
        |_| {},
        |rig, deck| {
            let mut clips = vec![rig.snapshot().animation()];
            let mut play = |rig: &mut Rig, seconds| {
                rig.watch(seconds, |_, _, now| clips.push(now.animation()));
            };
            rig.press(|input| input.with_forward(true));
            play(rig, 0.3);
            rig.press(|input| input.with_run(true));
            play(rig, 0.3);
            rig.jump();
            play(rig, 0.5);
            rig.stop();
            play(rig, 1.0);
            clips.dedup();
            use Animation::*;
            assert_eq!(clips, [Idle, Walk, Run, JumpStart, Rise, Fall, Land, Idle]);

            let [
                Event::Jumped,
                Event::LeftGround,
                Event::PlatformChanged { from, to: None, .. },
                Event::Landed { impact_speed, .. },
                Event::PlatformChanged { from: None, to, .. },
            ] = rig.log[..]
            else {
                panic!("{:?}", rig.log)
            };
            assert_eq!((from, to), (Some(deck), Some(deck)));
            near(impact_speed, 5.0, G * rig.dt);
        },
    );
}

#[test]
fn the_presets_are_valid_and_reach_their_own_speeds() {
    for preset in [
        CharacterConfig::platformer(),
        CharacterConfig::first_person(),
        CharacterConfig::third_person(),
    ] {
        let mut rig = Rig::on_floor().tuned(|config| *config = preset.clone());
        rig.settle();
        rig.press(|input| input.with_forward(true).with_run(true));
        near(rig.run(0.5).move_speed, preset.max_run_vel, 1e-4);
    }
}
