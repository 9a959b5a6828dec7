//! The players' characters, and the moves that the game adds to them.

use std::time::Duration;

use bevy::prelude::*;
use bevy::time::common_conditions::on_timer;
use bevy_rapier3d::prelude::RigidBodyDisabled;
use bevy_replicon::prelude::AuthorizedClient;
use sealegs::bevy::net::{Actions, ControlledBy, LocalPlayer, NoData};
use sealegs::bevy::{
    Character, CharacterEvent, CharacterEventKind, CharacterSnapshot, ReferenceBody, Seat,
};
use sealegs::net::Turn;
use sealegs::{CharacterConfig, CharacterController, Error, LayeredMove};

use crate::controls::{BOARD, DASH, HELM, LIFT, RESTART};
use crate::level::{LevelReady, SEA_LEVEL};
use crate::online::is_server;
use crate::ship::Ship;

const START: Vec3 = Vec3::new(0.0, 0.92, 4.0);
/// The places on the ship where the player boards, and stands at the helm.
const GANGWAY: Vec3 = Vec3::new(0.0, 1.0, 1.0);
const WHEEL: Transform = Transform::from_xyz(0.0, 1.42, 4.6);

pub fn plugin(app: &mut App) {
    app.add_observer(spawn_own.run_if(is_server)).add_observer(spawn_guest).add_observer(dress);
    app.add_observer(land.run_if(is_server)).add_systems(FixedUpdate, act.run_if(is_server));
    app.add_systems(Update, fit_to_capsule);
    app.add_systems(Last, report.run_if(on_timer(Duration::from_millis(500))));
}

fn player(place: Vec3) -> impl Bundle {
    let mut config = CharacterConfig::default();
    config.climb.ladders = true;
    // The lift is animated in frames, so the fixed ticks see it move unevenly.
    config.platform.velocity_smoothing = 0.2;
    (Character::default(), config, Transform::from_translation(place))
}

fn spawn_own(_: On<LevelReady>, mut commands: Commands) {
    commands.spawn((player(START), LocalPlayer));
}

fn spawn_guest(client: On<Add<AuthorizedClient>>, mut commands: Commands) {
    commands.spawn((player(START + Vec3::NEG_X * 1.5), ControlledBy(client.entity)));
}

/// Gives each character its looks, on every machine.
fn dress(
    character: On<Add<Character>>,
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    let mut part =
        |mesh: Mesh, color: Color| (Mesh3d(meshes.add(mesh)), MeshMaterial3d(materials.add(color)));
    let body = part(Capsule3d::new(0.3, 1.2).into(), Color::srgb(0.95, 0.4, 0.15));
    let visor = part(Cuboid::new(0.4, 0.12, 0.2).into(), Color::BLACK);
    let parts = children![body, (visor, Transform::from_xyz(0.0, 0.55, -0.22))];
    commands.entity(character.entity).insert((Name::new("Player"), Visibility::default(), parts));
}

/// Squashes the meshes to the capsule's height, which is less while it crouches. A player that the server
/// is not sending is hidden.
fn fit_to_capsule(
    players: Query<(&mut Transform, &mut Visibility, &CharacterSnapshot, Has<RigidBodyDisabled>)>,
) {
    for (mut transform, mut visibility, snapshot, is_away) in players {
        transform.scale.y = (snapshot.half_height + 0.3) / 0.9;
        visibility.set_if_neq(if is_away { Visibility::Hidden } else { Visibility::Inherited });
    }
}

/// Makes the moves that a client predicts.
pub fn own_moves(hero: &mut CharacterController, _: &mut NoData, turn: Turn) -> Result<(), Error> {
    if turn.actions & DASH != 0 && hero.moves().next().is_none() {
        hero.add_move(LayeredMove::replace(hero.facing() * 15.0, 0.2))?;
    }
    Ok(())
}

type Player<'a> = (Entity, &'a Actions, &'a mut Transform, &'a CharacterSnapshot, Has<Seat>);

/// Makes those that only the server decides, and puts a player who has fallen into the sea back on the quay.
fn act(
    players: Query<Player>,
    ship: Single<(Entity, &GlobalTransform), With<Ship>>,
    lift: Single<&GlobalTransform, With<AnimationPlayer>>,
    mut commands: Commands,
) {
    let (ship, deck) = *ship;
    for (player, actions, mut transform, snapshot, is_seated) in players {
        let (mut player, is_pressed) =
            (commands.entity(player), |button| actions.played() & button != 0);
        if is_pressed(HELM) && is_seated {
            player.remove::<Seat>();
        } else if is_pressed(HELM) && snapshot.stand_body == Some(ship) {
            player.insert(Seat::new(ship, WHEEL));
        }
        let places = [
            (is_pressed(BOARD), deck.transform_point(GANGWAY)),
            (is_pressed(LIFT), lift.translation() + Vec3::Y * 1.1),
            (is_pressed(RESTART) || transform.translation.y < SEA_LEVEL - 1.0, START),
        ];
        if let Some((_, place)) = places.into_iter().find(|(is_due, _)| *is_due) {
            transform.translation = place;
            player.remove::<ReferenceBody>();
        }
    }
}

/// Keeps a jump on the ship in the ship's own frame, so that it comes down where it began.
fn land(
    event: On<CharacterEvent>,
    players: Query<&CharacterSnapshot>,
    ship: Single<Entity, With<Ship>>,
    mut commands: Commands,
) {
    use CharacterEventKind::{Landed, PlatformChanged};
    let Ok(player) = players.get(event.entity) else { return };
    if matches!(event.kind, Landed { .. } | PlatformChanged { .. }) && player.is_on_ground {
        match player.stand_body == Some(*ship) {
            true => commands.entity(event.entity).insert(ReferenceBody(*ship)),
            false => commands.entity(event.entity).remove::<ReferenceBody>(),
        };
    }
}

/// Logs, twice a second, where each player is drawn in the frame of the platform that it is on.
fn report(
    players: Query<
        (&CharacterSnapshot, &GlobalTransform, Has<LocalPlayer>),
        Without<RigidBodyDisabled>,
    >,
    platforms: Query<(&Name, &GlobalTransform)>,
) {
    for (snapshot, drawn, is_local) in players {
        let (who, mode) = (if is_local { "Own" } else { "Other" }, snapshot.mode);
        let base = drawn.translation() - snapshot.up_axis * snapshot.half_height;
        match snapshot.stand_body.and_then(|body| platforms.get(body).ok()) {
            Some((name, deck)) => {
                let place = deck.affine().inverse().transform_point3(base);
                debug!("{who}: {mode:?} on {name} at {place:.4}, in the world at {base:.2}");
            }
            None => debug!("{who}: {mode:?} in the world at {base:.2}"),
        }
    }
}
