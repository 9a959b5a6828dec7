//! Sharing a load between two bodies, where the character stands across their seam.

use crate::backend::{ImpulseBuffers, ImpulsePoint, Weight, WorldMut};
use crate::handle::RigidBodyHandle;
use crate::math::{Bound, Vec3A};

/// Another surface underfoot. It only pushes straight up, and only once the load has come down on it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SecondBearing {
    /// The body and the point in its frame, if the body is dynamic.
    pub dynamic: Option<(RigidBodyHandle, Vec3A)>,
    /// How fast the load would rise on this surface, beyond a dynamic body's own velocity. It is
    /// less by the speed that would close the gap to the surface.
    pub rise: f32,
}

impl SecondBearing {
    /// Gives this surface its share of a `weight` that would have the velocity `falling` unheld.
    /// `first` is the other bearing's speed towards that weight, and its inverse mass. Returns the
    /// upward speed that the weight gains from this surface.
    pub(super) fn take_share(
        &self,
        world: &mut WorldMut,
        weight: &Weight,
        (first_lag, first_response): (f32, f32),
        falling: Vec3A,
        wake: bool,
        buffers: &mut ImpulseBuffers,
    ) -> f32 {
        let (up, mass) = (weight.up, weight.mass);
        let ground = self.dynamic.and_then(|(body, at)| {
            ImpulsePoint::new(&world.view(), body, at, Some(weight), buffers)
        });
        let ground = ground.filter(|ground| wake || !ground.is_sleeping);
        let (rise, response) =
            ground.as_ref().map_or((0.0, 0.0), |at| (at.velocity.dot(up), at.inverse_mass(up)));
        let lag = rise + self.rise - falling.dot(up);
        let [first, second] = [first_response, response].map(|response| 1.0 + mass * response);
        // The first of the two is the share if both bearings push, and the other if this one alone does.
        let shared = (lag * first - first_lag) / (first * second - 1.0).at_least(f32::MIN_POSITIVE);
        let gain = shared.at_most(lag / second).at_least(0.0);
        if let Some(ground) = ground.filter(|_| gain > 0.0) {
            ground.apply(world, up * (-gain * mass), wake, buffers);
        }
        gain
    }
}
