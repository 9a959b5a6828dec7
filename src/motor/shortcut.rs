//! Telling when a stride may have skipped something that a shorter one would have met. Such a stride
//! is halved, so that the walk has one answer at every speed.

use arrayvec::ArrayVec;

use super::capsule::Capsule;
use super::down_cast::SHEER_COS;
use super::footing::Stride;
use super::step_edge::Edge;
use super::stride::Ending;
use super::surface_contact::SurfaceContact;
use super::surroundings::{Gathered, Surroundings};
use super::walls::Wall;
use crate::geometry::{Separation, time_of_impact};
use crate::math::{Bound, Vec3A};

/// A stride of this length, in padded radii, is not halved. What it can skip is within the slop.
pub(super) const MIN_STRIDE: f32 = 0.05;
/// A stride of this length, in padded radii, is too short to skip a tread on the way down.
const SURE_FOOTED_STRIDE: f32 = 0.2;
/// Two surfaces whose normals are opposed by more than this cosine, that of 80°, may pinch the way
/// between them. With less, each step beside a wall that is not quite plumb would be taken in halves.
const PINCH_COS: f32 = 0.17;
/// The most corners that are tested for a pinch together. It changes only the time that is taken.
const CORNERS_AT_ONCE: usize = 64;

/// Says whether a `stride` of this `length`, which has this `ending` among `walls`, should be made in halves.
#[inline(always)]
pub(super) fn is_in_doubt(
    near: &mut Surroundings,
    stride: &Stride,
    length: f32,
    ending: &Ending,
    walls: &[Wall],
) -> bool {
    let (Capsule { up, padded_radius, skin, slop, .. }, start) = (*near.capsule(), stride.start);
    let is_over = |least: f32| length > least * padded_radius;
    // Whether the ground's rim or flank is stepped down from is decided where the floor ends.
    let may_skip_rim = |edge: &SurfaceContact| {
        start.roll == 0.0 && (edge.point - start.point).dot(start.normal) < skin
    };
    // A slope that is no step at the target may be one where another wall turns the capsule into it.
    let is_cornered = |ground: &SurfaceContact| {
        walls.len() > 1
            && ground.position.distance(stride.from) < slop
            && walls.iter().any(|wall| wall.contact.normal().dot(up) > SHEER_COS)
    };
    match ending {
        Ending::Air(_) => is_over(SURE_FOOTED_STRIDE),
        _ if !is_over(MIN_STRIDE) => false,
        Ending::Brushing(edge) if is_over(SURE_FOOTED_STRIDE) || may_skip_rim(edge) => true,
        Ending::Ground(ground) | Ending::Brushing(ground) => {
            is_cornered(ground)
                || skips_ledge(near, stride, ground)
                || skips_pinch(near, stride.from, ground.position)
        }
        Ending::Blocked => true,
    }
}

/// Says whether `ground` is at the foot of a drop that is too deep for a step, or whether it is on
/// something that the round foot first meets at a steep angle, and that is no step from the start.
fn skips_ledge(near: &mut Surroundings, stride: &Stride, ground: &SurfaceContact) -> bool {
    let (capsule, start) = (*near.capsule(), stride.start);
    let SurfaceContact { position: base, point, .. } = *ground;
    if (start.point - point).dot(capsule.up) > capsule.max_step_down() + capsule.slop {
        return true;
    }
    let is_steep = (point - start.point).dot(start.normal) > capsule.highest_rolled_edge()
        || (start.roll == 0.0 && !capsule.is_walkable_rise(base - stride.from));
    is_steep
        && first_touch(near, stride.from, ground)
            .is_some_and(|edge| start.step_up(near, &edge, 0.0).is_none())
}

/// Returns the edge of `ground` as the capsule meets it from `from`, which is where a slow walk asks
/// whether it is a step.
fn first_touch(near: &mut Surroundings, from: Vec3A, ground: &SurfaceContact) -> Option<Edge> {
    let (Capsule { up, slop, .. }, gathered) = (*near.capsule(), near.gathered());
    let &SurfaceContact { collider, part, .. } = ground;
    let piece = gathered.pieces.iter().find(|it| (it.owner, it.part) == (collider, part))?;
    let base = from + up * ((ground.point - from).dot(up) + slop).at_least(0.0);
    let Separation { point, normal, .. } = piece.separation_from(base);
    Some(Edge { base, point, normal, collider, part, top: gathered.top_at(point, normal + up) })
}

/// Says whether the straight way cuts a corner that something else faces from near by, or that faces
/// along a locked axis. The way round that corner may then be closed.
fn skips_pinch(near: &mut Surroundings, from: Vec3A, to: Vec3A) -> bool {
    let capsule = *near.capsule();
    let Capsule { padded_radius, slop, .. } = capsule;
    // Both ends have room, so no corner can be cut deeper than by the sagitta of that chord.
    let sagitta = from.distance_squared(to) / (8.0 * padded_radius);
    if sagitta < slop {
        return false;
    }
    let cutting = capsule.cast_shape(padded_radius - slop).swept(from, to);
    let passing = cutting.with_radius(padded_radius + sagitta);
    let Gathered { colliders, pieces, .. } = near.gathered();
    let (middle, count) = (from.midpoint(to), pieces.len());
    let mut normal_of = |index: usize, swept| {
        let (collider, piece) = (&colliders[pieces[index].owner], &mut pieces[index]);
        (collider.is_hard() && piece.may_touch(swept)).then_some(())?;
        time_of_impact(piece, swept).map(|_| piece.separation(middle, capsule.core).normal)
    };

    let mut corners = 0..count;
    // Each other piece is measured once for a whole list of corners.
    while !corners.is_empty() {
        let cuts = corners.by_ref().filter_map(|corner| normal_of(corner, &cutting));
        let cuts: ArrayVec<_, CORNERS_AT_ONCE> = cuts.take(CORNERS_AT_ONCE).collect();
        let others = (0..count).filter_map(|other| normal_of(other, &passing));
        let lock = capsule.locked_axis.into_iter().flat_map(|axis| [axis, -axis]);
        let is_opposed = |facing: Vec3A| cuts.iter().any(|cut| facing.dot(*cut) < -PINCH_COS);
        if !cuts.is_empty() && lock.chain(others).any(is_opposed) {
            return true;
        }
    }
    false
}
