//! Reading a body's joints, and the mass of all that they connect.

use arrayvec::ArrayVec;

use super::world::WorldView;
use crate::handle::RigidBodyHandle;
use crate::math::Vec3A;

/// The most bodies that are weighed together. A larger assembly counts as heavy, so that a long
/// chain does not cost a search of every link on every tick.
const MAX_ASSEMBLY_BODIES: usize = 32;
/// A body's locked axes hold it up if the up axis has a greater squared cosine than this with them,
/// that of 45°. An exact test would let the slightest tilt of gravity switch the reactions off.
const LOCKED_COS_SQUARED: f32 = 0.5;

/// Returns the mass of `ground` and of all that is jointed to it, divided by `mass` and capped at
/// 1. A joint to a fixed or kinematic body gives 1, and so does a translation that is locked along `up`.
pub(crate) fn mass_ratio(world: &WorldView, ground: RigidBodyHandle, mass: f32, up: Vec3A) -> f32 {
    let mut parts = ArrayVec::<_, MAX_ASSEMBLY_BODIES>::from_iter([ground]);
    let (mut total, mut next) = (0.0, 0);
    while let Some(&part) = parts.get(next) {
        next += 1;
        let Some(body) = world.body(part) else { continue };
        total += body.mass();
        let is_held = (up * body.locked_translation()).length_squared() > LOCKED_COS_SQUARED;
        if !body.is_dynamic() || is_held || total >= mass {
            return 1.0;
        }
        let by_impulse = world.joints(part).map(|joint| joint.other(part));
        for other in by_impulse.chain(world.linked_bodies(part)) {
            if !parts.contains(&other) && parts.try_push(other).is_err() {
                return 1.0;
            }
        }
    }
    total / mass
}

/// Says whether an enabled impulse joint holds `body`.
pub(crate) fn has_impulse_joint(world: &WorldView, body: RigidBodyHandle) -> bool {
    world.joints(body).next().is_some()
}
