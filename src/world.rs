//! The two ways to hand over a Rapier world, and the choices about how it is read.

use glamx::Vec3A;
use rapier3d::parry::partitioning::{Bvh, BvhNode, TraversalAction};
use rapier3d::prelude::*;
use serde::{Deserialize, Serialize};

/// A Rapier world: a [`PhysicsWorld`] or a [`WorldSets`]. This trait is sealed.
pub trait World: sealed::Sealed {}

impl World for PhysicsWorld {}
impl World for WorldSets<'_> {}

/// Borrows of Rapier's separate sets, for `bevy_rapier3d` and hand-built pipelines.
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

/// Which colliders a character meets. Sensors and disabled colliders are always left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Filter {
    /// The character's groups, tested against each collider's collision groups.
    pub groups: InteractionGroups,
    /// A body to pass through, such as something that the character carries.
    pub ignored_body: Option<RigidBodyHandle>,
}

impl Default for Filter {
    fn default() -> Self {
        InteractionGroups::all().into()
    }
}

impl From<InteractionGroups> for Filter {
    fn from(groups: InteractionGroups) -> Self {
        Self { groups, ignored_body: None }
    }
}

impl Filter {
    /// Sets [`groups`](Self::groups).
    #[must_use]
    pub fn with_groups(self, groups: InteractionGroups) -> Self {
        Self { groups, ..self }
    }

    /// Sets [`ignored_body`](Self::ignored_body).
    #[must_use]
    pub fn with_ignored_body(self, body: RigidBodyHandle) -> Self {
        Self { ignored_body: Some(body), ..self }
    }

    #[inline]
    pub(crate) fn admits(&self, collider: &Collider) -> bool {
        collider.is_enabled()
            && !collider.is_sensor()
            && self.groups.test(collider.collision_groups())
            && (self.ignored_body.is_none() || collider.parent() != self.ignored_body)
    }
}

/// The solver groups of a character's own body. With no memberships Rapier's solver leaves it
/// alone, and the otherwise meaningless filter marks it for other characters.
pub(crate) const CHARACTER_MARK: InteractionGroups = InteractionGroups::new(
    Group::NONE,
    Group::from_bits_retain(0x5EA1_E655),
    InteractionTestMode::And,
);

/// The parts of a world that a tick reads. It is only `pub` because the sealed trait returns it.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub(crate) gravity: Vector,
    pub(crate) params: &'a IntegrationParameters,
    pub(crate) tree: &'a Bvh,
    pub(crate) bodies: &'a RigidBodySet,
    pub(crate) colliders: &'a ColliderSet,
    pub(crate) impulse_joints: &'a ImpulseJointSet,
    pub(crate) multibody_joints: &'a MultibodyJointSet,
}

/// How far outside a box a collider may lie, and still matter to what is in it.
#[derive(Clone, Copy)]
pub(crate) struct Margins {
    pub movers: f32,
    /// It counts for no more than that of movers.
    pub characters: f32,
}

impl<'a> View<'a> {
    /// Whether `test` passes for every fixed collider that may touch `near`, and every other one
    /// within its margin of it. It stops at the first that fails.
    #[inline(always)]
    pub(crate) fn all_colliders_near(
        &self,
        near: &Aabb,
        margins: Margins,
        mut test: impl FnMut(ColliderHandle, &'a Collider) -> bool,
    ) -> bool {
        // Until the world's first step, its broad phase knows nothing.
        if self.tree.is_empty() {
            return self.colliders.iter().all(|(handle, collider)| test(handle, collider));
        }
        let within = |margin: f32| overlap_test(&Aabb::new(near.mins - margin, near.maxs + margin));
        let (is_in_range, mut has_passed) = (within(margins.movers), true);
        self.tree.traverse(|node| {
            if !is_in_range(node) {
                return TraversalAction::Prune;
            }
            let leaf = node.leaf_data().and_then(|index| self.colliders.get_unknown_gen(index));
            let Some((collider, handle)) = leaf else { return TraversalAction::Continue };
            let matters = match collider.solver_groups() == CHARACTER_MARK {
                true => within(margins.characters)(node),
                false => overlap_test(near)(node) || self.can_move(collider),
            };
            has_passed = !matters || test(handle, collider);
            if has_passed { TraversalAction::Prune } else { TraversalAction::EarlyExit }
        });
        has_passed
    }

    #[inline]
    fn can_move(&self, collider: &Collider) -> bool {
        collider
            .parent()
            .and_then(|body| self.bodies.get(body))
            .is_some_and(|body| !body.is_fixed())
    }
}

/// The leaves of `tree` that overlap `bounds`. Parry's own query makes a call for each node.
#[inline]
pub(crate) fn leaves_within<'a>(
    tree: &'a Bvh,
    bounds: &Aabb,
) -> impl Iterator<Item = u32> + use<'a> {
    tree.leaves(overlap_test(bounds))
}

#[inline]
fn overlap_test(bounds: &Aabb) -> impl Fn(&BvhNode) -> bool + use<> {
    let (low, high) = (Vec3A::from(bounds.mins), Vec3A::from(bounds.maxs));
    move |node| (Vec3A::from(node.mins()).cmple(high) & Vec3A::from(node.maxs()).cmpge(low)).all()
}

/// Implements the sealed trait for a type whose fields are named as Rapier's sets are.
macro_rules! impl_sealed {
    ($world:ty) => {
        impl sealed::Sealed for $world {
            #[inline]
            fn view(&self) -> View<'_> {
                let queries = self.broad_phase.as_query_pipeline(
                    self.narrow_phase.query_dispatcher(),
                    &self.bodies,
                    &self.colliders,
                    QueryFilter::default(),
                );
                View {
                    gravity: self.gravity,
                    params: &self.integration_parameters,
                    tree: queries.bvh,
                    bodies: &self.bodies,
                    colliders: &self.colliders,
                    impulse_joints: &self.impulse_joints,
                    multibody_joints: &self.multibody_joints,
                }
            }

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
    };
}

impl_sealed!(PhysicsWorld);
impl_sealed!(WorldSets<'_>);

mod sealed {
    pub trait Sealed {
        #[doc(hidden)]
        fn view(&self) -> super::View<'_>;
        #[doc(hidden)]
        fn sets(&mut self) -> super::WorldSets<'_>;
    }
}
