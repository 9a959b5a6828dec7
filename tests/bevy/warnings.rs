//! A set-up that cannot be exact gets one warning, and an exact one gets none.

use super::logs;
use super::platforms::{Course, DRIVES, Drive};
use super::rig::*;

/// Rides with two characters of the same name, either of which could be warned about.
fn ride_as(name: &'static str, setup: Setup, drive: Drive, config: &CharacterConfig) {
    let mut game = Game::new(setup);
    game.deck(Course::Shuttle, drive);
    for x in [0.0, 2.0] {
        let rider = game.character([x, 0.0, 0.0]);
        game.insert(rider, (Name::new(name), config.clone()));
    }
    game.play(2.0);
}

#[test]
fn a_deck_is_warned_about_only_if_it_is_moved_in_frames_and_ridden_in_fixed_ticks() {
    for setup in Setup::exact() {
        for drive in DRIVES {
            ride_as("sailor", setup, drive, &CharacterConfig::default());
            let is_in_ticks =
                matches!(drive, Drive::EachTick | Drive::ParentEachTick | Drive::Velocity);
            match is_in_ticks || !setup.is_fixed() {
                true => assert_eq!(logs::take("sailor"), [""; 0], "{setup:?} {drive:?}"),
                false => logs::assert_one("sailor", "Move the platform in FixedUpdate"),
            }
        }
    }
}

#[test]
fn velocity_smoothing_ends_that_warning() {
    let mut config = CharacterConfig::default();
    (config.platform.velocity_smoothing, config.capsule_radius) = (0.2, 0.25);
    ride_as("smooth", Setup::fixed(FAST, 1), Drive::Animation, &config);
    assert_eq!(logs::take("smooth "), [""; 0]);
}

#[test]
fn the_interpolated_timestep_is_warned_about() {
    ride_as("sleeper", Setup::interpolated(FAST, 1), Drive::Velocity, &CharacterConfig::default());
    logs::assert_one("sleeper", "TimestepMode::Interpolated");
}

#[test]
fn slow_frames_are_warned_about_only_on_a_deck_that_does_not_slow_down_with_the_physics() {
    let (config, default) = (CharacterConfig::default(), TimestepMode::default());
    let with_default_mode = |frames| Setup { mode: default, ..Setup::variable(frames, 1) };
    ride_as("laggard", with_default_mode(EVEN), Drive::EachFrame, &config);
    ride_as("laggard", with_default_mode(SLOW), Drive::Velocity, &config);
    assert_eq!(logs::take("laggard"), [""; 0]);
    ride_as("laggard", with_default_mode(SLOW), Drive::EachFrame, &config);
    logs::assert_one("laggard", "Raise max_dt");
}

#[test]
fn ground_that_moves_without_a_kinematic_body_is_warned_about() {
    for has_fixed_body in [false, true] {
        let (mut game, hero) = Game::on_floor(Setup::variable(EVEN, 1));
        let floor = game.snapshot(hero).stand_collider.unwrap();
        game.insert(hero, Name::new("stranded"));
        if has_fixed_body {
            game.insert(floor, RigidBody::Fixed);
            game.world_mut().entity_mut(floor).remove::<RapierColliderHandle>();
        }
        game.edit::<Transform>(floor).translation.x += 1.0;
        game.play(0.5);
        assert_eq!(logs::take("stranded"), [""; 0], "one move is no habit");
        game.watch(1.0, |game| game.edit::<Transform>(floor).translation.x += 0.01);
        logs::assert_one("stranded", "RigidBody::KinematicPositionBased");
    }
}

#[test]
fn a_body_and_a_collider_from_another_controller_are_replaced() {
    for body in [RigidBody::Dynamic, RigidBody::KinematicPositionBased] {
        let mut game = Game::new(Setup::variable(EVEN, 1));
        game.floor();
        let hero = game.character([0.0; 3]);
        game.insert(hero, (Name::new("migrant"), body, Collider::capsule_y(1.0, 0.5)));
        game.play(0.5);
        logs::assert_one("migrant", "brings its own RigidBody");
        assert_near(game.drawn(hero).translation.distance(Vec3::Y * STANDING), 0.0, 1.0e-3, "");
    }
}

#[test]
fn an_app_without_physics_is_told_so() {
    logs::listen();
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, TransformPlugin, CharacterPlugin::default()));
    app.add_systems(Update, (|| {}).after(PhysicsSet::StepSimulation));
    app.world_mut().spawn(Character::default());
    (0..3).for_each(|_| app.update());
    assert_eq!(logs::take("has no RapierPhysicsPlugin").len(), 1);
}
