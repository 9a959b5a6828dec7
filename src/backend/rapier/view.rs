//! Reading a world of Rapier's, in either dimension.

use super::body::Body;
use super::bvh::all_leaves_within;
use super::collider::Collider;
use super::contacts::{joint, solid_contact};
use super::multibody::link_dynamics;
use super::parry::partitioning::Bvh;
use super::rapier::prelude::{
    BroadPhaseBvh, ColliderSet, ImpulseJointSet, IntegrationParameters, MultibodyJointSet,
    NarrowPhase, QueryFilter, RigidBodySet, Vector,
};
use super::shapes::unlisted_collider;
use super::space::{lift, lower};
use crate::backend::plain::{Joint, SolidContact, StepParams};
use crate::backend::port::{EngineWorld, LinkDynamics};
use crate::geometry::Bounds;
use crate::handle::{ColliderHandle, RigidBodyHandle};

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

impl<'a> WorldRef<'a> {
    /// Returns what the port is asked of, with the world's gravity and parameters.
    #[inline(always)]
    pub(crate) fn parts(self) -> (View<'a>, crate::math::Vector, StepParams) {
        let Self { narrow_phase, bodies, colliders, impulse_joints, multibody_joints, .. } = self;
        let (dispatcher, filter) = (narrow_phase.query_dispatcher(), QueryFilter::default());
        let bvh = self.broad_phase.as_query_pipeline(dispatcher, bodies, colliders, filter).bvh;
        let view = View { bvh, narrow_phase, bodies, colliders, impulse_joints, multibody_joints };
        let native = self.integration_parameters;
        let params = StepParams {
            dt: native.dt,
            length_unit: native.length_unit,
            max_linear_velocity: native.max_linear_velocity(),
            prediction_distance: native.prediction_distance(),
            substeps: native.num_solver_iterations,
            may_split: native.max_ccd_substeps > 1,
        };
        (view, lift(self.gravity), params)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct View<'a> {
    bvh: &'a Bvh,
    narrow_phase: &'a NarrowPhase,
    bodies: &'a RigidBodySet,
    colliders: &'a ColliderSet,
    impulse_joints: &'a ImpulseJointSet,
    multibody_joints: &'a MultibodyJointSet,
}

impl<'a> EngineWorld<'a> for View<'a> {
    type Body = Body<'a>;
    type Collider = Collider<'a>;

    #[inline(always)]
    fn body(self, handle: RigidBodyHandle) -> Option<Body<'a>> {
        // Unlike `get`, this lookup is inlined.
        let (body, found) = self.bodies.get_unknown_gen(handle.into_raw_parts().0)?;
        (lift(found) == handle).then_some(body)
    }

    fn body_at(self, place: u32) -> Option<Body<'a>> {
        Some(self.bodies.get_unknown_gen(place)?.0)
    }

    #[inline(always)]
    fn collider(self, handle: ColliderHandle) -> Option<Collider<'a>> {
        // Unlike `get`, this lookup is inlined.
        match self.collider_at(handle.into_raw_parts().0) {
            Some((found, collider)) if found == handle => Some(collider),
            _ => unlisted_collider(lower(handle)),
        }
    }

    #[inline(always)]
    fn collider_at(self, place: u32) -> Option<(ColliderHandle, Collider<'a>)> {
        self.colliders.get_unknown_gen(place).map(|(collider, handle)| (lift(handle), collider))
    }

    fn collider_count(self) -> usize {
        self.colliders.len()
    }

    fn collider_handles(self) -> impl Iterator<Item = ColliderHandle> + 'a {
        self.colliders.iter().map(|(handle, _)| lift(handle))
    }

    #[inline(always)]
    fn has_broad_phase(self) -> bool {
        !self.bvh.is_empty()
    }

    #[inline(always)]
    fn all_within(self, bounds: &Bounds, test: impl FnMut(u32, &Bounds) -> bool) -> bool {
        all_leaves_within(self.bvh, bounds, test)
    }

    #[inline]
    fn joints(self, body: RigidBodyHandle) -> impl Iterator<Item = Joint> + 'a {
        let set = self.impulse_joints;
        let attached = (!set.is_empty()).then(|| set.attached_enabled_joints(lower(body)));
        attached.into_iter().flatten().map(|(.., native)| joint(native))
    }

    fn solid_contacts(self, body: RigidBodyHandle) -> impl Iterator<Item = SolidContact> + 'a {
        let colliders = self.body(body).into_iter().flat_map(|body| body.colliders());
        let pairs = colliders.flat_map(move |&own| self.narrow_phase.contact_pairs_with(own));
        pairs.flat_map(move |pair| {
            let manifolds = pair.manifolds().iter();
            manifolds.filter_map(move |it| solid_contact(self.colliders, lower(body), pair, it))
        })
    }

    fn touching(self, collider: ColliderHandle) -> impl Iterator<Item = ColliderHandle> + 'a {
        let own = lower(collider);
        let pairs = self.narrow_phase.contact_pairs_with(own);
        pairs.filter(|pair| pair.has_any_active_contact()).map(move |pair| {
            lift(if pair.collider1 == own { pair.collider2 } else { pair.collider1 })
        })
    }

    fn are_known_apart(self, [one, two]: [ColliderHandle; 2]) -> bool {
        let pair = self.narrow_phase.contact_pair(lower(one), lower(two));
        pair.is_some_and(|pair| !pair.has_any_active_contact())
    }

    fn linked_bodies(self, body: RigidBodyHandle) -> impl Iterator<Item = RigidBodyHandle> + 'a {
        self.multibody_joints.attached_bodies(lower(body)).map(lift)
    }

    fn is_link(self, body: RigidBodyHandle) -> bool {
        self.multibody_joints.rigid_body_link(lower(body)).is_some()
    }

    fn link_dynamics(self, body: RigidBodyHandle, buffer: &mut Vec<f32>) -> Option<LinkDynamics> {
        let link = self.multibody_joints.rigid_body_link(lower(body))?;
        link_dynamics(self.multibody_joints.get_multibody(link.multibody)?, link.id, buffer)
    }
}
