//! The help that `platformer()` gives a move that only just fails. Each test has the same scene without it.

use sealegs::dim2::{CharacterConfig, Event, LayeredMove};

use crate::rig::*;

/// Lists each style with the preset, and again with one of its settings turned off.
fn with_and_without(turn_off: fn(&mut CharacterConfig)) -> impl Iterator<Item = (Rig, bool)> {
    styles().flat_map(move |style| {
        let mut plain = CharacterConfig::platformer();
        turn_off(&mut plain);
        [
            (Rig::tuned(style, CharacterConfig::platformer()), true),
            (Rig::tuned(style, plain), false),
        ]
    })
}

#[test]
fn gravity_is_lighter_at_the_top_of_a_held_jump_at_any_rate() {
    for rate in [30.0, 240.0] {
        for (rig, is_on) in with_and_without(|config| config.jump.apex_gravity_scale = 1.0) {
            let mut rig = rig.on_floor().at_rate(rate);
            rig.settle();
            // The last 1.5 m/s are lost at half the rate, over twice the height.
            let expected = (49.0 + if is_on { 2.25 } else { 0.0 }) / (2.0 * GRAVITY);
            assert_near(rig.peak(idle().with_jump(true), 1.5), expected, 3.0e-3);
        }
    }
}

#[test]
fn a_dash_that_clips_a_corner_is_moved_past_it() {
    for (clip, is_roof) in [(0.05, false), (0.18, false), (0.18, true), (0.6, false)] {
        for (mut rig, is_on) in with_and_without(|config| config.movement.corner_correction = 0.0) {
            let top = 2.0 * rig.half_size().y;
            let [low, high] = if is_roof { [top - clip, 9.0] } else { [-9.0, clip] };
            rig.block([2.0, low], [3.0, high]);
            let dash =
                LayeredMove::replace(rig.style.to_world([15.0, 0.0]), 0.3).with_gravity_scale(0.0);
            rig.character.add_move(dash).unwrap();
            rig.hold(idle(), 0.3);
            let (feet, aside) = (rig.feet(), if is_roof { -clip } else { clip });
            let is_past = feet.distance([4.5, aside].into()) < 5.0e-3;
            if clip > 0.1 {
                assert_eq!(is_past, is_on && clip < 0.2, "{clip} {is_roof} {is_on}: {feet}");
            } else {
                assert!(is_past || !is_on, "{feet}");
            }
        }
    }
}

#[test]
fn a_jump_that_grazes_a_roof_keeps_its_height() {
    for (rig, is_on) in with_and_without(|config| config.jump.corner_correction = 0.0) {
        let mut rig = rig.on_floor();
        rig.block([0.3 - 0.14, 2.5], [5.0, 3.0]);
        rig.settle();
        let peak = rig.peak(idle().with_jump(true), 1.5);
        assert_eq!(peak > 2.6, is_on, "{peak}");
    }
}

#[test]
fn a_jump_that_nearly_clears_a_one_way_deck_is_lifted_onto_it() {
    for short in [0.05, 0.18, 0.3] {
        for (rig, is_on) in with_and_without(|config| config.jump.one_way_lift = 0.0) {
            let (mut rig, top) = (rig.on_floor(), 51.25 / (2.0 * GRAVITY) + short);
            let deck = rig.block([-2.0, top - 0.3], [2.0, top]);
            rig.make_one_way(deck);
            rig.settle();
            rig.hold(idle().with_jump(true), 2.0);
            assert_near(rig.feet().y, if is_on && short < 0.2 { top } else { 0.0 }, 1.0e-3);
        }
    }
}

#[test]
fn a_jump_takes_the_speed_of_a_deck_that_has_just_stopped() {
    for wait in [0.1, 0.25] {
        for (mut rig, is_on) in with_and_without(|config| config.platform.momentum_time = 0.0) {
            let deck =
                RigidBodyBuilder::kinematic_velocity_based().linvel(rig.style.to_world([6.0, 0.0]));
            let (deck, _) = rig.body(deck, [0.0, -0.2], rig.style.cuboid([2.0, 0.2]));
            rig.settle();
            rig.world.bodies[deck].set_linvel(Vector::ZERO, true);
            rig.hold(idle(), wait);
            rig.hold(idle().with_jump(true), 0.2);
            assert_near(rig.velocity().x, if is_on && wait < 0.15 { 6.0 } else { 0.0 }, 1.0e-3);
        }
    }
}

#[test]
fn a_wall_jump_works_a_little_way_from_the_wall() {
    for gap in [0.25, 0.35] {
        for (mut rig, is_on) in with_and_without(|config| config.wall.jump_reach = 0.0) {
            rig.block([rig.half_size().x + gap, -9.0], [2.0, 9.0]);
            rig.hold(idle(), 0.2);
            rig.hold(idle().with_jump(true), 0.05);
            assert!(rig.events.contains(&Event::Jumped));
            assert_eq!(rig.velocity().x < -3.0, is_on && gap < 0.3);
        }
    }
}
