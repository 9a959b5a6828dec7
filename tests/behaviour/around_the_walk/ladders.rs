//! Ladders that are met from above, that lean, that end short or that are not solid.

use crate::own_moves::stage::{Setting, Stage, each_setting};
use crate::rig::*;

const ROOF: f32 = 4.0;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Solid,
    Passable,
    Sensor,
}

const KINDS: [Kind; 3] = [Kind::Solid, Kind::Passable, Kind::Sensor];

/// A house whose wall is at x = 2, with a ladder of this `thickness` that ends `short` of the roof.
fn house(setting: Setting, kind: Kind, thickness: f32, short: f32) -> Stage {
    let ladder = slab([2.0 - thickness, 0.0, -0.4], [2.0, ROOF - short, 0.4]);
    let parts = [ladder.sensor(kind == Kind::Sensor), slab([2.0, 0.0, -5.0], [9.0, ROOF, 5.0])];
    let mut stage = setting.stage(parts.into_iter().chain([plate(30.0)]), with_ladders);
    let (ladder, rule) = (stage.collider_of(stage.body), Surface::default().with_climbable(true));
    stage.rule(ladder, rule.with_solid(kind != Kind::Passable));
    stage.press(|input| input.with_grab(true));
    println!("{kind:?}, {thickness} thick and {short} short");
    stage
}

fn with_ladders(config: &mut CharacterConfig) {
    config.climb.ladders = true;
}

/// Stands on the roof, and sets off for the ladder with the `stick` forward or back.
fn leave_roof(stage: &mut Stage, speed: f32, stick: f32) {
    println!("at {speed} m/s, with the stick at {stick}");
    stage.lift_to([0.0, ROOF + 0.2, 0.0]);
    stage.lift_to([3.0, ROOF + 0.2, 0.0]);
    stage.until(1.0, |_, now| now.is_on_ground);
    stage.set_forward_direction(Vector::NEG_X * stick);
    stage.press(|input| input.with_joystick(0.0, stick * speed / 5.0).with_run(true));
}

/// Holds `forward` towards +X until the character stands at this `height`, and never lets it sink.
#[track_caller]
fn climb_to(stage: &mut Stage, height: f32) {
    stage.go(Vector::X, 5.0);
    let mut last = stage.place().y;
    while !stage.snapshot().is_on_ground || (last - height).abs() > 1e-3 {
        stage.tick();
        let now = stage.place().y;
        assert!(now > last - 0.003 && stage.time < 8.0, "from {last} to {}", stage.place());
        last = now;
    }
}

#[test]
fn a_ladder_is_climbed_to_the_roof_whether_or_not_it_is_solid_or_reaches_it() {
    each_setting(|setting| {
        for kind in KINDS {
            for (thickness, short) in [(0.05, 0.0), (0.1, 0.4), (0.02, 0.9), (0.15, 0.1)] {
                let mut stage = house(setting, kind, thickness, short);
                climb_to(&mut stage, ROOF);
                assert_eq!(stage.count(|event| matches!(event, Event::HoldChanged { .. })), 3);
            }
        }
    });
}

#[test]
fn so_is_a_deep_volume_that_stands_for_one() {
    each_setting(|setting| {
        for (kind, depth) in [(Kind::Sensor, 0.5), (Kind::Passable, 0.6), (Kind::Sensor, 1.0)] {
            climb_to(&mut house(setting, kind, depth, 0.0), ROOF);
        }
    });
}

#[test]
fn a_deep_ladder_or_one_that_juts_over_the_roof_is_taken_down_too() {
    let sensors = [(0.25, 0.0), (0.3, 0.4), (0.6, 0.0), (0.1, -0.5), (0.1, -1.0)];
    let ladders = sensors.map(|it| (Kind::Sensor, it)).into_iter();
    let ladders = ladders.chain([(Kind::Solid, (0.25, 0.4)), (Kind::Solid, (0.25, 0.6))]);
    each_setting(|setting| {
        for (kind, (depth, short)) in ladders.clone() {
            for (speed, stick) in [(1.0, 1.0), (3.0, 1.0), (2.0, -1.0)] {
                let mut stage = house(setting, kind, depth, short);
                leave_roof(&mut stage, speed, stick);
                while stage.place().y > 1e-3 {
                    let (now, height) = (stage.tick(), stage.place().y);
                    assert!(height > ROOF - 1.2 || now.mode != Mode::Air, "falls at {height}");
                    assert!(height < ROOF + 0.01 && stage.time < 9.0, "is at {height}");
                }
            }
        }
    });
}

#[test]
fn a_character_that_walks_or_backs_off_the_roof_goes_down_the_ladder() {
    each_setting(|setting| {
        for (kind, short) in KINDS.into_iter().flat_map(|kind| [(kind, 0.0), (kind, 0.4)]) {
            for (speed, stick) in [(1.0, 1.0), (3.0, 1.0), (1.0, -1.0), (3.0, -1.0), (5.0, 1.0)] {
                let mut stage = house(setting, kind, 0.1, short);
                leave_roof(&mut stage, speed, stick);
                let first = stage.until(3.0, |_, now| !now.is_on_ground);
                let held =
                    stage.until(6.0, |_, now| now.mode != Mode::Ladder || now.vertical_speed > 0.0);
                assert_eq!([first.mode, held.mode], [Mode::Ladder, Mode::Ground]);
                near(stage.place().y, 0.0, 1e-3);
                stage.run_grounded(1.0);
                assert!(stage.place().x < 1.0);
            }
        }
    });
}

#[test]
fn a_stick_that_is_let_go_on_the_way_down_means_up_again() {
    let mut stage = house(Setting { hertz: 60.0, deck: None }, Kind::Solid, 0.1, 0.0);
    stage.teleport([3.0, ROOF + STANDING, 0.0]).unwrap();
    stage.go(Vector::NEG_X, 5.0);
    stage.until(3.0, |_, now| now.foot_position.y < 2.0);
    for (stick, rise) in [(0.0, 0.0), (1.0, 2.0)] {
        stage.press(|input| input.with_joystick(0.0, stick));
        near(stage.run(0.2).vertical_speed, rise, 1e-3);
    }
}

#[test]
fn a_climbable_face_that_leans_is_climbed_or_walked() {
    each_setting(|setting| {
        for lean in [10.0_f32, 31.0, 37.0, 44.0, 50.0, -20.0] {
            let top = 2.0 + ROOF * lean.to_radians().tan();
            let profile = [[2.0, 0.0], [top, ROOF], [19.0, ROOF], [19.0, 0.0]];
            let points = [-3.0, 3.0].map(|z| profile.map(|[x, y]| v(x, y, z)));
            let bank = ColliderBuilder::convex_hull(points.as_flattened()).unwrap();
            let mut stage = setting.stage([bank, plate(30.0)], with_ladders);
            let bank = stage.collider_of(stage.body);
            stage.rule(bank, Surface::default().with_climbable(true));
            stage.press(|input| input.with_grab(true));
            println!("leaning {lean}°");
            climb_to(&mut stage, ROOF);
        }
    });
}

#[test]
fn a_ladder_that_is_grabbed_at_arm_s_length_pulls_the_character_in() {
    each_setting(|setting| {
        for kind in KINDS {
            let mut stage = house(setting, kind, 0.1, 0.0);
            stage.lift_to([1.9 - REACH - 0.14, 2.0, 0.0]);
            assert_eq!(stage.run(0.3).mode, Mode::Ladder);
            near(stage.place().x, 1.9 - REACH, 1e-3);
        }
    });
}

#[test]
fn a_climb_stops_at_the_end_of_a_ladder_that_leads_nowhere() {
    each_setting(|setting| {
        for kind in KINDS {
            let mut stage = house(setting, kind, 0.1, 2.5);
            stage.go(Vector::X, 5.0);
            stage.run(2.0);
            near(stage.place().y, ROOF - 2.5, 0.005);
            stage.watch(1.0, |_, _, now| {
                assert!(now.mode == Mode::Ladder && now.vertical_speed.abs() < 0.01)
            });
        }
    });
}

#[test]
fn a_side_on_character_climbs_from_inside_a_ladder_onto_a_one_way_deck() {
    let mut rig = Rig::on_floor().tuned(|config| {
        (config.climb.ladders, config.movement.locked_axis) = (true, Some(Vector::Z));
    });
    let ladder = rig.fixed(slab([-0.5, 0.0, -0.5], [0.5, ROOF, 0.5]).sensor(true));
    let deck = rig.fixed(slab([-3.0, ROOF - 0.1, -3.0], [3.0, ROOF, 3.0]));
    rig.rule(ladder, Surface::default().with_climbable(true));
    rig.rule(deck, Surface::default().with_one_way(Vector::Y));
    rig.settle();
    rig.press(|input| input.with_grab(true).with_forward(true));
    rig.run(3.0);
    near_point(rig.run_grounded(1.0).foot_position, [0.0, ROOF, 0.0], 1e-3);
}
