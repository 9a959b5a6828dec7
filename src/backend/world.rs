//! The ways to hand over a Rapier world, and the read-only view that a tick gets of any of them.

use parry3d::partitioning::Bvh;
use rapier3d::prelude::*;
use serde::{Deserialize, Serialize};

use super::body::BodyRef;
use super::collider::ColliderRef;
use super::index::Index;
use crate::record::stored_as;
use crate::surface::Surfaces;

/// A Rapier world that can be stepped in: a [`PhysicsWorld`] or a [`WorldSets`]. This trait is
/// sealed.
pub trait World: ReadWorld + sealed::Sealed {}

impl World for PhysicsWorld {}
impl World for WorldSets<'_> {}

/// A Rapier world that can be queried: any [`World`], a [`WorldRef`] or a [`WithSurfaces`]. This
/// trait is sealed.
pub trait ReadWorld: sealed::Read {}

impl ReadWorld for PhysicsWorld {}
impl ReadWorld for WorldSets<'_> {}
impl ReadWorld for WorldRef<'_> {}
impl<S: Surfaces> ReadWorld for WithSurfaces<'_, S> {}

/// Shared borrows of Rapier's separate sets. Queries can run on it from several threads at once.
#[derive(Clone, Copy)]
pub struct WorldRef<'a> {
    /// The world's gravity.
    pub gravity: Vector,
    /// The parameters that the world is stepped with.
    pub integration_parameters: &'a IntegrationParameters,
    /// The broad phase.
    pub broad_phase: &'a BroadPhaseBvh,
    /// The narrow phase.
    pub narrow_phase: &'a NarrowPhase,
    /// The rigid bodies.
    pub bodies: &'a RigidBodySet,
    /// The colliders.
    pub colliders: &'a ColliderSet,
    /// The impulse joints.
    pub impulse_joints: &'a ImpulseJointSet,
    /// The multibody joints.
    pub multibody_joints: &'a MultibodyJointSet,
}

/// A world together with its rules for single colliders. A query that is given this sees what
/// [`step_with`](crate::CharacterController::step_with) does.
pub struct WithSurfaces<'a, S> {
    view: WorldView<'a>,
    surfaces: &'a S,
}

impl<'a, S: Surfaces> WithSurfaces<'a, S> {
    /// Borrows both.
    pub fn new(world: &'a impl ReadWorld, surfaces: &'a S) -> Self {
        Self { view: world.view(), surfaces }
    }
}

/// Borrows of Rapier's separate sets, for hand-built pipelines.
pub struct WorldSets<'a> {
    /// The world's gravity.
    pub gravity: Vector,
    /// The parameters that the world is stepped with.
    pub integration_parameters: &'a IntegrationParameters,
    /// The island manager.
    pub islands: &'a mut IslandManager,
    /// The broad phase.
    pub broad_phase: &'a BroadPhaseBvh,
    /// The narrow phase.
    pub narrow_phase: &'a NarrowPhase,
    /// The rigid bodies.
    pub bodies: &'a mut RigidBodySet,
    /// The colliders.
    pub colliders: &'a mut ColliderSet,
    /// The impulse joints.
    pub impulse_joints: &'a mut ImpulseJointSet,
    /// The multibody joints.
    pub multibody_joints: &'a mut MultibodyJointSet,
    /// The soft bodies.
    pub soft_bodies: &'a mut SoftBodySet,
}

/// When a step runs, relative to the world's step of the same tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum StepOrder {
    /// After the kinematic targets are set, and before the world steps.
    #[default]
    BeforeWorld,
    /// After the world has stepped. This suits engines that write kinematic targets late, and is
    /// exact on dynamic ground.
    AfterWorld,
}

stored_as!(StepOrder);

/// The parts of a world that a tick reads. It is `pub` only because the sealed trait returns it.
#[derive(Clone, Copy)]
pub struct WorldView<'a> {
    pub(crate) gravity: Vector,
    pub(crate) params: &'a IntegrationParameters,
    pub(super) bvh: &'a Bvh,
    pub(super) index: Index<'a>,
    pub(super) narrow_phase: &'a NarrowPhase,
    /// How far the game has moved every collider, if the broad phase may not know of that yet.
    pub(super) unseen_shift: Option<Vector>,
    /// Where some position-based bodies were a tick ago.
    pub(super) last_poses: &'a [(RigidBodyHandle, Pose)],
    /// In a replay, the bodies that moved nearby, as they were then. No other body moves.
    pub(super) past: Option<&'a [(RigidBodyHandle, RigidBody)]>,
    pub(super) bodies: &'a RigidBodySet,
    pub(super) colliders: &'a ColliderSet,
    pub(super) impulse_joints: &'a ImpulseJointSet,
    pub(super) multibody_joints: &'a MultibodyJointSet,
}

impl<'a> WorldView<'a> {
    /// Returns the same world as if it were stepped with `params`.
    pub(crate) fn with_params(self, params: &'a IntegrationParameters) -> Self {
        Self { params, ..self }
    }

    /// Returns the same world, with an `index` of the colliders that its broad phase may not know.
    pub(crate) fn with_index(self, index: Index<'a>) -> Self {
        Self { index, ..self }
    }

    /// Returns the same world, in which these bodies were at these poses a tick ago.
    pub(crate) fn with_last_poses(self, last_poses: &'a [(RigidBodyHandle, Pose)]) -> Self {
        Self { last_poses, ..self }
    }

    /// Returns a tree that has every collider where it is now, if there is one to be had.
    pub(super) fn complete_tree(&self) -> Option<&'a Bvh> {
        match self.index {
            Index::None => None,
            Index::Shared(index) => Some(index.tree(self.bodies, self.colliders)),
            #[cfg(feature = "bevy")]
            Index::BroadPhase => Some(self.bvh),
        }
    }

    /// Returns the same world, with a broad phase that may lag the colliders by `unseen_shift`.
    pub(crate) fn with_unseen_shift(self, unseen_shift: Option<Vector>) -> Self {
        Self { unseen_shift, ..self }
    }

    #[inline]
    pub(crate) fn body(&self, handle: RigidBodyHandle) -> Option<BodyRef<'a>> {
        match self.past {
            None => BodyRef::find(self.bodies, handle),
            Some(_) => self.past_body(handle).or_else(|| BodyRef::find(self.bodies, handle)),
        }
    }

    /// Returns a body as it was in the tick that is replayed, if it was recorded then.
    #[cold]
    pub(crate) fn past_body(&self, handle: RigidBodyHandle) -> Option<BodyRef<'a>> {
        self.past?.iter().find(|(past, _)| *past == handle).map(|(_, body)| BodyRef::new(body))
    }

    /// Looks up a body as [`parent_of`](Self::parent_of) would, so that it says if it is a
    /// character's.
    pub(crate) fn mover(&self, handle: RigidBodyHandle) -> Option<BodyRef<'a>> {
        let body = self.body(handle)?;
        Some(body.of_character(self.capsule_of(body.collider_handles()).is_some()))
    }

    /// Returns the one of a body's `colliders` that is a character's own, if there is one. A game
    /// may attach others, such as sensors, and an engine may list those first.
    pub(super) fn capsule_of(&self, colliders: &[ColliderHandle]) -> Option<ColliderHandle> {
        let is_capsule = |&handle: &_| self.collider(handle).is_some_and(ColliderRef::is_character);
        colliders.iter().copied().find(is_capsule)
    }

    /// Returns where a position-based body was a tick ago, if Rapier may have lost that.
    #[inline]
    pub(crate) fn last_pose(&self, body: RigidBodyHandle) -> Option<&'a Pose> {
        self.last_poses.iter().find(|(known, _)| *known == body).map(|(_, pose)| pose)
    }

    /// Returns the body of a collider or a support, with its handle, if it has one that is dynamic.
    #[inline]
    pub(crate) fn dynamic_body(
        &self,
        handle: Option<RigidBodyHandle>,
    ) -> Option<(RigidBodyHandle, BodyRef<'a>)> {
        Some((handle?, self.body(handle?).filter(|body| body.is_dynamic())?))
    }

    #[inline]
    pub(crate) fn collider(&self, handle: ColliderHandle) -> Option<ColliderRef<'a>> {
        self.colliders.get(handle).map(|collider| ColliderRef::new(handle, collider))
    }

    /// Returns the collider that has this place in its set, which is how a tree names it.
    #[inline]
    pub(super) fn collider_at(&self, index: u32) -> Option<ColliderRef<'a>> {
        self.colliders.get_unknown_gen(index).map(|(inner, handle)| ColliderRef::new(handle, inner))
    }

    /// Returns the body that `collider` is attached to, if it has one.
    #[inline]
    pub(crate) fn parent_of(&self, collider: ColliderRef) -> Option<BodyRef<'a>> {
        Some(self.body(collider.parent()?)?.of_character(collider.is_character()))
    }
}

/// Implements the sealed trait for reading, for types whose fields are named as Rapier's sets are.
macro_rules! impl_read {
    ($($world:ty),*) => {$(
        impl sealed::Read for $world {
            #[inline]
            fn view(&self) -> WorldView<'_> {
                let queries = self.broad_phase.as_query_pipeline(
                    self.narrow_phase.query_dispatcher(),
                    &self.bodies,
                    &self.colliders,
                    QueryFilter::default(),
                );
                WorldView {
                    gravity: self.gravity,
                    params: &self.integration_parameters,
                    bvh: queries.bvh,
                    index: Index::None,
                    narrow_phase: &self.narrow_phase,
                    unseen_shift: None,
                    last_poses: &[],
                    past: None,
                    bodies: &self.bodies,
                    colliders: &self.colliders,
                    impulse_joints: &self.impulse_joints,
                    multibody_joints: &self.multibody_joints,
                }
            }
        }
    )*};
}

/// Does the same for the sealed trait for writing.
macro_rules! impl_write {
    ($($world:ty),*) => {$(
        impl sealed::Sealed for $world {
            #[inline]
            fn sets(&mut self) -> WorldSets<'_> {
                WorldSets {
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
                }
            }
        }
    )*};
}

impl_read!(PhysicsWorld, WorldSets<'_>, WorldRef<'_>);
impl_write!(PhysicsWorld, WorldSets<'_>);

impl<S: Surfaces> sealed::Read for WithSurfaces<'_, S> {
    fn view(&self) -> WorldView<'_> {
        self.view
    }

    fn surface_rules(&self) -> Option<&dyn Surfaces> {
        Some(self.surfaces)
    }
}

pub(super) mod sealed {
    pub trait Read {
        #[doc(hidden)]
        fn view(&self) -> super::WorldView<'_>;
        #[doc(hidden)]
        fn surface_rules(&self) -> Option<&dyn super::Surfaces> {
            None
        }
    }

    pub trait Sealed {
        #[doc(hidden)]
        fn sets(&mut self) -> super::WorldSets<'_>;
    }
}
