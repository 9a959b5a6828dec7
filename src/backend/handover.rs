//! The sealed traits through which a game's world and its rules reach the kernel.

use std::collections::HashMap;
use std::sync::Arc;

use foldhash::fast::FixedState;

use super::collider::ColliderRef;
use super::world::{WorldMut, WorldView};
use crate::handle::ColliderHandle;
use crate::surface::Surface;

/// A Rapier world that can be stepped in: a `PhysicsWorld` or a [`WorldSets`](crate::WorldSets). This
/// trait is sealed.
pub trait World: ReadWorld + Write {}

/// A Rapier world that can be queried: any [`World`], a [`WorldRef`](crate::WorldRef) or a
/// [`WithSurfaces`](crate::WithSurfaces). This trait is sealed.
pub trait ReadWorld: Read {}

pub trait Read {
    #[doc(hidden)]
    fn view(&self) -> WorldView<'_>;
    #[doc(hidden)]
    fn surface_rules(&self) -> Option<&dyn Rules> {
        None
    }
}

pub trait Write {
    #[doc(hidden)]
    fn sets(&mut self) -> WorldMut<'_>;
}

/// A game's rules for single colliders.
pub trait Rules {
    /// May return nothing for a plain collider, which spares a short tick the copying and checking.
    fn surface(&self, collider: ColliderRef) -> Option<Surface>;

    /// Gives these rules as a map, if they are one. A character can remember only a map.
    fn as_map(&self) -> Option<&RuleMap> {
        None
    }
}

/// Rules by handle, in a table that copies share until one of them changes.
#[derive(Clone, Debug, Default)]
pub struct RuleMap(Arc<HashMap<ColliderHandle, Surface, FixedState>>);

impl RuleMap {
    pub(crate) fn insert(&mut self, collider: ColliderHandle, surface: Surface) -> Option<Surface> {
        let same = self.0.get(&collider).copied().filter(|old| *old == surface);
        same.or_else(|| Arc::make_mut(&mut self.0).insert(collider, surface))
    }

    pub(crate) fn remove(&mut self, collider: ColliderHandle) -> Option<Surface> {
        self.0.get(&collider)?;
        Arc::make_mut(&mut self.0).remove(&collider)
    }

    #[inline]
    pub(crate) fn get(&self, collider: ColliderHandle) -> Surface {
        self.0.get(&collider).copied().unwrap_or_default()
    }

    /// Says whether both maps share one table.
    #[inline]
    pub(crate) fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Rules for RuleMap {
    fn surface(&self, collider: ColliderRef) -> Option<Surface> {
        self.0.get(&collider.handle()).copied()
    }

    fn as_map(&self) -> Option<&RuleMap> {
        Some(self)
    }
}
