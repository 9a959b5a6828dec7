//! The scenes in two dimensions, in metres and with Y up. Every shape in them is solid.

use std::path::Path;

use anyhow::Result;
use sealegs::dim2::{CharacterConfig, CharacterController};
use sealegs::rapier2d::prelude::*;
use sealegs::rapier3d;
use testbed::plane::maps::{Choices, Map, Outline, Role, Shape, open_map};
use testbed::plane::{scene, soak::Soak};
use testbed::speed::race::Track;
use testbed::speed::scenes::SPEED;

const COUNT: usize = 256;
/// The half extents of the deck, whose top is at zero, and its velocity.
pub const DECK: Vector = Vector::new(100.0, 0.5);
pub const DECK_VELOCITY: Vector = Vector::new(1.0, 0.5);

pub struct Scene {
    name: String,
    pub map: Map,
    pub has_deck: bool,
    pub starts: Vec<Vector>,
    speed: f32,
}

impl Track for Scene {
    fn name(&self) -> &str {
        &self.name
    }

    /// From the side each character runs to and fro, and from above it runs in a circle.
    fn wishes(&self, time: f32) -> Vec<rapier3d::prelude::Vector> {
        let ways =
            (0..COUNT).map(|index| Vector::from_angle(2.399_963 * index as f32 + 0.8 * time));
        let ways =
            ways.map(|way| if self.map.is_top_down { way } else { Vector::X * way.x.signum() });
        ways.map(|way| (way * self.speed).extend(0.0)).collect()
    }
}

impl Scene {
    pub fn config(&self) -> CharacterConfig {
        let config = if self.map.is_top_down {
            CharacterConfig::top_down()
        } else {
            CharacterConfig::default()
        };
        config.with_max_run_vel(SPEED)
    }

    pub fn rapier_world(&self) -> PhysicsWorld {
        let mut world = scene::Scene::from(self.map.clone()).build(60.0).world;
        world.gravity *= -1.0;
        if self.has_deck {
            let body =
                RigidBodyBuilder::kinematic_velocity_based().translation(Vector::Y * -DECK.y);
            world.insert(body.linvel(DECK_VELOCITY), ColliderBuilder::cuboid(DECK.x, DECK.y));
        }
        world.step();
        world
    }
}

fn block(center: Vector, half_size: Vector) -> Shape {
    let outline = Outline::Box { center: center.into(), half_size: half_size.into(), angle: 0.0 };
    Shape { outline, role: Role::Solid }
}

pub fn built_in() -> Vec<Scene> {
    let scene = |name: &str, shapes: Vec<Shape>, height: f32| Scene {
        name: name.into(),
        has_deck: shapes.is_empty(),
        map: Map { shapes, tile_size: 1.0, start: None, is_top_down: false, report: Vec::new() },
        starts: (0..COUNT).map(|index| Vector::new(0.5 * index as f32 - 64.0, height)).collect(),
        speed: SPEED,
    };
    let floor = || vec![block(Vector::Y * -DECK.y, DECK)];
    let tile = |x: i32, y: i32| block(Vector::new(x as f32, -y as f32) - 0.5, Vector::splat(0.5));
    let tiles = (-100..100).flat_map(|x| (0..3).map(move |y| tile(x, y)));
    // Each hill is four tiles of 22.5° up, two level ones, four down, and two level ones.
    let height = |x: i32| 0.414 * (5.0 - (x.rem_euclid(12) as f32 - 5.0).abs()).clamp(0.0, 4.0);
    let slopes = (-100..100).map(|x| {
        let corners = [(x, -1.0), (x + 1, -1.0), (x + 1, height(x + 1)), (x, height(x))];
        Shape {
            outline: Outline::Polygon(corners.map(|(x, y)| [x as f32, y]).into()),
            role: Role::Solid,
        }
    });
    vec![
        Scene { speed: 0.0, ..scene("idle", floor(), 0.93) },
        scene("running", floor(), 0.93),
        scene("tiles", tiles.collect(), 0.93),
        scene("slopes", slopes.collect(), 2.7),
        scene("deck", Vec::new(), 0.93),
    ]
}

/// Makes a scene of a map, with a metre for each tile and a frame round it that catches those who fall.
pub fn from_file(path: &Path, seed: u64) -> Result<Scene> {
    let mut map = open_map(path, &Choices::default())?;
    map.shapes.retain(|shape| shape.role != Role::Ladder);
    map.shapes.iter_mut().for_each(|shape| shape.role = Role::Solid);
    let size = 1.0 / map.tile_size;
    let y_down = scene::Scene::from(map).scaled(Vector::splat(size));
    let ([low, high], mut map) = (y_down.bounds(), y_down.scaled(Vector::new(1.0, -1.0)).map);
    let (center, half) = (0.5 * (low + high) * Vector::new(1.0, -1.0), 0.5 * (high - low) + 3.0);
    for side in [Vector::X, Vector::NEG_X, Vector::Y, Vector::NEG_Y] {
        map.shapes
            .push(block(center + side * half, (side.perp().abs() * half).max(Vector::splat(0.5))));
    }
    let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let mut scene = Scene { name, map, has_deck: false, starts: Vec::new(), speed: SPEED };
    let probe = CharacterController::new(scene.config().with_y_down(true), Vector::ZERO)?;
    let (soak, mut rng) = (Soak::new(&y_down), fastrand::Rng::with_seed(seed));
    for _ in 0..COUNT {
        scene.starts.push(soak.find_place(&probe, None, &mut rng)? * Vector::new(1.0, -1.0));
    }
    Ok(scene)
}
