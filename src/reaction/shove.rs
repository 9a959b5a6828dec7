//! Pushing a dynamic body, and being hit by one.

use rapier3d::prelude::{RigidBodyHandle, Vector};

use super::lever::Lever;
use crate::world::WorldSets;

/// One tick of touching a dynamic body that is not the ground.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shove {
    pub body: RigidBodyHandle,
    /// In the body's frame.
    pub point: Vector,
    /// From the body to the character.
    pub normal: Vector,
    /// The character's velocity in the world.
    pub velocity: Vector,
    pub mass: f32,
    /// The share of a hit that the character gives way to: none when something braces it.
    pub give: f32,
    pub restitution: f32,
    /// The speed at which a body that overlaps the character should leave it.
    pub eviction: f32,
    /// Where the character pushes: level, so that nothing is driven into the floor.
    pub push_direction: Vector,
    /// The speed along that direction that the push aims for.
    pub push_speed: f32,
    /// The most impulse that the push has in this tick.
    pub strength: f32,
}

/// The other half of a shove, as changes in velocity.
pub(crate) struct Recoil {
    /// What moves the character. Its feet hold against the rest.
    pub knock: Vector,
    /// All of it, which dynamic ground must feel for momentum to be conserved.
    pub whole: Vector,
}

impl Shove {
    /// Gives the body its impulse.
    pub fn apply(&self, world: &mut WorldSets, work: &mut Vec<f32>) -> Option<Recoil> {
        let lever = Lever::new(world, self.body, self.point, work)?;
        let closing = (lever.velocity - self.velocity).dot(self.normal);
        let bounce = (closing * self.restitution).max(self.eviction);
        let inverse_mass = lever.inverse_mass(self.normal) + self.give / self.mass;
        let hit =
            if inverse_mass > 0.0 { ((closing + bounce) / inverse_mass).max(0.0) } else { 0.0 };

        let speed = (lever.velocity - lever.response * self.normal * hit).dot(self.push_direction);
        let inverse_mass = lever.inverse_mass(self.push_direction) + 1.0 / self.mass;
        let push = ((self.push_speed - speed) / inverse_mass).clamp(0.0, self.strength);

        let impulse = self.push_direction * push - self.normal * hit;
        if impulse != Vector::ZERO {
            lever.apply(world, impulse, true, work);
        }
        // Eviction corrects a position, and gives the character no speed.
        let felt = hit.min((closing * (1.0 + self.restitution)).max(0.0) * self.mass);
        let knock = if self.give > 0.0 { self.normal * (felt / self.mass) } else { Vector::ZERO };
        Some(Recoil { knock, whole: -impulse / self.mass })
    }
}
