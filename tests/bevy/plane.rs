//! The plugin for `bevy_rapier2d`, in pixels. It is the same code as the one that the other files test.

use std::time::Duration;

use bevy::ecs::system::RunSystemOnce;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_rapier2d::prelude::*;
use sealegs::dim2::bevy::*;
use sealegs::dim2::{CharacterConfig, MovementInput, Surface};

const METRE: f32 = 16.0;

/// Makes an app with a box of 12 by 28 pixels over the origin, whose sprite is flipped and in front.
fn game(config: CharacterConfig, frame: f32, is_fixed: bool) -> (App, Entity) {
    let (mut app, physics) =
        (App::new(), RapierPhysicsPlugin::<NoUserData>::pixels_per_meter(METRE));
    app.insert_resource(match is_fixed {
        true => TimestepMode::Fixed { dt: 1.0 / 64.0, substeps: 1 },
        false => TimestepMode::Variable { max_dt: 0.1, time_scale: 1.0, substeps: 1 },
    });
    let physics = if is_fixed { physics.in_schedule(FixedPostUpdate) } else { physics };
    app.add_plugins((MinimalPlugins, TransformPlugin, physics, CharacterPlugin::default()));
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f32(frame)));
    let place = Transform::from_xyz(0.0, 20.0, 7.0).with_scale(Vec3::new(-2.0, 2.0, 1.0));
    let config = config.scaled(METRE).with_box(12.0, 28.0);
    let hero = app.world_mut().spawn((Character::default(), config, place)).id();
    (app, hero)
}

fn platformer() -> (App, Entity) {
    let (mut app, hero) = game(CharacterConfig::platformer(), 1.0 / 64.0, true);
    app.world_mut().spawn((Collider::cuboid(400.0, 4.0), Transform::from_xyz(0.0, -4.0, -3.0)));
    (app, hero)
}

fn hold(app: &mut App, hero: Entity, input: MovementInput, frames: usize) -> Transform {
    app.world_mut().entity_mut(hero).insert(input);
    (0..frames).for_each(|_| app.update());
    *app.world().get(hero).unwrap()
}

#[test]
fn a_rider_is_drawn_at_one_place_on_its_deck_and_keeps_its_depth_and_scale() {
    for (frame, is_fixed) in [(1.0 / 144.0, true), (1.0 / 24.0, true), (1.0 / 144.0, false)] {
        let (mut app, hero) = game(CharacterConfig::platformer(), frame, is_fixed);
        let deck = (
            RigidBody::KinematicVelocityBased,
            Collider::cuboid(200.0, 4.0),
            Velocity::linear(Vec2::new(50.0, 10.0)),
        );
        let deck = app.world_mut().spawn((deck, Transform::from_xyz(0.0, 0.0, 2.0))).id();
        hold(&mut app, hero, default(), (0.5 / frame) as usize);
        let offsets = (0..100).map(|_| {
            app.update();
            let [hero, deck] = [hero, deck]
                .map(|it| app.world().get::<GlobalTransform>(it).unwrap().translation());
            hero - deck
        });
        let offsets: Vec<_> = offsets.collect();
        assert!(
            offsets.iter().all(|it| it.distance(Vec3::new(offsets[0].x, 18.0, 5.0)) < 0.01),
            "{offsets:?}"
        );
        assert!(app.world().get::<Transform>(deck).unwrap().translation.x > 50.0);
        assert_eq!(app.world().get::<Transform>(hero).unwrap().scale, Vec3::new(-2.0, 2.0, 1.0));
        assert_eq!(app.world().get::<CharacterSnapshot>(hero).unwrap().stand_body, Some(deck));
    }
}

#[test]
fn it_walks_up_to_a_wall_and_is_teleported_by_its_transform() {
    let (mut app, hero) = platformer();
    app.world_mut().spawn((Collider::cuboid(8.0, 80.0), Transform::from_xyz(48.0, 0.0, 0.0)));
    let end = hold(&mut app, hero, MovementInput::default().with_right(true), 100);
    assert!(
        end.translation.distance(Vec3::new(34.0, 14.0, 7.0)) < 0.01
            && end.rotation == Quat::IDENTITY,
        "{end:?}"
    );
    hold(&mut app, hero, default(), 30);
    app.world_mut().get_mut::<Transform>(hero).unwrap().translation = Vec3::new(100.0, 30.0, 9.0);
    let end = hold(&mut app, hero, default(), 60).translation;
    assert!(end.distance(Vec3::new(100.0, 14.0, 9.0)) < 0.01, "{end}");
}

#[test]
fn a_one_way_tile_is_jumped_onto_and_dropped_through() {
    let (mut app, hero) = platformer();
    let rules = Surface::default().with_one_way(Vec2::Y);
    app.world_mut().spawn((
        Collider::cuboid(16.0, 1.0),
        rules,
        Transform::from_xyz(0.0, 35.0, 0.0),
    ));
    hold(&mut app, hero, default(), 30);
    for (input, height) in [
        (MovementInput::default().with_jump(true), 50.0),
        (MovementInput::default().with_drop_through(true), 14.0),
    ] {
        let end = hold(&mut app, hero, input, 120).translation;
        assert!((end.y - height).abs() < 0.01, "{end}");
    }
}

#[test]
fn a_crate_is_pushed_and_a_ray_hits_the_box_at_its_own_size() {
    let (mut app, hero) = platformer();
    let load = (RigidBody::Dynamic, Collider::cuboid(8.0, 8.0), ColliderMassProperties::Mass(20.0));
    let load = app.world_mut().spawn((load, Transform::from_xyz(30.0, 8.0, 0.0))).id();
    hold(&mut app, hero, MovementInput::default().with_right(true), 128);
    let end = hold(&mut app, hero, default(), 128).translation.truncate();
    assert!(app.world().get::<Transform>(load).unwrap().translation.x > 90.0);
    let ray = move |context: ReadRapierContext| {
        context.single().unwrap().cast_ray(
            end - Vec2::X * 50.0,
            Vec2::X,
            100.0,
            true,
            QueryFilter::new(),
        )
    };
    let (hit, distance) = app.world_mut().run_system_once(ray).unwrap().unwrap();
    assert!(hit == hero && (distance - 44.0).abs() < 0.01, "{distance}");
}

#[test]
fn from_above_it_goes_up_the_screen_and_does_not_fall() {
    let (mut app, hero) = game(CharacterConfig::top_down(), 1.0 / 64.0, true);
    let input = MovementInput::default().with_up(true);
    let [first, second] = [32, 64].map(|frames| hold(&mut app, hero, input, frames).translation);
    assert!((second - first).distance(Vec3::Y * 4.0 * METRE) < 0.01, "{first} {second}");
}
