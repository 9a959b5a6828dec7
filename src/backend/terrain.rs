//! Telling whether a point is underground. A terrain has no thickness, so nothing overlaps such a point.

use parry3d::query::{Ray, RayCast};

use super::broad_phase::{Margins, all_colliders_near};
use super::collider::ColliderRef;
use super::query::QueryContext;
use crate::geometry::Bounds;
use crate::math::{Pose, Vec3A};

/// Returns the nearest point to `point` on a terrain that lies over it, and the one straight `up` from
/// it, if that is within `range`.
///
/// The terrain must be the first thing overhead, since a cave has a roof of its own. A mesh must show its
/// back, and have nothing below it, or it could be the floor of an upper storey.
pub(crate) fn find_terrain_over(
    query: &QueryContext,
    point: Vec3A,
    up: Vec3A,
    range: f32,
) -> Option<[Vec3A; 2]> {
    let (depth, over, pose) = first_along(query, point, up, range)?;
    let is_terrain = match over.mesh() {
        Some(mesh) => {
            let ray = Ray::new(point.into(), up.into());
            let hit = mesh.cast_ray_and_get_normal(&pose, &ray, range, true)?;
            mesh.is_backface(hit.feature) && is_over_nothing(query, point, up, range)
        }
        None => over.depth_under_height_field(point, up).is_some(),
    };
    is_terrain.then(|| [over.project(&pose, point.into()), point + up * depth])
}

/// Says whether nothing solid is within `range` below `point`.
pub(crate) fn is_over_nothing(query: &QueryContext, point: Vec3A, up: Vec3A, range: f32) -> bool {
    first_along(query, point, -up, range).is_none()
}

/// Finds the first solid collider along a ray, with its distance and its pose.
fn first_along<'a>(
    query: &QueryContext<'a>,
    from: Vec3A,
    way: Vec3A,
    range: f32,
) -> Option<(f32, ColliderRef<'a>, Pose)> {
    let bounds = Bounds::around(from).swept(way * range);
    let mut first: Option<(f32, ColliderRef, Pose)> = None;
    all_colliders_near(
        query.world,
        &bounds,
        Margins { movers: 0.0, characters: 0.0 },
        |collider| {
            let pose = collider.pose(query.world.parent_of(collider).map(|body| body.pose()));
            // The handle settles a tie, which would otherwise follow the broad phase's order.
            if (query.admits(collider) && query.surface(collider).solid)
                && let Some(at) = collider.cast_ray(&pose, from.into(), way.into(), range)
                && first.is_none_or(|(old, it, _)| (at, collider.handle().0) < (old, it.handle().0))
            {
                first = Some((at, collider, pose));
            }
            true
        },
    );
    first
}
