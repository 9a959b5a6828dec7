//! Casting a shape straight down, to find the first walkable surface and the first steep one.

use parry3d::math::Vector;

use super::capsule::Capsule;
use super::surface_contact::SurfaceContact;
use super::surroundings::Gathered;
use crate::geometry::{CastShape, Piece, Separation, time_of_impact};

/// A surface whose normal has a smaller cosine than this with the up axis is a sheer wall. Rounding
/// tilts a plumb wall's normal slightly, and a fall must still slide past it.
pub(super) const SHEER_COS: f32 = 1.0e-3;
/// A piece whose separating plane has a greater cosine than this with the up axis, that of 60°, is
/// probably a floor. This only orders the search, so that time is not spent on walls first.
const LIKELY_FLOOR_COS: f32 = 0.5;
/// How far below the highest floor so far the cast still looks, in tolerances. Any less, and it
/// could miss the present ground where that is flush with another floor.
const TIE_DEPTH: f32 = 2.0;

/// Where a shape that is cast down first touches one piece.
#[derive(Clone, Copy)]
pub(super) struct DownHit {
    /// How far the shape has dropped.
    pub depth: f32,
    pub separation: Separation,
    /// The piece's index.
    pub piece: usize,
}

/// What a cast down found.
pub(super) struct DownCast {
    /// The highest walkable hit.
    pub floor: Option<DownHit>,
    /// The highest steep hit, if it comes before the floor.
    pub steep: Option<DownHit>,
}

/// Casts `shape` down from `from` by at most `max_depth`.
pub(super) fn cast_down(
    gathered: &mut Gathered,
    from: Vector,
    max_depth: f32,
    shape: CastShape,
) -> DownCast {
    let (viewpoint, colliders, pieces) =
        (gathered.viewpoint, gathered.colliders, &mut *gathered.pieces);
    let capsule = &viewpoint.capsule;
    let mut found = DownCast { floor: None, steep: None };
    let (mut limit, mut best_rank) = (max_depth + shape.tolerance, f32::INFINITY);
    let first = likeliest_floor(pieces, from, shape.core, capsule.up);
    for index in (first..pieces.len()).chain(0..first) {
        let (piece, to) = (&mut pieces[index], from - capsule.up * limit);
        if piece.is_culled(from, to, shape) {
            continue;
        }
        let Some(impact) = time_of_impact(piece, from, to, shape) else { continue };
        let (collider, separation) = (&colliders[piece.owner], impact.separation);
        if !collider.bears_weight(&separation, shape.radius - capsule.slop)
            || separation.normal.dot(capsule.up) < SHEER_COS
        {
            continue;
        }
        let depth = impact.fraction * limit;
        let depth = if depth > shape.tolerance { depth } else { 0.0 };
        let hit = DownHit { depth, separation, piece: index };
        if capsule.is_walkable(separation.normal) {
            // The present ground wins a tie, so that the support does not flicker on a flush seam.
            let is_present = viewpoint.ground == Some(collider.handle);
            let rank = depth - if is_present { shape.tolerance } else { 0.0 };
            if rank < best_rank {
                (best_rank, found.floor) = (rank, Some(hit));
                limit = limit.min(depth + TIE_DEPTH * shape.tolerance);
                if is_present && depth == 0.0 {
                    break;
                }
            }
        } else if found.steep.is_none_or(|steep| depth < steep.depth) {
            found.steep = Some(hit);
        }
    }
    if let (Some(floor), Some(steep)) = (found.floor, found.steep) {
        let overlap_at_floor =
            (floor.depth - steep.depth) * steep.separation.normal.dot(capsule.up);
        found.steep = found.steep.filter(|_| overlap_at_floor > shape.tolerance);
    }
    found
}

/// Returns the index of the piece that is most likely to be the floor. Once the floor is found, the
/// cast is short and the other pieces are culled cheaply.
#[inline]
fn likeliest_floor(pieces: &[Piece], base: Vector, core: Vector, up: Vector) -> usize {
    let mut nearest = (0, f32::INFINITY);
    for (index, piece) in pieces.iter().enumerate() {
        let bound = piece.distance_bound(base, core);
        let is_nearer_floor = bound < nearest.1 && piece.cached_normal_cos(up) > LIKELY_FLOOR_COS;
        nearest = if is_nearer_floor { (index, bound) } else { nearest };
    }
    nearest.0
}

/// Describes a walkable `hit` of a cast that started at `from`.
pub(super) fn floor_contact(gathered: &Gathered, from: Vector, hit: &DownHit) -> SurfaceContact {
    let (piece, capsule) = (&gathered.pieces[hit.piece], &gathered.viewpoint.capsule);
    let (Capsule { up, slop, .. }, Separation { point, normal, .. }) = (*capsule, hit.separation);
    // On an edge, the contact's normal tilts as the capsule rolls over it. Walking along that
    // normal would slow the character at every ledge, so the face's normal is used.
    let normal = match piece.face_normal_at(point, normal + up, slop) {
        Some(face) if capsule.is_walkable(face) => face,
        Some(_) => up,
        None => normal,
    };
    let position = from - up * hit.depth;
    SurfaceContact { position, collider: piece.owner, point, normal, height: point.dot(up) }
}
