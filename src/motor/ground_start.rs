//! The ground that a move sets out from, and how high it lets the capsule step.

use super::capsule::Capsule;
use super::contact_plane::ContactPlane;
use super::down_cast::SHEER_COS;
use super::path::Start;
use super::step_edge::{Edge, STEP_HEIGHT_SLACK, StepLimit, foot_range, step_ground};
use super::surface_contact::SurfaceContact;
use super::surroundings::Surroundings;
use super::tread_probe::{PROBE_MARGIN, first_possible_floor};
use crate::math::{Bound, Vec3A, reject};

/// Ground whose cosine with the up axis is over this, that of 0.4°, rises by about the slop over the
/// capsule's radius, and counts as level.
const LEVEL_COS: f32 = 0.999_97;

/// The start of a move over the ground.
#[derive(Clone, Copy)]
pub(crate) struct GroundStart {
    pub from: Start,
    /// The ground's normal.
    pub normal: Vec3A,
    /// The point that the capsule stands on.
    pub(super) point: Vec3A,
    /// The height, along the up axis, up to which a tread is in reach with no search for its foot.
    highest_tread: f32,
    /// How far the capsule can still roll down the edge that it hangs on. It is zero on a floor.
    pub(super) roll: f32,
}

impl GroundStart {
    /// Starts with the base at `base`, and standing on `point` of ground with this `normal`.
    #[inline]
    pub fn new(capsule: &Capsule, from: Start, base: Vec3A, point: Vec3A, normal: Vec3A) -> Self {
        // An edge that the capsule only hangs on is no foot for another step. If it were, a rising
        // edge could be followed to any height.
        let is_on_floor = capsule.is_walkable((base - point) / capsule.padded_radius);
        let rise = if is_on_floor { capsule.step_height } else { 0.0 };
        let highest_tread = point.dot(capsule.up) + rise + STEP_HEIGHT_SLACK * capsule.tolerance;
        let roll = if is_on_floor { 0.0 } else { (base - point).dot(capsule.up).at_least(0.0) };
        Self { from, normal, point, highest_tread, roll }
    }

    /// Starts where an earlier move has ended.
    #[inline]
    pub(super) fn on(capsule: &Capsule, ground: &SurfaceContact) -> Self {
        let SurfaceContact { position, point, normal, .. } = *ground;
        Self::new(capsule, Start::At(position), position, point, normal)
    }

    /// Returns where the base would be without the move.
    #[inline]
    pub fn base(&self, near: &Surroundings) -> Vec3A {
        self.from.position(near.viewpoint.carry)
    }

    /// Returns the same start for a move that climbs no step.
    pub fn without_steps(self) -> Self {
        Self { highest_tread: f32::NEG_INFINITY, ..self }
    }

    /// Returns `edge` as ground if it belongs to a step that can be climbed from here, and whose foot
    /// is no more than `rise` above this ground.
    pub(super) fn step_up(
        &self,
        near: &mut Surroundings,
        edge: &Edge,
        rise: f32,
    ) -> Option<SurfaceContact> {
        let capsule = *near.capsule();
        self.highest_tread.is_finite().then_some(())?;
        // A ramp rises on from the point that is stood on, by at most this much before a step.
        let ramp = 2.0 * capsule.padded_radius * reject(self.normal, capsule.up).length()
            / self.normal.dot(capsule.up);
        // From a level floor, a slope is touched too low for any other foot to fit under the capsule.
        let is_only_foot = self.is_level_floor(&capsule)
            && edge.top.is_none()
            && edge.point.dot(capsule.up) < self.highest_tread
            && !capsule.is_wall(edge.normal);
        let limit = StepLimit {
            height: capsule.step_height,
            known: Some(self.highest_tread),
            highest_foot: (!is_only_foot)
                .then(|| self.point.dot(capsule.up) + rise + capsule.slop + ramp),
        };
        step_ground(near, edge, limit)
    }

    /// Says whether a `wall` is touched above any step from here, and has nothing in front of it
    /// that could be a higher foot. A ramp may itself rise to be one.
    pub(super) fn is_under(&self, near: &mut Surroundings, wall: &ContactPlane) -> bool {
        let capsule = *near.capsule();
        let height = (wall.point - self.point).dot(capsule.up);
        let (line, range) = ((wall.point, wall.normal()), foot_range(&capsule));
        self.is_level_floor(&capsule)
            && wall.point.dot(capsule.up) > self.highest_floor(&capsule)
            && wall.normal().dot(capsule.up).abs() < SHEER_COS
            && first_possible_floor(near, line, range, 0.0, height - PROBE_MARGIN * capsule.slop)
                .is_none()
    }

    fn is_level_floor(&self, capsule: &Capsule) -> bool {
        self.roll == 0.0 && self.normal.dot(capsule.up) >= LEVEL_COS
    }

    /// Returns the height up to which a walkable contact is taken for a floor, with no more tests.
    pub(super) fn highest_floor(&self, capsule: &Capsule) -> f32 {
        self.point.dot(capsule.up) + capsule.step_height + STEP_HEIGHT_SLACK * capsule.tolerance
    }
}
