//! Casting the capsule along a straight line, with no slide.

use super::capsule::Capsule;
use super::down_cast::{DownHit, HitKind, cast_down, cast_down_among};
use super::nearby_collider::ColliderKind;
use super::surface_contact::SurfaceContact;
use super::surroundings::{Gathered, Surroundings};
use crate::geometry::{Impact, Piece, time_of_impact};
use crate::handle::RigidBodyHandle;
use crate::math::Vec3A;

/// Finds the first surface in the way of a move between two places, and where the skin comes to rest on
/// it. As in a slide, a surface that only grazes the skin or that is being left is not in the way. Nor is
/// a one-way deck or a character, unless the cast `meets_all`.
pub(crate) fn cast(
    near: &mut Surroundings,
    [from, to]: [Vec3A; 2],
    meets_all: bool,
) -> Option<SurfaceContact> {
    let capsule = *near.capsule();
    let [blocking, resting] = [capsule.slop, 0.0]
        .map(|graze| capsule.cast_shape(capsule.padded_radius - graze).swept(from, to));
    let Gathered { colliders, pieces, .. } = near.gathered_within(resting.bounds);
    let impacts =
        pieces.iter_mut().filter(|piece| piece.may_touch(&blocking)).filter_map(|piece| {
            let collider = &colliders[piece.owner];
            (meets_all || (collider.is_solid() && collider.kind != ColliderKind::Character))
                .then_some(())?;
            let impact = time_of_impact(piece, &blocking)?;
            let normal = impact.separation.normal;
            (collider.blocks(normal) && normal.dot(to - from) < 0.0).then_some((piece, impact))
        });
    let (piece, blocked) = impacts.min_by(|a, b| a.1.fraction.total_cmp(&b.1.fraction))?;
    let Impact { fraction, separation } = time_of_impact(piece, &resting).unwrap_or(blocked);
    let (collider, part, point) = (piece.owner, piece.part, separation.point);
    Some(SurfaceContact {
        position: from + (to - from) * fraction,
        collider,
        part,
        point,
        normal: separation.normal,
    })
}

/// Says whether the capsule's lower end could be lowered by `depth` as the tick starts.
pub(crate) fn has_room_below(near: &mut Surroundings, depth: f32) -> bool {
    let Capsule { up, padded_radius, slop, .. } = *near.capsule();
    let (sphere, drop) = (near.capsule().sphere(padded_radius - slop), -up * depth);
    // Each collider sees the start somewhere else. A capsule that hangs down from it covers them.
    let capsule = *near.capsule();
    near.set_capsule(capsule.resized(padded_radius, -depth));
    near.gather_for_move(Vec3A::ZERO, Vec3A::ZERO);
    near.set_capsule(capsule);
    let Gathered { colliders, pieces, .. } = near.gathered();
    pieces.iter_mut().all(|piece| {
        let collider = &colliders[piece.owner];
        time_of_impact(piece, &sphere.swept(collider.start, collider.start + drop))
            .is_none_or(|impact| !collider.blocks(impact.separation.normal))
    })
}

/// Returns how far the capsule could be lowered from `base`, up to `depth`, if `body` went down with it.
pub(crate) fn drop_with(
    near: &mut Surroundings,
    base: Vec3A,
    depth: f32,
    body: RigidBodyHandle,
) -> f32 {
    let capsule = *near.capsule();
    let mut gathered = near.gathered_within(capsule.swept_bounds(base, base - capsule.up * depth));
    let (shape, colliders) = (capsule.cast_shape(capsule.padded_radius), gathered.colliders);
    let stays = |piece: &Piece| colliders[piece.owner].body != Some(body);
    let below =
        cast_down_among(&mut gathered, (base, depth), shape, (None, stays), |_, _| HitKind::Any);
    below.obstacle.or(below.floor).map_or(depth, |hit| hit.depth)
}

/// Says whether the capsule could be lowered from `base` by `depth` without reaching any ground.
pub(crate) fn has_drop_of(near: &mut Surroundings, base: Vec3A, depth: f32) -> bool {
    let capsule = *near.capsule();
    let mut gathered = near.gathered_within(capsule.swept_bounds(base, base - capsule.up * depth));
    let shape = capsule.cast_shape(capsule.padded_radius);
    // The ledge that the capsule is beside is no ground, even if a fall would touch it.
    let is_under = |hit: &DownHit| {
        hit.separation.point.dot(capsule.up) < base.dot(capsule.up) - capsule.padded_radius
    };
    let classify =
        |_: &Piece, hit: &DownHit| if is_under(hit) { HitKind::Floor } else { HitKind::Ignored };
    cast_down(&mut gathered, base, depth, shape, classify).floor.is_none()
}
