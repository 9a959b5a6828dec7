//! Finding places to stand in a level that nobody has marked up.

use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use sealegs::CharacterController;
use sealegs::rapier3d::prelude::*;

use crate::files::Level;

/// How many places are tried before a level is declared to have no room.
const TRIES: usize = 5000;

/// A level's walkable triangles, to be drawn from by area.
pub struct Floors {
    /// Each triangle comes with the total area of itself and of all those before it.
    triangles: Vec<([Vector; 3], f32)>,
    /// What to tell the user if a character finds no room.
    advice: String,
}

impl Floors {
    pub fn new(level: &Level, slope_max_angle: f32) -> Self {
        let floors = |either_side: bool| {
            let mut total = 0.0;
            let walkable = level.triangles.iter().filter_map(move |&[a, b, c]| {
                let area = (b - a).cross(c - a);
                let upward = if either_side { area.y.abs() } else { area.y };
                (upward > area.length() * slope_max_angle.cos()).then(|| {
                    total += area.length();
                    ([a, b, c], total)
                })
            });
            walkable.collect::<Vec<_>>()
        };
        // The winding tells floors from the tops of ceilings, in a file that has it right.
        let wound_up = floors(false);
        let triangles = if wound_up.is_empty() { floors(true) } else { wound_up };
        Self { triangles, advice: level.advice() }
    }

    /// Teleports `character` to just above a random floor where it fits.
    pub fn place(
        &self,
        character: &mut CharacterController,
        world: &PhysicsWorld,
        rng: &mut Rng,
    ) -> Result<()> {
        ensure!(
            !self.triangles.is_empty(),
            "the character has no floor to walk on. {}",
            self.advice
        );
        let no_room = || format!("the character finds no room on any floor. {}", self.advice);
        Ok(character.teleport(self.find(character, world, rng).with_context(no_room)?)?)
    }

    /// Returns a place for the centre of `character`, just above a random floor where it fits.
    pub fn find(
        &self,
        character: &CharacterController,
        world: &PhysicsWorld,
        rng: &mut Rng,
    ) -> Option<Vector> {
        let (&(_, total), config) = (self.triangles.last()?, character.config());
        let lift = Vector::Y * (config.capsule_half_height + 1.6 * config.capsule_radius);
        let draw = || {
            let drawn = rng.f32() * total;
            let ([a, b, c], _) =
                self.triangles[self.triangles.partition_point(|(_, area)| *area < drawn)];
            a.lerp(b.lerp(c, rng.f32()), rng.f32().sqrt()) + lift
        };
        std::iter::repeat_with(draw).take(TRIES).find(|place| character.can_fit(world, *place))
    }
}
