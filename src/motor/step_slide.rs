//! One move over the ground: slide, get past a step if one is in the way, and snap down to the
//! ground. Quake calls this `PM_StepSlideMove`, and Jolt calls it `ExtendedUpdate`.

use parry3d::math::Vector;

use super::capsule::Capsule;
use super::context::{Motor, SlideResult};
use super::flat_foot::flat_foot_ground;
use super::footing::Stride;
use super::ground::{Below, look_below, unchanged_ground};
use super::ground_start::GroundStart;
use super::open_ground::move_over_open_ground;
use super::path::{Path, SlideConstraint};
use super::slide::slide;
use super::step_down::step_down;
use super::step_up::{Walls, get_past, sort_contacts};
use super::surface_contact::SurfaceContact;
use crate::math::Bound;

/// Moves by `displacement`, which lies along the ground. Returns the slide, and the ground that it
/// ended over if that is within the snap distance.
#[inline]
pub(crate) fn step_slide(
    motor: &mut Motor,
    start: &GroundStart,
    displacement: Vector,
) -> (SlideResult, Option<SurfaceContact>) {
    let Capsule { up, snap_distance, slop, .. } = *motor.near.capsule();
    let from = start.from.position(motor.near.viewpoint.carry);
    if let Some(ground) = move_over_open_ground(&mut motor.near, start.from, from + displacement) {
        return (motor.contacts.begin_slide(ground.position), Some(ground));
    }
    let constraint = SlideConstraint::OnPlane(start.normal);
    let slid = slide(motor, Path { from: start.from, to: from + displacement, constraint });
    // A move up a slope overshoots its crest, so the snap may also undo the move's own rise.
    // Rolling off a step's nose is no drop either.
    let rise = (slid.position - from).dot(up).at_least(0.0);
    let max_drop =
        (snap_distance + start.roll + rise.at_most(displacement.length())).at_least(slop);

    let mut walls = Walls::new();
    let may_get_past =
        slid.crush.is_none() && sort_contacts(motor, start, &slid, displacement, &mut walls);
    let stride = Stride { start, slid: &slid, walls: &walls, from, max_drop };
    if (may_get_past || walls.len() > 1)
        && let Some((past, ground)) = get_past(motor, &stride, displacement, may_get_past)
    {
        return (past, Some(ground));
    }
    if let Some(ground) = unchanged_ground(motor.near.gathered(), slid.position, start.normal) {
        return (slid, Some(ground));
    }
    if motor.near.capsule().has_flat_foot
        && let Some(ground) = flat_foot_ground(&mut motor.near, slid.position, false)
    {
        return (slid, Some(ground));
    }
    match look_below(&mut motor.near, slid.position, max_drop) {
        Below::Nothing => (slid, None),
        Below::Ground(ground) => (slid, Some(ground)),
        Below::SteepSlope(slope) => {
            let (lowered, ground) = step_down(motor, &stride, displacement, &slope);
            (lowered.unwrap_or(slid), ground)
        }
    }
}
