//! The ways to hand over a Rapier world, in either dimension.

use super::rapier::prelude::PhysicsWorld;
use super::surfaces::{Lent, Surfaces};
use super::{ReadWorld, World, WorldRef, WorldSets};
use crate::backend::{Read, Rules, WorldMut, WorldView, Write};

impl World for PhysicsWorld {}
impl World for WorldSets<'_> {}

impl ReadWorld for PhysicsWorld {}
impl ReadWorld for WorldSets<'_> {}
impl ReadWorld for WorldRef<'_> {}
impl<S: Surfaces> ReadWorld for WithSurfaces<'_, S> {}

/// A world together with its rules for single colliders. A query that is given this sees what a
/// character's `step_with` does.
pub struct WithSurfaces<'a, S> {
    view: WorldView<'a>,
    surfaces: Lent<'a, S>,
}

impl<'a, S: Surfaces> WithSurfaces<'a, S> {
    /// Borrows both.
    pub fn new(world: &'a impl ReadWorld, surfaces: &'a S) -> Self {
        Self { view: world.view(), surfaces: Lent(surfaces) }
    }
}

impl<S: Surfaces> Read for WithSurfaces<'_, S> {
    fn view(&self) -> WorldView<'_> {
        self.view
    }

    fn surface_rules(&self) -> Option<&dyn Rules> {
        Some(&self.surfaces)
    }
}

impl Read for WorldRef<'_> {
    #[inline]
    fn view(&self) -> WorldView<'_> {
        WorldView::new(self.parts())
    }
}

impl Read for WorldSets<'_> {
    #[inline]
    fn view(&self) -> WorldView<'_> {
        WorldView::new(self.to_ref().parts())
    }
}

impl Read for PhysicsWorld {
    #[inline]
    fn view(&self) -> WorldView<'_> {
        let sets = WorldRef {
            gravity: self.gravity,
            integration_parameters: &self.integration_parameters,
            broad_phase: &self.broad_phase,
            narrow_phase: &self.narrow_phase,
            bodies: &self.bodies,
            colliders: &self.colliders,
            impulse_joints: &self.impulse_joints,
            multibody_joints: &self.multibody_joints,
        };
        WorldView::new(sets.parts())
    }
}

/// Implements the sealed trait for writing, for types whose fields are named as Rapier's sets are.
macro_rules! impl_write {
    ($($world:ty),*) => {$(
        impl Write for $world {
            #[inline]
            fn sets(&mut self) -> WorldMut<'_> {
                WorldMut::new(WorldSets {
                    gravity: self.gravity,
                    integration_parameters: &self.integration_parameters,
                    islands: &mut self.islands,
                    broad_phase: &self.broad_phase,
                    narrow_phase: &self.narrow_phase,
                    bodies: &mut self.bodies,
                    colliders: &mut self.colliders,
                    impulse_joints: &mut self.impulse_joints,
                    multibody_joints: &mut self.multibody_joints,
                    soft_bodies: &mut self.soft_bodies,
                })
            }
        }
    )*};
}

impl_write!(PhysicsWorld, WorldSets<'_>);
