//! One move over the ground: slide, step up if a step is in the way, and snap down to the ground.
//! Quake calls this `PM_StepSlideMove`, and Jolt calls it `ExtendedUpdate`.

use parry3d::math::Vector;

use super::capsule::Capsule;
use super::context::{Motor, SlideResult};
use super::ground::{find_ground, unchanged_ground};
use super::path::{Path, SlideConstraint};
use super::slide::slide;
use super::step_up::{GroundStart, may_be_blocked_by_step, step_up};
use super::surface_contact::SurfaceContact;
use crate::math::reject;

/// Moves by `displacement`, which lies along the ground. Returns the slide, and the ground that it
/// ended over if that is within the snap distance.
#[inline]
pub(crate) fn step_slide(
    motor: &mut Motor,
    start: GroundStart,
    displacement: Vector,
) -> (SlideResult, Option<SurfaceContact>) {
    let Capsule { up, snap_distance, slop, .. } = *motor.near.capsule();
    let from = start.from.position(motor.near.viewpoint.carry);
    let constraint = SlideConstraint::OnPlane(start.normal);
    let slid = slide(motor, Path { from: start.from, to: from + displacement, constraint });
    if may_be_blocked_by_step(motor, &slid, start, displacement)
        && let Some((stepped, ground)) = step_up(motor, start, reject(displacement, up))
        && (ground.position - slid.position).dot(reject(displacement, up)) > 0.0
    {
        return (stepped, Some(ground));
    }
    // A move up a slope overshoots its crest, so the snap may also undo the move's own rise.
    let rise = (slid.position - from).dot(up).max(0.0);
    let depth = snap_distance + rise.min(displacement.length());
    let ground = unchanged_ground(motor.near.gathered(), slid.position, start.normal)
        .or_else(|| find_ground(motor, slid.position, depth.max(slop), displacement));
    (slid, ground)
}
