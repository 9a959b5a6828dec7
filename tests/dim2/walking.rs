//! Floors, walls, steps and slopes.

use sealegs::dim2::{CharacterConfig, Event};

use crate::rig::*;

#[test]
fn right_is_along_x_at_the_set_speed_and_the_sprite_is_upright() {
    for (style, way) in styles().flat_map(|style| [(style, 1.0), (style, -1.0)]) {
        let mut rig = Rig::new(style).on_floor();
        let input = idle().with_right(way > 0.0).with_left(way < 0.0).with_run(true);
        // The key for a ladder takes nothing from a walk.
        rig.hold(input.with_up(true), 1.0);
        let start = rig.feet();
        rig.hold(input.with_up(true), 1.0);
        assert_near(rig.feet().x - start.x, 5.0 * way, 1.0e-3);
        assert_near(rig.feet().y, 0.0, 1.0e-4);
        let snapshot = rig.snapshot();
        assert_eq!((snapshot.facing, snapshot.rotation), (Vector::X * way, Rotation::IDENTITY));
        assert_eq!(snapshot.up_axis, Vector::Y * style.sign());
    }
}

#[test]
fn a_jump_is_as_high_as_its_speed_says_at_any_rate() {
    for (style, rate) in styles().flat_map(|style| [30.0, 60.0, 240.0].map(|rate| (style, rate))) {
        let mut rig = Rig::new(style).on_floor().at_rate(rate);
        rig.settle();
        assert_near(rig.peak(idle().with_jump(true), 1.5), 25.0 / (2.0 * GRAVITY), 2.0e-3);
        let landings = rig.events.iter().filter(|event| matches!(event, Event::Landed { .. }));
        assert_eq!(landings.count(), 1);
    }
}

#[test]
fn a_wall_stops_it_flush_at_any_speed_and_is_listed_at_its_own_face() {
    for (style, speed) in styles().flat_map(|style| [0.3, 5.0, 300.0].map(|speed| (style, speed))) {
        let mut rig = Rig::new(style).on_floor();
        let wall = rig.polyline(&[[1.0, 0.0], [1.0, 4.0]]);
        rig.settle();
        rig.hold(rig.at_speed(speed), 3.0);
        assert_near(rig.feet().x, 1.0 - rig.half_size().x, 2.0e-4);
        let contact = rig.character.contacts().iter().find(|it| it.collider == wall).unwrap();
        assert_near(style.to_scene(contact.point).x, 1.0, 2.0e-4);
    }
}

#[test]
fn a_step_is_climbed_up_to_the_set_height_at_any_speed() {
    for style in styles() {
        for (height, speed) in [0.05, 0.29, 0.31].into_iter().flat_map(|it| [(it, 0.3), (it, 9.0)])
        {
            println!("{height} at {speed}");
            let mut rig = Rig::new(style).on_floor();
            rig.block([1.0, 0.0], [30.0, height]);
            rig.settle();
            rig.watch(rig.at_speed(speed), 1.8 / speed, |rig| assert!(rig.snapshot().is_on_ground));
            let expected =
                if height < 0.3 { [1.8, height] } else { [1.0 - rig.half_size().x, 0.0] };
            assert_near(rig.feet().x, expected[0], 0.01);
            assert_near(rig.feet().y, expected[1], 1.0e-3);
        }
    }
}

#[test]
fn stairs_are_walked_up_and_down_without_leaving_the_ground() {
    for (style, speed) in styles().flat_map(|style| [(style, 1.0), (style, 6.0)]) {
        let mut rig = Rig::new(style).on_floor();
        for step in (1..=8).map(|step| step as f32) {
            rig.block([0.7 + 0.3 * step, 0.0], [9.0, 0.2 * step]);
        }
        rig.settle();
        for (way, end) in [(1.0, [6.0, 1.6]), (-1.0, [0.0, 0.0])] {
            let input = rig.at_speed(way * speed);
            rig.watch(input, 6.0 / speed, |rig| assert!(rig.snapshot().is_on_ground));
            assert_near(rig.feet().x, end[0], 0.02);
            assert_near(rig.feet().y, end[1], 1.0e-3);
        }
    }
}

#[test]
fn a_slope_is_walked_at_the_set_speed_on_the_corner_of_a_box_and_over_its_crest() {
    for style in styles() {
        for (degrees, is_line) in [(45.0_f32, false), (45.0, true), (22.5, false), (22.5, true)] {
            println!("{degrees} {is_line}");
            let (mut rig, grade) = (Rig::new(style).on_floor(), degrees.to_radians().tan());
            let hill = [[1.0, 0.0], [7.0, 6.0 * grade], [13.0, 0.0]];
            _ = if is_line { rig.polyline(&hill) } else { rig.polygon(&hill) };
            rig.settle();
            let (half_width, mut last, mut ticks) = (rig.half_size().x, rig.feet(), 0);
            rig.watch(right(), 10.0, |rig| {
                let (feet, from_crest) = (rig.feet(), (rig.feet().x - 7.0).abs());
                assert!(rig.snapshot().is_on_ground, "at {feet}");
                if (1.0..5.0).contains(&from_crest) {
                    let lift = match style.is_box {
                        true => half_width * grade,
                        false => half_width * (1.0 / degrees.to_radians().cos() - 1.0),
                    };
                    assert_near(feet.y, (6.0 - from_crest) * grade + lift, 3.0e-4);
                    assert_near(feet.distance(last) / rig.dt, 2.0, 0.01);
                    ticks += 1;
                } else if style.is_box && from_crest < half_width - 0.01 {
                    assert_near(feet.y, 6.0 * grade, 3.0e-4);
                }
                last = feet;
            });
            assert!(ticks > 200 && rig.feet().x > 13.5);
        }
    }
}

#[test]
fn a_steep_slope_is_not_climbed_and_is_slid_down() {
    for style in styles() {
        let mut rig = Rig::new(style).on_floor();
        rig.polygon(&[[1.0, 0.0], [4.0, 5.2], [4.0, 0.0]]);
        assert!(rig.peak(right().with_run(true), 2.0) < 0.01);
        rig.place([2.5, 4.0]);
        let mut has_slid = false;
        rig.watch(idle(), 2.5, |rig| has_slid |= rig.snapshot().is_sliding);
        assert!(has_slid && rig.snapshot().is_on_ground && rig.feet().y < 0.01);
    }
}

#[test]
fn a_low_roof_is_passed_in_a_crouch_and_keeps_it_crouched() {
    for style in styles() {
        let mut rig = Rig::new(style).on_floor();
        rig.block([1.0, 1.3], [4.0, 2.5]);
        rig.hold(right(), 1.5);
        assert!(rig.feet().x < 1.0);
        rig.hold(right().with_crouch(true), 1.5);
        rig.hold(idle(), 0.3);
        assert!(rig.feet().x > 2.0 && rig.snapshot().is_crouching);
        rig.hold(right(), 3.0);
        assert!(!rig.snapshot().is_crouching);
    }
}

#[test]
fn it_stops_at_a_ledge_if_told_to() {
    for style in styles() {
        let mut config = CharacterConfig::default();
        config.movement.stop_at_ledges = true;
        let mut rig = Rig::tuned(style, config);
        rig.block([-5.0, -1.0], [2.0, 0.0]);
        rig.settle();
        rig.hold(right().with_run(true), 2.0);
        assert!(
            rig.snapshot().is_on_ground && (1.7..2.35).contains(&rig.feet().x),
            "{}",
            rig.feet()
        );
    }
}

#[test]
fn a_spawn_inside_the_floor_or_a_wall_leaves_by_the_nearest_side() {
    for style in styles() {
        let mut rig = Rig::new(style).on_floor();
        rig.block([5.0, 0.0], [6.0, 9.0]);
        let side = rig.half_size().x;
        for (from, to) in [([0.0, -0.4], 0.0), ([5.8, 0.0], 6.0 + side), ([5.1, 0.0], 5.0 - side)] {
            rig.place(from);
            rig.settle();
            assert!(rig.feet().distance([to, 0.0].into()) < 2.0e-3, "{from:?}: {}", rig.feet());
        }
    }
}
