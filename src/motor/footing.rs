//! Finding where the capsule stands on one vertical line.
//!
//! Each piece blocks one interval of the line. The capsule stands on top of the highest interval
//! whose contact bears it: a floor, the edge of a step, or a crease. It so rises only as far as it
//! needs to, and a step takes nothing from its level travel.

use arrayvec::ArrayVec;

use super::capsule::Capsule;
use super::contact_plane::ContactPlane;
use super::down_cast::{DownHit, HitKind, cast_down_among, floor_contact, is_on_seam};
use super::flat_foot::flat_foot_ground;
use super::ground::ground_in_crease;
use super::ground_start::GroundStart;
use super::overlap::fits;
use super::step_edge::{Edge, StepLimit, step_ground};
use super::surface_contact::SurfaceContact;
use super::surroundings::Surroundings;
use crate::geometry::{PartIndex, Piece, Separation};
use crate::math::{Bound, Vec3A, shear_onto_plane};

/// The most edges on one line that are found not to be steps before the floor is taken. The cap
/// bounds the time that is spent beside a finely divided wall.
const MAX_REJECTED_EDGES: usize = 32;
/// How deep a step may put the capsule into something else, in capsule radii. Past it, the step is
/// buried and is passed over. Moving aside from there would fail, or go the wrong way.
const BURIED_DEPTH: f32 = 0.6;
/// A move that heads into an edge by less than this sine, that of 0.5°, runs alongside it. Rounding
/// would otherwise decide whether a walk beside a wedge rides up the wedge's edge.
const ALONGSIDE_SINE: f32 = 0.01;

/// One short, straight move over the ground.
#[derive(Clone, Copy)]
pub(super) struct Stride<'a> {
    pub start: &'a GroundStart,
    /// Where the base sets out from. The capsule has room there.
    pub from: Vec3A,
    /// The move, which lies along the ground that it sets out on.
    pub along: Vec3A,
    /// Whether the capsule climbs a kerb, which is a rising edge that the move runs alongside.
    pub climbs_kerbs: bool,
}

impl Stride<'_> {
    pub fn target(&self) -> Vec3A {
        self.from + self.along
    }

    /// Returns how far below the plane of its starting ground the stride may end. A move up a slope
    /// overshoots the crest, so it may undo its own rise. Rolling off a step's nose is no drop.
    pub fn max_drop(&self, capsule: &Capsule) -> f32 {
        let rise = self.along.dot(capsule.up).at_least(0.0);
        (capsule.snap_distance + self.start.roll + rise).at_least(capsule.slop)
    }

    /// Says whether walkable ground at `point`, with the base at `base`, is low enough to be a floor.
    fn reaches(&self, capsule: &Capsule, base: Vec3A, point: Vec3A) -> bool {
        point.dot(capsule.up) <= self.start.highest_floor(capsule)
            || capsule.is_walkable_rise(base - self.from)
    }
}

/// What there is to stand on along one vertical line.
#[derive(Default)]
pub(super) struct Footing {
    /// The highest contact that bears the capsule, and the normal of the plane along which the
    /// capsule would roll over it. On a step's edge that plane is steeper than the ground's.
    pub ground: Option<(SurfaceContact, Vec3A)>,
    /// The highest contact above that ground which does not bear the capsule.
    pub slope: Option<Edge>,
}

/// What a stride has passed over at the places that it has tried so far.
#[derive(Default)]
pub(super) struct Passed {
    /// Whether any edge has been a step, and whether any of those has been passed as a kerb.
    pub has_step: bool,
    pub has_kerb: bool,
    /// Whether the move has led out over a steep slope.
    pub leaves_slope: bool,
    /// The pieces that were no steps. A stride is too short for that to change.
    pieces: ArrayVec<(usize, PartIndex), MAX_REJECTED_EDGES>,
}

/// Finds the footing on the vertical line through `place`, which is where the base would be if the
/// ground went on unchanged.
pub(super) fn find_footing(
    near: &mut Surroundings,
    stride: &Stride,
    place: Vec3A,
    passed: &mut Passed,
) -> Footing {
    let (capsule, mut footing) = (*near.capsule(), Footing::default());
    let (up, level) = (capsule.up, place.dot(capsule.up));
    let (mut rejected, search) = (Rejected::new(), near.begin_search());
    footing.ground = loop {
        let Some(hit) = next_hit(near, stride, place, (search, &rejected)) else { break None };
        let (found, edge) = match hit {
            Hit::Seam(_) => (None, None),
            Hit::Floor(floor, tangent) => (Some((floor, tangent)), None),
            Hit::Edge(edge) => {
                let step = step_at(near, stride, &edge, level, passed).map(|it| (it, edge.normal));
                let found = step.or_else(|| {
                    stride.reaches(&capsule, edge.base, edge.point).then_some(())?;
                    ground_in_crease(near, edge.base).map(|crease| (crease, crease.normal))
                });
                (found, Some(edge))
            }
        };
        let mut is_unburied = |base: Vec3A| {
            base.dot(up) - level < capsule.max_lift()
                || fits(near, base, -BURIED_DEPTH * capsule.radius)
        };
        match found {
            Some((ground, _)) if is_unburied(ground.position) => break found,
            _ => footing.slope = footing.slope.or(edge),
        }
        let (Hit::Floor(SurfaceContact { point, .. }, normal)
        | Hit::Edge(Edge { point, normal, .. })
        | Hit::Seam(Separation { point, normal, .. })) = hit;
        if rejected.try_push([point, normal]).is_err() {
            break None;
        }
    };
    match capsule.has_flat_foot {
        true => on_rim(near, place, &footing).unwrap_or(footing),
        false => footing,
    }
}

/// Returns the footing of a flat foot at `place`, if an edge holds it above the `round` one's.
fn on_rim(near: &mut Surroundings, place: Vec3A, round: &Footing) -> Option<Footing> {
    let Capsule { up, tolerance, .. } = *near.capsule();
    let found = round.ground.map_or(f32::NEG_INFINITY, |(ground, _)| ground.position.dot(up));
    let is_above = |base: Vec3A| found < base.dot(up) - tolerance;
    let rim = is_above(place).then(|| flat_foot_ground(near, place, false))??;
    is_above(rim.position).then_some(Footing { ground: Some((rim, rim.normal)), slope: None })
}

/// The point and the normal of each contact on one line that has been found not to bear the capsule.
type Rejected = ArrayVec<[Vec3A; 2], MAX_REJECTED_EDGES>;

#[derive(Clone, Copy)]
enum Hit {
    /// A floor, and the normal of the contact with it.
    Floor(SurfaceContact, Vec3A),
    Edge(Edge),
    Seam(Separation),
}

/// Returns the highest contact on the vertical line through `place` that has not been `rejected`.
#[inline(always)]
fn next_hit(
    near: &mut Surroundings,
    stride: &Stride,
    place: Vec3A,
    (search, rejected): (u32, &Rejected),
) -> Option<Hit> {
    let capsule = *near.capsule();
    let Capsule { up, padded_radius, step_height, slop, .. } = capsule;
    // On short treads, one stride can cross two steps.
    let above = stride.start.highest_floor(&capsule) + step_height - place.dot(up);
    let above = above.at_least(0.0) + padded_radius;
    let (top, depth) = (place + up * above, above + stride.max_drop(&capsule));
    let classify = |piece: &Piece, hit: &DownHit| {
        let point = hit.separation.point;
        // A seam in a surface that has been rejected is no better than the surface.
        let is_part_of = |&[old, normal]: &[Vec3A; 2]| {
            (point - old).dot(normal).abs() < slop
                && (point.distance(old) < slop || capsule.walkable_top(piece, point).is_none())
        };
        if hit.depth == 0.0 || rejected.iter().any(is_part_of) {
            return HitKind::Ignored;
        }
        match (stride.reaches(&capsule, top - up * hit.depth, point), rejected.is_full()) {
            (true, false) => HitKind::Any,
            (true, true) => HitKind::Floor,
            (false, false) => HitKind::Obstacle,
            (false, true) => HitKind::Ignored,
        }
    };
    let sphere = capsule.sphere(padded_radius);
    let mut gathered = near.gathered_within(sphere.swept_bounds(top, top - up * depth));
    let below =
        cast_down_among(&mut gathered, (top, depth), sphere, (Some(search), |_| true), classify);
    let hit @ DownHit { separation, .. } = below.obstacle.or(below.floor)?;
    Some(match below.obstacle {
        Some(_) if gathered.is_seam(separation.point, top - up * hit.depth, |_| true) => {
            Hit::Seam(separation)
        }
        Some(_) => Hit::Edge(Edge::of(&gathered, top, &hit)),
        None if !rejected.is_empty() && is_on_seam(&gathered, top, &hit) => Hit::Seam(separation),
        None => Hit::Floor(floor_contact(&gathered, top, &hit), separation.normal),
    })
}

/// Says whether a `wall` that is met from a floor is a steep slope, and is no step.
pub(super) fn is_bare_slope(
    near: &mut Surroundings,
    stride: &Stride,
    wall: &ContactPlane,
    passed: &mut Passed,
) -> bool {
    let (capsule, ContactPlane { point, collider, part, .. }) = (*near.capsule(), *wall);
    let (normal, base) = (wall.normal(), point + wall.normal() * capsule.padded_radius);
    let edge = Edge { base, point, normal, collider, part, top: None };
    stride.start.roll == 0.0
        && normal.dot(capsule.up) > 0.0
        && !capsule.is_wall(normal)
        && !capsule.is_walkable(normal)
        && near.gathered().top_at(point, capsule.up).is_none()
        && step_at(near, stride, &edge, f32::NEG_INFINITY, passed).is_none()
}

/// Returns `edge` as ground if it is a step that the stride takes. `level` is the height of the base
/// on unchanged ground.
fn step_at(
    near: &mut Surroundings,
    stride: &Stride,
    edge: &Edge,
    level: f32,
    passed: &mut Passed,
) -> Option<SurfaceContact> {
    let (capsule, piece) = (*near.capsule(), (edge.collider, edge.part));
    // The rim of a top face may rise or fall along the stride, and is asked afresh.
    (edge.top.is_some() || !passed.pieces.contains(&piece)).then_some(())?;
    let step = match edge.base.dot(capsule.up) > level + capsule.tolerance {
        true => stride.start.step_up(near, edge, capsule.step_height),
        false => step_ground(near, edge, StepLimit::any_foot(capsule.max_step_down())),
    };
    if step.is_none() {
        passed.pieces.try_push(piece).ok();
    }
    let is_passed = !stride.climbs_kerbs && is_kerb(&capsule, edge, step?.normal, stride.along);
    passed.has_kerb |= is_passed;
    passed.has_step |= step.is_some();
    step.filter(|_| !is_passed)
}

/// Says whether `edge` opposes the move `along` only because it rises. It would not oppose the same
/// move made on its own `tread`.
fn is_kerb(capsule: &Capsule, edge: &Edge, tread: Vec3A, along: Vec3A) -> bool {
    let on_tread = shear_onto_plane(along, tread, capsule.up);
    on_tread.dot(capsule.up) > ALONGSIDE_SINE * on_tread.length()
        && edge.normal.dot(on_tread) > -ALONGSIDE_SINE * on_tread.length()
}
