//! Counter-mass, counter-move and counter-jump: what dynamic ground feels.
//!
//! The ground carries a point mass, the *rider*, with a velocity of its own. Each tick gravity
//! acts on the rider, and one impulse then brings it to the ground's velocity plus the walk. That
//! single rule gives the weight, the landing and the backward push, and conserves momentum. A bare
//! weight impulse would throw a light plank several times too fast.

use glamx::Mat3;
use nalgebra::{Matrix3, Vector3};
use rapier3d::prelude::{RigidBodyHandle, Vector};
use serde::{Deserialize, Serialize};

use super::lever::Lever;
use crate::world::WorldSets;

/// How many times a loose body's limit a jointed one takes. It cannot be flung, but Rapier's
/// contacts chatter under a velocity much greater than this.
const JOINTED_ALLOWANCE: f32 = 2.0;

/// The point mass on the ground.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Rider {
    pub body: RigidBodyHandle,
    /// It trails the ground while a load builds up, so it stays out of jumps and the snapshot.
    pub velocity: Vector,
    /// The mass that presses along the up axis.
    pub weighing: f32,
    /// How much the ground is expected to gain along the up axis after this rider's impulse, from
    /// what holds it up and from later riders. Without it, the last rider would outweigh the rest.
    pub rebound: f32,
}

/// One tick of standing on dynamic ground.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Load {
    /// In the body's frame.
    pub point: Vector,
    pub up: Vector,
    /// What gravity adds to the rider's velocity in this tick.
    pub fall: Vector,
    /// How fast the ground really rose in the world's last step, if the rider was on it then.
    pub rise: Option<f32>,
    /// The character's velocity over the ground.
    pub walk: Vector,
    /// The mass that resists across the up axis.
    pub walking: f32,
    /// The most that one tick may change a loose body's velocity.
    pub max_change: f32,
    /// Whether something changed. Otherwise the load lets the ground fall asleep.
    pub wake: bool,
}

impl Load {
    pub fn apply(&self, rider: &mut Rider, world: &mut WorldSets, work: &mut Vec<f32>) {
        let Some(lever) = Lever::new(world, rider.body, self.point, work) else { return };
        // Impulses on a sleeping body would pile up as velocity.
        if lever.is_sleeping && !self.wake {
            return;
        }
        let falling = rider.velocity + self.fall;
        let max_change = self.max_change * if lever.is_jointed { JOINTED_ALLOWANCE } else { 1.0 };
        if let Some(rise) = self.rise {
            rider.rebound += rise - rider.velocity.dot(self.up);
            rider.rebound = rider.rebound.clamp(-max_change, max_change);
        }
        let lag = lever.velocity + self.walk + self.up * rider.rebound - falling;
        let mut impulse = self.solve(&lever, lag, rider.weighing);
        // Feet only push. Ground that drops away faster than gravity leaves the rider falling.
        let is_dropping = impulse.dot(self.up) < 0.0;
        if is_dropping {
            impulse = self.solve(&lever, lag, 0.0);
        }
        let change = (lever.response * impulse).length();
        if change > max_change {
            impulse *= max_change / change;
        }
        rider.velocity = falling + lag - lever.response * impulse;
        if is_dropping {
            rider.velocity += self.up * (falling - rider.velocity).dot(self.up);
            rider.rebound = 0.0;
        }
        if impulse != Vector::ZERO {
            lever.apply(world, -impulse, self.wake, work);
        }
    }

    /// The impulse on the rider that closes `lag`. With `M` the rider's mass along each axis and
    /// `K` the ground's response, it solves `(M K + I) p = M lag`, which also holds for no mass.
    fn solve(&self, lever: &Lever, lag: Vector, weighing: f32) -> Vector {
        let along_up =
            Mat3::from_cols(self.up * self.up.x, self.up * self.up.y, self.up * self.up.z);
        let mass = along_up * weighing + (Mat3::IDENTITY - along_up) * self.walking;
        let system = Matrix3::from(mass * lever.response + Mat3::IDENTITY);
        system.lu().solve(&Vector3::from(mass * lag)).map_or(Vector::ZERO, Vector::from)
    }
}

/// The push of a jump.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Kick {
    pub body: RigidBodyHandle,
    /// In the body's frame.
    pub point: Vector,
    /// The jump's velocity, times the counter-jump factor.
    pub velocity: Vector,
    pub mass: f32,
}

impl Kick {
    pub fn apply(&self, world: &mut WorldSets, work: &mut Vec<f32>) {
        let Some(direction) = self.velocity.try_normalize() else { return };
        let Some(lever) = Lever::new(world, self.body, self.point, work) else { return };
        // Light ground is never kicked away faster than the character leaves it.
        let mass = self.mass.min(1.0 / (lever.response * direction).length());
        lever.apply(world, -self.velocity * mass, true, work);
    }
}
