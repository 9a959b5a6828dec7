//! A tree for the colliders that Rapier's broad phase does not know yet: all of them before the
//! world's first step, and one that has just replaced another.

use std::sync::OnceLock;

use parry3d::bounding_volume::Aabb;
use parry3d::partitioning::{Bvh, BvhBuildStrategy};

use super::trees::for_each_leaf_within;
use crate::error::FARTHEST;
use crate::geometry::Bounds;
use crate::math::Vec3A;

/// A tree of every collider, which a crowd builds once in a tick, and only if it needs one. Each of its
/// characters would otherwise read the whole set.
#[derive(Default)]
pub(crate) struct SharedIndex(OnceLock<Bvh>);

/// Where a search for those colliders looks.
#[derive(Clone, Copy)]
pub(crate) enum Index<'a> {
    /// It reads the whole set.
    None,
    Shared(&'a SharedIndex),
    /// The world has just stepped, so its broad phase knows every collider.
    #[cfg(feature = "hosted")]
    BroadPhase,
}

impl SharedIndex {
    /// Calls `visit` with the number of each of the `boxes` that overlaps `bounds`.
    pub fn for_each_within(
        &self,
        boxes: impl Iterator<Item = Bounds>,
        bounds: &Bounds,
        visit: impl FnMut(u32),
    ) {
        for_each_leaf_within(self.tree((0..).zip(boxes)), bounds, visit);
    }

    /// Returns the tree, which is built from each collider's place and box if there is none yet.
    pub(super) fn tree(&self, colliders: impl Iterator<Item = (u32, Bounds)>) -> &Bvh {
        let leaf = |(place, bounds): (u32, Bounds)| {
            // The area of a half-space's box would overflow.
            let everywhere = Bounds::around(Vec3A::ZERO).loosened(FARTHEST).into();
            let is_sound = bounds.mins.cmple(bounds.maxs).all();
            Some((place as usize, Aabb::from(bounds).intersection(&everywhere)?))
                .filter(|_| is_sound)
        };
        self.0.get_or_init(|| Bvh::from_iter(BvhBuildStrategy::Binned, colliders.filter_map(leaf)))
    }
}
