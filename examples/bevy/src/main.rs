//! A small game on the `sealegs` plugin: a harbour from a glTF file, a ship, and a follow camera.
//! With `--host` and `--join` it is played with friends.

mod camera;
mod controls;
mod level;
mod online;
mod player;
mod ship;

use bevy::prelude::*;
use bevy_rapier3d::prelude::*;
use bevy_replicon::prelude::RepliconPlugins;
use bevy_replicon_renet::RepliconRenetPlugins;
use clap::Parser;
use sealegs::bevy::CharacterPlugin;
use sealegs::bevy::net::PredictionPlugin;

const TICKS_A_SECOND: f32 = 60.0;

fn main() -> AppExit {
    let window = Window { title: format!("sealegs: {}", controls::HELP), ..default() };
    App::new()
        .insert_resource(online::Options::parse())
        .add_plugins(DefaultPlugins.set(WindowPlugin { primary_window: Some(window), ..default() }))
        .insert_resource(Time::<Fixed>::from_hz(TICKS_A_SECOND.into()))
        .insert_resource(TimestepMode::Fixed { dt: 1.0 / TICKS_A_SECOND, substeps: 1 })
        // All that the game does in `FixedUpdate` then comes before the physics.
        .add_plugins(RapierPhysicsPlugin::<NoUserData>::default().in_schedule(FixedPostUpdate))
        .add_plugins(CharacterPlugin::default())
        .add_plugins((
            RepliconPlugins,
            RepliconRenetPlugins,
            PredictionPlugin::new(player::own_moves),
        ))
        .add_observer(online::connect)
        .add_systems(Update, online::quit)
        .add_plugins((
            camera::plugin,
            controls::plugin,
            level::plugin,
            player::plugin,
            ship::plugin,
        ))
        .run()
}
