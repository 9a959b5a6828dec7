//! Floors, slopes, steps, walls and jumps on fixed ground.

use crate::rig::*;

fn runs_evenly(mut rig: Rig, heading: Vector) {
    rig.settle();
    rig.go(heading, 5.0);
    rig.run(0.5);
    rig.watch(2.0, |rig, before, now| {
        near_point(now.position - before.position, heading * 5.0 * rig.dt, 0.05 * rig.dt);
        near(now.position.y, STANDING, 1e-3);
        assert!(now.is_on_ground);
    });
}

#[test]
fn runs_evenly_on_a_box_of_any_size() {
    for half in [8.0, 500.0, 5000.0] {
        for start in [-7.0, 1.0 - half] {
            let mut rig = Rig::new([start, 0.0, 0.0]);
            rig.fixed(plate(half));
            runs_evenly(rig, Vector::X);
        }
    }
}

#[test]
fn runs_evenly_over_tiles_and_mesh_seams() {
    for heading in [Vector::X, v(0.6, 0.0, 0.8), v(1.0, 0.0, 1.0).normalize()] {
        let mut tiles = Rig::new([0.0; 3]);
        for (x, z) in (-1..14).flat_map(|x| (-1..14).map(move |z| (x as f32, z as f32))) {
            tiles.fixed(slab([x, -1.0, z], [x + 1.0, 0.0, z + 1.0]));
        }
        runs_evenly(tiles, heading);
        let mut mesh = Rig::new([0.0; 3]);
        mesh.fixed(grid(30, 0.5));
        runs_evenly(mesh, heading);
    }
}

#[test]
fn stays_put_when_idle_on_the_flat_and_on_a_slope() {
    for degrees in [0.0, 30.0] {
        let mut rig = Rig::new([0.0, 0.1, 0.0]);
        rig.fixed(ramp(Vector::ZERO, degrees, 10.0));
        rig.settle();
        let start = rig.snapshot();
        near_point(flat(start.position), Vector::ZERO, 1e-4);
        near(start.slope_angle, degrees.to_radians(), 1e-4);
        near_point(rig.run_grounded(60.0).position, start.position, 1e-4);
    }
}

#[test]
fn climbs_ramps_up_to_the_limit_at_the_set_speed() {
    for degrees in [20.0, 44.0, 45.0] {
        for ramp in
            [ramp(v(2.0, 0.0, 0.0), degrees, 20.0), meshed(ramp(v(2.0, 0.0, 0.0), degrees, 20.0))]
        {
            let mut rig = Rig::on_floor();
            rig.fixed(ramp);
            rig.settle();
            rig.go(Vector::X, 2.0);
            let start = rig.run_grounded(2.0).position;
            let along = Rotation::from_rotation_z(degrees.to_radians()) * Vector::X;
            near_point(rig.run_grounded(2.0).position - start, along * 4.0, 0.01);
        }
    }
}

#[test]
fn cannot_climb_steeper_ramps_even_by_jumping() {
    for (degrees, speed) in [(46.0, 5.0), (46.0, 1.0), (60.0, 5.0), (80.0, 5.0)] {
        let mut rig = Rig::on_floor();
        rig.fixed(ramp(v(2.0, 0.0, 0.0), degrees, 20.0));
        rig.settle();
        rig.go(v(1.0, 0.0, 0.1), speed);
        near(rig.run_grounded(3.0).foot_position.y, 0.0, 1e-3);
        for _ in 0..600 {
            rig.jump();
            let now = rig.tick();
            assert!(now.foot_position.y < APEX * 1.01, "{degrees}°: at {}", now.foot_position);
            assert!(!now.is_on_ground || now.foot_position.y < 1e-3);
        }
        assert!(rig.count(|event| *event == Event::Jumped) > 5, "it must keep coming down");
    }
}

#[test]
fn slides_down_a_steep_ramp_without_being_grounded() {
    for degrees in [46.0_f32, 60.0] {
        for push in [0.0, 5.0] {
            let mut rig = Rig::new([0.0, 0.5, 0.0]);
            rig.fixed(ramp(Vector::ZERO, degrees, 50.0));
            rig.go(Vector::X, push);
            let before = rig.run(1.0);
            let after = rig.watch(1.0, |_, _, now| assert!(!now.is_on_ground));
            let gained = after.linear_velocity.length() - before.linear_velocity.length();
            near(gained, G * degrees.to_radians().sin(), 0.1);
        }
    }
}

#[test]
fn stays_grounded_over_a_crest_and_down_the_far_side() {
    for hertz in RATES {
        let mut rig = Rig::on_floor().rate(hertz);
        let ridge = Pose::new(v(6.0, 0.0, 0.0), Vector::Z * 45_f32.to_radians());
        rig.fixed(ColliderBuilder::cuboid(3.0, 3.0, 3.0).position(ridge));
        rig.settle();
        rig.go(Vector::X, 5.0);
        assert!(rig.run_grounded(4.0).position.x > 15.0);
    }
}

#[test]
fn stays_grounded_up_and_down_stairs() {
    for (rise, run) in [(0.18, 0.28), (0.29, 0.3), (0.25, 0.2), (0.1, 0.6)] {
        for (speed, hertz, mesh) in
            [(5.0, 60.0, false), (5.0, 30.0, true), (1.0, 60.0, true), (2.0, 240.0, false)]
        {
            println!("{rise} by {run} at {speed} m/s, {hertz} Hz");
            let mut rig = Rig::on_floor().rate(hertz);
            for step in stairs(1.0, 8, rise, run) {
                rig.fixed(if mesh { meshed(step) } else { step });
            }
            rig.settle();
            let seconds = (2.0 + 8.0 * run) / speed + 0.3;
            rig.go(Vector::X, speed);
            near(rig.run_grounded(seconds).foot_position.y, 8.0 * rise, 1e-3);
            rig.go(Vector::NEG_X, speed);
            near(rig.run_grounded(seconds + 0.5).foot_position.y, 0.0, 1e-3);
        }
    }
}

/// The height that the character ends at, after walking at `step`.
fn height_after_meeting(step: ColliderBuilder, mut rig: Rig, speed: f32, degrees: f32) -> f32 {
    rig.fixed(step);
    rig.settle();
    rig.go(Rotation::from_rotation_y(degrees.to_radians()) * Vector::X, speed);
    let end = rig.watch(0.5 + 4.0 / speed, |rig, before, now| {
        assert!(flat(now.position - before.position).length() <= 1.01 * speed * rig.dt);
        assert!(now.is_on_ground, "in the air at {}", now.foot_position);
    });
    end.foot_position.y
}

#[test]
fn climbs_a_step_under_the_limit_and_never_one_over_it() {
    for (height, expected) in [(0.05, 0.05), (0.29, 0.29), (0.31, 0.0), (0.32, 0.0)] {
        for hertz in [30.0, 60.0, 144.0, 240.0] {
            for (speed, degrees) in [(0.5, 0.0), (0.5, 60.0), (5.0, 0.0), (5.0, 60.0)] {
                println!("{height} m at {speed} m/s, {degrees}° off, {hertz} Hz");
                let step = slab([1.0, -1.0, -30.0], [30.0, height, 30.0]);
                for step in [step.clone(), meshed(step)] {
                    near(
                        height_after_meeting(step, Rig::on_floor().rate(hertz), speed, degrees),
                        expected,
                        1e-3,
                    );
                }
            }
        }
    }
}

#[test]
fn climbs_steps_taller_than_its_radius_and_steps_with_round_noses() {
    for speed in [0.5, 5.0] {
        for (height, expected) in [(0.49, 0.49), (0.52, 0.0)] {
            let tall = || Rig::on_floor().tuned(|config| config.step_height = 0.5);
            let step = slab([1.0, -1.0, -9.0], [30.0, height, 9.0]);
            near(height_after_meeting(step, tall(), speed, 0.0), expected, 1e-3);
            let round = ColliderBuilder::round_cuboid(15.0, 1.0, 9.0, 0.05).translation(v(
                16.0,
                height - 1.05,
                0.0,
            ));
            near(height_after_meeting(round, tall(), speed, 0.0), expected, 1e-3);
        }
    }
}

#[test]
fn the_step_offset_hides_a_step_from_the_camera_and_then_decays() {
    let mut rig = Rig::on_floor();
    rig.fixed(slab([1.0, 0.0, -3.0], [30.0, 0.29, 3.0]));
    rig.settle();
    rig.go(Vector::X, 5.0);
    let (mut body_jolt, mut camera_jolt) = (0.0_f32, 0.0_f32);
    let end = rig.watch(2.0, |_, before, now| {
        let rise = now.position.y - before.position.y;
        body_jolt = body_jolt.max(rise);
        camera_jolt = camera_jolt.max((rise + now.step_offset - before.step_offset).abs());
    });
    assert!(camera_jolt < 0.4 * body_jolt, "{camera_jolt} against {body_jolt}");
    assert_eq!(end.step_offset, 0.0);
}

#[test]
fn slides_along_a_wall_of_boxes_without_snagging() {
    for (length, tilts) in
        [(1.0, [0.0, 0.0]), (1.0, [0.01, -0.01]), (3.0, [0.01, 0.01]), (3.0, [-0.01, -0.01])]
    {
        for (axis, mesh) in [(Vector::Y, false), (Vector::Y, true), (Vector::X, false)] {
            let mut rig = Rig::on_floor();
            for index in 0..20 {
                let x = index as f32 * length - 1.0;
                let block = slab([x, 0.0, 0.5], [x + length, 3.0, 1.5])
                    .rotation(axis * f32::to_radians(tilts[index % 2]));
                rig.fixed(if mesh { meshed(block) } else { block });
            }
            rig.settle();
            rig.go(v(1.0, 0.0, 1.0), 5.0);
            rig.run(1.2);
            rig.watch(3.5, |rig, before, now| {
                let steady = 5.0 * 0.5_f32.sqrt() * rig.dt;
                assert!(now.position.x - before.position.x > 0.98 * steady, "at {}", now.position);
                near(now.position.z, 0.5 - REACH, 1e-3);
            });
        }
    }
}

fn stays_still(rig: &mut Rig) {
    rig.watch(1.0, |_, before, now| {
        near_point(now.position, before.position, 1e-4);
        assert!(now.is_on_ground);
    });
}

fn comes_to_rest(rig: &mut Rig, speed: f32) {
    rig.settle();
    rig.go(v(1.0, 0.0, 0.05), speed);
    rig.run_grounded(1.0 + 6.0 / speed);
    rig.watch(1.0, |_, before, now| {
        near(now.position.x, before.position.x, 1e-4);
        near(now.position.y, STANDING, 1e-4);
        assert!(now.is_on_ground && !now.is_crushed);
    });
}

#[test]
fn rests_in_a_narrow_corner_and_jumps_to_full_height_there() {
    for speed in [0.5, 5.0] {
        let mut rig = Rig::on_floor();
        for side in [-1.0, 1.0] {
            let turn = Rotation::from_rotation_y(side * 15_f32.to_radians());
            let pose = Pose::from_parts(v(4.0, 0.0, 0.0) + turn * v(0.0, 0.0, side * 0.5), turn);
            rig.fixed(ColliderBuilder::cuboid(8.0, 8.0, 0.5).position(pose));
        }
        comes_to_rest(&mut rig, speed);
        stays_still(&mut rig);
        near_point(rig.feet(), [4.0 - REACH / 15_f32.to_radians().sin(), 0.0, 0.0], 1e-3);
        near(rig.apex(|rig| rig.feet().y), APEX, 0.01 * APEX);
    }
}

#[test]
fn rests_under_a_roof_that_slopes_down() {
    for (degrees, speed) in [(5.0, 5.0), (5.0, 0.1), (30.0, 5.0), (60.0, 1.0)] {
        let mut rig = Rig::on_floor();
        rig.fixed(ramp(v(3.0, 1.84, 0.0), 180.0 - degrees, 20.0));
        comes_to_rest(&mut rig, speed);
        near(rig.feet().x, 3.0 - REACH * (0.5 * degrees.to_radians()).tan(), 2e-3);
        // At a slant it rightly slides along the roof, so only a square push is still.
        rig.go(Vector::X, speed);
        rig.run_grounded(1.0);
        stays_still(&mut rig);
    }
}

#[test]
fn jumps_to_the_same_height_at_any_rate_and_against_a_wall() {
    for hertz in RATES {
        for lean in [0.0, 5.0] {
            let mut rig = Rig::on_floor().rate(hertz);
            rig.fixed(slab([REACH, 0.0, -9.0], [2.0, 9.0, 9.0]));
            rig.go(Vector::X, lean);
            rig.settle();
            near(rig.apex(|rig| rig.feet().y), APEX, 0.01 * APEX);
        }
    }
}

#[test]
fn jumps_once_for_each_press() {
    let mut rig = Rig::on_floor();
    rig.settle();
    rig.press(|input| input.with_jump(true));
    assert!(rig.run(4.0).is_on_ground);
    assert_eq!(rig.count(|event| *event == Event::Jumped), 1);
}

#[test]
fn a_ceiling_ends_the_rise_at_once() {
    let mut rig = Rig::on_floor();
    let ceiling = rig.fixed(slab([-3.0, 2.2, -3.0], [3.0, 3.0, 3.0]));
    rig.settle();
    rig.jump();
    let top = rig.until(1.0, |_, now| now.position.y > 2.2 - STANDING - 1e-4);
    assert!(top.vertical_speed <= 0.0 && !top.jump_active);
    assert!(matches!(rig.events(), [Event::HitCeiling { collider, .. }] if *collider == ceiling));
    assert!(rig.tick().position.y < top.position.y);
}

#[test]
fn never_passes_through_a_thin_wall_or_a_lone_triangle() {
    let triangle =
        ColliderBuilder::triangle(v(0.0, -5.0, -5.0), v(0.0, -5.0, 5.0), v(0.0, 9.0, 0.0));
    for wall in [slab([-0.005, -5.0, -5.0], [0.005, 9.0, 5.0]), triangle] {
        for (side, height) in [(-1.0, 0.0), (1.0, 0.0), (-1.0, 2.0), (1.0, 2.0)] {
            let mut rig = Rig::new([side * 7.3, height, 0.0]);
            rig.fixed(plate(50.0));
            rig.fixed(wall.clone());
            rig.tick();
            rig.set_velocity([side * -300.0, 0.0, 0.0]).unwrap();
            let end = rig.watch(0.5, |_, _, now| assert!(now.position.x * side > 0.319));
            near(end.position.x * side, REACH, 0.006);
        }
    }
}

#[test]
fn never_passes_through_a_floor_from_any_direction() {
    for floor in [plate(2000.0), grid(8, 250.0)] {
        let mut rig = Rig::new([0.0; 3]);
        rig.fixed(floor);
        for (i, j, k) in (0..11 * 11 * 11).map(|n| (n % 11 - 5, n / 11 % 11 - 5, n / 121 - 5)) {
            rig.teleport([0.0, STANDING + (i & 1) as f32, 0.0]).unwrap();
            rig.set_velocity(v(i as f32, j as f32, k as f32).normalize_or_zero() * 300.0).unwrap();
            rig.watch(0.05, |_, _, now| assert!(now.foot_position.y > -1e-3, "{i} {j} {k}"));
        }
    }
}

#[test]
fn turns_to_face_the_movement_at_the_set_rate() {
    for hertz in RATES {
        let mut rig = Rig::on_floor().rate(hertz).tuned(|config| config.movement.turn_speed = 4.0);
        rig.settle();
        rig.press(|input| input.with_rightward(true));
        near_point(
            rig.run(0.2).rotation * Vector::NEG_Z,
            [0.8_f32.sin(), 0.0, -0.8_f32.cos()],
            1e-4,
        );
        near_point(rig.run(0.5).rotation * Vector::NEG_Z, Vector::X, 1e-5);
    }
}

#[test]
fn reads_keys_stick_and_camera() {
    let velocity = |input: MovementInput, looks: &[Vector]| {
        let mut rig = Rig::on_floor();
        rig.settle();
        looks.iter().for_each(|look| rig.set_forward_direction(*look));
        rig.set_movement(input);
        rig.run(0.5).linear_velocity
    };
    let (none, ahead) = (MovementInput::default(), MovementInput::default().with_forward(true));
    near_point(velocity(ahead, &[]), [0.0, 0.0, -2.0], 1e-5);
    near_point(
        velocity(ahead.with_leftward(true).with_run(true), &[]),
        v(-1.0, 0.0, -1.0).normalize() * 5.0,
        1e-5,
    );
    near_point(velocity(ahead.with_joystick(0.5, 0.0), &[]), [1.0, 0.0, 0.0], 1e-5);
    near_point(velocity(none.with_joystick(30.0, -40.0), &[]), [1.2, 0.0, 1.6], 1e-5);
    near_point(
        velocity(ahead, &[v(1.0, -3.0, 0.0), Vector::NEG_Y, Vector::NAN]),
        [2.0, 0.0, 0.0],
        1e-5,
    );
    near_point(velocity(none.with_joystick(f32::NAN, 1.0), &[]), Vector::ZERO, 0.0);
}

#[test]
fn slides_to_a_stop_by_grip_and_friction_at_any_rate() {
    for (grip, friction) in [(0.5, 0.5), (0.1, 0.5), (0.5, 0.05)] {
        for hertz in RATES {
            let mut rig =
                Rig::new([0.0; 3]).rate(hertz).tuned(|config| config.slide_grip_factor = grip);
            rig.fixed(plate(50.0).friction(friction));
            rig.go(Vector::X, 5.0);
            let start = rig.run(1.0).position.x;
            rig.stop();
            let end = rig.run(8.0);
            // Speed decays as e^(-60 × grip × friction × t), and this is its integral.
            let distance = 5.0 / (60.0 * grip * friction);
            near(end.position.x - start, distance, 0.01 * distance);
            assert_eq!(end.move_speed, 0.0);
        }
    }
}
