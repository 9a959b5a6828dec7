//! Finding the collider that has taken the place of one that is gone.

use super::broad_phase::all_colliders_now;
use super::collider::ColliderRef;
use super::query::QueryContext;
use crate::geometry::Bounds;
use crate::handle::{ColliderHandle, RigidBodyHandle};
use crate::math::{Pose, Vec3A};

/// Finds a collider that comes within `reach` of `point`, in place of the `lost` one. It must be on the
/// `moving` body, which is taken to be at the given pose, or be fixed if there is no such body.
///
/// The broad phase does not know a collider that is new since the world's last step. Such a collider
/// usually has the lost one's place in the set, or else the last place, so the search begins there.
#[cold]
pub(crate) fn find_replacement<'a>(
    query: &QueryContext<'a>,
    lost: ColliderHandle,
    moving: Option<(RigidBodyHandle, &Pose)>,
    (point, reach): (Vec3A, f32),
) -> Option<ColliderRef<'a>> {
    let world = query.world;
    let is_at_point = |collider: ColliderRef, body_pose: Option<Pose>| {
        query.admits(collider)
            && collider.distance_within(body_pose, point, reach).is_some()
            && query.surface(collider).solid
    };
    if let Some((body, pose)) = moving {
        return world.colliders_of(world.body(body)?).find(|&own| is_at_point(own, Some(*pose)));
    }
    let replacement_at = |index: u32| {
        let collider = world.collider_at(index)?;
        let body = world.parent_of(collider);
        let is_fixed = body.is_none_or(|body| body.is_fixed() && body.is_enabled());
        (is_fixed && is_at_point(collider, body.map(|body| body.pose()))).then_some(collider)
    };
    let count = world.collider_count() as u32;
    let likely = [lost.into_raw_parts().0, count, count.saturating_sub(1)];
    likely.into_iter().find_map(replacement_at).or_else(|| {
        let mut first = u32::MAX;
        all_colliders_now(world, &Bounds::around(point).loosened(reach), |collider| {
            let index = collider.handle().into_raw_parts().0;
            if index < first && replacement_at(index).is_some() {
                first = index;
            }
            true
        });
        world.collider_at(first)
    })
}
