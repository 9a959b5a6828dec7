//! The step offset: a decaying height that a camera adds, so that it glides over steps.

use rapier3d::math::Vector;

use crate::math::exp;
use crate::motor::Capsule;

/// How fast the step offset decays, per second. Faster makes the camera jolt on each stair, and
/// slower makes it trail a whole flight behind.
const DECAY_RATE: f32 = 12.0;

/// Takes out of `offset` whatever rise in `moved` the ground's `normals` at its two ends do not
/// explain. A ramp therefore adds no offset, and a step adds all of its height.
pub(super) fn absorb_step(
    offset: &mut f32,
    capsule: &Capsule,
    moved: Vector,
    normals: [Vector; 2],
) {
    let [before, after] = normals.map(|normal| normal.dot(moved) / normal.dot(capsule.up));
    let unexplained =
        if before * after > 0.0 { before.abs().min(after.abs()).copysign(before) } else { 0.0 };
    if unexplained.abs() > capsule.tolerance {
        let limit = capsule.step_height.max(capsule.snap_distance);
        *offset = (*offset - unexplained).clamp(-limit, limit);
    }
}

#[inline]
pub(super) fn decay(offset: &mut f32, capsule: &Capsule, dt: f32) {
    let is_spent = offset.abs() < capsule.tolerance;
    *offset = if is_spent { 0.0 } else { *offset * exp(-DECAY_RATE * dt) };
}
