//! Finding the collider that has taken the place of one that is gone.

use super::collider::ColliderRef;
use super::query::QueryContext;
use crate::handle::RigidBodyHandle;
use crate::math::{Pose, Vector};

/// Finds a collider that comes within `reach` of `point`. It must be on the `moving` body, which is
/// taken to be at the given pose, or be fixed if there is no such body.
///
/// The broad phase does not know a collider that is new since the world's last step, so this reads
/// the sets themselves. That is slow, but is needed only in the tick in which a support goes.
#[cold]
pub(crate) fn find_replacement<'a>(
    query: &QueryContext<'a>,
    moving: Option<(RigidBodyHandle, &Pose)>,
    point: Vector,
    reach: f32,
) -> Option<ColliderRef<'a>> {
    let world = query.world;
    let is_at_point = |collider: ColliderRef, body_pose: Option<&Pose>| {
        query.admits(collider)
            && collider.distance_within(body_pose, point, reach).is_some()
            && query.surface(collider).solid
    };
    if let Some((body, pose)) = moving {
        let handles = world.body(body)?.collider_handles().iter();
        return handles
            .filter_map(|&h| world.collider(h))
            .find(|&own| is_at_point(own, Some(pose)));
    }
    let mut colliders = world.colliders.iter().map(|(h, inner)| ColliderRef::new(h, inner));
    colliders.find(|&collider| {
        let body = world.parent_of(collider);
        body.is_none_or(|body| body.is_fixed() && body.is_enabled())
            && is_at_point(collider, body.map(|body| body.pose()))
    })
}
