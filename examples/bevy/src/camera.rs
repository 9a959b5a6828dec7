//! A camera that orbits the player, turns with the deck under it, and stays out of walls.

use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::input::mouse::AccumulatedMouseMotion;
use bevy::prelude::*;
use bevy_rapier3d::prelude::*;
use sealegs::bevy::net::LocalPlayer;
use sealegs::bevy::{Character, CharacterSnapshot, CharacterSystems};

/// The camera's distance from the player's head, and from a wall, in metres.
const DISTANCE: f32 = 7.0;
const WALL_GAP: f32 = 0.2;
/// How far the view turns, in radians for each pixel of a drag and for each second of a stick.
const DRAG_TURN: f32 = 0.005;
const STICK_TURN: f32 = 2.0;

#[derive(Component)]
struct Orbit {
    yaw: f32,
    pitch: f32,
    /// The deck that the player was on in the last frame, and its heading then.
    deck: Option<(Entity, f32)>,
}

pub fn plugin(app: &mut App) {
    let follow = follow.after(CharacterSystems::Interpolate).before(TransformSystems::Propagate);
    app.add_systems(Startup, spawn).add_systems(Update, (look, turn_with_deck).chain());
    app.add_systems(PostUpdate, follow);
}

fn spawn(mut commands: Commands) {
    let orbit = Orbit { yaw: 0.0, pitch: -0.35, deck: None };
    commands.spawn((Camera3d::default(), Tonemapping::AcesFitted, orbit));
}

fn look(
    mut orbit: Single<&mut Orbit>,
    (buttons, mouse): (Res<ButtonInput<MouseButton>>, Res<AccumulatedMouseMotion>),
    (keys, pads): (Res<ButtonInput<KeyCode>>, Query<&Gamepad>),
    time: Res<Time>,
) {
    let axis = |plus, minus| f32::from(keys.pressed(plus)) - f32::from(keys.pressed(minus));
    let arrows = Vec2::new(
        axis(KeyCode::ArrowRight, KeyCode::ArrowLeft),
        axis(KeyCode::ArrowUp, KeyCode::ArrowDown),
    );
    let sticks: Vec2 = pads.iter().map(Gamepad::right_stick).sum();
    let mut turn = (arrows + sticks) * STICK_TURN * time.delta_secs();
    if buttons.any_pressed([MouseButton::Left, MouseButton::Right]) {
        turn += mouse.delta * Vec2::new(DRAG_TURN, -DRAG_TURN);
    }
    orbit.yaw -= turn.x;
    orbit.pitch = (orbit.pitch + turn.y).clamp(-1.4, 0.3);
}

fn turn_with_deck(
    mut orbit: Single<&mut Orbit>,
    player: Single<&CharacterSnapshot, With<LocalPlayer>>,
    decks: Query<&Transform>,
) {
    let heading = |deck| Some((deck, decks.get(deck).ok()?.rotation.to_euler(EulerRot::YXZ).0));
    let now = player.stand_body.and_then(heading);
    if let Some(((old_deck, old), (deck, new))) = orbit.deck.zip(now)
        && old_deck == deck
    {
        orbit.yaw += new - old;
    }
    orbit.deck = now;
}

fn follow(
    camera: Single<(&Orbit, &mut Transform), Without<Character>>,
    player: Single<(Entity, &mut Character, &Transform), With<LocalPlayer>>,
    physics: ReadRapierContext,
) -> Result {
    let ((orbit, mut camera), (player, mut character, drawn)) =
        (camera.into_inner(), player.into_inner());
    camera.rotation = Quat::from_euler(EulerRot::YXZ, orbit.yaw, orbit.pitch, 0.0);
    let head = drawn.translation + Vec3::Y * (0.6 + character.step_offset());
    let filter = QueryFilter::new().exclude_rigid_body(player);
    let hit = physics.single()?.cast_ray(head, *camera.back(), DISTANCE + WALL_GAP, true, filter);
    let distance = hit.map_or(DISTANCE, |(_, distance)| distance - WALL_GAP);
    camera.translation = head + camera.back() * distance;
    character.set_forward_direction(camera.forward());
    Ok(())
}
