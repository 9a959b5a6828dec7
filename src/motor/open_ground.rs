//! The short way to make a move that meets nothing but gentle floors.
//!
//! Each piece has a separating plane that faces the move's target. Those planes alone say how high
//! the floors hold the capsule there, and that nothing else is in its way. Only the highest floor is
//! then measured, and there is no sweep and no cast down.

use super::capsule::Capsule;
use super::character_contacts::character_plane;
use super::down_cast::{SHEER_COS, is_on_face};
use super::nearby_collider::{ColliderKind, NearbyCollider};
use super::path::Start;
use super::surface_contact::SurfaceContact;
use super::surroundings::{Gathered, Surroundings};
use super::viewpoint::Viewpoint;
use crate::geometry::Piece;
use crate::math::Vec3A;

/// How far in front of a floor's plane the move must start, in padded radii. The plane of an edge
/// leans towards the target, and so cuts a little way into a capsule that is clear of the edge.
pub(super) const LEAST_CLEARANCE: f32 = 0.75;

/// Returns the ground at the end of a move to `target`. Returns nothing if the move needs a slide.
#[inline]
pub(super) fn move_over_open_ground(
    near: &mut Surroundings,
    from: Start,
    target: Vec3A,
) -> Option<SurfaceContact> {
    let capsule = near.capsule();
    let (up, most) = (capsule.up, capsule.max_lift());
    let way = capsule.swept_bounds(from.position(near.viewpoint.carry), target);
    let end = capsule.swept_bounds(target - up * most, target + up * most);
    let mut gathered = near.gathered_within(way.merged(&end));

    let (piece, lift) = highest_floor(&gathered, target)?;
    let capsule = &gathered.viewpoint.capsule;
    // Over a lower floor, a flat foot may still be on the edge that it has come from.
    let lift =
        capsule.lift_without_slide(lift).filter(|&it| it >= 0.0 || !capsule.has_flat_foot)?;
    let position = target + up * lift;
    is_way_open(&mut gathered, from, position).then_some(())?;
    rest_on(&gathered.viewpoint.capsule, &mut gathered.pieces[piece], position)
}

/// Measures the `floor` whose plane has put the base at `position`, and returns it as ground if the
/// capsule does rest on it there.
#[inline(always)]
pub(super) fn rest_on(
    capsule: &Capsule,
    floor: &mut Piece,
    position: Vec3A,
) -> Option<SurfaceContact> {
    let found = floor.separation(position, capsule.core);
    let is_resting = (found.distance - capsule.padded_radius).abs() < capsule.tolerance
        && capsule.is_gentle(found.normal.dot(capsule.up));
    let ground = is_resting.then(|| SurfaceContact::on_floor(capsule, floor, position, &found))?;
    (is_on_face(&ground, found.normal) && capsule.is_walkable(ground.normal)).then_some(ground)
}

/// Says whether a collider can lift the capsule with no more ado. Any other may have to be pushed,
/// or may be passed through.
#[inline(always)]
fn is_plain_floor(viewpoint: &Viewpoint, collider: &NearbyCollider) -> bool {
    let is_ridden =
        collider.kind == ColliderKind::Mover && viewpoint.ground == Some(collider.handle);
    collider.is_solid() && (collider.kind == ColliderKind::Fixed || is_ridden)
}

/// Returns the index of the floor that holds the capsule highest at `target`, and its lift. It gives up
/// at once if the plane of a sheer wall leaves no room there.
#[inline(always)]
fn highest_floor(gathered: &Gathered, target: Vec3A) -> Option<(usize, f32)> {
    let Gathered { viewpoint, colliders, pieces } = gathered;
    let capsule @ &Capsule { up, padded_radius, slop, tolerance, .. } = &viewpoint.capsule;
    let (mut best, mut best_rank) = (None, f32::NEG_INFINITY);
    for (index, piece) in pieces.iter().enumerate() {
        let (cos, depth) =
            (piece.cached_normal_cos(up), piece.depth_in_sphere(target, padded_radius));
        if depth <= -capsule.max_lift() {
            continue;
        }
        let collider = &colliders[piece.owner];
        if capsule.is_gentle(cos) && is_plain_floor(viewpoint, collider) {
            // The present ground wins a tie, so that the support does not flicker on a seam.
            let bias = if viewpoint.ground == Some(collider.handle) { tolerance } else { 0.0 };
            let rank = piece.depth_in_sphere(target - up * bias, padded_radius) / cos;
            if rank > best_rank {
                (best, best_rank) = (Some((index, rank - bias)), rank);
            }
        } else if depth > slop
            && cos.abs() < SHEER_COS
            && piece.may_overlap(&capsule.bounds_at(target))
        {
            return None;
        }
    }
    best
}

/// Says whether the straight way to `position` touches nothing but the floors, and leaves each other
/// character its room.
#[inline(always)]
fn is_way_open(gathered: &mut Gathered, from: Start, position: Vec3A) -> bool {
    let Gathered { viewpoint, colliders, pieces } = gathered;
    let capsule = &viewpoint.capsule;
    let shape = capsule.cast_shape(capsule.padded_radius - capsule.tolerance);
    let mut start = from.position(viewpoint.carry);
    let mut swept = shape.swept(start, position);
    pieces.iter_mut().all(|piece| {
        let collider = &colliders[piece.owner];
        if from.position(collider.start) != start {
            start = from.position(collider.start);
            swept = shape.swept(start, position);
        }
        let is_clear = !piece.may_touch(&swept)
            || (is_plain_floor(viewpoint, collider)
                && capsule.is_gentle(piece.cached_normal_cos(capsule.up))
                && piece.is_behind_plane(&swept, LEAST_CLEARANCE * shape.radius));
        is_clear
            && (collider.kind != ColliderKind::Character
                || character_plane(viewpoint, collider, piece, position).is_none())
    })
}
