//! Remembering where position-based bodies were, in a world whose steps may be split.
//!
//! With `max_ccd_substeps` over 1, Rapier makes such a body's whole move in the first part of a step,
//! and then reports that it is still. A character that steps afterwards cannot tell that it has moved.

use arrayvec::ArrayVec;

use super::broad_phase::{all_colliders_near, is_really_near};
use super::query::QueryContext;
use super::world::StepOrder;
use crate::error::is_valid_pose;
use crate::geometry::Bounds;
use crate::handle::RigidBodyHandle;
use crate::math::Pose;

/// The most bodies that are remembered, so that the list never allocates.
const MAX_REMEMBERED: usize = 8;

pub(crate) type LastPoses = ArrayVec<(RigidBodyHandle, Pose), MAX_REMEMBERED>;

/// Lists the position-based bodies that could reach the box that `bounds` gives in the next step,
/// unless there are none or the step cannot hide their moves.
#[inline]
pub(crate) fn poses_to_remember(
    query: &QueryContext,
    bounds: impl FnOnce() -> Bounds,
) -> Option<LastPoses> {
    let may_hide = query.world.params.may_split && query.order == StepOrder::AfterWorld;
    may_hide.then(|| poses_near(query, &bounds())).filter(|poses| !poses.is_empty())
}

#[cold]
fn poses_near(query: &QueryContext, bounds: &Bounds) -> LastPoses {
    let (world, margins, mut poses) = (query.world, query.widest_margins(), LastPoses::new());
    all_colliders_near(world, bounds, margins, |collider| {
        if let Some((handle, body)) = collider.parent().zip(world.parent_of(collider))
            && (body.is_position_based() && !body.is_character && is_valid_pose(&body.pose()))
            && (query.notices(collider) && is_really_near(world, collider, bounds, margins))
            && let Err(place) = poses.binary_search_by_key(&handle.0, |(known, _)| known.0)
            && place < MAX_REMEMBERED
        {
            poses.truncate(MAX_REMEMBERED - 1);
            poses.insert(place, (handle, body.pose()));
        }
        true
    });
    poses
}
