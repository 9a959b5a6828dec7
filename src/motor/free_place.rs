//! Depenetration: the nearest place at which a capsule that is embedded in geometry has room.
//!
//! A convex piece is left through one of a few planes. The search picks a plane for each piece that
//! it finds in the way, and the solver gives the nearest place in front of those planes. Trying each
//! choice, nearest first, is a branch and bound over the whole neighbourhood.

use arrayvec::ArrayVec;

use super::cast::has_drop_of;
use super::constraints::{MAX_WEDGE_GAIN, Planes, add_axis_lock, solve};
use super::surroundings::{Gathered, Surroundings};
use crate::geometry::{Piece, Plane, time_of_impact};
use crate::math::{Bound, Vector};

/// The most places that one search tries, which bounds its time deep inside a heap of pieces.
const MAX_TRIALS: usize = 2048;
/// How far from a buried capsule a place may be, in doublings of its padded radius. This many make
/// 330 m for the default capsule.
const MAX_DOUBLINGS: u32 = 10;
/// A way up is taken unless it is this many times as long as the nearest way out. A capsule that is
/// up to its chest in a floor would otherwise drop through it.
const UPWARD_BIAS: f32 = 2.0;

/// Finds the nearest place to `base` that has room, for a capsule that is `depth` deep in a piece.
/// Only if it `may_cross` is its core taken through any surface.
pub(super) fn find_free_place(
    near: &mut Surroundings,
    base: Vector,
    depth: f32,
    may_cross: bool,
) -> Option<Vector> {
    find(near, base, depth, may_cross, None)
}

/// Finds the nearest place to `base` that has room, and that no fixed surface parts from the point
/// `anchor`.
pub(crate) fn find_place_beside(
    near: &mut Surroundings,
    base: Vector,
    anchor: Vector,
) -> Option<Vector> {
    find(near, base, 0.0, true, Some(anchor))
}

fn find(
    near: &mut Surroundings,
    base: Vector,
    depth: f32,
    may_cross: bool,
    anchor: Option<Vector>,
) -> Option<Vector> {
    let capsule = *near.capsule();
    let search = |near: &mut Surroundings, within: f32, floor: Option<Plane>| {
        let mut planes = Planes::from_iter(floor);
        add_axis_lock(&mut planes, &capsule, Vector::ZERO);
        let mut search = Search { base, may_cross, anchor, within, best: None, trials: MAX_TRIALS };
        search.leave_from(near, &mut planes, base);
        search.best
    };
    if !may_cross {
        // Any surface on a shorter way would be nearer to one of its ends than that end has room for.
        let uncrossed = 2.0 * capsule.padded_radius - depth;
        return search(near, uncrossed.at_most(MAX_WEDGE_GAIN * depth), None);
    }
    let mut ranges = (1..=MAX_DOUBLINGS).map(|power| capsule.padded_radius * (1 << power) as f32);
    let nearest = ranges.find_map(|within| search(near, within, None))?;
    if (nearest - base).dot(capsule.up) > -capsule.slop {
        return Some(nearest);
    }
    // With nothing to land on, the way down leads out of the world.
    let height = capsule.core.length() + 2.0 * capsule.padded_radius;
    let mut within = UPWARD_BIAS * nearest.distance(base);
    if within < height && has_drop_of(near, nearest, height) {
        within = height;
    }
    search(near, within, Some(Plane::through(base, capsule.up))).or(Some(nearest))
}

struct Search {
    base: Vector,
    may_cross: bool,
    anchor: Option<Vector>,
    /// The distance of the best place so far, or the range of the search.
    within: f32,
    best: Option<Vector>,
    trials: usize,
}

impl Search {
    /// Goes on from `place`, which is the nearest one in front of the `planes`.
    fn leave_from(&mut self, near: &mut Surroundings, planes: &mut Planes, place: Vector) {
        let exits = self.exits_at(near, place);
        if exits.is_empty() {
            (self.best, self.within) = (Some(place), place.distance(self.base));
            return;
        }
        let mut branches = ArrayVec::<_, 7>::new();
        for exit in exits {
            if planes.try_push(exit).is_ok() {
                let next = solve(near.capsule(), self.base, planes);
                branches.extend(next.map(|next| (next.distance(self.base), exit, next)));
                planes.pop();
            }
        }
        branches.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        for (distance, exit, next) in branches {
            if distance < self.within - near.capsule().tolerance && self.trials > 0 {
                self.trials -= 1;
                planes.push(exit);
                self.leave_from(near, planes, next);
                planes.pop();
            }
        }
    }

    /// Lists the planes through which the piece that is deepest in the skin at `place` may be left.
    /// Bodies that can be pushed are not in the way, and nor are one-way decks.
    fn exits_at(&self, near: &mut Surroundings, place: Vector) -> ArrayVec<Plane, 7> {
        let capsule = *near.capsule();
        let (bounds, thin) = (capsule.bounds_at(place), capsule.sphere(capsule.tolerance));
        let sight = self.anchor.map(|anchor| thin.swept(anchor, place + 0.5 * capsule.core));
        let bounds = sight.as_ref().map_or(bounds, |sight| bounds.merged(&sight.bounds));
        let Gathered { colliders, pieces, .. } = near.gathered_within(bounds);
        let is_fixed = |piece: &Piece| colliders[piece.owner].is_fixed_solid();
        let least = capsule.padded_radius - capsule.tolerance;
        let hard = pieces.iter_mut().enumerate().filter(|(_, it)| colliders[it.owner].is_hard());
        let overlaps = hard
            .filter_map(|(at, it)| Some((it.separation_within(place, capsule.core, least)?, at)));
        let deepest = overlaps.min_by(|a, b| a.0.distance.total_cmp(&b.0.distance));
        let in_the_way = deepest.or_else(|| {
            let (sight, all) = (sight.as_ref()?, pieces.iter_mut().enumerate());
            let mut fixed = all.filter(|(_, piece)| is_fixed(piece) && piece.may_touch(sight));
            fixed.find_map(|(at, piece)| Some((time_of_impact(piece, sight)?.separation, at)))
        });
        let mut exits = ArrayVec::<Plane, 7>::new();
        let Some((found, piece)) = in_the_way.map(|(found, at)| (found, &mut pieces[at])) else {
            return exits;
        };
        // A capsule that may cross nothing leaves each piece on the side where it started.
        let nearest = match self.may_cross || found.distance > 0.0 {
            true => found.normal,
            false => piece.separation(self.base, capsule.core).normal,
        };
        if let Some(anchor) = self.anchor.filter(|_| is_fixed(piece)) {
            let towards = piece.separation_from(anchor).normal;
            let is_in_sight =
                |&face: &Vector| piece.bounding_plane(face, thin).clearance(anchor) > 0.0;
            let normal = piece.face_normal(towards).filter(is_in_sight).unwrap_or(towards);
            exits.push(piece.bounding_plane(normal, capsule.cast_shape(capsule.padded_radius)));
            return exits;
        }
        let (across, along) = capsule.up.any_orthonormal_pair();
        let sides = [capsule.up, across, along].into_iter().flat_map(|axis| [axis, -axis]);
        let faces = sides.filter(|_| self.may_cross).map(|to| piece.face_normal(to).unwrap_or(to));
        for normal in faces.chain([nearest]) {
            if exits.iter().all(|exit| exit.normal != normal) {
                exits.push(piece.bounding_plane(normal, capsule.cast_shape(capsule.padded_radius)));
            }
        }
        exits
    }
}
