//! The planes that limit a position or a velocity, and the motor's way into the plane solver.

use arrayvec::ArrayVec;

use super::capsule::Capsule;
use super::contact_plane::MAX_CONTACT_PLANES;
use super::down_cast::SHEER_COS;
use super::path::SlideConstraint;
use crate::geometry::{Plane, solve_planes};
use crate::math::{Bound, Vec3A};

/// The most that a wedge may multiply a push by. With more, a descending slab that is almost level
/// would shoot the capsule out sideways, where it should crush.
pub(super) const MAX_WEDGE_GAIN: f32 = 3.0;
/// How far the solver may leave a point behind a plane, in tolerances. It is under 1 so that the
/// next sweep does not find the solution to be inside the skin.
const SOLVER_TOLERANCE: f32 = 0.25;
/// The solver's extra tolerance for rounding, as a fraction of the size of the target. Without it,
/// the planes of a fast move could seem to have no solution.
const SOLVER_ROUNDING: f32 = 4.0 * f32::EPSILON;

/// Room for the contact planes, and for two more each for the slide constraint and the axis lock.
pub(super) type Planes = ArrayVec<Plane, { MAX_CONTACT_PLANES + 4 }>;

/// Finds the point closest to `target` that is in front of all the `planes`, if there is one.
#[inline(always)]
pub(super) fn solve(capsule: &Capsule, target: Vec3A, planes: &[Plane]) -> Option<Vec3A> {
    let rounding = SOLVER_ROUNDING * target.abs().element_sum();
    solve_planes(target, planes, SOLVER_TOLERANCE * capsule.tolerance + rounding)
}

/// Adds the planes that keep a solution level with `point` along the locked axis, if there is one.
#[inline(always)]
pub(super) fn add_axis_lock(planes: &mut Planes, capsule: &Capsule, point: Vec3A) {
    if let Some(axis) = capsule.locked_axis {
        planes.extend(Plane::through(point, axis).both_sides());
    }
}

/// Returns `target` without the level part of a fall from `start` that pushes into a steep slope
/// among `planes`, directly or by way of a wall. That push would otherwise cancel the fall, and
/// hold the capsule up on the slope. Only a move with no climbing is changed.
pub(super) fn keep_falling(
    capsule: &Capsule,
    constraint: SlideConstraint,
    [start, target]: [Vec3A; 2],
    planes: &[Plane],
) -> Vec3A {
    let (up, fall) = (capsule.up, (start - target).dot(capsule.up));
    let level = target + up * fall;
    let is_slope = |plane: &Plane| plane.normal.dot(up) > SHEER_COS;
    let is_falling = matches!(constraint, SlideConstraint::NoClimbing) && fall > 0.0;
    if !is_falling || !planes.iter().any(is_slope) {
        return target;
    }
    // Each plane is moved back to the start, so that only the capsule's own push is taken away.
    let behind_start =
        |plane: &Plane| Plane { offset: plane.offset.at_most(plane.normal.dot(start)), ..*plane };
    let limits: Planes = Plane::through(level, up)
        .both_sides()
        .into_iter()
        .chain(planes.iter().map(behind_start))
        .collect();
    solve(capsule, level, &limits).map_or(target, |free| free - up * fall)
}

/// Adds the planes of a slide constraint, for a move from `start` to `target`.
#[inline(always)]
pub(super) fn add_slide_constraint(
    planes: &mut Planes,
    constraint: SlideConstraint,
    [start, target]: [Vec3A; 2],
    up: Vec3A,
) {
    match constraint {
        SlideConstraint::Free => {}
        SlideConstraint::OnPlane(normal) => {
            // `extend` would copy the planes through memory, and stall the processor.
            let [front, back] = Plane::through(target, normal).both_sides();
            planes.push(front);
            planes.push(back);
        }
        SlideConstraint::NoClimbing => {
            let highest = target.dot(up).at_least(start.dot(up));
            planes.push(Plane { normal: -up, offset: -highest });
        }
    }
}
