//! The player's character, and the moves that the game adds to it.

use std::time::Duration;

use bevy::prelude::*;
use bevy::time::common_conditions::on_timer;
use sealegs::bevy::{
    Character, CharacterEvent, CharacterEventKind, CharacterSnapshot, ReferenceBody, Seat,
};
use sealegs::{CharacterConfig, LayeredMove};

use crate::controls::Action;
use crate::level::{LevelReady, SEA_LEVEL};
use crate::ship::Ship;

const START: Vec3 = Vec3::new(0.0, 0.92, 4.0);
/// The places on the ship where the player boards, and stands at the helm.
const GANGWAY: Vec3 = Vec3::new(0.0, 1.0, 1.0);
const HELM: Transform = Transform::from_xyz(0.0, 1.42, 4.6);

pub fn plugin(app: &mut App) {
    app.add_observer(spawn).add_observer(act).add_observer(land);
    app.add_systems(FixedUpdate, rescue).add_systems(Update, fit_to_capsule);
    app.add_systems(Last, report.run_if(on_timer(Duration::from_millis(500))));
}

fn spawn(
    _: On<LevelReady>,
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    let mut config = CharacterConfig::default();
    config.climb.ladders = true;
    // The lift is animated in frames, so the fixed ticks see it move unevenly.
    config.platform.velocity_smoothing = 0.2;
    let mut part =
        |mesh: Mesh, color: Color| (Mesh3d(meshes.add(mesh)), MeshMaterial3d(materials.add(color)));
    let body = part(Capsule3d::new(0.3, 1.2).into(), Color::srgb(0.95, 0.4, 0.15));
    let visor = part(Cuboid::new(0.4, 0.12, 0.2).into(), Color::BLACK);
    commands.spawn((
        (Name::new("Player"), Character::default(), config, Transform::from_translation(START)),
        children![body, (visor, Transform::from_xyz(0.0, 0.55, -0.22))],
        Visibility::default(),
    ));
}

/// Squashes the meshes to the capsule's height, which is less while it crouches.
fn fit_to_capsule(player: Single<(&mut Transform, &CharacterSnapshot)>) {
    let (mut transform, snapshot) = player.into_inner();
    transform.scale.y = (snapshot.half_height + 0.3) / 0.9;
}

fn act(
    action: On<Action>,
    player: Single<(Entity, &mut Character, &mut Transform, &CharacterSnapshot, Has<Seat>)>,
    ship: Single<(Entity, &GlobalTransform), With<Ship>>,
    lift: Single<&GlobalTransform, With<AnimationPlayer>>,
    mut commands: Commands,
) -> Result {
    let (player, mut character, mut transform, snapshot, is_seated) = player.into_inner();
    let (ship, deck) = *ship;
    match *action {
        Action::Dash if character.moves().next().is_none() => {
            let dash = LayeredMove::replace(character.facing() * 15.0, 0.2);
            character.add_move(dash)?;
        }
        Action::Helm if is_seated => _ = commands.entity(player).remove::<Seat>(),
        Action::Helm if snapshot.stand_body == Some(ship) => {
            commands.entity(player).insert(Seat::new(ship, HELM));
        }
        Action::Board | Action::Lift | Action::Restart => {
            transform.translation = match *action {
                Action::Board => deck.transform_point(GANGWAY),
                Action::Lift => lift.translation() + Vec3::Y * 1.1,
                _ => START,
            };
            commands.entity(player).remove::<ReferenceBody>();
        }
        Action::Dash | Action::Helm => {}
    }
    Ok(())
}

/// Keeps a jump on the ship in the ship's own frame, so that it comes down where it began.
fn land(
    event: On<CharacterEvent>,
    player: Single<&CharacterSnapshot>,
    ship: Single<Entity, With<Ship>>,
    mut commands: Commands,
) {
    use CharacterEventKind::{Landed, PlatformChanged};
    if matches!(event.kind, Landed { .. } | PlatformChanged { .. }) && player.is_on_ground {
        match player.stand_body == Some(*ship) {
            true => commands.entity(event.entity).insert(ReferenceBody(*ship)),
            false => commands.entity(event.entity).remove::<ReferenceBody>(),
        };
    }
}

/// Logs, twice a second, where the player is drawn in the frame of the platform that it is on.
fn report(
    player: Single<(&CharacterSnapshot, &GlobalTransform)>,
    platforms: Query<(&Name, &GlobalTransform)>,
) {
    let (snapshot, drawn) = *player;
    let base = drawn.translation() - snapshot.up_axis * snapshot.half_height;
    match snapshot.stand_body.and_then(|body| platforms.get(body).ok()) {
        Some((name, deck)) => {
            let place = deck.affine().inverse().transform_point3(base);
            debug!("{:?} on {name} at {place:.4}, in the world at {base:.2}", snapshot.mode);
        }
        None => debug!("{:?} in the world at {base:.2}", snapshot.mode),
    }
}

/// Puts a player who has fallen into the sea back on the quay.
fn rescue(player: Single<&Transform, With<Character>>, mut commands: Commands) {
    if player.translation.y < SEA_LEVEL - 1.0 {
        commands.trigger(Action::Restart);
    }
}
