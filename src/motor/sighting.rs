//! The result of one search of the broad phase, kept so that the tick need not repeat it.

use arrayvec::ArrayVec;

use crate::backend::{ColliderRef, Margins, QueryContext, all_colliders_near};
use crate::geometry::Bounds;

/// The most colliders that are kept. Among more, a second search is a small part of the tick.
const MAX_SEEN: usize = 16;

/// The colliders that a character would meet in one box in the world.
pub(crate) struct Sighting<'a> {
    /// The box, which is empty unless the list is complete.
    searched: Bounds,
    colliders: ArrayVec<ColliderRef<'a>, MAX_SEEN>,
}

impl<'a> Sighting<'a> {
    #[inline(always)]
    pub fn none() -> Self {
        Self { searched: Bounds::EMPTY, colliders: ArrayVec::new() }
    }

    /// Searches the box, and returns the colliders unless there are too many.
    #[inline(always)]
    pub(super) fn search(
        &mut self,
        query: &QueryContext<'a>,
        searched: Bounds,
        margins: Margins,
    ) -> Option<&[ColliderRef<'a>]> {
        let add = |collider| !query.admits(collider) || self.colliders.try_push(collider).is_ok();
        all_colliders_near(query.world, &searched, margins, add).then_some(())?;
        self.searched = searched;
        Some(&self.colliders)
    }

    #[inline]
    pub fn searched(&self) -> Bounds {
        self.searched
    }

    /// Returns the colliders, if this is the very box that was searched.
    #[inline]
    pub(super) fn colliders_in(&self, searched: &Bounds) -> Option<&[ColliderRef<'a>]> {
        (self.searched == *searched).then_some(&self.colliders)
    }
}
