//! The ways to hand over the rules of single colliders, in either dimension.

use super::rapier::prelude::{Collider, ColliderHandle};
use super::{Surface, lift, lower};
use crate::backend::{ColliderRef, RuleMap, Rules};

/// Tells a character's `step_with` the rules of each collider near it. Use [`SurfaceMap`], or
/// implement it to read `user_data` or your own components.
pub trait Surfaces {
    /// The rules for one collider. It may be asked more than once in a step, and about colliders
    /// that the character does not touch.
    fn surface(&self, handle: ColliderHandle, collider: &Collider) -> Surface {
        let _ = (handle, collider);
        Surface::default()
    }

    /// Gives these rules as a map, if they are one. A character can remember only a map.
    #[doc(hidden)]
    fn as_map(&self) -> Option<&SurfaceMap> {
        None
    }
}

/// Rules by collider handle. A collider with no entry is plain.
///
/// A character shares the map that it was last stepped with, so that its queries follow the same
/// rules. The first change to a map after a step therefore copies it.
#[derive(Clone, Debug, Default)]
pub struct SurfaceMap(RuleMap);

impl SurfaceMap {
    /// An empty map.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets a collider's rules, and returns the ones that it had.
    pub fn insert(&mut self, collider: ColliderHandle, surface: Surface) -> Option<Surface> {
        lower(self.0.insert(lift(collider), lift(surface)))
    }

    /// Makes a collider plain again, and returns the rules that it had.
    pub fn remove(&mut self, collider: ColliderHandle) -> Option<Surface> {
        lower(self.0.remove(lift(collider)))
    }

    /// A collider's rules.
    #[inline]
    pub fn get(&self, collider: ColliderHandle) -> Surface {
        lower(self.0.get(lift(collider)))
    }
}

impl Surfaces for SurfaceMap {
    #[inline]
    fn surface(&self, handle: ColliderHandle, _: &Collider) -> Surface {
        self.get(handle)
    }

    fn as_map(&self) -> Option<&SurfaceMap> {
        Some(self)
    }
}

/// A game's rules, as the kernel asks for them.
pub(crate) struct Lent<'a, S>(pub &'a S);

impl<S: Surfaces> Rules for Lent<'_, S> {
    #[inline]
    fn surface(&self, collider: ColliderRef) -> Option<crate::surface::Surface> {
        let rules = self.0.surface(lower(collider.handle()), collider.native()?);
        (rules != Surface::default()).then(|| lift(rules))
    }

    fn as_map(&self) -> Option<&RuleMap> {
        self.0.as_map().map(|map| &map.0)
    }
}
