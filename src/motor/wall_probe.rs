//! Finding walls and ledges to hold.

use super::capsule::Capsule;
use super::nearby_collider::{ColliderKind, NearbyCollider};
use super::surface_contact::SurfaceContact;
use super::surroundings::{Gathered, Surroundings};
use super::tread_probe::find_top;
use crate::geometry::Separation;
use crate::math::{Vec3A, planar_direction};

/// The sine of the most that a wall may lean from the vertical, which is 30°. Without a
/// limit, floors and ceilings could be held.
const MAX_WALL_LEAN_SINE: f32 = 0.5;

/// Finds the nearest wall within `reach` of the skin at `base`, among the colliders that pass
/// `is_wanted`.
pub(crate) fn find_wall(
    near: &mut Surroundings,
    base: Vec3A,
    reach: f32,
    is_wanted: impl Fn(&NearbyCollider) -> bool,
) -> Option<SurfaceContact> {
    let Capsule { up, core, padded_radius, slop, tolerance, .. } = *near.capsule();
    let bounds = near.capsule().swept_bounds(base - reach, base + reach);
    let Gathered { colliders, pieces, .. } = near.gathered_within(bounds);
    let (mut limit, mut nearest) = (padded_radius + reach + slop, None);
    for piece in pieces {
        let collider = &colliders[piece.owner];
        if collider.kind == ColliderKind::Character || !collider.is_solid() || !is_wanted(collider)
        {
            continue;
        }
        if let Some(Separation { distance, normal, point }) =
            piece.separation_within(base, core, limit)
            && normal.dot(up).abs() < MAX_WALL_LEAN_SINE
        {
            limit = distance;
            let gap = distance - padded_radius;
            let position = base - normal * if gap > tolerance { gap } else { 0.0 };
            let (collider, part) = (piece.owner, piece.part);
            nearest = Some(SurfaceContact { position, collider, part, point, normal });
        }
    }
    nearest
}

/// Finds the walkable top of `wall`, between the heights `lowest` and `highest` above `base`. The
/// contact's point is on that top, and its normal is the wall's.
pub(crate) fn find_ledge(
    near: &mut Surroundings,
    wall: &SurfaceContact,
    base: Vec3A,
    lowest: f32,
    highest: f32,
) -> Option<SurfaceContact> {
    let up = near.capsule().up;
    let on_wall = wall.point + up * (lowest - (wall.point - base).dot(up));
    let top = find_top(near, on_wall, -planar_direction(wall.normal, up)?, highest - lowest)?;
    Some(SurfaceContact { normal: wall.normal, ..top })
}
