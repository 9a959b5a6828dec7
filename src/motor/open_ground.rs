//! The short way to make a move that meets nothing but gentle floors.
//!
//! Each piece has a separating plane that faces the move's target. Those planes alone say how high
//! the floors hold the capsule there, and that nothing else is in its way. Only the highest floor is
//! then measured, and there is no sweep and no cast down.

use super::capsule::Capsule;
use super::down_cast::{SHEER_COS, is_on_face};
use super::nearby_collider::{ColliderKind, NearbyCollider};
use super::path::Start;
use super::surface_contact::SurfaceContact;
use super::surroundings::{Gathered, Surroundings};
use super::viewpoint::Viewpoint;
use crate::geometry::{HighestFloor, Piece};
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
    let gathered = near.gathered_within(way.merged(&end));

    let (piece, lift) = highest_floor(&gathered, target)?;
    let capsule = &gathered.viewpoint.capsule;
    // Over a lower floor, a flat foot may still be on the edge that it has come from.
    let lift =
        capsule.lift_without_slide(lift).filter(|&it| it >= 0.0 || !capsule.has_flat_foot)?;
    let position = target + up * lift;
    is_way_open(&gathered, from, position).then_some(())?;
    rest_on(&gathered.viewpoint.capsule, &mut gathered.pieces[piece], position)
}

/// Says whether the plane of a sheer wall shows at once that a move to `target` is not that simple.
#[inline(always)]
pub(super) fn is_behind_wall(near: &mut Surroundings, target: Vec3A) -> bool {
    let Gathered { viewpoint: Viewpoint { capsule, .. }, pieces, .. } = near.gathered();
    pieces.iter().any(|piece| {
        piece.cached_normal_cos(capsule.up).abs() < SHEER_COS
            && piece.distance_bound(target, Vec3A::ZERO) < capsule.padded_radius - capsule.slop
    })
}

/// Starts a search for the gentle floor that holds the capsule highest, `gap` beyond its skin.
#[inline(always)]
pub(super) fn gentle_floors(capsule: &Capsule, gap: f32) -> HighestFloor {
    HighestFloor::new(capsule.up, capsule.padded_radius + gap, capsule.min_gentle_cos())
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

/// Returns the index of the floor that holds the capsule highest at `target`, and its lift.
#[inline(always)]
fn highest_floor(gathered: &Gathered, target: Vec3A) -> Option<(usize, f32)> {
    let Gathered { viewpoint, colliders, pieces } = gathered;
    let capsule = &viewpoint.capsule;
    // The present ground wins a tie, so that the support does not flicker on a seam.
    let bias = |piece: &Piece| match viewpoint.ground == Some(colliders[piece.owner].handle) {
        true => capsule.tolerance,
        false => 0.0,
    };
    let (mut floors, mut first) = (gentle_floors(capsule, 0.0), 0);
    for pieces in pieces.chunk_by(|a, b| a.owner == b.owner) {
        if is_plain_floor(viewpoint, &colliders[pieces[0].owner]) {
            floors.add_pieces(pieces, first, target - capsule.up * bias(&pieces[0]));
        }
        first += pieces.len();
    }
    floors.found().map(|(floor, lift)| (floor as usize, lift - bias(&pieces[floor as usize])))
}

/// Says whether the straight way to `position` touches nothing but the floors.
#[inline(always)]
fn is_way_open(gathered: &Gathered, from: Start, position: Vec3A) -> bool {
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
