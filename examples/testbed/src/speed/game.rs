//! The scene that is like a game: characters with bodies in a real level, among crates and movers.

use std::path::Path;

use anyhow::Result;
use sealegs::Surface;
use sealegs::rapier3d::prelude::*;

use super::scenes::{self, Part, Scene};

const CHARACTERS: usize = 200;
const CRATES: usize = 100;
/// How far the floor is under a place that a character starts at.
const FLOOR_DEPTH: f32 = 1.08;

/// Makes the scene. Each crate, mover and patch with a rule lies at a random place on a floor.
pub fn in_level(path: &Path, seed: u64) -> Result<Scene> {
    let mut scene = scenes::from_file(path, CHARACTERS + CRATES + 4, seed)?;
    let places = scene.starts.split_off(CHARACTERS);
    let over_floor = |index: usize, height: f32| places[index] + Vector::Y * (height - FLOOR_DEPTH);
    let mover = |center, half, spin: f32| Part::Deck {
        center,
        half,
        linear: Vector::ZERO,
        angular: Vector::Y * spin,
    };
    let turntable = mover(over_floor(0, 0.1), Vector::new(2.5, 0.1, 2.5), 0.5);
    let revolving_door = mover(over_floor(1, 1.2), Vector::new(1.5, 1.0, 0.1), 1.0);
    scene.parts.extend([turntable, revolving_door]);
    let rules = [Surface::default().with_velocity(Vector::X), Surface::default().with_grip(0.1)];
    for (index, surface) in (2..).zip(rules) {
        let pose = Pose::from_translation(over_floor(index, 0.0));
        scene.surfaces.push((scene.parts.len(), surface));
        scene.parts.push(Part::Cuboid { pose, half: Vector::new(2.0, 0.05, 2.0) });
    }
    scene.parts.extend((4..places.len()).map(|index| Part::Crate(over_floor(index, 0.7))));
    Ok(Scene { name: format!("a game in {}", scene.name), has_bodies: true, ..scene })
}
