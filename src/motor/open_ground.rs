//! The short way to make a move that meets nothing but gentle floors.
//!
//! Each piece has a separating plane that faces the move's target. Those planes alone say how high
//! the floors hold the capsule there, and that nothing else is in its way. Only the highest floor is
//! then measured, and there is no sweep and no cast down.

use parry3d::math::Vector;

use super::capsule::Capsule;
use super::down_cast::{DownHit, floor_contact};
use super::nearby_collider::{ColliderKind, NearbyCollider};
use super::path::Start;
use super::surface_contact::SurfaceContact;
use super::surroundings::{Gathered, Surroundings};
use super::viewpoint::Viewpoint;
use crate::geometry::Piece;

/// How far in front of a floor's plane the move must start, in padded radii. The plane of an edge
/// leans towards the target, and so cuts a little way into a capsule that is clear of the edge.
pub(super) const LEAST_CLEARANCE: f32 = 0.75;

/// Returns the ground at the end of a move to `target`. Returns nothing if the move needs a slide.
#[inline]
pub(super) fn move_over_open_ground(
    near: &mut Surroundings,
    from: Start,
    target: Vector,
) -> Option<SurfaceContact> {
    let capsule = near.capsule();
    let (&Capsule { up, core, padded_radius, tolerance, .. }, most) = (capsule, capsule.max_lift());
    (!capsule.has_flat_foot).then_some(())?;
    let way = capsule.swept_bounds(from.position(near.viewpoint.carry), target);
    let end = capsule.swept_bounds(target - up * most, target + up * most);
    let gathered = near.gathered_within(way.merged(&end));

    let (piece, lift) = highest_floor(&gathered, target)?;
    let position = target + up * gathered.viewpoint.capsule.lift_without_slide(lift)?;
    is_way_open(&gathered, from, position).then_some(())?;
    let separation = gathered.pieces[piece].separation(position, core);
    let is_resting = (separation.distance - padded_radius).abs() < tolerance
        && gathered.viewpoint.capsule.is_gentle(separation.normal.dot(up));
    let hit = DownHit { depth: 0.0, separation, piece };
    is_resting.then(|| floor_contact(&gathered, position, &hit))
}

/// Says whether a collider can lift the capsule with no more ado. Any other may have to be pushed,
/// or may be passed through.
#[inline(always)]
fn is_plain_floor(viewpoint: &Viewpoint, collider: &NearbyCollider) -> bool {
    let is_ridden =
        collider.kind == ColliderKind::Mover && viewpoint.ground == Some(collider.handle);
    collider.is_solid() && (collider.kind == ColliderKind::Fixed || is_ridden)
}

/// Returns the index of the floor that holds the capsule highest at `target`, and the lift that
/// clears the planes of all the floors.
#[inline(always)]
fn highest_floor(gathered: &Gathered, target: Vector) -> Option<(usize, f32)> {
    let Gathered { viewpoint, colliders, pieces } = gathered;
    let capsule = &viewpoint.capsule;
    let (mut best, mut best_rank, mut lift) = (0, f32::NEG_INFINITY, f32::NEG_INFINITY);
    let (mut owner, mut is_plain, mut bias) = (usize::MAX, false, 0.0);
    for (index, piece) in pieces.iter().enumerate() {
        if piece.owner != owner {
            let collider = &colliders[piece.owner];
            (owner, is_plain) = (piece.owner, is_plain_floor(viewpoint, collider));
            // The present ground wins a tie, so that the support does not flicker on a seam.
            bias = if viewpoint.ground == Some(collider.handle) { capsule.tolerance } else { 0.0 };
        }
        let cos = piece.cached_normal_cos(capsule.up);
        let needed = (capsule.padded_radius - piece.distance_bound(target, Vector::ZERO)) / cos;
        let needed = if is_plain & capsule.is_gentle(cos) { needed } else { f32::NEG_INFINITY };
        lift = if needed > lift { needed } else { lift };
        (best, best_rank) =
            if needed + bias > best_rank { (index, needed + bias) } else { (best, best_rank) };
    }
    best_rank.is_finite().then_some((best, lift))
}

/// Says whether the straight way to `position` touches nothing but the floors.
#[inline(always)]
fn is_way_open(gathered: &Gathered, from: Start, position: Vector) -> bool {
    let Gathered { viewpoint, colliders, pieces } = gathered;
    let capsule = &viewpoint.capsule;
    let shape = capsule.cast_shape(capsule.padded_radius - capsule.tolerance);
    pieces.chunk_by(|a, b| a.owner == b.owner).all(|pieces| {
        let collider = &colliders[pieces[0].owner];
        let swept = shape.swept(from.position(collider.start), position);
        let is_plain = is_plain_floor(viewpoint, collider);
        let is_open = |piece: &Piece| {
            let is_floor = is_plain & capsule.is_gentle(piece.cached_normal_cos(capsule.up));
            let least = if is_floor { LEAST_CLEARANCE * shape.radius } else { shape.radius };
            piece.is_behind_plane(&swept, least) || !piece.may_touch(&swept)
        };
        collider.kind != ColliderKind::Character && pieces.iter().all(is_open)
    })
}
