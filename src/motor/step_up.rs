//! Stepping up: the capsule is lifted by a step's height, moved forward, and dropped again.
//! Jolt calls this `WalkStairs`.

use parry3d::math::Vector;

use super::capsule::Capsule;
use super::context::{Motor, SlideResult};
use super::ground::find_ground;
use super::path::{Path, SlideConstraint, Start};
use super::slide::slide;
use super::surface_contact::SurfaceContact;
use super::tread_probe::find_tread;
use crate::math::planar_direction;

/// How much taller than the step height a step may be, in tolerances. Without it, rounding would
/// decide whether a step of exactly that height is climbed.
const STEP_HEIGHT_SLACK: f32 = 4.0;

/// The start of a move over the ground.
#[derive(Clone, Copy)]
pub(crate) struct GroundStart {
    pub from: Start,
    /// The ground's normal.
    pub normal: Vector,
    /// The height, along the up axis, of the point that the capsule stands on.
    pub height: f32,
}

impl GroundStart {
    /// Returns the height of the highest tread that can be stepped onto from here.
    fn highest_tread(&self, capsule: &Capsule) -> f32 {
        self.height + capsule.step_height + STEP_HEIGHT_SLACK * capsule.tolerance
    }
}

/// Says whether a step-up is worth trying after `slid`. It is if a low contact opposes
/// `displacement` and has a low tread, or if a second wall may make a walkable crease with that
/// contact.
#[inline]
pub(super) fn may_be_blocked_by_step(
    motor: &mut Motor,
    slid: &SlideResult,
    start: GroundStart,
    displacement: Vector,
) -> bool {
    let Motor { near, contacts } = motor;
    let Capsule { up, step_height, .. } = *near.capsule();
    let (planes, highest) = (contacts.planes(slid), start.highest_tread(near.capsule()));
    slid.crush.is_none()
        && planes.iter().any(|contact| {
            let height_to_spare = highest - contact.point.dot(up);
            if contact.is_walkable
                || contact.normal().dot(displacement) >= 0.0
                || height_to_spare < 0.0
            {
                return false;
            }
            let tread =
                |inward| find_tread(near, contact.point, inward, height_to_spare, step_height);
            contact.has_walkable_top
                || planes.iter().filter(|other| !other.is_walkable).count() > 1
                || planar_direction(-contact.normal(), up).and_then(tread).is_some()
        })
}

/// Tries the level move `forward` from one step's height up. Returns the forward slide and the
/// ground under its end, unless there is no room or that ground is too high.
#[inline(never)]
pub(super) fn step_up(
    motor: &mut Motor,
    start: GroundStart,
    forward: Vector,
) -> Option<(SlideResult, SurfaceContact)> {
    let Capsule { up, slop, padded_radius, snap_distance, .. } = *motor.near.capsule();
    let from = start.from.position(motor.near.viewpoint.carry);
    let highest = start.highest_tread(motor.near.capsule());
    let to = from + up * (highest + slop + padded_radius - from.dot(up));
    let lifted = slide(motor, Path { from: start.from, to, constraint: SlideConstraint::Free });
    // A sloping roof turns the lift aside, and the forward move takes that back.
    let to = from + up * (lifted.position - from).dot(up) + forward;
    let constraint = SlideConstraint::OnPlane(up);
    let mut ahead = slide(motor, Path { from: Start::At(lifted.position), to, constraint });
    if lifted.is_squeezed || ahead.is_squeezed {
        return None;
    }
    let depth = (ahead.position - from).dot(up).max(0.0) + snap_distance;
    let ground = find_ground(motor, ahead.position, depth, forward)?;
    motor.contacts.retain_touching(&mut ahead, ground.position, slop);
    (ground.height <= highest).then_some((ahead, ground))
}
