//! The moves and the queries of an action game, and its recording, in a plane.

use sealegs::dim2::*;

use crate::rig::*;

fn mantler(style: Style) -> Rig {
    let mut config = CharacterConfig::default();
    config.climb.mantle_height = 1.5;
    Rig::tuned(style, config).on_floor()
}

#[test]
fn a_crate_is_mounted_a_thin_wall_vaulted_and_a_higher_one_neither() {
    let cases = [
        (0.4, 3.0, Mode::Mantle),
        (1.5, 3.0, Mode::Mantle),
        (1.0, 0.1, Mode::Vault),
        (1.52, 3.0, Mode::Ground),
    ];
    for (style, rate) in styles().flat_map(|style| [30.0, 240.0].map(|rate| (style, rate))) {
        for (height, depth, expected) in cases {
            let (mut rig, mut seen, mut progress) =
                (mantler(style).at_rate(rate), Mode::Ground, 0.0_f32);
            rig.block([1.0, 0.0], [1.0 + depth, height]);
            rig.watch(right().with_grab(true), 2.2, |rig| {
                let now = rig.snapshot();
                seen = if matches!(now.mode, Mode::Mantle | Mode::Vault) { now.mode } else { seen };
                progress = progress.max(now.climb_progress);
            });
            assert_eq!(
                (seen, progress > 0.9),
                (expected, expected != Mode::Ground),
                "{height} at {rate} Hz"
            );
            assert_near(rig.feet().y, if seen == Mode::Mantle { height } else { 0.0 }, 0.002);
            assert_eq!(rig.feet().x > 1.1, seen != Mode::Ground);
        }
    }
}

#[test]
fn a_log_is_as_high_as_its_crest() {
    for (style, height) in styles().flat_map(|style| [1.0, 1.48, 1.52, 1.7].map(|it| (style, it))) {
        let (mut rig, radius, mut has_mantled) = (mantler(style), 0.5 * height, false);
        let log = ColliderBuilder::ball(radius * style.unit);
        rig.add(log.translation(style.to_world([1.0 + radius, radius])));
        rig.watch(right().with_grab(true), 1.0, |rig| {
            has_mantled |= rig.snapshot().mode == Mode::Mantle
        });
        assert_eq!(has_mantled, height < 1.5, "{height} m, {style:?}");
    }
}

#[test]
fn a_move_arrives_on_a_moving_body_from_the_side_and_from_above() {
    for (style, config) in styles().flat_map(|style| {
        [CharacterConfig::default(), CharacterConfig::top_down()].map(|it| (style, it))
    }) {
        let mut rig = Rig::tuned(style, config);
        let drone = RigidBodyBuilder::kinematic_velocity_based()
            .linvel(style.to_world([1.0, 0.5]))
            .angvel(0.7);
        let (drone, _) = rig.body(drone, [5.0, 3.0], style.cuboid([0.1, 0.1]));
        let target = style.to_world([-2.0, 0.0]);
        rig.character.add_move(LayeredMove::to(target, 0.5).on_body(drone)).unwrap();
        rig.hold(right(), 0.5);
        assert_near(
            rig.character.position().distance(*rig.world.bodies[drone].position() * target)
                / style.unit,
            0.0,
            0.005,
        );
        assert!(matches!(rig.events.last(), Some(Event::Arrived { .. })), "{:?}", rig.events);
    }
}

#[test]
fn the_real_path_follows_a_trajectory_through_a_jump_to_a_wall() {
    for style in styles() {
        let mut rig = Rig::new(style).on_floor();
        rig.block([2.5, 0.0], [3.0, 1.6]);
        rig.settle();
        rig.character.set_movement(right().with_jump(true));
        let foreseen = rig.character.trajectory(&rig.world, 1.5, 5).unwrap();
        for sample in foreseen.iter() {
            rig.hold(right().with_jump(true), 0.3);
            assert_near(sample.position.distance(rig.character.position()) / style.unit, 0.0, 1e-3);
        }
        assert_near(foreseen.landing.unwrap().time, 10.0 / GRAVITY, rig.dt);
        assert_near(
            style.to_scene(foreseen.stop.unwrap().position).x,
            2.5 - rig.half_size().x,
            1e-3,
        );
        let Reason::TooHigh { height, .. } = rig.character.blockers(&rig.world).unwrap()[0].reason
        else {
            panic!()
        };
        assert_near(height / style.unit, 1.6, 0.002);
    }
}

#[test]
fn a_free_place_and_a_ball_are_measured_from_the_true_shapes() {
    for (style, config) in styles().flat_map(|style| {
        [CharacterConfig::default(), CharacterConfig::top_down()].map(|it| (style, it))
    }) {
        let mut rig = Rig::tuned(style, config);
        rig.block([2.0, -5.0], [5.0, 5.0]);
        rig.tick();
        let (character, world, near) = (&rig.character, &rig.world, style.to_world([4.0, 1.0]));
        let found = style
            .to_scene(character.find_free_place(world, near, 2.0 * style.unit).unwrap().unwrap());
        assert_near(found.distance(Vector::new(5.0 + rig.half_size().x, 1.0)), 0.0, 0.002);
        assert_eq!(character.find_free_place(world, near, 1.2 * style.unit), Ok(None));
        let hit = character
            .cast_ball(world, Vector::ZERO, style.to_world([4.0, 0.0]), 0.1 * style.unit)
            .unwrap()
            .unwrap();
        assert_near(hit.distance / style.unit, 1.9, 0.002);
        assert_near(hit.point.x / style.unit, 2.0, 0.002);
    }
}

#[test]
fn a_tank_that_is_seen_from_above_drives_in_a_circle_to_its_right() {
    for style in styles() {
        let mut config = CharacterConfig::top_down();
        (config.movement.steering, config.movement.turn_speed) = (Steering::Tank, 2.0);
        let (mut rig, mut width) = (Rig::tuned(style, config), 0.0_f32);
        rig.hold(right().with_up(true), 0.5);
        let start = rig.center();
        rig.watch(right().with_up(true), 3.2, |rig| {
            width = width.max(rig.center().distance(start))
        });
        assert_near(0.5 * width, 4.0 / 2.0, 0.04);
        assert_near(rig.snapshot().turn_rate, -2.0 * style.sign(), 0.01);
        assert_near(rig.snapshot().acceleration.length() / style.unit, 4.0 * 2.0, 0.1);
    }
}

#[test]
fn a_crouch_slide_gains_from_a_slope_and_the_debug_lines_go_round_the_body() {
    for style in styles() {
        let mut config = CharacterConfig::default();
        config.crouch.slide_deceleration = 2.0;
        let mut rig = Rig::tuned(style, config);
        rig.polyline(&[[-4.0, 2.9], [40.0, -30.1]]);
        rig.hold(right().with_run(true), 1.0);
        rig.hold(right().with_crouch(true), 0.5);
        assert_near(rig.velocity().length(), 5.0 + 0.5 * (0.6 * GRAVITY - 2.0), 0.01);

        let (now, lines) = (rig.snapshot(), rig.character.debug_lines());
        let outline = lines.iter().filter(|line| line.kind == LineKind::Body);
        let reach =
            outline.map(|line| (line.from - now.position).abs()).fold(Vector::ZERO, Vector::max);
        assert_near(reach.distance(now.half_size) / style.unit, 0.0, 1e-3);
        assert!(lines.iter().any(|line| line.kind == LineKind::Ground));
    }
}

#[cfg(feature = "recording")]
fn every_shape(style: Style) -> Vec<SharedShape> {
    let (hump, unit) = (
        style.points(&[[-0.6, 0.0], [-0.3, 0.2], [0.0, 0.25], [0.3, 0.2], [0.6, 0.0]]),
        style.unit,
    );
    let mirrored = Polyline::new(hump.clone(), None).scaled(Vector::new(-1.0, 0.9));
    let cells: Vec<_> = (-20..20).flat_map(|x| [IVector::new(x, -3), IVector::new(x, 2)]).collect();
    let round = crate::own_shape::like(SharedShape::ball(0.2 * unit), false);
    vec![
        SharedShape::ball(0.2 * unit),
        SharedShape::round_cuboid(0.4 * unit, 0.1 * unit, 0.1 * unit),
        SharedShape::round_convex_hull(&hump, 0.02 * unit).unwrap(),
        SharedShape::new(mirrored),
        SharedShape::trimesh(hump, vec![[0, 1, 2], [0, 2, 3], [0, 3, 4]]).unwrap(),
        SharedShape::heightfield(vec![0.0, 0.2, 0.1, 0.0], style.to_world([1.4, 1.0])),
        SharedShape::voxels(Vector::splat(0.03 * unit), &cells),
        crate::own_shape::like(SharedShape::ball(0.0), false),
        round.clone(),
        crate::own_shape::composite(vec![
            (Pose::from_translation(style.to_world([-0.3, 0.0])), round.clone()),
            (Pose::from_translation(style.to_world([0.3, 0.0])), round),
            (Pose::IDENTITY, SharedShape::cuboid(0.3 * unit, 0.1 * unit)),
        ]),
    ]
}

#[cfg(feature = "recording")]
#[test]
fn a_run_over_every_kind_of_shape_replays_exactly() {
    for (style, config) in styles().flat_map(|style| {
        [CharacterConfig::default(), CharacterConfig::top_down()].map(|it| (style, it))
    }) {
        let mut rig = Rig::tuned(style, config.clone());
        let level = if config.is_top_down { -0.35 } else { 0.0 };
        for (shape, place) in every_shape(style).into_iter().zip(1_u8..) {
            rig.add(
                ColliderBuilder::new(shape)
                    .translation(style.to_world([1.5 * f32::from(place), level])),
            );
        }
        rig.block([-9.0, level - 1.0], [60.0, level]);
        rig.character.start_recording(10.0).unwrap();
        let mut seen = Vec::new();
        rig.watch(idle().with_joystick(1.0, -0.3).with_run(true), 5.5, |rig| {
            seen.push(rig.snapshot())
        });
        let bytes = rig.character.recording().unwrap();
        let replay = Replay::from_bytes(&bytes).unwrap();
        assert!(
            rig.center().x > 15.5
                && replay.len() == seen.len()
                && sealegs::Replay::from_bytes(&bytes).is_err()
        );
        for (index, snapshot) in seen.into_iter().enumerate() {
            assert_eq!(replay.tick(index).unwrap().snapshot, snapshot);
        }
    }
}
