//! Coming down to the ground past a leaning wall or a steep slope that is in the way of the snap.

use parry3d::math::Vector;

use super::capsule::Capsule;
use super::context::{Motor, SlideResult};
use super::footing::Stride;
use super::ground::ground_below_steep_slope;
use super::step_edge::Edge;
use super::stride::{WALL_PUSH, take_stride};
use super::surface_contact::SurfaceContact;

/// A move whose cosine with a steep slope's normal is over this leads out over that slope. The
/// capsule then falls, where being moved on to the slope's foot would be a lurch.
const LEAVING_COS: f32 = 0.25;

/// Finds ground for a stride whose snap has met `slope`. If the capsule has to move aside to reach
/// it, this also returns the slide that replaces the stride's own.
#[inline(never)]
pub(super) fn step_down(
    motor: &mut Motor,
    stride: &Stride,
    displacement: Vector,
    slope: &Edge,
) -> (Option<SlideResult>, Option<SurfaceContact>) {
    let is_leaving = slope.normal.dot(displacement) > LEAVING_COS * displacement.length();
    let (is_wall, position) = (motor.near.capsule().is_wall(slope.normal), stride.slid.position);
    let max_push = if is_wall && !is_leaving { WALL_PUSH } else { 0.0 };
    if stride.slid.crush.is_none()
        && (is_wall || !is_leaving)
        && let Some((aside, ground)) = take_stride(motor, stride, position, displacement, max_push)
    {
        return (Some(aside), Some(ground));
    }
    let ground = ground_below_steep_slope(motor, position, stride.max_drop, displacement);
    let is_walking = displacement != Vector::ZERO;
    (None, ground.or_else(|| is_walking.then(|| brush_past(motor, slope, is_leaving))?))
}

/// Keeps a walker grounded on a steep `slope` while a floor is within a step below, as when it has
/// clipped the corner of a bevel or the side of a ramp. It then walks level, and so gains no height.
///
/// For one that `is_leaving` the slope, the step counts from the point touched and not from the
/// feet. It would otherwise roll down a drop that is too deep, and never leave the ground.
fn brush_past(motor: &mut Motor, slope: &Edge, is_leaving: bool) -> Option<SurfaceContact> {
    let (capsule, Edge { base, point, collider, .. }) = (*motor.near.capsule(), *slope);
    let Capsule { up, padded_radius, .. } = capsule;
    let floor = slope.foot_below(&mut motor.near, capsule.max_step_down())?;
    let height = if is_leaving { point.dot(up) } else { base.dot(up) - padded_radius };
    let ground = SurfaceContact { position: base, collider, point, normal: up };
    (height - floor <= capsule.max_step_down()).then_some(ground)
}
