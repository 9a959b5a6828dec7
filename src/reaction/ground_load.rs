//! Counter-mass and counter-move: what dynamic ground feels of a character that stands or walks on
//! it.
//!
//! The ground carries a point mass, the *load*, which has a velocity of its own. In each tick
//! gravity acts on the load, and one impulse then brings it to the ground's velocity plus the walk.
//! That single rule gives the weight, the landing and the backward push, and it conserves momentum.
//! A bare weight impulse would throw a light plank several times too fast.

use glamx::Mat3;
use nalgebra::{Matrix3, Vector3};
use rapier3d::prelude::{RigidBodyHandle, Vector};

use crate::backend::{ImpulsePoint, WorldSets};

/// How many times greater the limit on a change of velocity is for a jointed body than for a loose
/// one. A jointed body cannot be flung, but Rapier's contacts chatter under a much higher limit.
const JOINTED_ALLOWANCE: f32 = 2.0;

/// The point mass that a character puts on dynamic ground.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct GroundLoad {
    pub body: RigidBodyHandle,
    /// The load's own velocity. It trails the ground's while the load builds up, so it is kept out
    /// of jumps and out of the snapshot.
    pub velocity: Vector,
    /// The mass that presses along the up axis.
    pub vertical_mass: f32,
    /// The speed that the ground is expected to gain along the up axis after this load's impulse,
    /// from what holds it up and from later riders. Without it, the last rider would outweigh the
    /// others.
    pub rebound: f32,
}

/// The request for one tick of standing on dynamic ground.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LoadImpulse {
    /// The point stood on, in the body's frame.
    pub local_point: Vector,
    pub up: Vector,
    /// What gravity adds to the load's velocity in this tick.
    pub gravity_step: Vector,
    /// How fast the ground really rose in the world's last step, if the load was on it then.
    pub measured_rise: Option<f32>,
    /// The character's velocity over the ground.
    pub walk_velocity: Vector,
    /// The mass that resists perpendicular to the up axis.
    pub planar_mass: f32,
    /// The most that one tick may change a loose body's velocity by.
    pub max_velocity_change: f32,
    /// Whether the load has changed, walks or is still settling. Otherwise the ground may fall
    /// asleep.
    pub wake: bool,
}

impl LoadImpulse {
    pub(super) fn apply(
        &self,
        load: &mut GroundLoad,
        world: &mut WorldSets,
        buffer: &mut Vec<f32>,
    ) {
        let Some(ground) = ImpulsePoint::new(world, load.body, self.local_point, buffer) else {
            return;
        };
        // Impulses on a sleeping body would pile up as velocity.
        if ground.is_sleeping && !self.wake {
            return;
        }
        let falling = load.velocity + self.gravity_step;
        let max_change =
            self.max_velocity_change * if ground.is_jointed { JOINTED_ALLOWANCE } else { 1.0 };
        if let Some(rise) = self.measured_rise {
            load.rebound += rise - load.velocity.dot(self.up);
            load.rebound = load.rebound.clamp(-max_change, max_change);
        }
        let lag = ground.velocity + self.walk_velocity + self.up * load.rebound - falling;
        let mut impulse = self.solve(&ground, lag, load.vertical_mass);
        // Feet can only push, so ground that drops faster than gravity leaves the load falling.
        let is_dropping = impulse.dot(self.up) < 0.0;
        if is_dropping {
            impulse = self.solve(&ground, lag, 0.0);
        }
        let change = (ground.response * impulse).length();
        if change > max_change {
            impulse *= max_change / change;
        }
        load.velocity = falling + lag - ground.response * impulse;
        if is_dropping {
            load.velocity += self.up * (falling - load.velocity).dot(self.up);
            load.rebound = 0.0;
        }
        if impulse != Vector::ZERO {
            ground.apply(world, -impulse, self.wake, buffer);
        }
    }

    /// Returns the impulse `p` on the load that removes its `lag` in velocity behind the ground.
    /// With `M` as the load's mass along each axis and `K` as the ground's response, it solves
    /// `(M K + I) p = M lag`. That form also holds when a mass is zero.
    fn solve(&self, ground: &ImpulsePoint, lag: Vector, vertical_mass: f32) -> Vector {
        let along_up =
            Mat3::from_cols(self.up * self.up.x, self.up * self.up.y, self.up * self.up.z);
        let mass = along_up * vertical_mass + (Mat3::IDENTITY - along_up) * self.planar_mass;
        let system = Matrix3::from(mass * ground.response + Mat3::IDENTITY);
        system.lu().solve(&Vector3::from(mass * lag)).map_or(Vector::ZERO, Vector::from)
    }
}
