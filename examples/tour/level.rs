//! Dropping characters into a user's level, and seeing how they fare.

use std::f32::consts::TAU;
use std::fmt;

use anyhow::Result;
use fastrand::Rng;
use sealegs::rapier3d::prelude::*;
use sealegs::{CharacterConfig, CharacterController, MovementInput, Snapshot};

use crate::files::Level;
use crate::judge::{Fault, Judge};
use crate::run::DT;
use crate::spawn::Floors;

const CHARACTERS: usize = 32;
const SECONDS: f32 = 20.0;
/// The overlap that counts as a fault, in metres.
const ALLOWED_OVERLAP: f64 = 1e-3;
/// How often a character picks a new heading, in ticks, if it has been held up.
const LOOK_AROUND: usize = 20;

pub enum Ending {
    Wandering,
    /// The character left the level by an open edge or a hole, which is the level's doing.
    FellOff,
    Faulted(Fault),
}

pub struct Wanderer {
    pub trail: Vec<Snapshot>,
    pub ending: Ending,
}

pub struct Visit {
    pub level: Level,
    pub bounds: Aabb,
    pub wanderers: Vec<Wanderer>,
    deepest: f64,
}

pub fn visit(level: Level, config: CharacterConfig) -> Result<Visit> {
    let mut world = PhysicsWorld::new();
    let collider = world.colliders.insert(level.collider()?);
    world.step();
    let bounds = world.colliders[collider].compute_aabb();
    // Snapshots are single precision, and far from the origin that alone reads as an overlap.
    let rounding = f64::from(bounds.mins.abs().max(bounds.maxs.abs()).max_element() * f32::EPSILON);
    let mut judge = Judge::new(&world, config.capsule_radius, ALLOWED_OVERLAP + rounding);
    let (floors, mut rng) =
        (Floors::new(&level.triangles, config.slope_max_angle), Rng::with_seed(1));
    let mut wanderers = Vec::new();
    for _ in 0..CHARACTERS {
        let mut character = CharacterController::new(config.clone(), Vector::ZERO)?;
        floors.place(&mut character, &world, &mut rng)?;
        wanderers.push(wander(character, &mut world, &mut judge, bounds.mins.y, &mut rng)?);
    }
    Ok(Visit { level, bounds, wanderers, deepest: judge.deepest })
}

/// Walks straight on, and turns when held up or when the floor ahead runs out.
fn wander(
    mut character: CharacterController,
    world: &mut PhysicsWorld,
    judge: &mut Judge,
    bottom: f32,
    rng: &mut Rng,
) -> Result<Wanderer> {
    let (mut trail, mut heading) = (vec![character.snapshot()], Vector::ZERO);
    let stride = character.config().max_walk_vel * DT;
    character.set_movement(MovementInput::default().with_forward(true));
    for tick in 0..(SECONDS / DT) as usize {
        let before = trail[tick];
        let progress = before.position.distance(trail[tick.saturating_sub(LOOK_AROUND)].position);
        let ahead = Ray::new(before.position + heading * 20.0 * stride, Vector::NEG_Y);
        let is_at_brink = world.cast_ray(&ahead, f32::MAX, true, QueryFilter::default()).is_none();
        if is_at_brink || (tick % LOOK_AROUND == 0 && progress < 0.5 * stride * LOOK_AROUND as f32)
        {
            heading = Rotation::from_rotation_y(rng.f32() * TAU) * Vector::X;
            character.set_forward_direction(heading);
        }
        character.step(world, DT)?;
        let now = character.snapshot();
        trail.push(now);
        if let Err(fault) = judge.check(world, &before, &now) {
            return Ok(Wanderer { trail, ending: Ending::Faulted(fault) });
        }
        if now.position.y < bottom - 1.0 {
            return Ok(Wanderer { trail, ending: Ending::FellOff });
        }
    }
    Ok(Wanderer { trail, ending: Ending::Wandering })
}

impl Visit {
    pub fn has_passed(&self) -> bool {
        self.wanderers.iter().all(|wanderer| !matches!(wanderer.ending, Ending::Faulted(_)))
    }
}

impl fmt::Display for Visit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let steps = || self.wanderers.iter().flat_map(|wanderer| wanderer.trail.windows(2));
        let walked: f32 = steps()
            .filter(|pair| pair[1].is_on_ground)
            .map(|pair| pair[0].position.distance(pair[1].position))
            .sum();
        let grounded = 100.0 * steps().filter(|pair| pair[1].is_on_ground).count() as f32
            / steps().count() as f32;
        let fell = self
            .wanderers
            .iter()
            .filter(|wanderer| matches!(wanderer.ending, Ending::FellOff))
            .count();
        let [x, y, z] = self.bounds.extents().to_array();
        writeln!(
            f,
            "{} triangles, {x:.1} by {z:.1} m and {y:.1} m high",
            self.level.triangles.len()
        )?;
        writeln!(
            f,
            "{CHARACTERS} characters walked {walked:.0} m in {SECONDS} s, grounded on {grounded:.1}% of ticks; {fell} went off an open edge"
        )?;
        for wanderer in &self.wanderers {
            if let (Ending::Faulted(fault), Some(last)) = (&wanderer.ending, wanderer.trail.last())
            {
                writeln!(f, "FAIL: one {fault}, at {}", last.position)?;
            }
        }
        let verdict = if self.has_passed() { "ok: none passed through a triangle" } else { "FAIL" };
        write!(f, "{verdict}; deepest overlap {:.3} mm", self.deepest * 1e3)
    }
}
