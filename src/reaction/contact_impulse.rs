//! Pushing a dynamic body, and being hit by one.

use crate::backend::{ImpulseBuffers, ImpulsePoint, WorldMut};
use crate::handle::RigidBodyHandle;
use crate::math::{Bound, Vec3A};

/// The request for one tick of touching a dynamic body that is not the ground.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ContactImpulse {
    pub body: RigidBodyHandle,
    /// The point touched, in the body's frame.
    pub local_point: Vec3A,
    /// The normal, from the body to the character.
    pub normal: Vec3A,
    /// The character's velocity in the world.
    pub velocity: Vec3A,
    pub mass: f32,
    /// How freely the character gives way along the normal, from 1 in the air to 0 when it is
    /// braced.
    pub compliance: f32,
    pub restitution: f32,
    /// The speed at which a body that overlaps the character should leave it.
    pub depenetration_speed: f32,
    /// The way along its path from where the body is to where it touches the character, if it hits
    /// in this tick. It is put there, as continuous collision detection would put it. From where it
    /// is, it would bounce off thin air, or carry on through the character.
    pub misplacement: Vec3A,
    /// The character's own effort, if it steers into the body.
    pub push: Option<Push>,
}

/// A character's effort to move a body that is in its way.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Push {
    /// The direction of the push. It is level, so that nothing is driven into the floor.
    pub direction: Vec3A,
    /// The speed along that direction that the push aims for.
    pub speed: f32,
    /// The greatest impulse that the push can give in this tick.
    pub max_impulse: f32,
}

/// The reaction to a contact impulse, as changes in the character's velocity.
pub(super) struct Recoil {
    /// The part that moves the character. Its feet hold against the remainder.
    pub knock_back: Vec3A,
    /// The whole reaction, which dynamic ground must feel for momentum to be conserved.
    pub total: Vec3A,
}

impl ContactImpulse {
    /// Gives the body its impulse, unless the body is gone.
    pub(super) fn apply(
        &self,
        world: &mut WorldMut,
        buffers: &mut ImpulseBuffers,
    ) -> Option<Recoil> {
        let body = ImpulsePoint::new(&world.view(), self.body, self.local_point, None, buffers)?;
        let closing = (body.velocity - self.velocity).dot(self.normal);
        let bounce = (closing * self.restitution).at_least(self.depenetration_speed);
        let inverse_mass = body.inverse_mass(self.normal) + self.compliance / self.mass;
        let hit = if inverse_mass > 0.0 {
            ((closing + bounce) / inverse_mass).at_least(0.0)
        } else {
            0.0
        };

        let push = self.push.map_or(Vec3A::ZERO, |Push { direction, speed, max_impulse }| {
            let after_hit = (body.velocity - body.response * self.normal * hit).dot(direction);
            let inverse_mass = body.inverse_mass(direction) + 1.0 / self.mass;
            direction * ((speed - after_hit) / inverse_mass).clamp(0.0, max_impulse)
        });
        let impulse = push - self.normal * hit;
        if impulse != Vec3A::ZERO {
            body.apply(world, impulse, true, buffers);
        }
        // A body that is moved on must leave room for the approach that it has left.
        let (way, left) =
            (self.misplacement.dot(self.normal), closing - hit * body.inverse_mass(self.normal));
        let advance =
            way.at_most((way - left.at_least(0.0) * world.view().params.dt).at_least(0.0));
        if advance != 0.0 {
            body.shift(world, self.misplacement * (advance / way));
        }
        // Depenetration only corrects a position, so it gives the character no speed.
        let felt = hit.at_most((closing * (1.0 + self.restitution)).at_least(0.0) * self.mass);
        let knock_back =
            if self.compliance > 0.0 { self.normal * (felt / self.mass) } else { Vec3A::ZERO };
        Some(Recoil { knock_back, total: -impulse / self.mass })
    }
}
