//! Finding the short move aside that takes the capsule past a corner, or into a gap.

use arrayvec::ArrayVec;

use super::capsule::Capsule;
use super::context::{Motor, SlideResult};
use super::path::{Path, Start};
use super::slide::slide;
use super::surroundings::{Gathered, Surroundings};
use crate::geometry::{Impact, Piece, time_of_impact};
use crate::math::{Bound, Vec3A, planar_direction};

/// A move meets a face head on if it is within this cosine, that of 25°, of its normal. Any other move
/// slides along that face.
const HEAD_ON_COS: f32 = 0.9;
/// The most pieces that one search passes. A wall of tiles has one for each tile within reach.
const MAX_PASSED: usize = 16;

/// The way past something that a move has met.
pub(crate) struct Detour {
    /// Where the base is when it touches, and the unit direction in which it would go on.
    pub contact: Vec3A,
    pub ahead: Vec3A,
    pub aside: Vec3A,
}

/// Finds the shortest way past the first thing that a move `from` a place by `travel` meets head on, as
/// it heads along the unit vector `ahead`. `reach` says how far aside it may go in a given direction,
/// once it has come to a given place.
pub(crate) fn find_detour(
    near: &mut Surroundings,
    [from, travel, ahead]: [Vec3A; 3],
    reach: impl Fn(Vec3A, Vec3A) -> f32,
) -> Option<Detour> {
    let capsule @ Capsule { up, core, padded_radius, slop, .. } = *near.capsule();
    let swept = capsule.cast_shape(padded_radius - slop).swept(from, from + travel);
    let Gathered { colliders, pieces, .. } = near.gathered_within(swept.bounds);
    let mut first = None::<(f32, [Vec3A; 2], usize)>;
    for (index, piece) in pieces.iter_mut().enumerate() {
        if colliders[piece.owner].is_hard()
            && piece.may_touch(&swept)
            && let Some(Impact { fraction, separation: at }) = time_of_impact(piece, &swept)
            && at.normal.dot(ahead) < 0.0
            && first.is_none_or(|(earliest, ..)| fraction < earliest)
        {
            first = Some((fraction, [at.normal, at.point], index));
        }
    }
    let (fraction, [normal, point], index) = first?;
    let piece = &mut pieces[index];
    let face = piece.face_normal_at(point, -ahead, slop).map_or(ahead, |face| -face);
    let ahead = Some(capsule.apply_axis_lock(face)).filter(|it| it.dot(ahead) > HEAD_ON_COS)?;
    let (ahead, contact) = (ahead.normalize(), from + travel * fraction + normal * slop);

    let upward = planar_direction(up, ahead).unwrap_or_else(|| ahead.any_orthonormal_vector());
    let (across, round) =
        (ahead.cross(upward), planar_direction(normal, ahead).unwrap_or_default());
    let inward = ahead * padded_radius;
    // The piece is convex, so if it is in the way at both ends of a move aside, it is so all along.
    // It is measured from just short of its face, since a measure from within is slow.
    let mut is_in_way = |beside: Vec3A| {
        let short = 2.0 * slop;
        piece.separation(beside + inward - ahead * short, core).distance + short
            < padded_radius - slop
    };
    let mut sides = ArrayVec::<_, 5>::new();
    for side in [upward, -upward, across, -across, round] {
        if let Some(side) = planar_direction(capsule.apply_axis_lock(side), ahead)
            && let most = reach(side, contact)
            && most > 0.0
            && !(is_in_way(contact + side * (most + slop)) && is_in_way(contact))
        {
            sides.push((side, most));
        }
    }
    let ways = sides.iter().filter_map(|&(side, most)| {
        Some((distance_to_room(near, contact + inward, side, most)?, side))
    });
    let (distance, side) = ways.min_by(|a, b| a.0.total_cmp(&b.0))?;
    Some(Detour { contact, ahead, aside: side * distance })
}

/// Returns how far along `side` from `place` the capsule first has room, if that is at most `most`.
fn distance_to_room(near: &mut Surroundings, place: Vec3A, side: Vec3A, most: f32) -> Option<f32> {
    let capsule @ Capsule { core, padded_radius, slop, tolerance, .. } = *near.capsule();
    let (end, mut distance) = (place + side * (most + slop), 0.0);
    let Gathered { colliders, pieces, .. } = near.gathered_within(capsule.swept_bounds(place, end));
    for _ in 0..MAX_PASSED {
        let at = place + side * distance;
        let overlaps = |piece: &mut Piece| {
            colliders[piece.owner].is_hard()
                && piece.separation_within(at, core, padded_radius - 2.0 * tolerance).is_some()
        };
        let Some(index) = pieces.iter_mut().position(overlaps) else { return Some(distance) };
        // A piece is convex, so the way back from the far end meets it where the capsule leaves it.
        let back = capsule.cast_shape(padded_radius).swept(end, at);
        let fraction = time_of_impact(&mut pieces[index], &back)?.fraction;
        (fraction > 0.0).then_some(())?;
        distance += (most + slop - distance) * (1.0 - fraction);
    }
    None
}

impl Detour {
    /// Makes the move of `path` this way, and ends it at `to`. It goes at least `least` past the corner,
    /// and fails if anything is in the way until then.
    pub fn take(
        &self,
        motor: &mut Motor,
        path: Path,
        to: Vec3A,
        least: f32,
    ) -> Option<SlideResult> {
        let beside = self.contact + self.aside;
        let left = (to - beside).dot(self.ahead);
        let past =
            beside + self.ahead * left.at_most(motor.near.capsule().padded_radius).at_least(least);
        let mut from = path.from;
        for to in [beside, past] {
            let slid = slide(motor, Path { from, to, ..path });
            let is_there = slid.position.distance(to) < motor.near.capsule().skin;
            from = (is_there && !slid.is_squeezed).then_some(Start::At(slid.position))?;
        }
        Some(slide(
            motor,
            Path { from, to: to + self.ahead * (least - left).at_least(0.0), ..path },
        ))
    }
}

/// Makes the move of `path` into a gap in the wall that it runs into, if it passes one that has room.
/// A thin capsule would otherwise skip a gap that is only just large enough, since it has no round end
/// to catch the gap's rim with.
pub(crate) fn enter_gap(motor: &mut Motor, path: Path) -> Option<SlideResult> {
    let (Capsule { up, padded_radius, slop, .. }, from) =
        (*motor.near.capsule(), motor.near.carry());
    let ahead = (path.to - from).reject_from_normalized(up).try_normalize()?;
    // The move is led into the wall far enough to meet it, however slowly it closes in.
    let travel = path.to - from + ahead * (2.0 * slop);
    let reach = |side: Vec3A, at: Vec3A| (path.to - at).dot(side).at_least(0.0) + padded_radius;
    let detour = find_detour(&mut motor.near, [from, travel, ahead], reach)?;
    let passed = (detour.contact + detour.aside - path.to).dot(up);
    let is_passed = passed * (path.to - from).dot(up) >= 0.0;
    detour.take(motor, path, path.to + up * if is_passed { passed } else { 0.0 }, padded_radius)
}
