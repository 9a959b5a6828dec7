//! The config component.

use bevy::reflect::GetPath;

use super::logs;
use super::rig::*;

#[test]
fn a_change_through_reflection_acts_on_the_next_tick() {
    let (mut game, hero) = Game::on_floor(Setup::fixed(EVEN, 1));
    game.walk(hero, Vec3::X);
    game.play(0.5);
    let registry = game.world().resource::<AppTypeRegistry>().clone();
    let registry = registry.read();
    let registration = registry.get_with_short_type_path("CharacterConfig").unwrap();
    let component = registration.data::<ReflectComponent>().unwrap();
    let mut config = component.reflect_mut(game.world_mut().entity_mut(hero)).unwrap();
    *config.path_mut::<f32>("max_walk_vel").unwrap() = 3.0;
    *config.path_mut::<f32>("movement.acceleration").unwrap() = 1_000.0;
    assert!(config.path::<f32>("mass_ratio_fall_off_curve_data.points[0].x").is_ok());
    game.frame();
    assert_near(game.snapshot(hero).move_speed, 3.0, 1.0e-3, "one tick later");
}

#[test]
fn a_character_is_spawned_by_its_centre_and_grows_from_its_feet() {
    let mut game = Game::new(Setup::variable(EVEN, 1));
    game.floor();
    let config = CharacterConfig::default().with_capsule_radius(0.5);
    let giant = game.spawn((Character::default(), config, Transform::from_xyz(0.0, 1.12, 0.0)));
    game.watch(0.2, |game| assert_near(game.drawn(giant).translation.y, 1.12, 1.0e-3, "spawned"));
    game.edit::<CharacterConfig>(giant).capsule_half_height = 1.0;
    game.watch(0.2, |game| assert_near(game.drawn(giant).translation.y, 1.52, 1.0e-3, "grown"));
}

#[test]
fn a_bad_config_is_logged_once_and_changes_nothing() {
    let run = |is_spoilt: bool| {
        let (mut game, hero) = Game::on_floor(Setup::fixed(FAST, 1));
        game.insert(hero, Name::new("spoilt"));
        game.walk(hero, Vec3::X);
        if is_spoilt {
            let mut config = game.edit::<CharacterConfig>(hero);
            (config.max_walk_vel, config.jump.coyote_time) = (9.0, -1.0);
        }
        game.play(0.5);
        game.snapshot(hero)
    };
    assert_eq!(run(true), run(false));
    logs::assert_one("spoilt", "`jump.coyote_time` is -1.0, but must be from 0");
}

#[test]
fn a_character_that_is_spawned_with_a_bad_config_has_the_default_one() {
    let mut game = Game::new(Setup::fixed(FAST, 1));
    let config = CharacterConfig::default().with_capsule_radius(f32::NAN);
    let hero = game.spawn((Character::default(), config, Name::new("misfit")));
    game.play(0.2);
    logs::assert_one("misfit", "`capsule_radius` is NaN");
    assert_eq!(*game.get::<Character>(hero).config(), CharacterConfig::default());
}
