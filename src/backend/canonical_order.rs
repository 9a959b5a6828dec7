//! An order for colliders that depends on where they are and on their shapes, and not on their
//! handles or on the broad phase's history.
//!
//! The motor's sums and ties follow the order of its pieces. A different order changes only the
//! last bit of a move, but among several obstacles that can grow into another path.

use super::collider::ColliderRef;
use super::world::WorldView;
use crate::handle::ColliderHandle;
use crate::math::{Pose, Vector};

/// A direction along which no two tiles of a grid are equally far.
const SLANT: Vector = Vector::new(1.0, std::f32::consts::SQRT_2, std::f32::consts::E);

/// A list that gives colliders back in their canonical order.
pub(crate) struct CanonicalOrder(Vec<(u64, ColliderHandle)>);

impl CanonicalOrder {
    pub fn with_capacity(capacity: usize) -> Self {
        Self(Vec::with_capacity(capacity))
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    #[inline]
    pub fn push(&mut self, world: &WorldView, collider: ColliderRef) {
        // The place within the body comes first, so a ship's parts keep their order as it sails.
        let within = collider.pose_in_body().map_or(0, |pose| rank(pose.translation));
        // A replay must order the colliders by where they were then.
        let then = collider.parent().and_then(|body| world.past_body(body)).map(|body| body.pose());
        let key = u64::from(within) << 32 | u64::from(rank(collider.pose(then).translation));
        self.0.push((key, collider.handle()));
    }

    pub fn retain(&mut self, keeps: impl Fn(ColliderHandle) -> bool) {
        self.0.retain(|&(_, handle)| keeps(handle));
    }

    #[inline]
    pub fn sort(&mut self, world: &WorldView) {
        self.0.sort_unstable_by(|a, b| {
            a.0.cmp(&b.0).then_with(|| describe(world, a.1).cmp(&describe(world, b.1)))
        });
    }

    #[inline]
    pub fn get(&self, index: usize) -> Option<ColliderHandle> {
        self.0.get(index).map(|(_, handle)| *handle)
    }
}

/// Ranks a place by how far it is along [`SLANT`]. Colliders that move a little keep their ranks, so
/// a tie between two of them is not broken another way in each tick.
#[inline]
fn rank(place: Vector) -> u32 {
    place.dot(SLANT).to_bits()
}

/// Tells apart colliders that are in one place, as the meshes of a level often are.
#[cold]
fn describe(world: &WorldView, handle: ColliderHandle) -> Option<[[u32; 3]; 4]> {
    let collider = world.collider(handle)?;
    let (bounds, Pose { translation, rotation, .. }) =
        (collider.shape_bounds(&Pose::IDENTITY), collider.own_pose());
    let parts = [bounds.mins.into(), bounds.maxs.into(), translation, rotation.xyz()];
    Some(parts.map(|part| part.to_array().map(f32::to_bits)))
}
