//! How heavy the ground is, beside the character.

use arrayvec::ArrayVec;
use rapier3d::prelude::RigidBodyHandle;

use crate::world::View;

/// An assembly of more bodies than this counts as heavy, which bounds the search.
const MOST_PARTS: usize = 32;

/// The mass of `ground` and all that is jointed to it, over `mass`, from 0 to 1. Being jointed to
/// a fixed or kinematic body counts as 1.
pub(crate) fn mass_ratio(world: &View, ground: RigidBodyHandle, mass: f32) -> f32 {
    let mut parts = ArrayVec::<_, MOST_PARTS>::from_iter([ground]);
    let (mut total, mut next) = (0.0, 0);
    while let Some(&part) = parts.get(next) {
        next += 1;
        let Some(body) = world.bodies.get(part) else { continue };
        total += body.mass();
        if !body.is_dynamic() || total >= mass {
            return 1.0;
        }
        let by_impulse =
            world.impulse_joints.attached_enabled_joints(part).flat_map(|(a, b, ..)| [a, b]);
        for other in by_impulse.chain(world.multibody_joints.attached_bodies(part)) {
            if !parts.contains(&other) && parts.try_push(other).is_err() {
                return 1.0;
            }
        }
    }
    total / mass
}
