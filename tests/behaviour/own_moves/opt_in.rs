//! Stopping at ledges, and the settings of game feel that are off by default.

use super::stage::*;
use crate::rig::*;

/// A floor that ends at x = 2 and at z = 2, with another one `drop` below.
fn cliff(drop: f32) -> [ColliderBuilder; 2] {
    [slab([-20.0, -drop, -20.0], [2.0, 0.0, 2.0]), slab([-30.0, -9.0, -30.0], [30.0, -drop, 30.0])]
}

#[test]
fn a_walk_stops_at_a_ledge_and_slides_along_it_into_the_corner() {
    each_setting(|setting| {
        for (drop, speed) in [(0.32, 1.0), (0.5, 7.0), (5.0, 3.0), (5.0, 30.0)] {
            for parts in [cliff(drop), cliff(drop).map(meshed)] {
                let mut stage = setting.stage(parts, |c| c.movement.stop_at_ledges = true);
                stage.drive(v(0.8, 0.0, -0.6) * speed);
                stage.run_grounded(3.0 / speed);
                let (start, now) = (stage.place(), stage.run_grounded(0.2));
                near_point(stage.place() - start, Vector::NEG_Z * 0.12 * speed, 0.002 * speed);
                near_point(now.relative_velocity, Vector::NEG_Z * 0.6 * speed, 0.01 * speed);
                stage.drive(v(0.6, 0.0, 0.8) * speed);
                for _ in 0..stage.ticks(12.0 / speed) {
                    assert!(stage.tick().is_on_ground && stage.place().y > -1e-3);
                }
                near_point(stage.place(), [2.0, 0.0, 2.0], 0.02);
            }
        }
    });
}

#[test]
fn stopping_at_ledges_leaves_stairs_slopes_and_gaps_alone_and_a_jump_still_leaves() {
    each_setting(|setting| {
        let steps =
            (0..5).map(|i| slab([-9.0, -3.0, -3.0], [1.0 + 0.2 * i as f32, -0.2 * i as f32, 3.0]));
        let rest = [
            slab([-9.0, -3.0, -3.0], [3.0, -1.1, 3.0]),
            slab([3.1, -3.0, -3.0], [4.0, -1.1, 3.0]),
            ramp(v(4.866, -1.6, 0.0), -30.0, 1.0),
            slab([5.0, -3.0, -3.0], [8.0, -2.1, 3.0]),
        ];
        for speed in [0.5, 2.0, 7.0] {
            let parts = steps.clone().chain(rest.clone());
            let mut stage = setting.stage(parts, |c| c.movement.stop_at_ledges = true);
            for (heading, end) in
                [(Vector::X, v(8.0, -2.1, 0.0)), (Vector::NEG_X, v(-9.0, 0.0, 0.0))]
            {
                stage.drive(heading * speed);
                let start = stage.place();
                stage.run_grounded(1.05 * start.distance(end) / speed);
                near_point(stage.place(), end, 0.02);
            }
            stage.jump();
            stage.run(1.5);
            assert!(stage.place().x < -9.5 && stage.place().y < -1.0);
        }
    });
}

#[test]
fn it_stops_at_a_round_edge_and_beside_a_wall_but_a_knock_or_a_dash_goes_over() {
    each_setting(|setting| {
        let tune = |config: &mut CharacterConfig| config.movement.stop_at_ledges = true;
        let wall =
            ColliderBuilder::cuboid(9.0, 2.0, 0.1).position(Pose::new(Vector::Z, Vector::Y * 0.5));
        let round =
            ColliderBuilder::round_cuboid(2.0, 1.0, 2.0, 0.2).translation(Vector::NEG_Y * 1.2);
        let disc = ColliderBuilder::cylinder(1.0, 2.0).translation(Vector::NEG_Y);
        for parts in [vec![plate(2.0), wall], vec![round], vec![disc]] {
            let mut stage = setting.stage(parts, tune);
            for turn in 0..12 {
                stage.go(Rotation::from_rotation_y(0.7 * turn as f32) * Vector::X, 5.0);
                stage.run_grounded(0.7);
            }
        }
        let knock: fn(&mut Stage) = |stage| stage.apply_impulse(Vector::X * 70.0 * 40.0).unwrap();
        let dash: fn(&mut Stage) =
            |stage| _ = stage.add_move(LayeredMove::add(Vector::X * 9.0, 0.3));
        for throw in [knock, dash] {
            let mut stage = setting.stage([plate(1.0)], tune);
            throw(&mut stage);
            assert!(!stage.run(1.0).is_on_ground);
        }
    });
}

#[test]
fn it_stops_at_the_open_side_of_stairs_at_a_lip_and_on_a_dome() {
    let step = |i: f32| slab([0.5 + 0.3 * i, -3.0, -1.0], [12.0, 0.18 * (i + 1.0), 1.0]);
    let flight = (0..20).map(|i| step(i as f32)).chain([slab([-1.0, -3.0, -1.0], [1.0, 0.0, 1.0])]);
    let lipped = vec![plate(1.0), slab([-1.05, -3.0, -1.05], [1.05, -0.1, 1.05])];
    let (points, triangles) = {
        let level = grid(12, 0.5);
        let mesh = level.shape.as_trimesh().unwrap();
        let bent = mesh.vertices().iter().map(|point| point.with_y(-0.25 * point.length_squared()));
        (bent.collect(), mesh.indices().to_vec())
    };
    let dome = vec![ColliderBuilder::trimesh(points, triangles).unwrap()];
    for parts in [flight.collect(), lipped, dome] {
        for (hertz, degrees) in
            RATES.into_iter().flat_map(|r| (0..360).step_by(10).map(move |d| (r, d)))
        {
            for speed in [2.0, 5.0] {
                println!("{hertz} Hz, {degrees}°, {speed} m/s");
                let setting = Setting { hertz, deck: None };
                let mut stage = setting.stage(parts.clone(), |c| c.movement.stop_at_ledges = true);
                stage.go(
                    Rotation::from_rotation_y((degrees as f32).to_radians()) * Vector::X,
                    speed,
                );
                stage.run_grounded(4.0);
            }
        }
    }
}

#[test]
fn a_blow_takes_it_over_a_ledge_only_in_the_blows_own_direction() {
    each_setting(|setting| {
        for blow in [Vector::ZERO, Vector::NEG_Z * 9.0] {
            let mut stage = setting.stage(cliff(5.0), |c| c.movement.stop_at_ledges = true);
            stage.go(Vector::X, 5.0);
            stage.run(1.0);
            let velocity = stage.cruise() + blow;
            stage.set_velocity(velocity).unwrap();
            stage.run_grounded(1.0);
        }
    });
}

#[test]
fn it_can_stop_at_ledges_only_while_crouched() {
    each_setting(|setting| {
        let mut stage = setting.stage(cliff(5.0), |config| config.crouch.stop_at_ledges = true);
        stage.go(Vector::X, 5.0);
        stage.press(|input| input.with_crouch(true));
        stage.run_grounded(3.0);
        near(stage.place().x, 2.0, 0.02);
        stage.press(|input| input.with_crouch(false));
        assert!(!stage.run(0.5).is_on_ground);
    });
}

#[test]
fn a_flat_foot_keeps_its_height_until_its_axis_is_a_radius_past_the_edge() {
    each_setting(|setting| {
        for parts in [cliff(5.0), cliff(5.0).map(meshed), cliff(0.25)] {
            let mut stage = setting.stage(parts, |config| config.movement.flat_foot = true);
            stage.drive(Vector::X);
            while stage.place().x + stage.dt < 2.3 {
                assert!(stage.tick().is_on_ground);
                near(stage.place().y, 0.0, 1e-4);
            }
            stage.drive(Vector::ZERO);
            let start = stage.place();
            stage.jump();
            near(stage.highest(|now| now.is_on_ground), APEX, 0.01 * APEX);
            stage.run_grounded(0.5);
            near_point(stage.place(), start, 0.01);
            stage.drive(Vector::X);
            stage.run(0.4);
            assert!(stage.place().y < -0.249);
        }
    });
}

#[test]
fn a_flat_foot_follows_a_crest_takes_stairs_and_gets_no_hold_on_a_wall() {
    let flat_foot = |config: &mut CharacterConfig| config.movement.flat_foot = true;
    each_setting(|setting| {
        let hill = [
            slab([-9.0, -1.0, -3.0], [1.0, 0.0, 3.0]),
            ramp(v(1.0 + 2.598, -1.5, 0.0), -30.0, 3.0),
        ];
        let (mut flat, mut round) =
            (setting.stage(hill.clone(), flat_foot), setting.stage(hill, |_| {}));
        for stage in [&mut flat, &mut round] {
            stage.drive(Vector::X);
            stage.run_grounded(1.25);
        }
        near_point(flat.place(), round.place(), 1e-3);

        let mut stage =
            setting.stage(stairs(1.0, 6, 0.2, 0.25).into_iter().chain([plate(9.0)]), flat_foot);
        for (heading, height) in [(Vector::X, 1.2), (Vector::NEG_X, 0.0)] {
            stage.drive(heading * 2.0);
            stage.run_grounded(2.0);
            near(stage.place().y, height, 1e-3);
        }
        let course = |i: f32| slab([1.0 + 0.02 * i, 0.25 * i, -3.0], [4.0, 0.25 * (i + 1.0), 3.0]);
        let mut stage =
            setting.stage((0..20).map(|i| course(i as f32)).chain([plate(9.0)]), flat_foot);
        stage.go(Vector::X, 2.0);
        for _ in 0..4 {
            stage.jump();
            assert!(stage.highest(|now| now.is_on_ground) < 1.01 * APEX);
        }
    });
}

#[test]
fn corner_correction_lets_a_graze_of_a_roof_cost_no_height() {
    each_setting(|setting| {
        let jump = |graze: f32, correction: f32| {
            let roof = slab([0.3 - graze, 2.2, -3.0], [3.0, 2.6, 3.0]);
            let mut stage =
                setting.stage([roof, plate(9.0)], |c| c.jump.corner_correction = correction);
            stage.jump();
            (stage.highest(|now| now.is_on_ground), stage.place().x)
        };
        let (height, aside) = jump(0.05, 0.1);
        near(height, APEX, 0.01 * APEX);
        near(aside, -0.07, 0.001);
        assert!(jump(0.05, 0.0).0 < 0.9 * APEX);
        assert_eq!(jump(0.15, 0.1), jump(0.15, 0.0));
    });
}

#[test]
fn a_crouch_jump_lifts_the_feet_and_gains_nothing_by_being_repeated() {
    each_setting(|setting| {
        let lifts = |config: &mut CharacterConfig| config.crouch.lifts_feet = true;
        let (mut stage, lift) = (setting.stage([plate(9.0)], lifts), 2.0 * 0.6 * 0.6);
        stage.jump();
        let mut highest = (0.0_f32, 0.0_f32);
        for tick in 0..stage.ticks(1.5) {
            stage.press(|input| input.with_crouch(tick % 2 == 1));
            let (now, feet) = (stage.tick(), stage.place().y);
            highest = (highest.0.max(feet), highest.1.max(feet + 2.0 * now.half_height));
            assert!(feet > -1e-3);
        }
        near(highest.0, APEX + lift, 0.01 * APEX);
        near(highest.1, APEX + 1.2, 0.01 * APEX);

        let mut stage = setting.stage([slab([1.0, 0.0, -3.0], [9.0, 1.8, 3.0]), plate(9.0)], lifts);
        stage.go(Vector::X, 2.0);
        stage.run(0.2);
        stage.jump();
        stage.tick();
        stage.press(|input| input.with_crouch(true));
        stage.run(0.7);
        stage.press(|input| input.with_crouch(false));
        assert!(!stage.run(1.0).is_crouching);
        near(stage.place().y, 1.8, 1e-3);
    });
}

#[test]
fn a_shimmy_goes_along_a_ledge_without_sagging_and_stops_where_that_ends() {
    each_setting(|setting| {
        let blocks = [(-9.0, 1.0, 2.6), (1.0, 3.0, 2.6), (3.0, 9.0, 6.0)];
        let blocks = blocks.map(|(from, to, top)| slab([0.4, 0.0, from], [3.0, top, to]));
        for parts in [blocks.clone(), blocks.map(meshed)] {
            let mut stage = setting.stage(parts.into_iter().chain([plate(9.0)]), |config| {
                (config.climb.ledges, config.climb.shimmy_speed) = (true, 1.0);
            });
            stage.press(|input| input.with_grab(true));
            stage.jump();
            stage.until(2.0, |_, now| now.mode == Mode::LedgeHang);
            let height = stage.place().y;
            stage.go(Vector::Z, 5.0);
            for (seconds, z, within) in [(2.0, 2.0, 0.01), (2.0, 3.0, 0.04)] {
                for _ in 0..stage.ticks(seconds) {
                    assert_eq!(stage.tick().mode, Mode::LedgeHang);
                    near(stage.place().y, height, 1e-3);
                }
                near(stage.place().z, z, within);
            }
            stage.go(Vector::NEG_Z, 5.0);
            stage.run(1.0);
            stage.press(|_| MovementInput::default().with_grab(true));
            stage.jump();
            stage.until(3.0, |_, now| now.is_on_ground);
            near(stage.place().y, 2.6, 1e-3);
        }
    });
}

#[test]
fn a_crouch_slide_loses_speed_at_its_set_rate() {
    each_setting(|setting| {
        let mut stage = setting.stage([plate(90.0)], |c| c.crouch.slide_deceleration = 4.0);
        stage.go(Vector::X, 5.0);
        stage.run(0.5);
        let start = stage.place().x;
        stage.press(|input| input.with_crouch(true));
        let midway = stage.run(0.5);
        near(midway.move_speed, 3.0, 1e-3);
        assert_eq!(midway.animation(), Animation::CrouchSlide);
        assert_eq!(stage.run(1.0).animation(), Animation::CrouchWalk);
        near(stage.place().x - start, (25.0 - 1.0) / (2.0 * 4.0) + 0.5, 0.005);
    });
}

#[test]
fn momentum_carries_a_fast_run_up_a_steep_slope_and_a_walk_still_stops() {
    each_setting(|setting| {
        let run_up = |speed: f32| {
            let mut stage = setting.stage([ramp(Vector::X * 8.0, 46.0, 30.0), plate(30.0)], |c| {
                (c.movement.steep_momentum, c.max_run_vel) = (true, 15.0);
            });
            stage.go(Vector::X, speed);
            stage
        };
        let (mut stage, kept) = (run_up(15.0), 15.0 * 46_f32.to_radians().cos());
        near(stage.until(2.0, |_, now| !now.is_on_ground).relative_velocity.length(), kept, 0.01);
        let rise = kept * kept / (2.0 * G);
        near(stage.highest(|now| now.is_on_ground), rise, 0.01 * rise);
        run_up(2.0).run_grounded(6.0);
    });
}

#[test]
fn it_slips_down_an_icy_slope_as_its_grip_allows() {
    each_setting(|setting| {
        let slip = |is_on: bool, friction: f32, grip: f32| {
            let mut stage = setting.stage([slope(-20.0)], |c| c.movement.slip_on_slopes = is_on);
            let ice = stage.collider_of(stage.body);
            stage.world.colliders[ice].set_friction(friction);
            stage.rule(ice, Surface::default().with_grip(grip));
            stage.run_grounded(1.0);
            stage.place().length()
        };
        let free = 0.5 * G * 20_f32.to_radians().sin();
        near(slip(true, 0.5, 0.0), free, 0.01 * free);
        near(slip(true, 0.0, 1.0), free, 0.01 * free);
        assert!((0.1..0.6 * free).contains(&slip(true, 0.5, 0.1)));
        near(slip(true, 0.5, 1.0) + slip(true, 0.5, 0.4) + slip(false, 0.0, 1.0), 0.0, 1e-3);
    });
}

#[test]
fn on_a_floor_of_no_friction_it_never_stops() {
    let mut rig = Rig::new([0.0; 3]);
    rig.fixed(plate(200.0).friction(0.0));
    rig.go(Vector::X, 2.0);
    rig.run(1.0);
    rig.stop();
    near(rig.run(10.0).move_speed, 2.0, 1e-4);
}
