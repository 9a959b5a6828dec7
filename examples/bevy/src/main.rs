//! A small game on the `sealegs` plugin: a harbour from a glTF file, a ship, and a follow camera.

mod camera;
mod controls;
mod level;
mod player;
mod ship;

use bevy::prelude::*;
use bevy_rapier3d::prelude::*;
use sealegs::bevy::CharacterPlugin;

const TICKS_A_SECOND: f32 = 60.0;

fn main() -> AppExit {
    let window = Window { title: format!("sealegs: {}", controls::HELP), ..default() };
    App::new()
        .add_plugins(DefaultPlugins.set(WindowPlugin { primary_window: Some(window), ..default() }))
        .insert_resource(Time::<Fixed>::from_hz(TICKS_A_SECOND.into()))
        .insert_resource(TimestepMode::Fixed { dt: 1.0 / TICKS_A_SECOND, substeps: 1 })
        // All that the game does in `FixedUpdate` then comes before the physics.
        .add_plugins(RapierPhysicsPlugin::<NoUserData>::default().in_schedule(FixedPostUpdate))
        .add_plugins(CharacterPlugin::default())
        .add_plugins((
            camera::plugin,
            controls::plugin,
            level::plugin,
            player::plugin,
            ship::plugin,
        ))
        .run()
}
