//! What is drawn: a few solids for each collider, character and bird.

use sealegs::LineKind;
use sealegs::perch::Phase;
use sealegs::rapier3d::prelude::*;

use crate::birds::Bird;
use crate::figure::{Cloth, Figure};
use crate::game::Game;
use crate::render::{Look, Quality, Scene, Solid};
use testbed::course::{PLOT, Paint};

const PLAYER: [u8; 3] = [40, 104, 232];
const CRUSHED: [u8; 3] = [232, 40, 40];
/// The crowd's members take these colours in turn.
const CROWD: [[u8; 3]; 3] = [[168, 96, 208], [216, 104, 160], [120, 104, 200]];
const WHITE: [u8; 3] = [248; 3];
const DARK: [u8; 3] = [44, 52, 84];
/// A character farther than this from the player, in metres, is drawn as a bare cylinder, and a bird not at all.
const DETAIL_RANGE: f32 = 35.0;
/// The farthest below the player that a blob of shadow is drawn, in metres.
const BLOB_RANGE: f32 = 30.0;

#[derive(Default)]
pub struct Scenery {
    pub shows_capsules: bool,
    pub shows_vectors: bool,
    /// The player's figure, and then those of the crowd.
    figures: Vec<Figure>,
}

impl Scenery {
    pub fn of(&mut self, game: &Game, quality: Quality, elapsed: f32) -> Scene {
        let (mut scene, course) = (Scene::default(), &game.course);
        for (&(handle, paint), previous) in course.paints.iter().zip(&game.previous_poses) {
            // The camera's arm passes through these, so they must not hide the player.
            let is_clear = paint == Paint::Water || course.surfaces.get(handle).one_way.is_some();
            let part = &course.world.colliders[handle];
            add_part(
                &mut scene,
                part,
                previous.lerp(part.position(), game.alpha()),
                paint,
                is_clear,
            );
        }
        self.add_characters(&mut scene, game, elapsed);
        add_rope(&mut scene, game);
        let is_near =
            |bird: &&Bird| bird.flight.position.distance(game.player.position()) < DETAIL_RANGE;
        for bird in game.flock.birds.iter().filter(is_near) {
            add_bird(&mut scene, game, bird);
        }
        if quality != Quality::Full {
            add_blob(&mut scene, game);
        }
        if self.shows_vectors {
            add_vectors(&mut scene, game);
        }
        scene
    }

    fn add_characters(&mut self, scene: &mut Scene, game: &Game, elapsed: f32) {
        let own = if game.player.snapshot().is_crushed { CRUSHED } else { PLAYER };
        let others = game.crowd.members.iter().zip(CROWD.into_iter().cycle());
        self.figures.resize_with(1 + game.crowd.members.len(), Figure::default);
        for ((character, color), figure) in
            [(&game.player, own)].into_iter().chain(others).zip(&mut self.figures)
        {
            let (now, pose) = (character.snapshot(), game.drawn_pose(character));
            let (radius, half_height) = (character.config().capsule_radius, now.half_height);
            figure.update(&now, elapsed);
            if now.position.distance(game.player.position()) > DETAIL_RANGE {
                scene.add(
                    Solid::Rod,
                    pose,
                    Vector::new(radius, half_height + radius, radius),
                    Look::flat(color),
                );
            } else if self.shows_capsules {
                add_capsule(scene, pose, [radius, half_height], Look::flat(color));
            } else {
                for (solid, pose, half, cloth) in figure.parts(pose, &now, character.config()) {
                    let color = match cloth {
                        Cloth::Shirt => color,
                        Cloth::Skin => WHITE,
                        Cloth::Dark => DARK,
                    };
                    scene.add(solid, pose, half, Look::flat(color));
                }
            }
        }
    }
}

fn add_part(scene: &mut Scene, part: &Collider, pose: Pose, paint: Paint, is_clear: bool) {
    let plot = (pose.translation / PLOT).round();
    let is_dark = paint == Paint::Floor && (plot.x + plot.z) % 2.0 != 0.0;
    let color = paint.rgb().map(|part| if is_dark { part - part / 10 } else { part });
    let look = if is_clear { Look::clear(color, 0.45) } else { Look::checked(color) };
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
fn add_capsule(scene: &mut Scene, pose: Pose, [radius, half_height]: [f32; 2], look: Look) {
    let at = |y: f32, z: f32| pose * Pose::translation(0.0, y, z);
    scene.add(Solid::Rod, pose, Vector::new(radius, half_height, radius), look);
    for end in [-half_height, half_height] {
        scene.add(Solid::Ball, at(end, 0.0), Vector::splat(radius), look);
    }
    let visor = Vector::new(0.7, 0.22, 0.4) * radius;
    scene.add(Solid::Cube, at(half_height, -0.72 * radius), visor, Look::flat(WHITE));
}

/// Adds the rope that the player is tied to, if there is one.
fn add_rope(scene: &mut Scene, game: &Game) {
    let world = &game.course.world;
    for (hook, ..) in
        game.player.body().into_iter().flat_map(|own| world.impulse_joints.attached_joints(own))
    {
        let ends = [world.bodies[hook].translation(), game.drawn_pose(&game.player).translation];
        add_rod(scene, ends, 0.025, Paint::Loose.rgb());
    }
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

pub fn add_line(scene: &mut Scene, ends: [Vector; 2], kind: LineKind) {
    add_rod(scene, ends, 0.012, color_of(kind));
}

fn add_rod(scene: &mut Scene, [from, to]: [Vector; 2], radius: f32, color: [u8; 3]) {
    let half = Vector::new(radius, 0.5 * from.distance(to), radius);
    scene.add(Solid::Rod, pointing(from.midpoint(to), to - from), half, Look::flat(color));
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
