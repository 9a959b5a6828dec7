//! Steering along the facing, a slide on a slope, and the rates of change that an animation leans by.

use std::f32::consts::TAU;

use crate::own_moves::stage::*;
use crate::rig::*;

fn mount(setting: Setting, steering: Steering, turn_speed: f32) -> Stage {
    setting.stage([plate(200.0)], |config| {
        (config.movement.steering, config.movement.turn_speed) = (steering, turn_speed);
        config.max_run_vel = 9.0;
    })
}

/// Turns right for a whole circle, and requires it to have the radius `speed / rate`.
fn circle(mut stage: Stage, speed: f32, rate: f32, mut steer: impl FnMut(&mut Stage)) {
    let mut places = Vec::new();
    for _ in 0..stage.ticks(1.0 + TAU / rate) {
        steer(&mut stage);
        stage.tick();
        places.push(stage.place());
    }
    let (now, places) = (stage.snapshot(), &places[stage.ticks(1.0)..]);
    let middle = places.iter().sum::<Vector>() / places.len() as f32;
    places.iter().for_each(|place| near(place.distance(middle), speed / rate, 0.02 * speed / rate));
    near_point(now.relative_velocity, stage.facing() * speed, 0.01);
    near(now.turn_rate, -rate, 0.01 * rate);
    near(now.acceleration.dot(stage.facing().cross(Vector::Y)), speed * rate, 0.02 * speed * rate);
}

#[test]
fn a_horse_and_a_tank_go_round_a_circle_of_their_speed_over_their_rate_of_turn() {
    each_setting(|setting| {
        for (runs, speed, rate) in [(false, 2.0, 1.5), (true, 9.0, 1.5), (true, 9.0, TAU)] {
            let keys = MovementInput::default().with_rightward(true).with_run(runs);
            circle(mount(setting, Steering::AlongFacing, rate), speed, rate, |stage| {
                let facing = stage.facing();
                stage.set_forward_direction(facing);
                stage.set_movement(keys);
            });
            circle(mount(setting, Steering::Tank, rate), speed, rate, |stage| {
                stage.set_movement(keys.with_forward(true))
            });
        }
    });
}

#[test]
fn a_tank_turns_on_the_spot_and_reverses_and_a_horse_must_turn_round() {
    each_setting(|setting| {
        let mut tank = mount(setting, Steering::Tank, 1.0);
        tank.press(|input| input.with_joystick(-0.5, 0.0));
        tank.run(2.0);
        let facing = v(-1_f32.sin(), 0.0, -1_f32.cos());
        near_point(tank.facing(), facing, 1e-3);
        near_point(tank.place(), Vector::ZERO, 1e-3);
        tank.press(|input| input.with_joystick(0.0, -1.0));
        near_point(tank.run(1.0).relative_velocity, facing * -2.0, 1e-3);
        near_point(tank.facing(), facing, 1e-3);

        let mut horse = mount(setting, Steering::AlongFacing, 1.0);
        horse.drive([0.0, 0.0, 2.0]);
        horse.run(0.5 * TAU + 0.1);
        near(horse.place().x.abs(), 2.0 * 2.0, 0.04);
        near_point(horse.facing(), Vector::Z, 1e-3);
    });
}

#[test]
fn a_crouch_slide_gains_g_sin_a_downhill_and_loses_it_uphill() {
    each_setting(|setting| {
        for degrees in [-30.0_f32, -10.0, 10.0, 25.0] {
            let mut stage =
                setting.stage([slope(degrees)], |config| config.crouch.slide_deceleration = 2.0);
            stage.go(Vector::X, 5.0);
            stage.run(0.5);
            stage.press(|input| input.with_crouch(true));
            let end = stage.run_grounded(0.5);
            assert!(end.is_crouch_sliding);
            near(
                end.relative_velocity.length(),
                5.0 - 0.5 * (2.0 + G * degrees.to_radians().sin()),
                0.01,
            );
        }
    });
}

#[test]
fn the_acceleration_is_that_of_the_config_and_of_gravity() {
    each_setting(|setting| {
        let mut stage = setting.floor();
        stage.go(Vector::X, 5.0);
        let now = stage.run(0.1);
        near_point(now.acceleration, Vector::X * 25.0, 0.05);
        near(now.turn_rate, -12.0, 0.01);
        let now = stage.run(0.5);
        near(now.acceleration.length() + now.turn_rate.abs(), 0.0, 0.01);
        stage.jump();
        near_point(stage.run(0.3).acceleration, Vector::NEG_Y * G, 0.01);
        stage.teleport(Vector::Y * 50.0).unwrap();
        assert_eq!(stage.snapshot().acceleration, Vector::ZERO);
    });
}

#[test]
fn a_turning_disc_shows_in_neither_rate() {
    each_way(|way| {
        for hertz in RATES {
            let (mut rig, deck) = aboard(empty(way).rate(hertz), plate(20.0), disc(1.5));
            let is_steady = |within: f32| {
                move |_: &Rig, _: &Snapshot, now: &Snapshot| {
                    near(now.acceleration.length(), 0.0, within);
                    near(now.turn_rate, 0.0, within);
                }
            };
            rig.watch(1.0, is_steady(0.0));
            // The walk is straight as the disc sees it.
            for tick in 0..hertz as usize {
                let heading = rig.world.bodies[deck].rotation() * Vector::Z;
                rig.go(heading, 2.0);
                let now = rig.tick();
                (tick > hertz as usize / 2).then(|| is_steady(0.01)(&rig, &now, &now));
            }
            rig.mount(deck, at(3.0, 2.0, 0.0)).unwrap();
            rig.tick();
            rig.watch(0.5, is_steady(0.001));
        }
    });
}
