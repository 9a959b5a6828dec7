//! Counter-jump: what dynamic ground feels when a character jumps off it.

use crate::backend::{ImpulseBuffers, ImpulsePoint, Weight, WorldMut};
use crate::handle::RigidBodyHandle;
use crate::math::{Bound, Vec3A};

/// The request to push the ground away from a jump.
#[derive(Clone, Copy, Debug)]
pub(crate) struct JumpImpulse {
    pub body: RigidBodyHandle,
    /// The point jumped from, in the body's frame.
    pub local_point: Vec3A,
    /// The jump's velocity, multiplied by the counter-jump factor.
    pub velocity: Vec3A,
    pub weight: Weight,
}

impl JumpImpulse {
    pub(super) fn apply(&self, world: &mut WorldMut, buffers: &mut ImpulseBuffers) {
        let Some(direction) = self.velocity.try_normalize() else { return };
        let Some(ground) = ImpulsePoint::new(
            &world.view(),
            self.body,
            self.local_point,
            Some(&self.weight),
            buffers,
        ) else {
            return;
        };
        // Light ground is never pushed away faster than the character leaves it.
        let mass = self.weight.mass.at_most(1.0 / (ground.recoil * direction).length());
        ground.apply(world, -self.velocity * mass, true, buffers);
    }
}
