//! The ground that a move sets out from, and how high it lets the capsule step.

use parry3d::math::Vector;

use super::capsule::Capsule;
use super::path::Start;
use super::step_edge::{STEP_HEIGHT_SLACK, StepLimit};
use crate::math::{Bound, reject, shear_onto_plane};

/// Ground whose normal has a greater cosine than this with the up axis, that of 2.5°, is level. It
/// rises by about a centimetre at most between the capsule and a step, which is not searched for.
const LEVEL_COS: f32 = 0.999;

/// The start of a move over the ground.
#[derive(Clone, Copy)]
pub(crate) struct GroundStart {
    pub from: Start,
    /// The ground's normal.
    pub normal: Vector,
    /// The point that the capsule stands on.
    pub(super) point: Vector,
    /// The height, along the up axis, up to which a tread is in reach with no search for its foot.
    highest_tread: f32,
    /// How far the capsule can still roll down the edge that it hangs on. It is zero on a floor.
    pub(super) roll: f32,
}

impl GroundStart {
    /// Starts with the base at `base`, and standing on `point` of ground with this `normal`.
    #[inline]
    pub fn new(
        capsule: &Capsule,
        from: Start,
        base: Vector,
        point: Vector,
        normal: Vector,
    ) -> Self {
        // An edge that the capsule only hangs on is no foot for another step. If it were, a rising
        // edge could be followed to any height.
        let is_on_floor = capsule.is_walkable((base - point) / capsule.padded_radius);
        let rise = if is_on_floor { capsule.step_height } else { 0.0 };
        let highest_tread = point.dot(capsule.up) + rise + STEP_HEIGHT_SLACK * capsule.tolerance;
        let roll = if is_on_floor { 0.0 } else { (base - point).dot(capsule.up).at_least(0.0) };
        Self { from, normal, point, highest_tread, roll }
    }

    /// Returns the same start for a move that climbs no step.
    pub fn without_steps(self) -> Self {
        Self { highest_tread: f32::NEG_INFINITY, ..self }
    }

    /// Returns the limit for a step that the capsule touches while it still stands here.
    pub(super) fn step_limit(&self, capsule: &Capsule) -> StepLimit {
        // A ramp rises on from the point that is stood on, by at most this much before a step.
        let ramp = 2.0 * capsule.padded_radius * reject(self.normal, capsule.up).length()
            / self.normal.dot(capsule.up);
        let is_on_level_floor = self.roll == 0.0 && self.normal.dot(capsule.up) > LEVEL_COS;
        StepLimit {
            height: capsule.step_height,
            known: Some(self.highest_tread),
            highest_foot: self.highest_floor(capsule) + ramp,
            is_on_level_floor,
        }
    }

    /// Returns the height up to which a walkable contact is taken for a floor, with no more tests.
    pub(super) fn highest_floor(&self, capsule: &Capsule) -> f32 {
        self.point.dot(capsule.up) + capsule.step_height + STEP_HEIGHT_SLACK * capsule.tolerance
    }

    /// Says whether `point` is low enough to be on a step. It may be on a second step, since the
    /// capsule's round foot can overhang a low first one without touching it.
    #[inline]
    pub(super) fn may_step_to(&self, capsule: &Capsule, point: Vector) -> bool {
        let ramp = shear_onto_plane(point - self.point, self.normal, capsule.up).dot(capsule.up);
        point.dot(capsule.up)
            <= self.highest_floor(capsule) + capsule.step_height + ramp.at_least(0.0)
    }
}
