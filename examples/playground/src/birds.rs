//! Birds that circle the ship, perch on its yard for a while, and leave again.

use anyhow::Result;
use sealegs::perch::{Flight, PerchProfile, PerchSpot, Percher, Phase};
use sealegs::rapier3d::prelude::*;

use testbed::course::Course;

/// One more than the yard has slots, so that one is sometimes refused.
const BIRDS: usize = 4;
/// How long a bird circles, and how long it sits, in seconds.
const SPELL: f32 = 5.0;

pub struct Bird {
    pub flight: Flight,
    pub previous: Flight,
    pub percher: Percher,
    /// The time left until it wants to land, or to leave.
    patience: f32,
}

pub struct Flock {
    spot: Option<PerchSpot>,
    pub birds: Vec<Bird>,
}

impl Flock {
    pub fn new(course: &mut Course) -> Result<Self> {
        let mut birds = Vec::new();
        for station in course.stations.iter().filter(|station| station.name == "perch") {
            for index in 0..BIRDS {
                let flight = Flight::new(station.start + Vector::new(2.0 * index as f32, 6.0, 0.0));
                let percher = Percher::new(PerchProfile::default())?;
                birds.push(Bird {
                    flight,
                    previous: flight,
                    percher,
                    patience: 1.0 + 2.0 * index as f32,
                });
            }
        }
        Ok(Self { spot: course.perches.pop(), birds })
    }

    pub fn step(&mut self, world: &PhysicsWorld, time: f32, dt: f32) -> Result<()> {
        let Some(spot) = &mut self.spot else { return Ok(()) };
        spot.sample(world, dt)?;
        let center = spot.motion(1).map_or(Vector::ZERO, |middle| middle.pose.translation);
        for (index, bird) in self.birds.iter_mut().enumerate() {
            bird.previous = bird.flight;
            if bird.percher.phase() == Phase::FreeFlight {
                let (sin, cos) = (0.7 * time + 1.6 * index as f32).sin_cos();
                bird.chase(center + Vector::new(6.0 * cos, 3.0, 6.0 * sin), dt);
            } else {
                // After an abort it veers off and tries again later, so the reason is not needed.
                bird.percher.step(spot, dt).ok();
                bird.flight = bird.percher.flight();
            }
            bird.patience -= dt;
            if bird.patience < 0.0 {
                bird.patience = SPELL;
                match bird.percher.phase() {
                    Phase::FreeFlight => _ = bird.percher.request_landing(spot, bird.flight),
                    Phase::Perched => bird.percher.take_off(spot, [0.0, 3.0, -2.0])?,
                    _ => {}
                }
            }
        }
        Ok(())
    }
}

impl Bird {
    /// The game's own flight code.
    fn chase(&mut self, target: Vector, dt: f32) {
        let flight = &mut self.flight;
        flight.velocity = flight
            .velocity
            .move_towards((target - flight.position).clamp_length_max(5.0), 8.0 * dt);
        flight.position += flight.velocity * dt;
        let heading = Rotation::from_rotation_y((-flight.velocity.x).atan2(-flight.velocity.z));
        flight.rotation = flight.rotation.rotate_towards(heading, 5.0 * dt);
    }
}
