//! Two players and a crate on a ship that only the server floats.

use bevy::prelude::*;
use bevy_rapier3d::prelude::*;
use bevy_replicon::prelude::*;
use sealegs::bevy::net::*;
use sealegs::bevy::*;
use sealegs::net::Turn;
use sealegs::{CharacterController, Error, LayeredMove, MovementInput};
use serde::{Deserialize, Serialize};

use super::party::{Party, TICK, aboard, all, bare_app};

const DASH: u32 = 1;
/// The height of a standing player's centre over the ship's.
const STANDING: f32 = 0.5 + 0.92;

#[derive(Component, Serialize, Deserialize)]
#[require(
    RigidBody::Dynamic,
    Collider::cuboid(8.0, 0.5, 4.0),
    ColliderMassProperties::Mass(8000.0)
)]
struct Ship;

#[derive(Component, Serialize, Deserialize)]
#[require(RigidBody::Dynamic, Collider::cuboid(0.4, 0.4, 0.4), ColliderMassProperties::Mass(70.0))]
struct Cargo;

#[derive(Component, Default, Serialize, Deserialize)]
struct Dashes {
    made: u32,
    cooldown: u8,
}

#[derive(Resource, Default)]
struct Worst(f32, usize);

fn own_moves(hero: &mut CharacterController, dashes: &mut Dashes, turn: Turn) -> Result<(), Error> {
    dashes.cooldown = dashes.cooldown.saturating_sub(1);
    if turn.actions & DASH != 0 && dashes.cooldown == 0 {
        hero.add_move(LayeredMove::replace(Vec3::X * 6.0, 0.1))?;
        *dashes = Dashes { made: dashes.made + 1, cooldown: 40 };
    }
    Ok(())
}

fn float(ship: Single<(&Transform, &Velocity, &mut ExternalForce)>, session: Res<Session>) {
    let (pose, velocity, mut water) = ship.into_inner();
    let time = session.tick() as f32 * TICK;
    let lift = 9.81 + 16.0 * (0.2 * time.sin() - pose.translation.y) - 2.0 * velocity.linear.y;
    water.force = Vec3::new(4.0 - velocity.linear.x, lift, -velocity.linear.z) * 8000.0;
    let lean = Vec3::X * 0.05 * (1.3 * time).sin() - pose.rotation.to_scaled_axis();
    water.torque = (16.0 * lean - 2.0 * velocity.angular) * Vec3::new(4.0e4, 2.0e5, 1.7e5);
}

fn welcome(
    client: On<Add<AuthorizedClient>>,
    ship: Single<&Transform, With<Ship>>,
    players: Query<(), With<Character>>,
    mut commands: Commands,
) {
    let place = Vec3::new(-3.0, STANDING + 0.01, 2.0 - 2.0 * players.count() as f32);
    let place = Transform::from_translation(ship.transform_point(place));
    commands.spawn((Character::default(), place, ControlledBy(client.entity)));
}

fn note(mut corrections: MessageReader<Corrected>, mut worst: ResMut<Worst>) {
    corrections.read().for_each(|it| *worst = Worst(worst.0.max(it.offset.length()), worst.1 + 1));
}

fn party() -> Party {
    let mut party = Party::new(|| {
        let (mut app, physics) = (bare_app(), RapierPhysicsPlugin::<NoUserData>::default());
        app.insert_resource(TimestepMode::Fixed { dt: TICK, substeps: 1 })
            .add_plugins((physics.in_schedule(FixedPostUpdate), CharacterPlugin::default()))
            .add_plugins(PredictionPlugin::new(own_moves))
            .replicate::<Ship>()
            .replicate::<Cargo>()
            .register_required_components::<Ship, Transform>()
            .register_required_components::<Cargo, Transform>()
            .init_resource::<Worst>()
            .add_observer(welcome)
            .add_systems(FixedUpdate, float)
            .add_systems(Last, note);
        app
    });
    let server = party.server.world_mut();
    server.spawn((Ship, Predicted::default(), Velocity::default(), ExternalForce::default()));
    server.spawn((Cargo, Predicted::default(), Transform::from_xyz(0.0, 0.9, 2.0)));
    party.run(120);
    for guest in 0..2 {
        party.connect(guest);
        party.run(90);
    }
    party.guests.iter_mut().for_each(|guest| _ = guest.app.insert_resource(Worst::default()));
    party
}

fn steer(app: &mut App, input: MovementInput) -> Entity {
    let own = all::<With<LocalPlayer>>(app)[0];
    app.world_mut().entity_mut(own).insert(input);
    own
}

/// Returns where an app draws each player on the ship, in the order of their ids.
fn players(app: &mut App) -> Vec<Vec3> {
    let (ship, mut players) = (all::<With<Ship>>(app)[0], all::<With<Character>>(app));
    players.sort_by_key(|&player| app.world().get::<Predicted>(player).unwrap().id());
    players.into_iter().map(|player| aboard(app, ship, player)).collect()
}

fn worst(app: &App) -> f32 {
    let &Worst(length, count) = app.world().resource();
    assert!(count > 10);
    length
}

/// The capsule stays upright on a deck that leans by up to 0.05 rad, which moves its centre by 3 cm.
#[track_caller]
fn assert_agree(party: &mut Party) {
    let truth = players(&mut party.server);
    for guest in party.guests.iter_mut().filter(|guest| guest.entity.is_some()) {
        let seen = players(&mut guest.app);
        assert_eq!(seen.len(), truth.len());
        assert!(seen.iter().zip(&truth).all(|(a, b)| a.distance(*b) < 0.03), "{seen:?} {truth:?}");
    }
}

#[test]
fn a_client_pushes_a_crate_at_once_and_the_other_sees_it_on_the_deck() {
    let mut party = party();
    let start = players(&mut party.guests[0].app)[0];
    steer(&mut party.guests[0].app, MovementInput::default().with_rightward(true));
    party.run(8);
    assert!(players(&mut party.guests[0].app)[0].x > start.x + 0.05);
    assert!((players(&mut party.server)[0].x - start.x).abs() < 0.01);
    for _ in 0..150 {
        party.frame();
        let seen = players(&mut party.guests[1].app);
        assert!(seen.iter().all(|place| (place.y - STANDING).abs() < 0.01), "{seen:?}");
    }
    assert!(worst(&party.guests[0].app) < 0.01, "{}", worst(&party.guests[0].app));
    steer(&mut party.guests[0].app, MovementInput::default());
    party.run(90);
    assert_agree(&mut party);
    let crate_in = |app: &mut App| {
        let (ship, cargo) = (all::<With<Ship>>(app)[0], all::<With<Cargo>>(app)[0]);
        aboard(app, ship, cargo)
    };
    let truth = crate_in(&mut party.server);
    assert!(truth.x > 1.0, "{truth}");
    assert!(party.guests.iter_mut().all(|guest| crate_in(&mut guest.app).distance(truth) < 0.01));
}

#[test]
fn a_jump_and_a_dash_with_a_cooldown_are_predicted() {
    let mut party = party();
    for frame in 0..200 {
        let app = &mut party.guests[1].app;
        let own = steer(app, MovementInput::default().with_jump((20..60).contains(&frame)));
        app.world_mut().get_mut::<Actions>(own).unwrap().press(DASH);
        party.frame();
    }
    party.run(40);
    assert!(worst(&party.guests[1].app) < 0.02, "{}", worst(&party.guests[1].app));
    let apps = party.guests.iter_mut().map(|guest| &mut guest.app).chain([&mut party.server]);
    for world in apps.map(App::world_mut) {
        assert_eq!(world.query::<&Dashes>().iter(world).map(|it| it.made).sum::<u32>(), 5);
    }
}

#[test]
fn a_client_leaves_and_comes_back_and_the_host_has_a_player_too() {
    let mut party = party();
    party.disconnect(1);
    party.run(30);
    assert_eq!(players(&mut party.server).len(), 1);
    assert_agree(&mut party);
    assert_eq!(all::<With<Predicted>>(&mut party.guests[1].app), []);

    party.connect(1);
    party.run(90);
    let ship = all::<With<Ship>>(&mut party.server)[0];
    let place = party.server.world().get::<Transform>(ship).unwrap().translation + Vec3::Y * 1.5;
    let host =
        (Character::default(), LocalPlayer, Transform::from_translation(place + Vec3::NEG_Z * 2.0));
    party.server.world_mut().spawn(host);
    for input in [MovementInput::default().with_leftward(true), MovementInput::default()] {
        steer(&mut party.server, input);
        steer(&mut party.guests[1].app, input);
        party.run(60);
    }
    let places = players(&mut party.server);
    assert!(places[1].x < -4.5 && places[2].x < -1.0, "{places:?}");
    assert_agree(&mut party);
}

#[test]
fn a_game_that_is_played_alone_goes_on_after_a_join_has_failed() {
    let mut party = party();
    party.disconnect(1);
    party.run(5);
    let app = &mut party.guests[1].app;
    let [cargo, lift] =
        [(RigidBody::Dynamic, 0.0), (RigidBody::KinematicPositionBased, 9.0)].map(|(kind, x)| {
            app.world_mut()
                .spawn((Cargo, kind, Predicted::default(), Transform::from_xyz(x, 0.0, 0.0)))
                .id()
        });
    for state in [ClientState::Disconnected, ClientState::Connecting, ClientState::Disconnected] {
        app.world_mut().resource_mut::<NextState<ClientState>>().set(state);
        (0..5).for_each(|_| app.update());
        let height = |app: &App| app.world().get::<Transform>(cargo).unwrap().translation.y;
        let (before, is_alone) = (height(app), state == ClientState::Disconnected);
        (0..5).for_each(|_| app.update());
        assert_eq!(height(app) < before, is_alone);
        assert_eq!(app.world().get::<Predicted>(cargo).unwrap().id().is_some(), is_alone);
        assert_eq!(app.world().get(lift) == Some(&RigidBody::KinematicPositionBased), is_alone);
    }
}
