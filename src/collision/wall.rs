//! Finding walls and ledges to hold.

use rapier3d::math::Vector;

use super::ground::Footing;
use super::scene::{Scene, Scratch};
use super::source::{Kind, Source};
use crate::math::heading;

/// A wall or ladder leans less than this from the vertical: the sine of 30°.
const WALL_LEAN: f32 = 0.5;

impl Scene<'_> {
    /// The nearest wanted wall within `reach` of the skin at `base`. The footing's position is
    /// where the capsule would rest against it.
    pub fn find_wall(
        &mut self,
        base: Vector,
        reach: f32,
        wanted: impl Fn(&Source) -> bool,
    ) -> Option<Footing> {
        let capsule = self.capsule;
        self.cover(capsule.swept_bounds(base - reach, base + reach));
        let Scratch { sources, pieces, .. } = &mut *self.scratch;
        let (mut limit, mut nearest) = (capsule.reach + reach + capsule.slop, None);
        for piece in pieces {
            let source = &sources[piece.source];
            if source.kind == Kind::Character || source.solid_face.is_some() || !wanted(source) {
                continue;
            }
            if let Some(gap) = piece.gap_within(base, capsule.core, limit)
                && gap.normal.dot(capsule.up).abs() < WALL_LEAN
            {
                limit = gap.distance;
                let spare = gap.distance - capsule.reach;
                nearest = Some(Footing {
                    position: base
                        - gap.normal * if spare > capsule.tolerance { spare } else { 0.0 },
                    source: piece.source,
                    point: gap.point,
                    normal: gap.normal,
                    height: gap.point.dot(capsule.up),
                });
            }
        }
        nearest
    }

    /// The walkable top of `wall`, between two heights above `base`.
    pub fn find_ledge(
        &mut self,
        wall: &Footing,
        base: Vector,
        lowest: f32,
        highest: f32,
    ) -> Option<Footing> {
        let up = self.capsule.up;
        let level = wall.point + up * (lowest - (wall.point - base).dot(up));
        self.find_tread(level, -heading(wall.normal, up)?, highest - lowest, 0.0)
    }
}
