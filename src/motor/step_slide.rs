//! One move over the ground: slide, get past a step if one is in the way, and snap down to the
//! ground. Quake calls this `PM_StepSlideMove`, and Jolt calls it `ExtendedUpdate`.

use parry3d::math::Vector;

use super::capsule::Capsule;
use super::context::{Motor, SlideResult};
use super::footing::{Stride, find_footing};
use super::ground::{Below, ground_below_steep_slope, look_below, unchanged_ground};
use super::ground_start::GroundStart;
use super::path::{Path, SlideConstraint};
use super::slide::slide;
use super::step_up::{Walls, climb_crease, sort_contacts};
use super::surface_contact::SurfaceContact;
use crate::math::reject;

/// The most level travel of a stride, as a multiple of what was asked. A leaning wall pushes the
/// capsule aside as it rises or drops, and past this the stride is shortened to avoid a lurch.
const MAX_TRAVEL: f32 = 1.005;
/// The fractions of a stride that are tried in turn. The last is over a half, so that a shortened
/// stride is never seen as a hitch and always gets somewhere.
const STRIDE_FRACTIONS: [f32; 4] = [1.0, 0.9, 0.75, 0.55];
/// How far a wall may push the capsule aside for each unit that it rises or drops, which is the
/// tangent of 20°. Anything that pushes harder is a slope, and the capsule falls or stops instead.
const WALL_PUSH: f32 = 0.36;
/// A move whose cosine with a steep slope's normal is over this leads out over that slope. The
/// capsule then falls, where being moved on to the slope's foot would be a lurch.
const LEAVING_COS: f32 = 0.25;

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
    let constraint = SlideConstraint::OnPlane(start.normal);
    let slid = slide(motor, Path { from: start.from, to: from + displacement, constraint });
    // A move up a slope overshoots its crest, so the snap may also undo the move's own rise. Rolling
    // off a step's nose is no drop either.
    let rise = (slid.position - from).dot(up).max(0.0);
    let max_drop = (snap_distance + start.roll + rise.min(displacement.length())).max(slop);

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
    match look_below(&mut motor.near, slid.position, max_drop) {
        Below::Nothing => (slid, None),
        Below::Ground(ground) => (slid, Some(ground)),
        Below::SteepSlope(normal) => match step_down(motor, &stride, displacement, normal) {
            Some((lowered, ground)) => (lowered, Some(ground)),
            None => {
                let ground = ground_below_steep_slope(motor, slid.position, max_drop, displacement);
                (slid, ground)
            }
        },
    }
}

/// Tries to end nearer to the target of `displacement` than the stride's slide did.
#[inline(never)]
fn get_past(
    motor: &mut Motor,
    stride: &Stride,
    displacement: Vector,
    has_step: bool,
) -> Option<(SlideResult, SurfaceContact)> {
    let Capsule { up, tolerance, .. } = *motor.near.capsule();
    let (forward, slid) = (reject(displacement, up), stride.slid);
    let target = stride.from + displacement;
    let shortfall = |position: Vector| reject(target - position, up).length();
    let is_nearer = |(_, ground): &(SlideResult, SurfaceContact)| {
        shortfall(ground.position) < shortfall(slid.position) - tolerance
    };
    // A leaning wall can push the capsule farther off its target as it mounts a tall step.
    let is_higher = |ground: &SurfaceContact| (ground.position - slid.position).dot(up) > tolerance;
    let stepped = has_step.then(|| take_stride(motor, stride, target, displacement, WALL_PUSH));
    stepped.flatten().filter(|found| is_nearer(found) || is_higher(&found.1)).or_else(|| {
        let is_bank = |wall: &super::ContactPlane| wall.normal().dot(up) > 0.0;
        let may_be_crease = stride.walls.len() > 1 && stride.walls.iter().any(is_bank);
        may_be_crease.then(|| climb_crease(motor, slid, stride.from, forward))?.filter(is_nearer)
    })
}

/// Comes down to the ground beside a steep slope or a leaning wall with this `normal`, which is in
/// the way of the snap.
#[inline(never)]
fn step_down(
    motor: &mut Motor,
    stride: &Stride,
    displacement: Vector,
    normal: Vector,
) -> Option<(SlideResult, SurfaceContact)> {
    let is_leaving = normal.dot(displacement) > LEAVING_COS * displacement.length();
    let is_wall = motor.near.capsule().is_wall(normal);
    if stride.slid.crush.is_some() || (is_leaving && !is_wall) {
        return None;
    }
    let max_push = if is_wall { WALL_PUSH } else { 0.0 };
    take_stride(motor, stride, stride.slid.position, displacement, max_push)
}

/// Finds the footing for `target`, or for a nearer target if that would travel too far. If even
/// the nearest does, the excess may be `max_push` times the change in height.
fn take_stride(
    motor: &mut Motor,
    stride: &Stride,
    target: Vector,
    displacement: Vector,
    max_push: f32,
) -> Option<(SlideResult, SurfaceContact)> {
    let Capsule { up, tolerance, .. } = *motor.near.capsule();
    let travel_to = |position: Vector| reject(position - stride.from, up).length();
    // A mover may have pushed the slide farther than the character walks.
    let asked = displacement.length().max(travel_to(stride.slid.position));
    let mut shortest = None;
    for fraction in STRIDE_FRACTIONS {
        let Some((result, ground)) =
            find_footing(motor, stride, stride.from.lerp(target, fraction))
        else {
            continue;
        };
        let excess = travel_to(ground.position) - MAX_TRAVEL * asked - tolerance;
        if excess <= 0.0 {
            return Some((result, ground));
        }
        // Some steps are taken in one tick however short the stride is, and so is their push.
        let is_explained = excess <= max_push * (ground.position - stride.from).dot(up).abs();
        shortest = is_explained.then_some((result, ground));
    }
    shortest
}
