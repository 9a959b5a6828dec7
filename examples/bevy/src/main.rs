//! A character rides a swinging, turning platform in a headless Bevy app.
//!
//! `bevy_rapier3d` keeps Rapier's sets apart and writes kinematic targets just before it steps, so
//! the character takes a `WorldSets` and steps after the world.

use std::time::Duration;

use bevy::prelude::*;
use bevy::time::{TimePlugin, TimeUpdateStrategy};
use bevy_rapier3d::prelude::*;
use sealegs::{CharacterConfig, CharacterController, StepOrder, WorldSets};

const DT: f32 = 1.0 / 60.0;

#[derive(Component)]
struct Character(CharacterController);

#[derive(Component)]
struct Platform;

fn main() -> Result {
    let mut app = App::new();
    app.add_plugins((TransformPlugin, TimePlugin))
        .add_plugins(RapierPhysicsPlugin::<NoUserData>::default().in_fixed_schedule())
        .insert_resource(Time::<Fixed>::from_seconds(DT.into()))
        .insert_resource(TimestepMode::Fixed { dt: DT, substeps: 1 })
        // With no window there is no frame clock, so each update is one tick long.
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f32(DT)))
        .add_systems(FixedUpdate, move_platform.before(PhysicsSet::SyncBackend))
        .add_systems(FixedUpdate, step_characters.after(PhysicsSet::Writeback));
    app.finish();

    let mut controller = CharacterController::new(CharacterConfig::default(), [2.0, 1.2, 0.0])?;
    controller.set_step_order(StepOrder::AfterWorld);
    let world = app.world_mut();
    let character = world.spawn((Character(controller), Transform::default())).id();
    let deck = (RigidBody::KinematicPositionBased, Collider::cuboid(4.0, 0.2, 4.0));
    let platform = world.spawn((Platform, deck, Transform::default())).id();

    let mut places = Vec::new();
    for _ in 0..660 {
        app.update();
        let [deck, rider] =
            [platform, character].map(|entity| app.world().get::<Transform>(entity));
        let (deck, rider) = deck.zip(rider).ok_or("an entity has gone")?;
        places.push(deck.rotation.inverse() * (rider.translation - deck.translation));
    }
    let drift = places[60..].iter().map(|place| place.distance(places[60])).fold(0.0, f32::max);
    let rider =
        app.world().get::<Character>(character).ok_or("the character has gone")?.0.snapshot();
    println!(
        "after 10 s at {:.2}: on a platform {}, drift {:.4} mm",
        rider.position,
        rider.is_on_platform,
        1e3 * drift
    );
    if rider.is_on_platform && drift < 1e-4 { Ok(()) } else { Err("the ride was not exact".into()) }
}

fn move_platform(time: Res<Time>, mut platform: Single<&mut Transform, With<Platform>>) {
    platform.translation.x = 6.0 * time.elapsed_secs().sin();
    platform.rotation = Quat::from_rotation_y(0.5 * time.elapsed_secs());
}

fn step_characters(
    mut context: WriteRapierContext,
    configuration: Single<&RapierConfiguration>,
    mut characters: Query<(&mut Character, &mut Transform)>,
) -> Result {
    let mut context = context.single_mut()?;
    let (simulation, joints, bodies) =
        (&mut *context.simulation, &mut *context.joints, &mut *context.rigidbody_set);
    let mut sets = WorldSets {
        gravity: configuration.gravity,
        integration_parameters: &simulation.integration_parameters,
        islands: &mut simulation.islands,
        broad_phase: &simulation.broad_phase,
        narrow_phase: &simulation.narrow_phase,
        bodies: &mut bodies.bodies,
        colliders: &mut context.colliders.colliders,
        impulse_joints: &mut joints.impulse_joints,
        multibody_joints: &mut joints.multibody_joints,
        soft_bodies: &mut bodies.soft_bodies,
    };
    for (mut character, mut transform) in &mut characters {
        character.0.step(&mut sets, DT)?;
        let snapshot = character.0.snapshot();
        (transform.translation, transform.rotation) = (snapshot.position, snapshot.rotation);
    }
    Ok(())
}
