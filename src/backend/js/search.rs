//! One search of the broad phase of rapier.js, which calls back for each collider and so is slow.

use super::question::Question;
use crate::geometry::Bounds;
use crate::math::{Vec3A, Vector};

/// How much a tick's first box is enlarged along gravity and across it, as fractions of its size. When a short
/// tick gives up, the whole tick searches the same box again, with the ground under it.
const ROOM_ALONG: f32 = 0.125;
const ROOM_ACROSS: f32 = 0.005;

pub(super) struct Search {
    pub bounds: Bounds,
    /// The places of the colliders that were found, in order.
    pub places: Vec<u32>,
}

impl Search {
    pub fn new(bounds: Bounds) -> Self {
        let [low, high] = [bounds.mins, bounds.maxs].map(|corner| 0.5 * Vector::from(corner));
        let question = Question::CollidersWithin { center: low + high, half_extents: high - low };
        let mut places: Vec<u32> = question.ask().unwrap_or_default();
        places.sort_unstable();
        Self { bounds, places }
    }

    /// Searches `bounds`, and as much more as the rest of a tick is likely to.
    pub fn around(bounds: &Bounds, gravity: Vector) -> Self {
        let along = Vec3A::from(gravity.normalize_or_zero()).abs();
        let room = bounds.size() * (along * ROOM_ALONG + ROOM_ACROSS);
        Self::new(Bounds::new(bounds.mins - room, bounds.maxs + room))
    }
}
