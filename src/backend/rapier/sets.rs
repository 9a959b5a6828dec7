//! Writing to a world of Rapier's, in either dimension.

use nalgebra::Vector6;

use super::multibody::push_link;
use super::rapier::prelude::{
    self as native, ActiveCollisionTypes, BroadPhaseBvh, Capsule, ColliderBuilder, ColliderSet,
    Cuboid, ImpulseJointSet, IntegrationParameters, IslandManager, MultibodyJointSet, NarrowPhase,
    RigidBodyBuilder, RigidBodySet, SharedShape, SoftBodySet,
};
use super::space::{lift, lower, lower_spin, negated};
use super::view::WorldRef;
use crate::backend::plain::BodyShape;
use crate::backend::port::EngineWorldMut;
use crate::handle::{ColliderHandle, InteractionGroups, RigidBodyHandle};
use crate::math::{Pose, Vector};

/// Borrows of Rapier's separate sets, for hand-built pipelines.
pub struct WorldSets<'a> {
    /// The world's gravity.
    pub gravity: native::Vector,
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

impl WorldSets<'_> {
    #[inline(always)]
    pub(crate) fn to_ref(&self) -> WorldRef<'_> {
        WorldRef {
            gravity: self.gravity,
            integration_parameters: self.integration_parameters,
            broad_phase: self.broad_phase,
            narrow_phase: self.narrow_phase,
            bodies: self.bodies,
            colliders: self.colliders,
            impulse_joints: self.impulse_joints,
            multibody_joints: self.multibody_joints,
        }
    }

    #[inline]
    fn edit_body(&mut self, handle: RigidBodyHandle, edit: impl FnOnce(&mut native::RigidBody)) {
        self.bodies.get_mut(lower(handle)).map(edit);
    }

    fn edit_collider(&mut self, handle: ColliderHandle, edit: impl FnOnce(&mut native::Collider)) {
        self.colliders.get_mut(lower(handle)).map(edit);
    }
}

pub(crate) fn shared_shape(shape: BodyShape) -> SharedShape {
    match shape {
        BodyShape::Capsule { half_height, radius } => SharedShape::capsule_y(half_height, radius),
        BodyShape::Box(half) => SharedShape::new(Cuboid::new(lower(half.extend(half.x)))),
    }
}

impl EngineWorldMut for WorldSets<'_> {
    fn add_velocity(&mut self, body: RigidBodyHandle, linear: Vector, angular: Vector) {
        self.edit_body(body, |body| {
            body.set_linvel(body.linvel() + lower(linear), false);
            body.set_angvel(body.angvel() + lower_spin(angular), false);
        });
    }

    fn set_translation(&mut self, body: RigidBodyHandle, translation: Vector) {
        self.edit_body(body, |body| body.set_translation(lower(translation), true));
    }

    #[inline]
    fn set_next_pose(&mut self, body: RigidBodyHandle, pose: &Pose) {
        self.edit_body(body, |body| body.set_next_kinematic_position(lower(*pose)));
    }

    fn wake_up(&mut self, body: RigidBodyHandle) {
        self.edit_body(body, |body| body.wake_up(true));
    }

    fn insert_body(&mut self, pose: &Pose, shape: BodyShape) -> (RigidBodyHandle, ColliderHandle) {
        let body = RigidBodyBuilder::kinematic_position_based().pose(lower(*pose));
        let body = self.bodies.insert(body);
        let collider = ColliderBuilder::new(shared_shape(shape))
            .active_collision_types(ActiveCollisionTypes::all());
        (lift(body), lift(self.colliders.insert_with_parent(collider, body, self.bodies)))
    }

    fn remove_body(&mut self, body: RigidBodyHandle) {
        let Self { islands, colliders, impulse_joints, multibody_joints, soft_bodies, .. } = self;
        let body = lower(body);
        self.bodies.remove(
            body,
            islands,
            colliders,
            impulse_joints,
            multibody_joints,
            soft_bodies,
            true,
        );
    }

    fn set_shape(&mut self, collider: ColliderHandle, shape: BodyShape, contact_skin: f32) {
        self.edit_collider(collider, |collider| {
            collider.set_contact_skin(contact_skin);
            // A shape that is changed in place needs no memory.
            let is_set = match shape {
                BodyShape::Capsule { half_height, radius } => {
                    (collider.shape_mut().as_capsule_mut())
                        .map(|capsule| *capsule = Capsule::new_y(half_height, radius))
                }
                BodyShape::Box(half) => (collider.shape_mut().as_cuboid_mut())
                    .map(|cuboid| cuboid.half_extents = lower(half.extend(half.x))),
            };
            is_set.unwrap_or_else(|| collider.set_shape(shared_shape(shape)));
        });
    }

    fn set_groups(
        &mut self,
        collider: ColliderHandle,
        [collision, solver]: [InteractionGroups; 2],
    ) {
        self.edit_collider(collider, |collider| {
            collider.set_collision_groups(lower(collision));
            collider.set_solver_groups(lower(solver));
        });
    }

    fn set_force_event_threshold(&mut self, collider: ColliderHandle, threshold: f32) {
        self.edit_collider(collider, |it| it.set_contact_force_event_threshold(threshold));
    }

    fn set_collider_pose(&mut self, collider: ColliderHandle, pose: &Pose) {
        self.edit_collider(collider, |collider| collider.set_position(lower(*pose)));
    }

    fn negate_rotation(&mut self, collider: ColliderHandle) {
        self.edit_collider(collider, |it| it.set_rotation(negated(it.rotation())));
    }

    fn allow_sleep(&mut self, body: RigidBodyHandle) {
        self.edit_body(body, |body| {
            // Rounding gives a turned kinematic body a velocity at rest, and any velocity keeps it awake.
            if body.is_kinematic() && body.position() == body.next_position() {
                body.sleep();
            }
            let activation = body.activation_mut();
            activation.time_since_can_sleep = activation.time_until_sleep;
        });
    }

    fn push_soft_frame(&mut self, frame: RigidBodyHandle, impulse: Vector, moment: Vector) {
        self.edit_body(frame, |frame| {
            frame.apply_impulse(lower(impulse), false);
            frame.apply_torque_impulse(lower_spin(moment), false);
        });
    }

    fn push_link(&mut self, body: RigidBodyHandle, wrench: &Vector6<f64>, buffer: &mut Vec<f32>) {
        // Rapier looks again only at the bodies that have been borrowed for writing.
        self.edit_body(body, |_| {});
        if let Some(&link) = self.multibody_joints.rigid_body_link(lower(body))
            && let Some(chain) = self.multibody_joints.get_multibody_mut_internal(link.multibody)
        {
            push_link(chain, link.id, wrench, buffer);
        }
    }

    fn has_soft_bodies(&self) -> bool {
        !self.soft_bodies.is_empty()
    }
}
