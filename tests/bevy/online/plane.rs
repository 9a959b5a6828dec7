//! Two players on a ferry in a plane, in pixels.

use bevy::prelude::*;
use bevy_rapier2d::prelude::*;
use bevy_replicon::prelude::*;
use sealegs::dim2::bevy::net::*;
use sealegs::dim2::bevy::*;
use sealegs::dim2::{CharacterConfig, MovementInput};

use super::party::{Party, TICK, aboard, all, bare_app};

const METRE: f32 = 16.0;

#[derive(Component, Hash)]
struct Ferry;

fn sail(mut ferry: Single<&mut Transform, With<Ferry>>, session: Res<Session>) {
    let time = session.tick() as f32 * TICK;
    ferry.translation = Vec3::new(40.0 * time, 8.0 * time.sin(), 5.0);
}

fn welcome(
    client: On<Add<AuthorizedClient>>,
    ferry: Single<&Transform, With<Ferry>>,
    players: Query<(), With<Character>>,
    mut commands: Commands,
) {
    let place = ferry.translation + Vec3::new(60.0 * players.count() as f32, 18.5, 0.0);
    let config = CharacterConfig::platformer().scaled(METRE).with_box(12.0, 28.0);
    let player = (Character::default(), config, Transform::from_translation(place));
    commands.spawn((player, ControlledBy(client.entity)));
}

#[test]
fn a_box_walks_into_another_on_a_ferry_that_each_machine_has_made_for_itself() {
    let mut party = Party::new(|| {
        let physics = RapierPhysicsPlugin::<NoUserData>::pixels_per_meter(METRE);
        let mut app = bare_app();
        app.insert_resource(TimestepMode::Fixed { dt: TICK, substeps: 1 })
            .add_plugins((physics.in_schedule(FixedPostUpdate), CharacterPlugin::default()))
            .add_plugins(PredictionPlugin::default())
            .add_observer(welcome);
        let body = (RigidBody::KinematicPositionBased, Collider::cuboid(200.0, 4.0));
        let shared = (Ferry, Predicted::default(), Signature::of::<Ferry>());
        app.world_mut().spawn((shared, body, Transform::from_xyz(0.0, 0.0, 5.0)));
        app
    });
    party.server.add_systems(FixedUpdate, sail);
    for guest in 0..2 {
        party.connect(guest);
        party.run(90);
    }
    let app = &mut party.guests[0].app;
    let (own, ferry) = (all::<With<LocalPlayer>>(app)[0], all::<With<Ferry>>(app)[0]);
    let other = all::<(With<Character>, Without<LocalPlayer>)>(app)[0];
    app.world_mut().entity_mut(own).insert(MovementInput::default().with_right(true));
    let mut reader = app.world().resource::<Messages<Corrected>>().get_cursor_current();
    let mut corrections = Vec::new();
    for _ in 0..120 {
        party.frame();
        let app = &party.guests[0].app;
        corrections.extend(reader.read(app.world().resource()).map(|it| it.offset.length()));
        assert!((aboard(app, ferry, other).y - 18.0).abs() < 0.01 * METRE);
    }
    let app = &party.guests[0].app;
    assert!(
        corrections.len() > 30 && corrections.iter().all(|&it| it < 0.005 * METRE),
        "{corrections:?}"
    );
    let gap = aboard(app, ferry, other).x - aboard(app, ferry, own).x;
    assert!((gap - 12.0).abs() < 0.005 * METRE, "{gap}");
    assert_eq!(app.world().get::<Transform>(ferry).unwrap().translation.z, 5.0);
}
