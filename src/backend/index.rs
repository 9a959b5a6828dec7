//! Finding colliders that Rapier's broad phase does not know yet: all of them before the world's first
//! step, and one that has just replaced another.

use std::sync::OnceLock;

use parry3d::partitioning::{Bvh, BvhBuildStrategy};
use rapier3d::prelude::{Collider, ColliderSet, RigidBodySet};

use super::collider::ColliderRef;
use crate::error::FARTHEST;
use crate::geometry::Bounds;
use crate::handle::ColliderHandle;
use crate::math::Vector;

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
    #[cfg(feature = "bevy")]
    BroadPhase,
}

impl SharedIndex {
    pub(super) fn tree(&self, bodies: &RigidBodySet, colliders: &ColliderSet) -> &Bvh {
        let leaf = |(handle, inner): (ColliderHandle, &Collider)| {
            let body = inner.parent().and_then(|body| bodies.get(body));
            let bounds = ColliderRef::new(handle, inner).bounds(body.map(|body| body.position()));
            // The area of a half-space's box would overflow.
            let everywhere = Bounds::around(Vector::ZERO).loosened(FARTHEST).into();
            let is_sound = bounds.mins.cmple(bounds.maxs).all();
            Some((handle.into_raw_parts().0 as usize, bounds.intersection(&everywhere)?))
                .filter(|_| is_sound)
        };
        self.0.get_or_init(|| {
            Bvh::from_iter(BvhBuildStrategy::Binned, colliders.iter().filter_map(leaf))
        })
    }
}
