//! Getting on top of an obstacle, or over a thin one, while `grab` is held.

use crate::getting_through::sweep::{Form, prism};
use crate::own_moves::stage::*;
use crate::rig::*;

const TALLEST: f32 = 1.5;

fn facing(setting: Setting, parts: impl IntoIterator<Item = ColliderBuilder>) -> Stage {
    let parts = parts.into_iter().chain([plate(50.0)]);
    let mut stage = setting.stage(parts, |config| config.climb.mantle_height = TALLEST);
    stage.go(Vector::X, 4.0);
    stage.press(|input| input.with_grab(true));
    stage
}

fn block(height: f32, depth: f32) -> ColliderBuilder {
    slab([2.0, 0.0, -9.0], [2.0 + depth, height, 9.0])
}

/// Requires one climb in this `mode`, whose progress rises evenly from 0 to 1.
#[track_caller]
fn climb(stage: &mut Stage, mode: Mode) -> Snapshot {
    assert_eq!(stage.until(2.0, |_, now| now.mode == mode).climb_progress, 0.0);
    let mut progress = vec![0.0];
    let end = stage.until(2.0, |_, now| {
        progress.push(if now.mode == mode { now.climb_progress } else { 1.0 });
        now.mode != mode
    });
    let mean = 1.0 / (progress.len() - 1) as f32;
    assert!(
        progress.windows(2).all(|two| (0.0..2.0 * mean).contains(&(two[1] - two[0]))),
        "{progress:?}"
    );
    assert_eq!(end.climb_progress, 0.0);
    end
}

#[test]
fn anything_from_a_step_to_the_limit_is_mounted_at_a_walk_or_in_a_jump() {
    each_setting(|setting| {
        for (index, height) in [0.31, 0.5, 0.9, 1.2, TALLEST].into_iter().enumerate() {
            for jumps in [false, true].into_iter().filter(|&jumps| !jumps || height > 0.8) {
                println!("{height} {jumps}");
                let shape =
                    if index % 2 == 0 { block(height, 4.0) } else { meshed(block(height, 4.0)) };
                let mut stage = facing(setting, [shape]);
                if jumps {
                    let body = stage.body;
                    stage.until(2.0, |rig, _| rig.on(body).x > 1.35);
                    stage.jump();
                }
                assert!(climb(&mut stage, Mode::Mantle).is_on_ground);
                near_point(stage.place(), [2.17, height, 0.0], 0.02);
            }
        }
    });
}

#[test]
fn nothing_higher_is_mounted_even_from_the_top_of_a_jump() {
    each_setting(|setting| {
        for height in [TALLEST + 0.005, 2.0, 2.7] {
            let mut stage = facing(setting, [block(height, 4.0)]);
            for _ in 0..3 {
                stage.watch(0.9, |_, _, now| assert!(matches!(now.mode, Mode::Ground | Mode::Air)));
                stage.jump();
            }
            assert!(stage.place().x < 2.0, "{height}");
        }
    });
}

/// Returns an obstacle with this profile of X and Y, whose foot is at 2 along X.
fn profile(form: Form, corners: &[[f32; 2]]) -> ColliderBuilder {
    let corners: Vec<_> = corners.iter().map(|&[x, y]| (2.0 + x, y)).collect();
    form.collider(&prism(&corners, [-9.0, 9.0]))
}

/// Returns a rock whose walkable edge is under one steep facet.
fn rock(height: f32) -> ColliderBuilder {
    let ridge = [[0.0, 0.4], [0.1, 0.32], [0.2, 0.18], [0.5, 0.0], [2.0, 0.0]]
        .map(|[x, y]| [x, height - y]);
    let slice = |two: &[[f32; 2]]| {
        (
            Pose::IDENTITY,
            profile(Form::Hulls, &[[two[0][0], 0.0], two[0], two[1], [two[1][0], 0.0]]).shape,
        )
    };
    ColliderBuilder::compound(ridge.windows(2).map(slice).collect())
}

#[test]
fn a_log_is_mounted_up_to_any_limit_by_any_character() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..300 {
        let (tallest, share) =
            (0.8 + 2.0 * rng.f32(), *rng.choice(&[0.7, 0.9, 0.99, 1.01, 1.15]).unwrap());
        let (girth, degrees) = (0.15 + 0.3 * rng.f32(), 35.0 + 25.0 * rng.f32());
        let (radius, jumps, aside) =
            (0.5 * tallest * share, share > 1.0 && rng.bool(), rng.f32() - 0.5);
        let mut rig = Rig::on_floor().rate(*rng.choice(&RATES).unwrap()).tuned(|config| {
            (config.capsule_radius, config.slope_max_angle) = (girth, degrees.to_radians());
            config.climb.mantle_height = tallest;
        });
        rig.fixed(ColliderBuilder::capsule_z(20.0, radius).translation(v(
            2.0 + radius,
            radius,
            0.0,
        )));
        rig.settle();
        rig.press(|input| input.with_velocity(v(3.0, 0.0, aside)).with_grab(true));
        rig.run(0.4);
        rig.press(|input| input.with_jump(jumps));
        rig.run(1.0);
        let climbs = rig.count(|event| matches!(event, Event::HoldChanged { .. }));
        assert_eq!(
            climbs > 0,
            share < 1.0,
            "{share} of {tallest} m, {girth} m, {degrees}°, {jumps}"
        );
    }
}

#[test]
fn an_obstacle_whose_top_rounds_off_is_as_high_as_its_crest() {
    let obstacles = |height: f32| {
        let (radius, low) = (0.5 * height, height - 0.2);
        let log = ColliderBuilder::cylinder(5.0, radius)
            .position(Pose::new(v(2.0 + radius, radius, 0.0), Vector::X * 90_f32.to_radians()));
        let facets: Vec<_> = (0..16_u8)
            .map(|at| (f32::from(at) * 22.5).to_radians().sin_cos())
            .map(|(sin, cos)| [radius * (1.0 + sin), radius * (1.0 + cos)])
            .collect();
        [
            log,
            profile(Form::Meshes, &facets),
            ColliderBuilder::ball(radius).translation(v(2.0 + radius, radius, 0.0)),
            ColliderBuilder::round_cuboid(2.0, radius - 0.5, 9.0, 0.5)
                .translation(v(4.5, radius, 0.0)),
            profile(
                Form::Hulls,
                &[[0.0, 0.0], [0.0, low], [0.4, height], [4.0, height], [4.0, 0.0]],
            ),
            profile(Form::Hulls, &[[0.0, 0.0], [0.0, low], [0.5, height], [1.0, low], [1.0, 0.0]]),
            profile(
                Form::Hulls,
                &[[0.0, 0.0], [0.0, 0.75], [0.433, 1.0], [0.866, 0.75], [0.866, 0.0]]
                    .map(|it| it.map(|it| it * height)),
            ),
            rock(height),
        ]
    };
    each_setting(|setting| {
        for height in [1.3, TALLEST - 0.01, TALLEST + 0.01, 1.6, 1.7] {
            for (index, obstacle) in obstacles(height).into_iter().enumerate() {
                let mut stage = facing(setting, [obstacle]);
                stage.run(1.0);
                let climbs = stage.count(|event| matches!(event, Event::HoldChanged { .. }));
                assert_eq!(climbs > 0, height < TALLEST, "obstacle {index} of {height} m");
            }
        }
    });
}

#[test]
fn a_wall_under_a_slope_that_never_levels_off_is_as_high_as_its_edge() {
    each_setting(|setting| {
        let kinked =
            profile(Form::Hulls, &[[0.0, 0.0], [0.0, 1.4], [0.5, 1.58], [4.0, 2.5], [4.0, 0.0]]);
        let sill = profile(Form::Hulls, &[[0.0, 0.0], [0.0, 1.4], [0.8, 1.45], [0.8, 0.0]]);
        for parts in [vec![kinked], vec![sill, slab([2.8, 0.0, -9.0], [6.0, 1.6, 9.0])]] {
            assert!(climb(&mut facing(setting, parts), Mode::Mantle).is_on_ground);
        }
        for (depth, grade) in [0.5, 1.0, 4.0].into_iter().flat_map(|it| [(it, 0.1), (it, 0.6)]) {
            println!("{depth} {grade}");
            let far = [depth, 1.48 + grade * depth];
            let mut stage = facing(
                setting,
                [profile(Form::Hulls, &[[0.0, 0.0], [0.0, 1.48], far, [depth, 0.0]])],
            );
            assert!(climb(&mut stage, Mode::Mantle).is_on_ground);
        }
    });
}

#[test]
fn a_mantle_needs_grab_room_on_top_and_more_than_a_step() {
    each_setting(|setting| {
        let roof = |room: f32| slab([2.0, 1.0 + room, -9.0], [6.0, 4.0, 9.0]);
        let mantles = |mut stage: Stage| {
            stage.run(1.5);
            stage.count(|event| matches!(event, Event::HoldChanged { .. })) > 0
        };
        let mut without_grab = facing(setting, [block(1.0, 4.0)]);
        without_grab.press(|input| input.with_grab(false));
        assert!(!mantles(without_grab));
        assert!(!mantles(facing(setting, [block(1.0, 4.0), roof(1.8)])));
        assert!(mantles(facing(setting, [block(1.0, 4.0), roof(1.9)])));
        assert!(!mantles(facing(setting, stairs(2.0, 12, 0.29, 0.25))));
    });
}

#[test]
fn a_thin_wall_is_vaulted() {
    let corners = [[0.0, -9.0], [1.0, -9.0], [1.0, 9.0], [0.0, 9.0]].map(|[y, z]| v(2.0, y, z));
    let sheet = ColliderBuilder::trimesh(corners.into(), vec![[0, 1, 2], [0, 2, 3]]).unwrap();
    let rail = slab([2.0, 0.95, -9.0], [2.05, 1.0, 9.0]);
    each_setting(|setting| {
        for wall in [
            block(0.5, 0.25),
            block(TALLEST, 0.1),
            meshed(block(1.0, 0.2)),
            sheet.clone(),
            rail.clone(),
        ] {
            let mut stage = facing(setting, [wall]);
            climb(&mut stage, Mode::Vault);
            stage.until(1.0, |_, now| now.is_on_ground);
            assert!(stage.place().x > 2.5 && stage.place().y.abs() < 1e-3, "{}", stage.place());
        }
    });
}

#[test]
fn a_round_rail_is_vaulted() {
    each_setting(|setting| {
        for radius in [0.005, 0.02, 0.03, 0.04, 0.07, 0.12] {
            println!("{radius}");
            let rail = ColliderBuilder::capsule_z(9.0, radius).translation(v(
                2.0 + radius,
                0.9 - radius,
                0.0,
            ));
            let mut stage = facing(setting, [rail]);
            climb(&mut stage, Mode::Vault);
            stage.until(1.0, |_, now| now.is_on_ground);
            assert!(stage.place().x > 2.3 && stage.place().y.abs() < 1e-3, "{}", stage.place());
        }
    });
}

#[test]
fn a_plinth_that_is_too_shallow_to_stand_on_is_passed() {
    each_setting(|setting| {
        let low = [0.15, 0.3].map(|height| [(height, 0.01), (height, 0.07)]);
        for (height, depth) in
            [(0.6, 0.01), (0.5, 0.15), (0.8, 0.28)].into_iter().chain(low.concat())
        {
            println!("{height} {depth}");
            let plinth = slab([2.0 - depth, 0.0, -9.0], [2.0, height, 9.0]);
            let mut stage = facing(setting, [block(1.2, 4.0), plinth]);
            assert!(climb(&mut stage, Mode::Mantle).is_on_ground);
            near(stage.place().y, 1.2, 1e-3);
        }
    });
}

#[test]
fn a_crouched_character_mantles_into_a_low_gap() {
    each_setting(|setting| {
        let mut stage = facing(setting, [block(1.0, 4.0), slab([1.0, 2.5, -9.0], [6.0, 3.0, 9.0])]);
        stage.press(|input| input.with_crouch(true));
        stage.run(1.0);
        let end = climb(&mut stage, Mode::Mantle);
        assert!(end.is_on_ground && end.is_crouching);
        near(stage.place().y, 1.0, 1e-3);
    });
}

#[test]
fn an_obstacle_in_a_corner_is_mounted() {
    each_setting(|setting| {
        for aside in [0.1, 0.3, 0.8] {
            println!("{aside}");
            let mut stage =
                facing(setting, [block(1.0, 4.0), slab([-9.0, 0.0, REACH], [9.0, 5.0, 2.0])]);
            stage.go(v(1.0, 0.0, aside).normalize(), 4.0);
            stage.press(|input| input.with_grab(true));
            assert!(climb(&mut stage, Mode::Mantle).is_on_ground);
            near(stage.place().y, 1.0, 1e-3);
        }
    });
}

#[test]
fn a_thin_wall_with_no_room_behind_it_is_mounted() {
    each_setting(|setting| {
        let mut stage = facing(setting, [block(1.0, 0.2), slab([2.6, 0.0, -9.0], [3.0, 5.0, 9.0])]);
        assert!(climb(&mut stage, Mode::Mantle).is_on_ground);
        near(stage.place().y, 1.0, 0.01);
    });
}

#[test]
fn round_leaning_and_slanted_obstacles_are_mounted() {
    let log = ColliderBuilder::cylinder(5.0, 0.6)
        .position(Pose::new(v(2.6, 0.6, 0.0), Vector::X * 90_f32.to_radians()));
    let bank = |run| profile(Form::Hulls, &[[0.0, 0.0], [run, 1.2], [4.0, 1.2], [4.0, 0.0]]);
    let slanted = ColliderBuilder::cuboid(2.0, 0.6, 9.0)
        .position(Pose::new(v(4.5, 0.6, 0.0), Vector::Y * 0.5));
    let drum = ColliderBuilder::cylinder(0.6, 0.5).translation(v(2.5, 0.6, 0.0));
    each_setting(|setting| {
        for (index, obstacle) in [log.clone(), bank(0.3), bank(0.9), slanted.clone(), drum.clone()]
            .into_iter()
            .enumerate()
        {
            println!("{index}");
            let mut stage = facing(setting, [obstacle]);
            assert!(climb(&mut stage, Mode::Mantle).is_on_ground);
            near(stage.place().y, 1.15, 0.1);
        }
    });
}

#[test]
fn a_loose_crate_is_mounted_whatever_it_weighs() {
    for (mass, hertz) in
        [20.0, 100.0, 2000.0].into_iter().flat_map(|mass| RATES.map(|hertz| (mass, hertz)))
    {
        let mut rig =
            Rig::on_floor().rate(hertz).tuned(|config| config.climb.mantle_height = TALLEST);
        let loose = RigidBodyBuilder::dynamic().translation(v(2.0, 0.5, 0.0));
        let loose = rig.body(loose, [ColliderBuilder::cuboid(0.5, 0.5, 0.5).mass(mass)]);
        rig.settle();
        rig.go(Vector::X, 2.0);
        rig.press(|input| input.with_grab(true));
        rig.until(2.0, |_, now| now.mode == Mode::Mantle);
        rig.stop();
        let end = rig.run(2.0);
        assert!(end.is_on_ground && end.stand_body == Some(loose), "{mass} kg at {hertz} Hz");
        near(end.foot_position.y, 1.0, 0.02);
    }
}

#[test]
fn a_crate_on_a_ship_that_rolls_and_turns_is_mounted() {
    each_way(|way| {
        let mut rig = empty(way).tuned(|config| config.climb.mantle_height = TALLEST);
        let deck = rig.deck([plate(9.0), block(1.2, 4.0)], |t| disc(0.2)(t) * ship(t));
        rig.settle();
        rig.go(Vector::X, 3.0);
        rig.press(|input| input.with_grab(true));
        rig.until(2.0, |_, now| now.mode == Mode::Mantle);
        assert!(rig.until(2.0, |_, now| now.mode != Mode::Mantle).is_on_ground);
        near(rig.on(deck).y, 1.2 + REACH, 0.01);
    });
}
