//! The scenes, described so that any engine can build them.

use std::path::Path;

use anyhow::Result;
use fastrand::Rng;
use sealegs::rapier3d::prelude::*;
use sealegs::{CharacterConfig, CharacterController, Surface};

use crate::files::Level;
use crate::spawn::Floors;

pub const DT: f32 = 1.0 / 60.0;
pub const GRAVITY: f32 = 9.81;
pub const RADIUS: f32 = 0.3;
pub const HALF_HEIGHT: f32 = 0.6;
pub const SPEED: f32 = 5.0;
/// A crate is 0.8 m wide, and weighs about 30 kg.
pub const CRATE_HALF: Vector = Vector::splat(0.4);
pub const CRATE_DENSITY: f32 = 60.0;

#[derive(Clone)]
pub enum Part {
    Cuboid {
        pose: Pose,
        half: Vector,
    },
    Mesh {
        points: Vec<Vector>,
        triangles: Vec<[u32; 3]>,
    },
    /// A kinematic box with a steady velocity.
    Deck {
        center: Vector,
        half: Vector,
        linear: Vector,
        angular: Vector,
    },
    /// A dynamic box with this centre.
    Crate(Vector),
}

#[derive(Clone, Default)]
pub struct Scene {
    pub name: String,
    pub parts: Vec<Part>,
    /// Each capsule's centre.
    pub starts: Vec<Vector>,
    /// How fast each character wants to go.
    pub speed: f32,
    /// Whether each character has a body in the world, and so blocks the others.
    pub has_bodies: bool,
    /// The rules of some parts, by their indices. Only sealegs has such rules.
    pub surfaces: Vec<(usize, Surface)>,
}

impl Scene {
    /// The velocity that character `index` wants at `time`.
    pub fn wish(&self, index: usize, time: f32) -> Vector {
        let (sin, cos) = (2.399_963 * index as f32 + 0.8 * time).sin_cos();
        Vector::new(cos, 0.0, sin) * self.speed
    }

    pub fn rapier_world(&self) -> PhysicsWorld {
        let mut world = PhysicsWorld::new();
        let cuboid = |half: &Vector| ColliderBuilder::cuboid(half.x, half.y, half.z);
        for part in &self.parts {
            match part {
                Part::Cuboid { pose, half } => world.colliders.insert(cuboid(half).position(*pose)),
                Part::Mesh { points, triangles } => {
                    let mesh = ColliderBuilder::trimesh(points.clone(), triangles.clone());
                    world.colliders.insert(mesh.expect("a scene's mesh has triangles"))
                }
                Part::Deck { center, half, linear, angular } => {
                    let body = RigidBodyBuilder::kinematic_velocity_based().translation(*center);
                    world.insert(body.linvel(*linear).angvel(*angular), cuboid(half)).1
                }
                Part::Crate(center) => {
                    let body = RigidBodyBuilder::dynamic().translation(*center);
                    world.insert(body, cuboid(&CRATE_HALF).density(CRATE_DENSITY)).1
                }
            };
        }
        world.step();
        world
    }
}

pub fn floor(half: f32) -> Part {
    Part::Cuboid { pose: Pose::translation(0.0, -0.5, 0.0), half: Vector::new(half, 0.5, half) }
}

/// `count` places in a square grid, `spacing` apart.
pub fn grid(count: usize, spacing: f32, height: f32) -> Vec<Vector> {
    let side = (count as f32).sqrt().ceil() as usize;
    let along = |index: usize| (index as f32 - 0.5 * (side - 1) as f32) * spacing;
    (0..count).map(|index| Vector::new(along(index % side), height, along(index / side))).collect()
}

pub fn terrain_height(x: f32, z: f32) -> f32 {
    0.6 * (0.5 * x).sin() * (0.4 * z).cos()
}

/// Rolling ground of `cells` by `cells` squares, each 0.5 m.
pub fn terrain(cells: u32) -> Part {
    let side = cells + 1;
    let point = |index: u32| {
        let [x, z] =
            [index % side, index / side].map(|step| 0.5 * step as f32 - 0.25 * cells as f32);
        Vector::new(x, terrain_height(x, z), z)
    };
    let corners = (0..side * cells).filter(|i| i % side != cells);
    let triangles = corners.flat_map(|i| [[i, i + side, i + 1], [i + 1, i + side, i + side + 1]]);
    Part::Mesh { points: (0..side * side).map(point).collect(), triangles: triangles.collect() }
}

fn clutter(seed: u64) -> Vec<Part> {
    let mut rng = Rng::with_seed(seed);
    let mut between = |low: f32, high: f32| low + (high - low) * rng.f32();
    let mut block = || {
        let half = 0.5 * Vector::new(between(0.4, 1.6), between(0.1, 1.5), between(0.4, 1.6));
        let center = Vector::new(between(-50.0, 50.0), half.y, between(-50.0, 50.0));
        Part::Cuboid { pose: Pose::new(center, Vector::Y * between(0.0, 6.3)), half }
    };
    (0..2000).map(|_| block()).chain([floor(50.0)]).collect()
}

/// Makes a scene of a level, with `count` characters at random places on its floors.
pub fn from_file(path: &Path, count: usize, seed: u64) -> Result<Scene> {
    let level = Level::load(path)?;
    let triangles =
        (0..level.triangles.len() as u32).map(|i| [3 * i, 3 * i + 1, 3 * i + 2]).collect();
    let parts = vec![Part::Mesh { points: level.triangles.as_flattened().to_vec(), triangles }];
    let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let mut scene = Scene { name, parts, speed: SPEED, ..Scene::default() };

    let (world, config, mut rng) =
        (scene.rapier_world(), CharacterConfig::default(), Rng::with_seed(seed));
    let floors = Floors::new(&level, config.slope_max_angle);
    let mut probe = CharacterController::new(config, Vector::ZERO)?;
    for _ in 0..count {
        floors.place(&mut probe, &world, &mut rng)?;
        scene.starts.push(probe.snapshot().position);
    }
    Ok(scene)
}

/// Makes the scenes that need no file, for `count` characters. The `seed` places the boxes.
pub fn built_in(count: usize, seed: u64) -> [Scene; 5] {
    let scene = |name: &str, parts, spacing, height| Scene {
        name: name.into(),
        parts,
        starts: grid(count, spacing, height),
        speed: SPEED,
        ..Scene::default()
    };
    let deck = Part::Deck {
        center: Vector::Y * -0.5,
        half: Vector::new(50.0, 0.5, 50.0),
        linear: Vector::new(1.0, 0.0, 0.5),
        angular: Vector::Y * 0.2,
    };
    [
        Scene { speed: 0.0, ..scene("idle", vec![floor(50.0)], 4.0, 0.93) },
        scene("running", vec![floor(50.0)], 4.0, 0.93),
        scene("mesh", vec![terrain(128)], 2.3, 1.6),
        scene("boxes", clutter(seed), 4.0, 2.45),
        scene("deck", vec![deck], 3.0, 0.93),
    ]
}
