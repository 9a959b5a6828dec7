//! What is drawn: a few solids for each collider, character and bird.

use sealegs::perch::Phase;
use sealegs::rapier3d::prelude::*;
use sealegs::{CharacterController, LineKind};

use crate::birds::Bird;
use crate::camera::Camera;
use crate::game::Game;
use crate::render::{Look, Scene, Solid};
use testbed::course::{PLOT, Paint};

const PLAYER: [u8; 3] = [40, 104, 232];
const CRUSHED: [u8; 3] = [232, 40, 40];
/// The crowd's members take these colours in turn.
const CROWD: [[u8; 3]; 3] = [[168, 96, 208], [216, 104, 160], [120, 104, 200]];
const WHITE: [u8; 3] = [248; 3];
/// A character farther than this from the player, in metres, is drawn as a bare cylinder.
const DETAIL_RANGE: f32 = 35.0;
/// A wall can push the camera close, so the player fades out between these gaps to it, in metres.
const FADE_RANGE: [f32; 2] = [0.2, 2.0];
/// The farthest below the player that a blob of shadow is drawn, in metres.
const BLOB_RANGE: f32 = 30.0;

pub fn of(game: &Game, camera: &Camera, is_plain: bool, shows_vectors: bool) -> Scene {
    let mut scene = Scene::default();
    let course = &game.course;
    for (&(part, paint), previous) in course.paints.iter().zip(&game.previous_poses) {
        let part = &course.world.colliders[part];
        add_part(&mut scene, part, previous.lerp(part.position(), game.alpha()), paint);
    }
    let color = if game.player.snapshot().is_crushed { CRUSHED } else { PLAYER };
    let range = camera.eye.distance(camera.target) - game.player.config().capsule_radius;
    let [gone, solid] = FADE_RANGE;
    add_figure(
        &mut scene,
        game,
        &game.player,
        color,
        ((range - gone) / (solid - gone)).clamp(0.0, 1.0),
    );
    for (member, color) in game.crowd.members.iter().zip(CROWD.iter().cycle()) {
        add_figure(&mut scene, game, member, *color, 1.0);
    }
    for bird in &game.flock.birds {
        add_bird(&mut scene, game, bird);
    }
    if is_plain {
        add_blob(&mut scene, game);
    }
    if shows_vectors {
        add_vectors(&mut scene, game);
    }
    scene
}

fn add_part(scene: &mut Scene, part: &Collider, pose: Pose, paint: Paint) {
    let plot = (pose.translation / PLOT).round();
    let is_dark = paint == Paint::Floor && (plot.x + plot.z) % 2.0 != 0.0;
    let color = paint.rgb().map(|part| if is_dark { part - part / 10 } else { part });
    let look = if paint == Paint::Water { Look::clear(color, 0.6) } else { Look::checked(color) };
    match part.shape().as_typed_shape() {
        TypedShape::Cuboid(cuboid) => scene.add(Solid::Cube, pose, cuboid.half_extents, look),
        TypedShape::Ball(ball) => scene.add(Solid::Globe, pose, Vector::splat(ball.radius), look),
        TypedShape::Cylinder(&Cylinder { radius, half_height }) => {
            scene.add(Solid::Drum, pose, Vector::new(radius, half_height, radius), look);
        }
        _ => {
            scene.add(Solid::LevelFloors, pose, Vector::ONE, look);
            scene.add(Solid::LevelWalls, pose, Vector::ONE, Look::checked(Paint::Block.rgb()));
        }
    }
}

/// Adds a capsule with a visor.
fn add_figure(
    scene: &mut Scene,
    game: &Game,
    character: &CharacterController,
    color: [u8; 3],
    opacity: f32,
) {
    let look = Look::clear(color, opacity);
    let (radius, half_height) =
        (character.config().capsule_radius, character.snapshot().half_height);
    let pose = game.drawn_pose(character);
    if pose.translation.distance(game.player.snapshot().position) > DETAIL_RANGE {
        let whole = Vector::new(radius, half_height + radius, radius);
        return scene.add(Solid::Rod, pose, whole, look);
    }
    let at = |y: f32, z: f32| pose * Pose::translation(0.0, y, z);
    scene.add(Solid::Rod, pose, Vector::new(radius, half_height, radius), look);
    for end in [-half_height, half_height] {
        scene.add(Solid::Ball, at(end, 0.0), Vector::splat(radius), look);
    }
    let visor = Vector::new(0.7, 0.22, 0.4) * radius;
    scene.add(Solid::Cube, at(half_height, -0.72 * radius), visor, Look::clear(WHITE, opacity));
}

fn add_bird(scene: &mut Scene, game: &Game, bird: &Bird) {
    let [from, to] =
        [bird.previous, bird.flight].map(|at| Pose::from_parts(at.position, at.rotation));
    let pose = from.lerp(&to, game.alpha());
    let head = |z: f32| pose * Pose::translation(0.0, 0.13, z);
    scene.add(Solid::Ball, pose, Vector::splat(0.15), Look::flat(WHITE));
    scene.add(Solid::Ball, head(-0.14), Vector::splat(0.09), Look::flat(WHITE));
    let beak = Look::flat(Paint::Mover.rgb());
    scene.add(Solid::Cube, head(-0.26), Vector::new(0.02, 0.02, 0.06), beak);
    let is_perched = bird.percher.phase() == Phase::Perched;
    let lift = if is_perched { -1.2 } else { 0.7 * (16.0 * game.course.time).sin() };
    for side in [-1.0, 1.0] {
        let shoulder = pose * Pose::from_rotation(Rotation::from_rotation_z(side * lift));
        let wing = shoulder * Pose::translation(0.25 * side, 0.06, 0.0);
        scene.add(Solid::Cube, wing, Vector::new(0.2, 0.01, 0.1), Look::flat([90; 3]));
    }
}

/// Adds a dark disc under the player, which shows where a jump will land when there are no shadows.
fn add_blob(scene: &mut Scene, game: &Game) {
    let (player, world) = (&game.player, &game.course.world);
    let down = Ray::new(game.drawn_pose(player).translation, -player.snapshot().up_axis);
    let mut ground = QueryFilter::default().exclude_sensors();
    ground.exclude_rigid_body = player.body();
    if let Some((_, hit)) = world.cast_ray_and_get_normal(&down, BLOB_RANGE, false, ground) {
        let radius = 1.2 * player.config().capsule_radius;
        let pose = pointing(down.point_at(hit.time_of_impact), hit.normal);
        scene.add(Solid::Rod, pose, Vector::new(radius, 0.02, radius), Look::clear([0; 3], 0.35));
    }
}

fn add_vectors(scene: &mut Scene, game: &Game) {
    let drawn = game.drawn_pose(&game.player).translation - game.player.position();
    for line in game.player.debug_lines().iter().filter(|line| line.kind != LineKind::Body) {
        // The velocities are drawn over the head, where the capsule does not hide them.
        let now = game.player.snapshot();
        let is_plane = matches!(line.kind, LineKind::Ground | LineKind::Contact);
        let lift = if is_plane { Vector::ZERO } else { 1.1 * (now.position - now.foot_position) };
        add_line(scene, [line.from, line.to].map(|end| end + drawn + lift), line.kind);
    }
}

pub fn add_line(scene: &mut Scene, [from, to]: [Vector; 2], kind: LineKind) {
    let half = Vector::new(0.012, 0.5 * from.distance(to), 0.012);
    scene.add(Solid::Rod, pointing(from.midpoint(to), to - from), half, Look::flat(color_of(kind)));
}

pub fn color_of(kind: LineKind) -> [u8; 3] {
    let [red, green, blue] =
        eframe::egui::ecolor::rgb_from_hsv((kind.color()[0] / 360.0, 0.8, 1.0));
    [red, green, blue].map(|part| (255.0 * part) as u8)
}

/// Returns a pose at `position` whose +Y is along `direction`.
fn pointing(position: Vector, direction: Vector) -> Pose {
    let turn = Rotation::from_rotation_arc(Vector::Y, direction.normalize_or(Vector::Y));
    Pose::from_parts(position, turn)
}
