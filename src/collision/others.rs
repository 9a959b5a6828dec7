//! Meeting other characters. All of them move in the same tick, in no set order, and each sees
//! the others where they started it.

use rapier3d::prelude::{RigidBodyHandle, Vector};

use super::distance::Gap;
use super::scene::Scene;
use super::slide::Barrier;
use super::solver::Plane;
use super::source::Kind;
use crate::math::{heading, turn_about};

/// Successive multiples of this angle, in radians, are spread as evenly as can be.
const GOLDEN_ANGLE: f32 = 2.399_963;

/// A contact whose normal has more upward part than this is on top of the other's head.
const ON_TOP: f32 = 0.1;

impl Scene<'_> {
    /// Keeps this character to its half of the gap to another, so that the two cannot both enter
    /// the same space.
    pub(super) fn meet_character(&mut self, index: usize, to: Vector) -> Option<Barrier> {
        let (gap, room) = self.room_beside(index);
        // Making room may take it into a neighbour, who then makes room in turn. And heads hold
        // nothing up, or one who fell on a group would lodge there.
        if gap.normal.dot(self.sidestep) < 0.0 || gap.normal.dot(self.capsule.up) > ON_TOP {
            return None;
        }
        let plane = Plane::through(self.drift - gap.normal * room.max(0.0), gap.normal);
        let barrier = Barrier::wall(plane, gap.point, self.scratch.pieces[index].source);
        (plane.clearance(to) < -self.capsule.tolerance).then_some(barrier)
    }

    /// The sidestep that leaves the characters that this one overlaps.
    pub(super) fn make_room(&mut self) -> Vector {
        let (capsule, mut sidestep) = (self.capsule, Vector::ZERO);
        for index in 0..self.scratch.pieces.len() {
            let source = self.scratch.pieces[index].source;
            if self.source(source).kind != Kind::Character {
                continue;
            }
            let (gap, room) = self.room_beside(index);
            if room < -0.25 * capsule.slop {
                sidestep -= heading(gap.normal, capsule.up)
                    .unwrap_or_else(|| self.tie_break(source))
                    * room;
            }
        }
        self.sidestep = capsule.in_plane(sidestep).clamp_length_max(capsule.reach);
        self.sidestep
    }

    /// The gap to another character, and the part of it that is this one's to use or to give back.
    fn room_beside(&mut self, index: usize) -> (Gap, f32) {
        let piece = &mut self.scratch.pieces[index];
        let mut gap = piece.measure(self.drift, self.capsule.core);
        if gap.distance < self.capsule.tolerance - piece.border {
            let source = piece.source;
            gap.normal = self.tie_break(source);
        }
        // One with no body is unseen, and so must do all the avoiding.
        let share = if self.viewer.own_body.is_some() { 0.5 } else { 1.0 };
        (gap, share * (gap.distance - self.capsule.reach))
    }

    /// A level direction for two characters on one axis. The other one gets its opposite.
    fn tie_break(&self, other: usize) -> Vector {
        let index =
            |body: Option<RigidBodyHandle>| body.map_or(0, |body| body.into_raw_parts().0 + 1);
        let (mine, theirs, up) =
            (index(self.viewer.own_body), index(self.source(other).body), self.capsule.up);
        let angle = GOLDEN_ANGLE * f32::from(mine.wrapping_add(theirs) as u8);
        let in_plane = self.capsule.locked_axis.and_then(|axis| axis.cross(up).try_normalize());
        let direction = in_plane.unwrap_or(turn_about(up, angle) * up.any_orthonormal_vector());
        if mine < theirs { direction } else { -direction }
    }
}
