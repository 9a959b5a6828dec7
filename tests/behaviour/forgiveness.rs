//! The help that `platformer()` gives a move that only just fails, with and without each setting. The
//! tests in two dimensions sweep the same rules more finely.

use sealegs::rapier3d::prelude::*;
use sealegs::{CharacterConfig, Event, LayeredMove, Surface};

use crate::rig::*;

/// The height of a held jump, whose last 1.5 m/s are lost at half the rate.
const PEAK: f32 = (49.0 + 2.25) / (2.0 * G);

fn with_and_without(turn_off: fn(&mut CharacterConfig), test: impl Fn(Rig, bool)) {
    let rig = || Rig::on_floor().tuned(|config| *config = CharacterConfig::platformer());
    test(rig(), true);
    test(rig().tuned(turn_off), false);
}

fn block(rig: &mut Rig, low: [f32; 3], high: [f32; 3]) -> ColliderHandle {
    let Vector { x, y, z } = 0.5 * (Vector::from(high) - Vector::from(low));
    rig.fixed(
        ColliderBuilder::cuboid(x, y, z)
            .translation(0.5 * (Vector::from(high) + Vector::from(low))),
    )
}

#[test]
fn gravity_is_lighter_at_the_top_of_a_held_jump() {
    with_and_without(
        |config| config.jump.apex_gravity_scale = 1.0,
        |mut rig, is_on| {
            rig.settle();
            rig.press(|input| input.with_jump(true));
            let peak = (0..90).map(|_| rig.tick().foot_position.y).fold(0.0, f32::max);
            near(peak, if is_on { PEAK } else { 49.0 / (2.0 * G) }, 3.0e-3);
        },
    );
}

#[test]
fn a_dash_that_clips_the_side_of_a_wall_is_moved_past_it() {
    with_and_without(
        |config| config.movement.corner_correction = 0.0,
        |mut rig, is_on| {
            block(&mut rig, [2.0, 0.0, REACH - 0.18], [3.0, 3.0, 5.0]);
            rig.settle();
            rig.add_move(LayeredMove::replace(Vector::X * 15.0, 0.3)).unwrap();
            let end = rig.run(0.3).foot_position;
            assert_eq!(end.distance(Vector::new(4.5, 0.0, -0.18)) < 5.0e-3, is_on, "{end}");
        },
    );
}

#[test]
fn a_jump_that_nearly_clears_a_one_way_deck_is_lifted_onto_it() {
    with_and_without(
        |config| config.jump.one_way_lift = 0.0,
        |mut rig, is_on| {
            let deck = block(&mut rig, [-2.0, PEAK, -2.0], [2.0, PEAK + 0.15, 2.0]);
            rig.rule(deck, Surface::default().with_one_way(Vector::Y));
            rig.settle();
            rig.press(|input| input.with_jump(true));
            near(rig.run(2.0).foot_position.y, if is_on { PEAK + 0.15 } else { 0.0 }, 1.0e-3);
        },
    );
}

#[test]
fn a_jump_takes_the_speed_of_a_deck_that_has_just_stopped() {
    with_and_without(
        |config| config.platform.momentum_time = 0.0,
        |mut rig, is_on| {
            let deck = RigidBodyBuilder::kinematic_velocity_based().linvel(Vector::Z * 6.0);
            let deck = rig.world.insert(deck, ColliderBuilder::cuboid(9.0, 0.1, 9.0)).0;
            rig.settle();
            rig.world.bodies[deck].set_linvel(Vector::ZERO, true);
            rig.run(0.1);
            rig.jump();
            near(rig.run(0.2).linear_velocity.z, if is_on { 6.0 } else { 0.0 }, 1.0e-3);
        },
    );
}

#[test]
fn a_wall_jump_works_a_little_way_from_the_wall() {
    with_and_without(
        |config| config.wall.jump_reach = 0.0,
        |mut rig, is_on| {
            block(&mut rig, [-5.0, 0.0, 0.55], [5.0, 20.0, 2.0]);
            rig.teleport([0.0, 10.0, 0.0]).unwrap();
            rig.run(0.2);
            rig.jump();
            assert_eq!(rig.run(0.05).linear_velocity.z < -3.0, is_on);
            assert_eq!(rig.count(|event| *event == Event::Jumped), 1);
        },
    );
}
