//! The test for a move through the air with nothing near. It needs no pieces and no sweep.

use super::viewpoint::Viewpoint;
use crate::backend::{ColliderRef, MeshCache, PlainShape, has_triangle_within};
use crate::error::is_valid_pose;
use crate::geometry::Bounds;
use crate::math::Vec3A;

/// Returns the box in the world that it searched, if nothing is near a move to `target` by a capsule
/// that has no ground, and is carried to `carry` in any case.
#[inline(always)]
pub(crate) fn find_open_air(
    viewpoint: &mut Viewpoint,
    meshes: &mut MeshCache,
    [carry, target]: [Vec3A; 2],
) -> Option<Bounds> {
    // The floor under a character that is seen from above is in no broad phase.
    (!viewpoint.query.is_top_down()).then_some(())?;
    (viewpoint.carry, viewpoint.target) = (carry, target);
    let capsule = &viewpoint.capsule;
    // A flat foot lands on an edge that the round one is not yet near.
    let sole = target - capsule.up * capsule.padded_radius;
    let bounds = capsule.swept_bounds(carry, target).merged(&capsule.bounds_at(sole));
    let is_hollow = |collider: ColliderRef| is_hollow(viewpoint, meshes, collider, &bounds);
    let searched = viewpoint.find_nothing_but(None, is_hollow, &bounds)?;
    meshes.drop_unused();
    Some(searched)
}

/// Says whether `collider` is a fixed mesh with no triangle within `bounds`, or on the way there.
/// The box of a level's mesh holds every jump that is made in that level.
#[inline(never)]
fn is_hollow(
    viewpoint: &Viewpoint,
    meshes: &mut MeshCache,
    collider: ColliderRef,
    bounds: &Bounds,
) -> bool {
    let Viewpoint { query, capsule, origin, target, .. } = viewpoint;
    let Some(PlainShape::Mesh(mesh)) = collider.plain_shape() else { return false };
    let body = query.world.parent_of(collider);
    let pose = body.map_or(collider.own_pose(), |body| body.pose());
    if !(body.is_none_or(|body| body.is_fixed()) && is_valid_pose(&pose)) {
        return false;
    }
    let frame = collider.shape_frame(&pose, *origin);
    let bounds = bounds.merged(&capsule.bounds_at(Vec3A::ZERO)).loosened(collider.contact_skin());
    !has_triangle_within((collider, mesh), &frame, &bounds, (meshes, *target))
}
