//! Layered moves: dashes, knock-backs and launches.

use super::stage::*;
use crate::rig::*;

fn dash() -> LayeredMove {
    LayeredMove::replace(Vector::X * 20.0, 0.2).with_gravity_scale(0.0)
}

#[test]
fn a_dash_goes_four_metres_whatever_the_input_and_ends_at_its_set_velocity() {
    let inputs = [
        MovementInput::default(),
        MovementInput::default().with_leftward(true).with_run(true).with_jump(true),
        MovementInput::default().with_velocity([-5.0, 0.0, 3.0]),
    ];
    each_setting(|setting| {
        for (input, height) in inputs.into_iter().flat_map(|input| [(input, 0.0), (input, 3.0)]) {
            let mut stage = setting.stage([plate(200.0)], |config| config.air.drag = 5.0);
            if height > 0.0 {
                stage.lift_to([0.0, height, 0.0]);
                stage.run(0.2);
            }
            let start = stage.place();
            stage.press(|_| input);
            stage.add_move(dash().with_finish_velocity(Vector::Z * 2.0)).unwrap();
            let midway = stage.run(0.1);
            near_point(midway.relative_velocity, [20.0, 0.0, 0.0], 1e-3);
            assert_eq!(midway.is_on_ground, height == 0.0);
            let end = stage.run(0.1);
            near_point(stage.place() - start, [4.0, 0.0, 0.0], 0.004);
            near_point(end.relative_velocity, [0.0, 0.0, 2.0], 1e-4);
            assert_eq!(stage.moves().count(), 0);
        }
    });
}

#[test]
fn a_dash_that_ends_within_a_tick_goes_as_far_and_leaves_no_speed_behind() {
    for hertz in [31.0, 47.0, 144.0] {
        let mut stage = Setting { hertz, deck: None }.floor();
        stage.add_move(dash()).unwrap();
        assert_eq!(stage.run_grounded(1.0).move_speed, 0.0);
        near(stage.place().x, 4.0, 1e-3);
    }
}

#[test]
fn a_dash_follows_slopes_and_stairs_and_slides_along_walls() {
    each_setting(|setting| {
        for degrees in [30.0, -30.0] {
            let mut stage = setting.stage([slope(degrees)], |_| {});
            stage.add_move(dash()).unwrap();
            stage.run_grounded(0.3);
            near(stage.place().length(), 4.0, 0.004);
        }
        let mut stage = setting.floor_and(stairs(1.0, 5, 0.17, 0.3));
        stage.add_move(dash()).unwrap();
        stage.run_grounded(0.3);
        near_point(stage.place(), [4.0, 0.85, 0.0], 0.04);

        let mut stage = setting.floor_and([slab([1.0, 0.0, -9.0], [1.01, 3.0, 9.0])]);
        stage.add_move(LayeredMove::add([20.0, 0.0, 10.0], 0.2)).unwrap();
        near_point(stage.run(0.1).relative_velocity, [0.0, 0.0, 10.0], 1e-3);
        stage.run(0.5);
        near_point(stage.place(), [1.0 - REACH, 0.0, 2.0], 1e-3);
    });
}

#[test]
fn a_weightless_dash_crosses_a_gap_without_dipping() {
    each_setting(|setting| {
        let banks =
            [slab([-9.0, -1.0, -3.0], [0.5, 0.0, 3.0]), slab([3.5, -1.0, -3.0], [9.0, 0.0, 3.0])];
        let mut stage = setting.stage(banks, |_| {});
        stage.add_move(dash()).unwrap();
        for _ in 0..stage.ticks(0.3) {
            stage.tick();
            near(stage.place().y, 0.0, 1e-3);
        }
        assert!(stage.snapshot().is_on_ground && stage.place().x > 3.99);
    });
}

#[test]
fn moves_add_up_and_the_newest_replacement_acts() {
    each_setting(|setting| {
        let mut stage = setting.floor();
        stage.drive(Vector::X * 2.0);
        stage.add_move(LayeredMove::add(Vector::NEG_X * 6.0, 0.5)).unwrap();
        stage.add_move(LayeredMove::add(Vector::Z * 3.0, 0.3)).unwrap();
        stage.run_grounded(1.0);
        near_point(stage.place(), [2.0 - 3.0, 0.0, 0.9], 1e-3);

        let start = stage.place();
        stage.add_move(LayeredMove::replace(Vector::Z * 10.0, 0.4)).unwrap();
        stage.add_move(LayeredMove::replace(Vector::X * 20.0, 0.11)).unwrap();
        stage.add_move(LayeredMove::add(Vector::NEG_X * 1.0, 0.5)).unwrap();
        stage.run_grounded(0.5);
        near_point(stage.place() - start, [2.2 - 0.5 + 0.2, 0.0, 2.9], 1e-3);
    });
}

#[test]
fn a_launch_is_ballistic_under_its_gravity_scale_and_lands_once() {
    each_setting(|setting| {
        for scale in [1.0, 0.5] {
            let mut stage = setting.floor();
            stage
                .add_move(LayeredMove::add([1.0, 6.0, 0.0], 4.0).with_gravity_scale(scale))
                .unwrap();
            let apex = 36.0 / (2.0 * G * scale);
            near(stage.highest(|now| now.is_on_ground), apex, 0.01 * apex);
            stage.run_grounded(4.0);
            near(stage.place().x, 4.0, 0.01);
        }
        // A launch that ends on the way up stops rising, and has no fall stored up.
        let mut stage = setting.floor();
        stage.add_move(LayeredMove::add(Vector::Y * 10.0, 0.3)).unwrap();
        near(stage.run(0.3).vertical_speed, 0.0, 1e-3);
        near(stage.place().y, 3.0 - 0.5 * G * 0.09, 1e-3);

        let mut stage = setting.floor_and([slab([-9.0, 2.84, -9.0], [9.0, 4.0, 9.0])]);
        stage.add_move(LayeredMove::add(Vector::Y * 10.0, 3.0)).unwrap();
        stage.until(0.2, |rig, _| matches!(rig.events(), [Event::HitCeiling { .. }]));
        let start = stage.time;
        stage.until(1.0, |_, now| now.is_on_ground);
        near((stage.time - start) as f32, (2.0 / G).sqrt(), 1.5 * stage.dt);
        assert_eq!(stage.count(|event| matches!(event, Event::HitCeiling { .. })), 1);
    });
}

#[test]
fn a_launch_rises_and_falls_by_the_fall_settings_as_a_throw_does() {
    each_setting(|setting| {
        for (scale, fastest) in [(2.0, 60.0), (1.0, 10.0)] {
            let mut stage = setting.stage([plate(9.0)], |config| {
                (config.falling_gravity_scale, config.air.max_fall_speed) = (scale, fastest);
            });
            stage.add_move(LayeredMove::replace(Vector::Y * 15.0, 9.0)).unwrap();
            near(stage.highest(|now| now.is_on_ground), 225.0 / (2.0 * G), 0.01);
            let Some(&Event::Landed { impact_speed, .. }) = stage.events().first() else {
                panic!()
            };
            near(impact_speed, (15.0 * scale.sqrt()).min(fastest), scale * G * stage.dt);
        }
    });
}

#[test]
fn a_level_dash_is_lifted_by_no_earlier_launch_finish_or_weak_updraft() {
    let earlier: [fn(&mut Stage); 3] = [
        |stage| _ = stage.add_move(LayeredMove::replace(Vector::Y * 9.0, 9.0)),
        |stage| {
            _ = stage.add_move(
                LayeredMove::replace(Vector::ZERO, 1.1).with_finish_velocity(Vector::Y * 9.0),
            )
        },
        |stage| stage.set_external_acceleration(Vector::Y * 9.0).unwrap(),
    ];
    each_setting(|setting| {
        for begin in earlier {
            let mut stage = setting.floor();
            begin(&mut stage);
            stage.run(1.0);
            let height = stage.place().y;
            stage.add_move(dash()).unwrap();
            assert!(stage.run(0.2).vertical_speed.abs() < 1e-3);
            near(stage.place().y, height, 1e-3);
        }
    });
}

#[test]
fn a_cancelled_move_ends_at_once_and_a_waiting_jump_then_goes() {
    each_setting(|setting| {
        let mut stage = setting.floor();
        let id = stage.add_move(dash().with_finish_velocity(Vector::ZERO)).unwrap();
        stage.run(0.1 - 1.0 / 30.0);
        stage.jump();
        stage.run_grounded(1.0 / 30.0);
        near(stage.moves().next().unwrap().1.seconds, 0.1, 1e-5);
        assert!(stage.cancel_move(id) && !stage.cancel_move(id));
        assert_eq!(stage.snapshot().move_speed, 0.0);
        near(stage.highest(|now| now.is_on_ground), APEX, 0.01 * APEX);
        near(stage.place().x, 2.0, 1e-3);
    });
}

#[test]
fn a_knock_back_takes_a_climber_off_its_ladder_and_moves_flyers_and_manual_characters() {
    each_setting(|setting| {
        let mut stage =
            setting.stage([slab([0.4, 0.0, -1.0], [0.5, 9.0, 1.0]), plate(20.0)], |config| {
                config.climb.ladders = true;
            });
        let ladder = stage.collider_of(stage.body);
        stage.rule(ladder, Surface::default().with_climbable(true));
        stage.go(Vector::X, 5.0);
        stage.press(|input| input.with_grab(true));
        assert_eq!(stage.run(1.0).mode, Mode::Ladder);
        stage.press(|_| MovementInput::default().with_grab(true));
        let start = stage.place().x;
        stage.add_move(LayeredMove::add(Vector::NEG_X * 2.0, 0.5)).unwrap();
        stage.run(0.5);
        near(stage.place().x - start, -1.0, 0.01);

        for locomotion in [Locomotion::Fly, Locomotion::Manual] {
            let mut stage = setting.floor();
            stage.set_locomotion(locomotion);
            stage.add_move(LayeredMove::add([4.0, 2.0, 0.0], 0.5)).unwrap();
            for _ in 0..stage.ticks(1.0) {
                let fed_back = stage.tick().relative_velocity;
                if locomotion == Locomotion::Manual {
                    stage.drive(fed_back);
                }
            }
            near_point(stage.place(), [2.0, 1.0, 0.0], 1e-3);
        }
    });
}

#[test]
fn an_airborne_ai_is_thrown_back_by_an_impulse_and_then_steers_again() {
    each_setting(|setting| {
        for locomotion in [Locomotion::Walk, Locomotion::Fly] {
            let mut stage = setting.floor();
            stage.lift_to([0.0, 50.0, 0.0]);
            stage.set_locomotion(locomotion);
            stage.drive(Vector::X * 2.0);
            stage.run(0.4);
            let start = stage.place().x;
            stage.apply_impulse(Vector::NEG_X * 700.0).unwrap();
            stage.until(1.0, |_, now| now.relative_velocity.x >= 0.0);
            // From 8 m/s backwards, the control's acceleration stops it in v² / 2a, less about
            // half of one tick's travel.
            let control = if locomotion == Locomotion::Walk { 10.0 } else { 20.0 };
            near(start - stage.place().x, 64.0 / (2.0 * control), 5.0 * stage.dt);
            stage.run(0.4);
            stage.drive(Vector::Z * 5.0);
            near_point(flat(stage.tick().relative_velocity), [0.0, 0.0, 5.0], 1e-4);
        }
    });
}
