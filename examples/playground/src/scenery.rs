//! What is drawn: a node for each collider, character and bird.

use kiss3d::light::Fog;
use kiss3d::prelude::{Color, Light, SceneNode3d, Window};
use sealegs::perch::Phase;
use sealegs::rapier3d::prelude::{Collider, Pose, Rotation, TypedShape, Vector};
use sealegs::{CharacterController, Snapshot};

use crate::course::{PLOT, Paint};
use crate::game::Game;

const SKY: Color = Color::new(0.42, 0.66, 0.95, 1.0);
const PLAYER: [u8; 3] = [40, 104, 232];
const BYSTANDER: [u8; 3] = [168, 96, 208];
const CRUSHED: [u8; 3] = [232, 40, 40];

pub struct Scenery {
    pub root: SceneNode3d,
    parts: Vec<SceneNode3d>,
    figures: Vec<Figure>,
    /// Each bird's group, and its two wings.
    birds: Vec<(SceneNode3d, [SceneNode3d; 2])>,
}

/// An sRGB colour, in the linear light that the renderer works in.
fn lit(rgb: [u8; 3], brightness: f32, alpha: f32) -> Color {
    let [red, green, blue] = rgb.map(|part| (f32::from(part) / 255.0).powf(2.2) * brightness);
    Color::new(red, green, blue, alpha)
}

impl Scenery {
    pub fn new(window: &mut Window, game: &Game) -> Self {
        window.set_background_color(SKY);
        window.set_ambient(0.45);
        window.set_fog(Fog::linear(SKY, 45.0, 170.0));
        let mut root = SceneNode3d::empty();
        root.add_light(Light::directional(Vector::new(0.35, -1.0, -0.55)).with_intensity(2.4));
        let colliders = &game.course.world.colliders;
        let parts = game
            .course
            .paints
            .iter()
            .map(|&(part, paint)| add_part(&mut root, &colliders[part], paint))
            .collect();
        let figures = [PLAYER, BYSTANDER][..1 + game.bystander.iter().len()]
            .iter()
            .map(|&rgb| Figure::new(&mut root, rgb))
            .collect();
        let birds = game.flock.birds.iter().map(|_| add_bird(&mut root)).collect();
        Self { root, parts, figures, birds }
    }

    pub fn show(&mut self, game: &Game) {
        let (course, alpha) = (&game.course, game.alpha());
        for ((node, (part, _)), previous) in
            self.parts.iter_mut().zip(&course.paints).zip(&game.previous_poses)
        {
            let part = &course.world.colliders[*part];
            node.set_pose(previous.lerp(part.position(), alpha));
            if let Some(cuboid) = part.shape().as_cuboid() {
                let [x, y, z] = (2.0 * cuboid.half_extents).to_array();
                node.set_local_scale(x, y, z);
            }
        }
        for (figure, character) in
            self.figures.iter_mut().zip(std::iter::once(&game.character).chain(&game.bystander))
        {
            figure.show(game.drawn_pose(character), character);
        }
        for ((node, wings), bird) in self.birds.iter_mut().zip(&game.flock.birds) {
            let [from, to] =
                [bird.previous, bird.flight].map(|at| Pose::from_parts(at.position, at.rotation));
            node.set_pose(from.lerp(&to, alpha));
            let lift = if bird.percher.phase() == Phase::Perched {
                -1.2
            } else {
                0.7 * (16.0 * course.time).sin()
            };
            for (wing, side) in wings.iter_mut().zip([-1.0, 1.0]) {
                wing.set_pose(
                    Pose::from_rotation(Rotation::from_rotation_z(side * lift))
                        * Pose::translation(0.25 * side, 0.06, 0.0),
                );
            }
        }
    }
}

fn add_part(root: &mut SceneNode3d, part: &Collider, paint: Paint) -> SceneNode3d {
    let mut node = match part.shape().as_typed_shape() {
        TypedShape::Ball(ball) => root.add_sphere(ball.radius),
        TypedShape::Cylinder(cylinder) => {
            root.add_cylinder(cylinder.radius, 2.0 * cylinder.half_height)
        }
        TypedShape::TriMesh(mesh) => {
            let mut node = root.add_trimesh(
                mesh.vertices().to_vec(),
                mesh.indices().to_vec(),
                Vector::ONE,
                true,
            );
            node.enable_backface_culling(false)
        }
        _ => root.add_cube(1.0, 1.0, 1.0),
    };
    let plot = (part.translation() / PLOT).round();
    let is_dark = paint == Paint::Floor && (plot.x + plot.z) % 2.0 != 0.0;
    node.set_roughness(0.85);
    node.set_color(lit(
        paint.rgb(),
        if is_dark { 0.72 } else { 0.9 },
        if paint == Paint::Water { 0.6 } else { 1.0 },
    ))
}

fn add_bird(root: &mut SceneNode3d) -> (SceneNode3d, [SceneNode3d; 2]) {
    let mut bird = root.add_group();
    let white = lit([245; 3], 1.0, 1.0);
    bird.add_sphere(0.15).set_color(white);
    bird.add_sphere(0.09).set_color(white).set_position(Vector::new(0.0, 0.13, -0.14));
    bird.add_cube(0.04, 0.04, 0.12)
        .set_color(lit(Paint::Mover.rgb(), 1.0, 1.0))
        .set_position(Vector::new(0.0, 0.13, -0.26));
    let wings = [0; 2].map(|_| bird.add_cube(0.4, 0.02, 0.2).set_color(lit([90; 3], 1.0, 1.0)));
    (bird, wings)
}

/// A capsule with a visor, built from parts so that it can change size.
struct Figure {
    group: SceneNode3d,
    trunk: SceneNode3d,
    ends: [SceneNode3d; 2],
    visor: SceneNode3d,
    rgb: [u8; 3],
}

impl Figure {
    fn new(root: &mut SceneNode3d, rgb: [u8; 3]) -> Self {
        let mut group = root.add_group();
        let visor = group.add_cube(1.0, 1.0, 1.0).set_color(lit([250; 3], 1.0, 1.0));
        Self {
            trunk: group.add_cylinder(0.5, 1.0),
            ends: [0; 2].map(|_| group.add_sphere(0.5)),
            visor,
            group,
            rgb,
        }
    }

    fn show(&mut self, pose: Pose, character: &CharacterController) {
        let Snapshot { half_height, is_crushed, .. } = character.snapshot();
        let (width, color) = (
            2.0 * character.config().capsule_radius,
            lit(if is_crushed { CRUSHED } else { self.rgb }, 1.0, 1.0),
        );
        self.group.set_pose(pose);
        self.trunk.set_local_scale(width, (2.0 * half_height).max(1e-3), width).set_color(color);
        for (end, side) in self.ends.iter_mut().zip([-1.0, 1.0]) {
            end.set_local_scale(width, width, width)
                .set_color(color)
                .set_position(Vector::Y * half_height * side);
        }
        self.visor
            .set_local_scale(0.7 * width, 0.22 * width, 0.4 * width)
            .set_position(Vector::new(0.0, half_height, -0.36 * width));
    }
}
