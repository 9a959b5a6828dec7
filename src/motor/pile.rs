//! Bounding the work of a character that is in a pile of others, as after many have spawned in one spot.
//!
//! It leaves such a pile by the mean of its ways out of the others, and a sample gives that mean too.
//! So it heeds some of those that overlap it, and no other character.

use arrayvec::ArrayVec;

use super::viewpoint::Viewpoint;
use crate::backend::ColliderRef;
use crate::handle::ColliderHandle;
use crate::math::origin_of;

/// The most overlapping characters that are heeded. They are five times as dense as a packed crowd.
const MAX_HEEDED: usize = 16;
/// An odd number whose multiples are evenly spread, and so put handles in no order of their own.
const SCRAMBLE: u32 = 0x9E37_79B9;

/// A sample of the characters that overlap this one. It does not depend on the order in which they come.
#[derive(Default)]
pub(super) struct Pile {
    /// Those with the least keys, in order. The last place is filled only in a pile, and is not heeded.
    sample: ArrayVec<(u32, ColliderHandle), { MAX_HEEDED + 1 }>,
}

impl Pile {
    #[inline(always)]
    pub fn is_deep(&self) -> bool {
        self.sample.is_full()
    }

    /// Takes note of the `other` character's collider.
    #[inline(never)]
    pub fn add(&mut self, viewpoint: &Viewpoint, other: ColliderRef) -> Option<()> {
        let Viewpoint { query, capsule, .. } = viewpoint;
        // Two characters give each other the same key, so most of those that heed one are heeded by it.
        let own = query.own_body.map_or(0, |body| body.into_raw_parts().0);
        let key = (own ^ other.parent()?.into_raw_parts().0).wrapping_mul(SCRAMBLE);
        self.sample.get(MAX_HEEDED).is_none_or(|&(last, _)| key < last).then_some(())?;
        let center = viewpoint.to_world(0.5 * capsule.core).as_vec3a();
        let distance = center.distance(origin_of(&query.world.parent_of(other)?.pose()));
        let overlaps = distance < capsule.girth + other.capsule_size()?.1;
        (overlaps && query.admits(other) && query.surface(other).solid).then_some(())?;
        self.sample.truncate(MAX_HEEDED);
        let place = self.sample.partition_point(|&(old, _)| old < key);
        self.sample.try_insert(place, (key, other.handle())).ok()
    }

    pub fn heeded(&self) -> impl Iterator<Item = ColliderHandle> {
        self.sample.iter().take(MAX_HEEDED).map(|&(_, collider)| collider)
    }
}
