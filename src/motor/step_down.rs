//! Coming down to the ground past a leaning wall or a steep slope that is in the way of the snap.

use parry3d::math::Vector;

use super::capsule::Capsule;
use super::context::{Motor, SlideResult};
use super::footing::Stride;
use super::ground::{Below, ground_below_steep_slope, look_below};
use super::path::{Path, SlideConstraint, Start};
use super::slide::slide;
use super::step_edge::Edge;
use super::stride::{MAX_TRAVEL, take_stride};
use super::surface_contact::SurfaceContact;
use super::surroundings::Surroundings;
use crate::math::{Bound, planar_direction, reject};

/// A level move whose cosine with a steep slope's normal is over this leads out over that slope.
/// The capsule then falls, where being moved on to the slope's foot would be a lurch.
const LEAVING_COS: f32 = 0.25;
/// Ground beside a slope is taken only if it leaves this fraction of the move along that slope. Any
/// less would be seen as a hitch.
const MIN_FREE_MOVE: f32 = 0.6;
/// The fastest that a capsule is eased off a slope, as a fraction of its own speed. A faster push
/// would throw back one that walks straight at the slope.
const MAX_EASING: f32 = 0.45;
/// The fraction of its move that a capsule keeps while it is eased off a slope. The rest of its
/// travel goes outwards. With all of it kept, the capsule would follow the slope and never come
/// down.
const EASED_MOVE: f32 = 0.9;

/// Finds ground for a stride whose snap has met `slope`. If the capsule has to move aside to reach
/// it, this also returns the slide that replaces the stride's own.
#[inline(never)]
pub(super) fn step_down(
    motor: &mut Motor,
    stride: &Stride,
    displacement: Vector,
    slope: &Edge,
) -> (Option<SlideResult>, Option<SurfaceContact>) {
    let (capsule, position) = (*motor.near.capsule(), stride.slid.position);
    let forward = reject(displacement, capsule.up);
    let is_leaving = slope.normal.dot(forward) > LEAVING_COS * forward.length();
    let is_free = stride.slid.crush.is_none();
    let keeps_moving =
        |ground: &SurfaceContact| keeps_moving(&capsule, stride, slope, ground, displacement);
    if is_free
        && (!is_leaving || capsule.is_wall(slope.normal))
        && let Some((aside, ground)) = take_stride(motor, stride, position, displacement, 0.0)
        && keeps_moving(&ground)
    {
        return (Some(aside), Some(ground));
    }
    let below = ground_below_steep_slope(motor, position, stride.max_drop, displacement);
    if below.as_ref().is_some_and(keeps_moving) || !is_free || displacement == Vector::ZERO {
        return (None, below);
    }
    let Some(brushed) = brush_past(&mut motor.near, slope, is_leaving) else {
        return (None, below);
    };
    // In a gutter, easing off one side would only lead back up the other.
    let is_lower =
        |eased: &SurfaceContact| (eased.position - brushed.position).dot(capsule.up) < 0.0;
    (None, ease_off(motor, stride, displacement, slope).filter(is_lower).or(Some(brushed)))
}

/// Says whether the way to `ground` is neither a hitch nor a lurch.
///
/// The slope may take back the part of the move that runs into it. Ground that takes back more is
/// where the capsule has just come from, and going there would hold it for ever. The slope takes
/// back nothing if the capsule ends well above it and clear of it, since that way round was needless.
fn keeps_moving(
    capsule: &Capsule,
    stride: &Stride,
    slope: &Edge,
    ground: &SurfaceContact,
    displacement: Vector,
) -> bool {
    let [slid, made] =
        [stride.slid.position, ground.position].map(|end| reject(end - stride.from, capsule.up));
    let outward = planar_direction(slope.normal, capsule.up).unwrap_or(Vector::ZERO);
    let from_slope = ground.position - slope.base;
    let is_clear = from_slope.dot(capsule.up).at_most(from_slope.dot(slope.normal)) > capsule.skin;
    let free = if is_clear { slid } else { slid - outward * slid.dot(outward).at_most(0.0) };
    made.dot(free) >= MIN_FREE_MOVE * free.length_squared() - capsule.tolerance * free.length()
        && made.length()
            <= MAX_TRAVEL * displacement.length().at_least(slid.length()) + capsule.tolerance
}

/// Keeps a walker grounded on a steep `slope` while a floor is within a step below, as when it has
/// clipped the corner of a bevel or the side of a ramp. It then walks level, and so gains no
/// height.
///
/// For one that `is_leaving` the slope, the step counts from the point touched and not from the
/// feet. It would otherwise roll down a drop that is too deep, and never leave the ground.
fn brush_past(near: &mut Surroundings, slope: &Edge, is_leaving: bool) -> Option<SurfaceContact> {
    let (capsule, Edge { base, point, .. }) = (*near.capsule(), *slope);
    let Capsule { up, padded_radius, .. } = capsule;
    let floor = slope.foot_below(near, capsule.max_step_down())?;
    let height = if is_leaving { point.dot(up) } else { base.dot(up) - padded_radius };
    (height - floor <= capsule.max_step_down()).then(|| slope.as_ground(up))
}

/// Moves a capsule that brushes past `slope` a little way out from it, and so down it, within the
/// length of `displacement`.
fn ease_off(
    motor: &mut Motor,
    stride: &Stride,
    displacement: Vector,
    slope: &Edge,
) -> Option<SurfaceContact> {
    let (up, slid) = (motor.near.capsule().up, stride.slid.position);
    let (outward, moved) = (planar_direction(slope.normal, up)?, reject(slid - stride.from, up));
    let along = reject(moved * EASED_MOVE, outward);
    let (spare, own) =
        ((displacement.length_squared() - along.length_squared()).sqrt(), moved.dot(outward));
    let out = spare.at_most(own.at_least(0.0) + MAX_EASING * displacement.length());
    let to = (spare >= own).then(|| slid - moved + along + outward * out)?;
    let eased =
        slide(motor, Path { from: Start::At(slid), to, constraint: SlideConstraint::OnPlane(up) });
    match look_below(&mut motor.near, eased.position, stride.max_drop) {
        _ if eased.is_squeezed => None,
        Below::Nothing => None,
        Below::Ground(ground) => Some(ground),
        Below::SteepSlope(lower) => brush_past(&mut motor.near, &lower, false),
    }
}
