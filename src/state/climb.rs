//! The way over an edge, which goes straight up until the feet clear it, and then forward.

use crate::error::{large, non_negative};
use crate::math::{Bound, Vec3A, planar_direction, reject};
use crate::motor::Capsule;
use crate::record::record;

/// How far past the edge a climb from a hang ends, in padded radii. A climb that ended on the edge
/// itself would leave the round foot about to roll off.
pub(crate) const CLIMB_INSET: f32 = 0.5;

record! {
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub(crate) struct Climb: Default {
        /// How much farther past the edge the way ends than that of a climb from a hang.
        pub beyond @0: f32 = 0.0 => large,
        /// The length of the whole way, once the climb has moved.
        pub length @1: f32 = 0.0 => non_negative,
    }
}

impl Climb {
    /// Returns the rise and the move forward that remain, to a top at `offset` from the base. `normal` is
    /// that of the wall.
    pub fn legs(&self, capsule: &Capsule, offset: Vec3A, normal: Vec3A) -> (f32, Vec3A) {
        let &Capsule { up, padded_radius, slop, .. } = capsule;
        let inward = planar_direction(-normal, up).unwrap_or(Vec3A::ZERO);
        let inset = CLIMB_INSET * padded_radius + self.beyond;
        let way = offset + inward * inset + up * (padded_radius + slop);
        (way.dot(up).at_least(0.0), capsule.apply_axis_lock(reject(way, up)))
    }

    /// Returns how much of the way has been made, from 0 to 1, when those legs remain.
    pub fn progress(&self, (rise, forward): (f32, Vec3A)) -> f32 {
        let left = rise + forward.length();
        if left < self.length { 1.0 - left / self.length } else { 0.0 }
    }
}
