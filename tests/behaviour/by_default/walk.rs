//! Leaning walls, low roofs, ridges, rims and rough ground.

use fastrand::Rng;

use crate::getting_through::sweep::*;
use crate::rig::*;

fn turned(solid: Solid, pose: Pose) -> Solid {
    solid.into_iter().map(|corner| pose * corner).collect()
}

#[test]
fn stairs_beside_a_wall_that_leans_over_them_are_climbed_without_a_lurch() {
    each_gait(|gait| {
        for (lean, degrees, pace) in
            [(-25_f32, 10.0, 0.5), (-25.0, 0.0, 1.0), (-12.0, 25.0, 1.0), (15.0, 10.0, 0.5)]
        {
            println!("leaning {lean}°, {degrees}° off");
            let gait = Gait { speed: pace * gait.speed, ..gait };
            let pose = Pose::new(v(0.0, 0.0, 1.1), Vector::X * lean.to_radians());
            let mut solids = flight(4, 0.28, 0.3, 0.0);
            solids.push(turned(block([-30.0, -1.0, 0.0], [30.0, 9.0, 1.0]), pose));
            let mut rig = gait.among(&solids, [-0.8, 0.0, 0.4]);
            rig.go(Vector::Z, 2.0);
            rig.run(1.0);
            rig.stop();
            rig.run(0.5);
            gait.there_and_back(&mut rig, degrees, 1.5, 4.0 * 0.28);
        }
    });
}

/// Returns the least room over a capsule that rolls over the nose of a step of this `height` at
/// x = 0, under a `roof` that ends at x = `end`.
fn headroom(height: f32, roof: f32, end: f32) -> f32 {
    let arc = |out: f32| (REACH * REACH - out * out).max(0.0).sqrt();
    let room = |x: f32| {
        let base = (height + arc(x.min(0.0))).max(REACH);
        roof - arc((x - end).max(0.0)) - (base + 1.2)
    };
    (-320..0)
        .map(|mm| room(mm as f32 / 1e3))
        .chain((0..200).map(|mm| room(mm as f32 / 1e3)))
        .fold(9.0, f32::min)
}

#[test]
fn a_roof_that_ends_before_a_step_has_one_answer_at_every_speed_both_ways() {
    each_gait(|gait| {
        for (height, roof, end) in [
            (0.15, 1.96, -0.1),
            (0.15, 1.975, -0.1),
            (0.15, 1.99, -0.1),
            (0.25, 2.04, -0.15),
            (0.25, 2.06, -0.15),
        ] {
            let room = headroom(height, roof, end);
            assert!(room.abs() > 0.004, "{room} is within a hair");
            let solids = [
                block([0.0, 0.0, -30.0], [30.0, height, 30.0]),
                block([-3.0, roof, -30.0], [end, 3.0, 30.0]),
            ];
            for (phase, degrees) in [(0.0, 0.0), (0.05, 0.0), (0.11, 0.0), (0.07, 30.0)] {
                for (start, way) in
                    [([-0.8 - phase, 0.0, 0.0], 1.0), ([0.8 + phase, height, 0.0], -1.0)]
                {
                    let mut rig = gait.among(&solids, start);
                    rig.press(|input| input.with_velocity(heading(degrees) * gait.speed * way));
                    let x = rig.run_grounded(2.0 / gait.speed).position.x;
                    assert_eq!(
                        x * way > 0.5,
                        room > 0.0,
                        "{room} m of room, from {start:?} to {x}"
                    );
                }
            }
        }
    });
}

#[test]
fn a_gap_between_two_corners_has_one_answer_at_every_speed() {
    each_gait(|gait| {
        for (spare, phase) in
            [-0.02, -0.004, 0.004].into_iter().flat_map(|s| [0.0, 0.06, 0.13].map(|p| (s, p)))
        {
            let tip = REACH + 0.5 * spare;
            let post = |side: f32| {
                let plan = [(0.0, tip), (-0.1, tip + 1.0), (0.1, tip + 1.0)];
                plan.iter().flat_map(|&(x, z)| [v(x, 0.0, side * z), v(x, 3.0, side * z)]).collect()
            };
            let mut rig = gait.among(&[post(1.0), post(-1.0)], [-0.8 - phase, 0.0, 0.0]);
            rig.press(|input| input.with_velocity(Vector::X * gait.speed));
            let x = rig.run_grounded(2.0 / gait.speed).position.x;
            assert_eq!(x > 0.0, spare > 0.0, "{spare} m to spare, and ended at {x}");
        }
    });
}

#[test]
fn a_ridge_between_steep_flanks_is_ground_up_to_the_slope_limit() {
    each_gait(|gait| {
        for (degrees, is_ground) in [(30_f32, true), (44.0, true), (44.8, true), (46.0, false)] {
            let (grade, lift) =
                (degrees.to_radians().tan(), REACH / degrees.to_radians().cos() - REACH);
            let section = |x: f32| {
                [(0.0, 0.0), (-4.0, -6.0), (4.0, -6.0)].map(|(z, y)| v(x, grade * x + y, z))
            };
            let ridge = [section(0.0), section(9.0)].concat();
            let mut rig = gait.among(&[ridge], [3.0, 3.0 * grade + lift + 0.05, 0.0]);
            assert_eq!(rig.snapshot().is_on_ground, is_ground, "{degrees}°");
            if is_ground {
                for (way, x) in [(Vector::X, 6.0), (Vector::NEG_X, 2.0)] {
                    let height = gait.walk_to(&mut rig, way, x);
                    near(height, grade * rig.feet().x + lift, 2e-3);
                }
            }
        }
    });
}

#[test]
fn a_walk_from_the_side_rim_of_a_ramp_at_the_slope_limit_gets_back_onto_it() {
    each_gait(|gait| {
        // The ramp rises along +X at 45°, and its side at z = 0 is 0.2 m over a second ramp.
        let ramp = |rise: f32, sides| prism(&[(-rise, 0.0), (9.0, 0.0), (9.0, 9.0 + rise)], sides);
        let solids = [ramp(0.2, [0.0, 9.0]), ramp(0.0, [-9.0, 0.0])];
        let mut rig = gait.among(&solids, [6.0, 6.2 + (2_f32.sqrt() - 1.0) * REACH, -0.06]);
        rig.press(|input| input.with_velocity(v(-0.37, 0.0, 0.93) * gait.speed));
        let end = rig.run_grounded(0.5 / gait.speed);
        assert!(end.position.z > 0.3, "{end:#?}");
    });
}

#[test]
fn steering_into_the_gap_between_a_slope_and_an_overhang_never_rests_in_the_air() {
    each_gait(|gait| {
        for (slope, overhang, closing) in
            [(64_f32, 3_f32, 30_f32), (55.0, 8.0, 20.0), (75.0, 1.0, 50.0)]
        {
            // Each face runs half of the closing angle off +X, and they meet on the Y axis.
            let face = |side: f32, tilt: f32| {
                let turn = Rotation::from_rotation_y(side * 0.5 * closing.to_radians())
                    * Rotation::from_rotation_x(side * tilt.to_radians());
                let solid = block([-20.0, -9.0, side.min(0.0)], [20.0, 12.0, side.max(0.0)]);
                turned(solid, Pose::from_parts(Vector::ZERO, turn))
            };
            let mut rig =
                gait.among(&[face(1.0, 90.0 - slope), face(-1.0, overhang)], [-4.0, 0.0, 0.0]);
            rig.teleport([-1.0, 3.0 + STANDING, 0.7]).unwrap();
            rig.press(|input| input.with_velocity(Vector::X * gait.speed));
            rig.until(4.0, |_, now| now.is_on_ground);
            rig.run_grounded(1.0);
        }
    });
}

#[test]
fn the_side_of_a_step_is_climbed_in_the_plane_of_its_leaning_riser() {
    each_gait(|gait| {
        for lean in [0.005, 0.04, -0.005] {
            for x in [0.0, 0.5 * lean, lean] {
                let step = prism(&[(0.0, 0.0), (lean, 0.2), (3.0, 0.2), (3.0, 0.0)], [0.0, 3.0]);
                let mut rig = gait.among(&[step], [x, 0.0, -0.8]);
                while rig.feet().z < 1.0 {
                    gait.stride(&mut rig, Vector::Z);
                }
                near_point(rig.feet().with_z(0.0), [x, 0.2, 0.0], 5e-3);
            }
        }
    });
}

#[test]
fn a_one_way_deck_catches_a_fall_wherever_a_solid_one_would() {
    for (form, hertz) in Form::ALL.into_iter().flat_map(|form| RATES.map(|hertz| (form, hertz))) {
        for (outside, drop) in
            [0.0, 0.1, 0.2, 0.3].into_iter().flat_map(|o| [0.02, 0.3, 2.0].map(|d| (o, d)))
        {
            let land = |is_one_way: bool| {
                let mut rig = Rig::new([outside, 2.0 + drop, 0.0]).rate(hertz);
                rig.fixed(plate(9.0));
                let deck = rig.fixed(form.collider(&block([-2.0, 1.9, -2.0], [0.0, 2.0, 2.0])));
                if is_one_way {
                    rig.rule(deck, Surface::default().with_one_way(Vector::Y));
                }
                rig.run(2.0).foot_position.y
            };
            println!("{form:?} at {hertz} Hz, {outside} m outside, from {drop} m");
            // The rim is walkable up to 0.226 m out.
            let sunk = REACH - (REACH * REACH - outside * outside).sqrt();
            let expected = if outside < 0.22 { 2.0 - sunk } else { 0.0 };
            near(land(false), expected, 1e-3);
            near(land(true), expected, 1e-3);
        }
    }
}

/// A mesh of 0.2 m cells whose corners are up to `roughness` high.
fn rough_ground(rng: &mut Rng, roughness: f32) -> ColliderBuilder {
    let level = grid(40, 0.2);
    let mesh = level.shape.as_trimesh().unwrap();
    let points = mesh.vertices().iter().map(|point| point.with_y(roughness * rng.f32()));
    ColliderBuilder::trimesh(points.collect(), mesh.indices().to_vec()).unwrap()
}

#[test]
fn stopping_at_ledges_goes_wherever_the_plain_walk_stays_grounded() {
    let (rng, mut compared) = (&mut Rng::with_seed(1), 0);
    for route in 0..160 {
        let ground = rough_ground(rng, [0.1, 0.2, 0.3][route % 3]);
        let (way, speed) = (heading(360.0 * rng.f32()), 0.5 + 6.5 * rng.f32());
        let [mut plain, mut guarded] = [false, true].map(|stops| {
            let rig = Rig::new([0.0, 0.4, 0.0]).rate(RATES[route / 3 % 2]);
            let mut rig = rig.tuned(|config| config.movement.stop_at_ledges = stops);
            rig.fixed(ground.clone());
            rig.run(1.0);
            rig.press(|input| input.with_velocity(way * speed));
            rig
        });
        // Rough ground would magnify rounding, so both set out from one place in each tick.
        let (mut worst, mut stays_grounded) = (0.0_f32, true);
        for _ in 0..(5.0 / speed / plain.dt) as u32 {
            guarded.apply_sync_state(&plain.sync_state()).unwrap();
            let now = plain.tick();
            stays_grounded &= now.is_on_ground;
            worst = worst.max(now.position.distance(guarded.tick().position));
        }
        assert!(worst < 1e-3 || !stays_grounded, "route {route} is {worst} m off");
        compared += u32::from(stays_grounded);
    }
    assert!(compared > 120, "only {compared} routes stayed grounded");
}

#[test]
fn a_step_with_no_headroom_is_a_wall_to_slide_along() {
    each_gait(|gait| {
        for (step, room) in [(0.1, 0.005), (0.1, 0.07), (0.28, 0.02), (0.28, 0.2)] {
            let solids = [
                block([1.0, 0.0, -30.0], [9.0, step, 30.0]),
                block([-9.0, 1.84 + room, -30.0], [9.0, 3.0, 30.0]),
            ];
            for (sin, cos) in
                [0_f32, 2.0, 10.0, 30.0, 60.0].map(|degrees| degrees.to_radians().sin_cos())
            {
                println!("a step of {step}, with {room} of room, at a sine of {sin}");
                let mut rig = gait.among(&solids, [0.4, 0.0, -9.0]);
                rig.go(v(cos, 0.0, sin), gait.speed);
                let (mut last, along) = (rig.run(3.0).position, Vector::Z * gait.speed * sin);
                for now in [(); 4].map(|()| rig.tick()) {
                    near_point(now.position, last + along / gait.hertz, 2e-4);
                    near_point(now.relative_velocity, along, 0.01);
                    last = now.position;
                }
            }
        }
    });
}

#[test]
fn a_corner_that_a_locked_axis_leaves_no_way_round_stops_a_walk_at_every_speed() {
    each_gait(|gait| {
        for (depth, phase) in
            [0.004, 0.01].into_iter().flat_map(|it| [0.0, 0.06, 0.12].map(|p| (it, p)))
        {
            let post = block([0.0, 0.0, REACH - depth], [0.002, 3.0, 2.0]);
            let rig = gait.among(&[post], [-0.6 - phase, 0.0, 0.0]);
            let mut rig = rig.tuned(|config| config.movement.locked_axis = Some(Vector::Z));
            rig.press(|input| input.with_velocity(Vector::X * gait.speed));
            let touching = (REACH.powi(2) - (REACH - depth).powi(2)).sqrt();
            near(rig.run_grounded(1.0 / gait.speed).position.x, -touching, 0.003);
        }
    });
}

/// Returns a sheet in which a tall bank of 50° comes down at z = 0 to a floor that falls at this `grade`.
fn bank_and_floor(grade: f32) -> ColliderBuilder {
    let profile = [v(0.0, 2.4, -2.0), Vector::ZERO, v(0.0, -3.0 * grade, 3.0)];
    let points = profile.iter().flat_map(|at| [at.with_x(-9.0), at.with_x(9.0)]).collect();
    ColliderBuilder::trimesh(points, (0..4).map(|at| [at, at + 1, at + 2]).collect()).unwrap()
}

#[test]
fn a_step_down_beside_a_bank_keeps_the_floor_that_ends_at_its_foot() {
    for (grade, hertz) in [0.0, 0.3, 0.55].into_iter().flat_map(|it| RATES.map(|rate| (it, rate))) {
        for (height, speed) in [0.1, 0.15, 0.2].into_iter().flat_map(|h| [(h, 1.0), (h, 4.0)]) {
            println!("a grade of {grade} and a step of {height}, at {speed} m/s and {hertz} Hz");
            // The capsule just touches the bank as it stands on the step.
            let z = (REACH * 2.44_f32.sqrt() - height - REACH) / 1.2;
            let mut rig = Rig::new([-1.0, height + 0.02, z + 0.001]).rate(hertz);
            rig.fixed(bank_and_floor(grade));
            rig.fixed(slab([-3.0, -1.0, -1.0], [0.0, height, 1.0]));
            rig.run(0.5);
            rig.press(|input| input.with_velocity(Vector::X * speed));
            let end = rig.watch(3.0 / speed, |_, _, now| assert!(now.is_on_ground));
            assert!(end.position.x > 1.5);
        }
    }
}
