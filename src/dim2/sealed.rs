//! The traits of a world in a plane, and lending such a world to the kernel.

use std::ops::{Deref, DerefMut};

use crate::backend::{self, Read, Rules, WorldMut, WorldView, Write};

/// A Rapier world that can be stepped in: a `PhysicsWorld` or a [`WorldSets`](super::WorldSets). This
/// trait is sealed.
pub trait World: ReadWorld + Write {}

/// A Rapier world that can be queried: any [`World`], a [`WorldRef`](super::WorldRef) or a
/// [`WithSurfaces`](super::WithSurfaces). This trait is sealed.
pub trait ReadWorld: Read {}

/// A borrow of such a world, which the kernel's calls accept. A game cannot make one, and so cannot give
/// a character the world of another dimension.
pub(super) struct Plane<W>(pub W);

impl<W: Deref<Target: ReadWorld>> backend::ReadWorld for Plane<W> {}
impl<W: DerefMut<Target: World>> backend::World for Plane<W> {}

impl<W: Deref<Target: ReadWorld>> Read for Plane<W> {
    #[inline]
    fn view(&self) -> WorldView<'_> {
        self.0.view()
    }

    fn surface_rules(&self) -> Option<&dyn Rules> {
        self.0.surface_rules()
    }
}

impl<W: DerefMut<Target: World>> Write for Plane<W> {
    #[inline]
    fn sets(&mut self) -> WorldMut<'_> {
        self.0.sets()
    }
}
