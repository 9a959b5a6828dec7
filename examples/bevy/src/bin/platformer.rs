//! A small platformer on the plugin for two dimensions: `cargo run --bin platformer`.

use bevy::camera::ScalingMode;
use bevy::prelude::*;
use bevy_rapier2d::prelude::*;
use sealegs::dim2::bevy::{Character, CharacterPlugin, CharacterSnapshot};
use sealegs::dim2::{CharacterConfig, MovementInput, Surface};

const HELP: &str = "A and D move, Shift run, Space jump, E and W climb, S drop";
/// The side of a tile, in pixels. It counts as a metre.
const TILE: f32 = 16.0;
const HERO: Vec2 = Vec2::new(12.0, 15.0);
/// A tile is rock (`#`), one-way (`=`), a ladder (`H`, and `T` at its top), a ferry (`>`), a crate (`c`),
/// a coin (`o`) or the start (`@`).
const LEVEL: &str = "\
#                              #
#                          o   #
#                        T######
#          o             H     #
#         ===            H     #
#                        H     #
#  ===          o        H     #
#                        H     #
#   @   c                H   o #
##########  >        ###########
##########           ###########";

#[derive(Component)]
struct Coin;

/// A platform that goes five tiles to the right of this place, and back.
#[derive(Component)]
struct Ferry(f32);

/// Where the hero starts again after a fall.
#[derive(Component)]
struct Start(Vec3);

fn main() -> AppExit {
    let window = Window { title: format!("sealegs: {HELP}"), ..default() };
    let physics =
        RapierPhysicsPlugin::<NoUserData>::pixels_per_meter(TILE).in_schedule(FixedPostUpdate);
    App::new()
        .insert_resource(TimestepMode::Fixed { dt: 1.0 / 64.0, substeps: 1 })
        .add_plugins(DefaultPlugins.set(WindowPlugin { primary_window: Some(window), ..default() }))
        .add_plugins((physics, CharacterPlugin::default()))
        .add_systems(Startup, spawn)
        .add_systems(RunFixedMainLoop, steer.in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop))
        .add_systems(FixedUpdate, (sail, collect_coins, restart))
        .add_systems(Update, report)
        .run()
}

fn spawn(mut commands: Commands) {
    let scaling_mode = ScalingMode::AutoMin { min_width: 33.0 * TILE, min_height: 13.0 * TILE };
    let projection = Projection::from(OrthographicProjection {
        scaling_mode,
        ..OrthographicProjection::default_2d()
    });
    commands.spawn((Camera2d, projection, Transform::from_xyz(15.5 * TILE, 5.0 * TILE, 0.0)));
    let (one_way, ladder) = (
        Surface::default().with_one_way(Vec2::Y),
        Surface::default().with_climbable(true).with_solid(false),
    );
    let rows = LEVEL.lines().rev().zip(0..);
    for (tile, x, y) in
        rows.flat_map(|(row, y)| row.chars().zip(0..).map(move |(it, x)| (it, x, y)))
    {
        let at = Transform::from_xyz(x as f32 * TILE, y as f32 * TILE, 0.0);
        let sprite = |hue: f32, size: Vec2| Sprite::from_color(Color::hsl(hue, 0.45, 0.55), size);
        // A block fills its tile from the top down.
        let block = |hue: f32, width: f32, height: f32| {
            let place = at.with_translation(at.translation + Vec3::Y * 0.5 * (TILE - height));
            (
                sprite(hue, Vec2::new(width, height)),
                Collider::cuboid(0.5 * width, 0.5 * height),
                place,
            )
        };
        if tile == 'T' {
            commands.spawn((block(140.0, TILE, 3.0), one_way));
        }
        match tile {
            '#' => commands.spawn(block(220.0, TILE, TILE)),
            '=' => commands.spawn((block(140.0, TILE, 3.0), one_way)),
            'H' | 'T' => commands.spawn((block(40.0, 10.0, TILE), ladder)),
            '>' => commands.spawn((
                block(20.0, 3.0 * TILE, 4.0),
                RigidBody::KinematicPositionBased,
                Ferry(at.translation.x),
            )),
            'c' => commands.spawn((
                block(20.0, TILE, TILE),
                RigidBody::Dynamic,
                ColliderMassProperties::Mass(30.0),
            )),
            'o' => commands.spawn((sprite(55.0, Vec2::splat(6.0)), at, Coin)),
            '@' => {
                let config = CharacterConfig::platformer().scaled(TILE).with_box(HERO.x, HERO.y);
                let at = at.with_translation(at.translation.with_z(1.0));
                commands.spawn((
                    Character::default(),
                    config,
                    sprite(340.0, HERO),
                    at,
                    Start(at.translation),
                ))
            }
            _ => continue,
        };
    }
}

fn steer(
    keys: Res<ButtonInput<KeyCode>>,
    pads: Query<&Gamepad>,
    mut input: Single<&mut MovementInput>,
) {
    // In a slow frame, a key can go down and up again.
    let is_down = |key| keys.pressed(key) || keys.just_pressed(key);
    let is_held = |key, button| is_down(key) || pads.iter().any(|pad| pad.pressed(button));
    (input.left, input.right) = (is_down(KeyCode::KeyA), is_down(KeyCode::KeyD));
    (input.up, input.down) = (is_down(KeyCode::KeyW), is_down(KeyCode::KeyS));
    input.joystick = pads.iter().map(Gamepad::left_stick).sum();
    input.run = is_held(KeyCode::ShiftLeft, GamepadButton::West);
    input.jump = is_held(KeyCode::Space, GamepadButton::South);
    input.grab = is_held(KeyCode::KeyE, GamepadButton::LeftTrigger2);
    input.drop_through = is_held(KeyCode::KeyS, GamepadButton::DPadDown);
}

fn sail(time: Res<Time>, ferries: Query<(&Ferry, &mut Transform)>) {
    for (Ferry(home), mut place) in ferries {
        place.translation.x = home + 2.5 * TILE * (1.0 - time.elapsed_secs().cos());
    }
}

fn collect_coins(
    hero: Single<&Character>,
    coins: Query<(Entity, &Transform), With<Coin>>,
    mut commands: Commands,
) {
    for (coin, place) in coins {
        if hero.position().distance(place.translation.truncate()) < 0.7 * TILE {
            commands.entity(coin).despawn();
        }
    }
}

fn restart(hero: Single<(&Start, &mut Transform)>) {
    let (Start(start), mut place) = hero.into_inner();
    if place.translation.y < -4.0 * TILE {
        place.translation = *start;
    }
}

fn report(hero: Single<&CharacterSnapshot>, coins: Query<(), With<Coin>>) {
    debug!("{:?} at {:.1}, with {} coins left", hero.mode, hero.foot_position, coins.count());
}
