//! The harbour. The names of its glTF nodes say which are platforms, and which have surface rules.

use bevy::light::CascadeShadowConfigBuilder;
use bevy::prelude::*;
use bevy::world_serialization::WorldInstanceReady;
use bevy_rapier3d::prelude::*;
use bevy_replicon::prelude::Signature;
use sealegs::Surface;
use sealegs::bevy::net::Predicted;

use crate::online::is_server;
use crate::ship::Ship;

const FILE: &str = "harbour.gltf";
pub const SEA_LEVEL: f32 = -1.2;

/// Has the server send a body that each machine makes for itself under the same `name`.
fn shared(name: &str, kind: RigidBody) -> impl Bundle + use<> {
    (kind, Predicted::default(), Signature::from_hash(0).with_salt(name))
}

/// Says that the level is in the world, so that a character has something to stand on.
#[derive(Event)]
pub struct LevelReady;

pub fn plugin(app: &mut App) {
    app.insert_resource(ClearColor(Color::srgb(0.55, 0.72, 0.9)))
        .insert_resource(GlobalAmbientLight { brightness: 400.0, ..default() })
        .add_systems(Startup, (load_harbour, spawn_sea_and_sun, spawn_crates));
}

fn load_harbour(mut commands: Commands, assets: Res<AssetServer>) {
    let scene = WorldAssetRoot(assets.load(GltfAssetLabel::Scene(0).from_asset(FILE)));
    let mut harbour = commands.spawn((scene, AsyncSceneCollider::default()));
    harbour.observe(give_roles).observe(start_lift.run_if(is_server));
}

fn give_roles(
    ready: On<WorldInstanceReady>,
    children: Query<&Children>,
    names: Query<&Name>,
    mut commands: Commands,
) {
    for node in children.iter_descendants(ready.entity) {
        let (mover, mut surface) = (RigidBody::KinematicPositionBased, None);
        match names.get(node).map_or("", Name::as_str) {
            "Ship" => _ = commands.entity(node).insert((Ship, shared("Ship", mover))),
            "Lift" => _ = commands.entity(node).insert(shared("Lift", mover)),
            "Ladder" => surface = Some(Surface::default().with_climbable(true)),
            "Conveyor" => surface = Some(Surface::default().with_velocity(Vec3::NEG_Z * 2.0)),
            "Awning" => surface = Some(Surface::default().with_one_way(Vec3::Y)),
            _ => {}
        }
        // A node's meshes, which get the colliders, are its children.
        if let Some(surface) = surface {
            for mesh in children.iter_descendants(node) {
                commands.entity(mesh).insert(surface);
            }
        }
    }
    commands.trigger(LevelReady);
}

fn start_lift(
    _: On<WorldInstanceReady>,
    lift: Single<(Entity, &mut AnimationPlayer)>,
    assets: Res<AssetServer>,
    mut graphs: ResMut<Assets<AnimationGraph>>,
    mut commands: Commands,
) {
    let (lift, mut player) = lift.into_inner();
    let clip = assets.load(GltfAssetLabel::Animation(0).from_asset(FILE));
    let (graph, clip) = AnimationGraph::from_clip(clip);
    player.play(clip).repeat();
    commands.entity(lift).insert(AnimationGraphHandle(graphs.add(graph)));
}

fn spawn_sea_and_sun(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    commands.spawn((
        Mesh3d(meshes.add(Plane3d::new(Vec3::Y, Vec2::splat(500.0)))),
        MeshMaterial3d(materials.add(Color::srgb(0.1, 0.35, 0.5))),
        Transform::from_xyz(0.0, SEA_LEVEL, 0.0),
    ));
    commands.spawn((
        DirectionalLight { illuminance: 3_000.0, shadow_maps_enabled: true, ..default() },
        CascadeShadowConfigBuilder { num_cascades: 1, maximum_distance: 35.0, ..default() }.build(),
        Transform::default().looking_to(Vec3::new(-0.5, -1.0, -0.6), Vec3::Y),
    ));
}

/// Adds a light, a middling and a heavy crate to push, once there is a quay to put them on.
fn spawn_crates(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    let look = (
        Mesh3d(meshes.add(Cuboid::from_length(0.8))),
        MeshMaterial3d(materials.add(Color::srgb(0.75, 0.6, 0.35))),
    );
    commands.add_observer(move |_: On<LevelReady>, mut commands: Commands| {
        for (x, mass) in [(2.0, 10.0), (3.2, 60.0), (4.4, 2_000.0)] {
            let name = Name::new(format!("Crate of {mass} kg"));
            let body = (shared(&name, RigidBody::Dynamic), Collider::cuboid(0.4, 0.4, 0.4));
            let place = Transform::from_xyz(x, 0.4, 1.0);
            commands.spawn((name, body, ColliderMassProperties::Mass(mass), place, look.clone()));
        }
    });
}
