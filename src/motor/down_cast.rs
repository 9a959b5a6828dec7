//! Casting a shape straight down, to find the first floor and the first edge or slope above it.

use super::nearby_collider::ColliderKind;
use super::surface_contact::SurfaceContact;
use super::surroundings::Gathered;
use crate::geometry::{CastShape, Piece, Separation, SweptShape, time_of_impact};
use crate::math::{Bound, Vec3A};

/// A surface whose normal has a smaller cosine than this with the up axis is a sheer wall. Rounding
/// tilts a plumb wall's normal slightly, and a fall must still slide past it.
pub(crate) const SHEER_COS: f32 = 1.0e-3;
/// How far below the highest floor so far the cast still looks, in tolerances. Any less, and it
/// could miss the present ground where that is flush with another floor.
const TIE_DEPTH: f32 = 2.0;
/// How deep a steep piece must enter the falling shape in order to stop it, in tolerances. A slide
/// leaves a wall up to one tolerance deep, and that wall's seams would otherwise count as ledges.
const BLOCKING_DEPTH: f32 = 1.5;
/// A sphere grazes an edge that would enter it by less than half of this many blocking depths.
const GRAZE: f32 = 100.0;

/// A contact whose cosine with a face is over this, that of 8°, is walked along that face. With less,
/// the pace along a ridge would depend on which of its triangles is touched.
const BLUNT_COS: f32 = 0.99;
/// A contact whose cosine with a face is over this, that of 0.25°, is on that face and on no edge.
const FLAT_COS: f32 = 0.999_99;

/// Where a shape that is cast down first touches one piece.
#[derive(Clone, Copy)]
pub(super) struct DownHit {
    /// How far the shape has dropped.
    pub depth: f32,
    pub separation: Separation,
    /// The piece's index, which holds until the next gather.
    pub piece: usize,
}

/// What a cast down found.
pub(super) struct DownCast {
    /// The highest floor. The cast may miss one that is below the obstacle.
    pub floor: Option<DownHit>,
    /// The first other piece that stops the shape above that floor. It is an edge or a steep slope.
    pub obstacle: Option<DownHit>,
}

/// What a cast down makes of a hit.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum HitKind {
    /// The hit is a floor if it is walkable, and otherwise an obstacle.
    Any,
    /// The hit is a floor if it is walkable, and is otherwise ignored.
    Floor,
    /// The hit is an obstacle even if it is walkable.
    Obstacle,
    Ignored,
}

/// Casts `shape` down from `from` by at most `max_depth`.
#[inline]
pub(super) fn cast_down(
    gathered: &mut Gathered,
    from: Vec3A,
    max_depth: f32,
    shape: CastShape,
    classify: impl Fn(&Piece, &DownHit) -> HitKind,
) -> DownCast {
    cast_down_among(gathered, (from, max_depth), shape, (None, |_| true), classify)
}

/// Does the same with only those pieces that `may_count`, which spares measuring the others.
/// The casts of one `search` go down the same line, and pass over what an earlier one has ignored.
#[inline]
pub(super) fn cast_down_among(
    gathered: &mut Gathered,
    (from, max_depth): (Vec3A, f32),
    shape: CastShape,
    (search, may_count): (Option<u32>, impl Fn(&Piece) -> bool),
    classify: impl Fn(&Piece, &DownHit) -> HitKind,
) -> DownCast {
    let (viewpoint, colliders, pieces) =
        (gathered.viewpoint, gathered.colliders, &mut *gathered.pieces);
    let (capsule, mut found) = (&viewpoint.capsule, DownCast { floor: None, obstacle: None });
    let mut limit = max_depth + shape.tolerance;
    let (mut best_rank, mut blocked_at) = (f32::INFINITY, f32::INFINITY);
    let mut swept = shape.swept(from, from - capsule.up * limit);
    for (index, piece) in pieces.iter_mut().enumerate() {
        if search == Some(piece.spent_by) || !(may_count(piece) && piece.may_touch(&swept)) {
            continue;
        }
        let Some(impact) = time_of_impact(piece, &swept) else { continue };
        let (collider, separation) = (&colliders[piece.owner], impact.separation);
        let depth = Some(impact.fraction * limit).filter(|&depth| depth > shape.tolerance);
        let hit = DownHit { depth: depth.unwrap_or(0.0), separation, piece: index };
        let is_held = collider.bears_weight(&separation, shape.radius - capsule.slop)
            && separation.normal.dot(capsule.up) >= SHEER_COS;
        match if is_held { classify(piece, &hit) } else { HitKind::Ignored } {
            HitKind::Any | HitKind::Floor
                if capsule.is_floor(piece, &separation)
                    && collider.kind != ColliderKind::Character =>
            {
                // The present ground wins a tie, so that the support does not flicker on a seam.
                let is_present = viewpoint.ground == Some(collider.handle);
                let rank = hit.depth - if is_present { shape.tolerance } else { 0.0 };
                if rank < best_rank {
                    (best_rank, found.floor) = (rank, Some(hit));
                    limit = limit.at_most(hit.depth + TIE_DEPTH * shape.tolerance);
                    if is_present && hit.depth == 0.0 {
                        break;
                    }
                    swept = shape.swept(from, from - capsule.up * limit);
                }
            }
            HitKind::Ignored | HitKind::Floor => piece.spent_by = search.unwrap_or(piece.spent_by),
            _ if hit.depth >= blocked_at => {}
            _ => {
                if let Some(depth) = blocked_depth(piece, &hit, (&swept, limit), shape, capsule.up)
                    && depth < blocked_at
                {
                    (blocked_at, found.obstacle) = (depth, Some(hit));
                    limit = limit.at_most(depth + TIE_DEPTH * shape.tolerance);
                    swept = shape.swept(from, from - capsule.up * limit);
                }
            }
        }
    }
    found.obstacle = found.obstacle.filter(|_| found.floor.is_none_or(|at| blocked_at < at.depth));
    found
}

/// Says whether a `hit` of a sphere that was cast down `from` there is only on a seam. The sphere has
/// then sunk through a surface that the cast has passed over. A blunt contact with the line where a
/// floor ends, at the foot of a steep slope, is on that floor.
pub(super) fn is_on_seam(gathered: &Gathered, from: Vec3A, hit: &DownHit) -> bool {
    let (Separation { point, normal, .. }, capsule) = (hit.separation, &gathered.viewpoint.capsule);
    let face = gathered.pieces[hit.piece].face_normal_at(point, normal + capsule.up, capsule.slop);
    let cos = face.map_or(1.0, |face| face.dot(normal));
    let counts = |piece: &Piece| cos <= BLUNT_COS || capsule.walkable_top(piece, point).is_some();
    cos < FLAT_COS && gathered.is_seam(point, from - capsule.up * hit.depth, counts)
}

/// Returns how far a cast of `shape` that is `limit` deep gets before the steep `piece` that it has
/// `hit` stops it, if it does.
#[inline(always)]
fn blocked_depth(
    piece: &mut Piece,
    hit: &DownHit,
    (swept, limit): (&SweptShape, f32),
    shape: CastShape,
    up: Vec3A,
) -> Option<f32> {
    let (entered, cos) = (BLOCKING_DEPTH * shape.tolerance, hit.separation.normal.dot(up));
    // Only a graze may pass an edge by, and needs a second cast.
    if shape.radius * cos * cos > GRAZE * entered {
        let room = hit.separation.distance - shape.radius + entered;
        return Some(hit.depth + room.at_least(0.0) / cos).filter(|&depth| depth < limit);
    }
    Some(time_of_impact(piece, &swept.with_radius(shape.radius - entered))?.fraction * limit)
}

/// Describes a walkable `hit` of a cast that started at `from`.
pub(super) fn floor_contact(gathered: &Gathered, from: Vec3A, hit: &DownHit) -> SurfaceContact {
    let (piece, capsule) = (&gathered.pieces[hit.piece], &gathered.viewpoint.capsule);
    let mut floor =
        SurfaceContact::on_floor(capsule, piece, from - capsule.up * hit.depth, &hit.separation);
    let tangent = hit.separation.normal;
    if !is_on_face(&floor, tangent) || !capsule.is_walkable(floor.normal) {
        floor.normal = gathered.top_at(floor.point, tangent + capsule.up).unwrap_or(capsule.up);
    }
    floor
}

/// Says whether a `floor` is touched on a face or on a blunt edge, given the contact's own normal.
#[inline(always)]
pub(super) fn is_on_face(floor: &SurfaceContact, tangent: Vec3A) -> bool {
    floor.normal.dot(tangent) > BLUNT_COS
}
