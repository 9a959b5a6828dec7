//! Putting bodies where a server had them, and stepping a copy of the world, in either dimension.

use super::rapier::prelude::{
    ImpulseJointHandle, JointEnabled, PhysicsWorld, RigidBody, RigidBodyType,
};
use super::sets::WorldSets;
use super::space::{lift, lower, lower_spin};
use crate::backend::plain::{BodyState, Drive, SuspendedJoints};
use crate::handle::RigidBodyHandle;
use crate::math::Pose;

impl WorldSets<'_> {
    pub(crate) fn put_body(&mut self, handle: RigidBodyHandle, state: &BodyState) {
        let Some(body) = self.bodies.get_mut(lower(handle)) else { return };
        let kinds = [RigidBodyType::KinematicVelocityBased, RigidBodyType::Dynamic];
        body.set_body_type(kinds[usize::from(state.is_dynamic)], false);
        body.set_enabled(true);
        body.set_position(lower(state.pose), false);
        if state.is_asleep {
            return body.sleep();
        }
        body.wake_up(false);
        body.set_linvel(lower(state.linear), false);
        body.set_angvel(lower_spin(state.angular), false);
        // Rapier would otherwise reuse the points at which the body touched others in its old place.
        for &collider in body.colliders() {
            if let Some(collider) = self.colliders.get_mut(collider) {
                collider.set_shape(collider.shared_shape().clone());
            }
        }
    }

    pub(crate) fn put_character(&mut self, handle: RigidBodyHandle, [pose, next]: [Pose; 2]) {
        if let Some(body) = self.bodies.get_mut(lower(handle)) {
            body.set_enabled(true);
            body.set_position(lower(pose), true);
            body.set_next_kinematic_position(lower(next));
        }
    }

    pub(crate) fn drive(&mut self, handle: RigidBodyHandle, drive: &Drive) {
        let dt = self.integration_parameters.dt;
        let is_awake = self.bodies.get(lower(handle)).is_some_and(|body| !body.is_sleeping());
        let Some(body) = is_awake.then(|| &mut self.bodies[lower(handle)]) else { return };
        let (linear, angular) = (lower(drive.linear), lower_spin(drive.angular));
        body.reset_forces(false);
        body.reset_torques(false);
        if drive.is_impulse {
            body.set_linvel(body.linvel() + linear * dt, false);
            body.set_angvel(body.angvel() + angular * dt, false);
        } else {
            body.add_force(linear * body.mass(), false);
            body.add_torque(body.mass_properties().effective_angular_inertia() * angular, false);
        }
    }

    pub(crate) fn disable(&mut self, handle: RigidBodyHandle) {
        if self.bodies.get(lower(handle)).is_some_and(RigidBody::is_enabled) {
            self.bodies[lower(handle)].set_enabled(false);
        }
    }

    pub(crate) fn suspend_joints(&mut self, SuspendedJoints(suspended): &mut SuspendedJoints) {
        let is_off = |body| self.bodies.get(body).is_some_and(|body| !body.is_enabled());
        let due = self.impulse_joints.iter().filter(|(handle, joint)| {
            let is_ours = suspended.contains(&handle.into_raw_parts());
            (is_ours || joint.data.enabled != JointEnabled::Disabled)
                && (is_off(joint.body1()) || is_off(joint.body2()))
        });
        let due = due.map(|(handle, _)| handle.into_raw_parts()).collect();
        for changed @ &(index, generation) in suspended.symmetric_difference(&due) {
            let handle = ImpulseJointHandle::from_raw_parts(index, generation);
            if let Some(joint) = self.impulse_joints.get_mut(handle, false) {
                joint.data.set_enabled(suspended.contains(changed));
            }
        }
        *suspended = due;
    }

    /// Copies the world, and disables each body that is awake unless it `is_kept`.
    pub(crate) fn sandbox(&self, is_kept: &dyn Fn(RigidBodyHandle) -> bool) -> Sandbox {
        let mut copy = Sandbox(PhysicsWorld {
            gravity: self.gravity,
            integration_parameters: *self.integration_parameters,
            islands: self.islands.clone(),
            broad_phase: self.broad_phase.clone(),
            narrow_phase: self.narrow_phase.clone(),
            bodies: self.bodies.clone(),
            colliders: self.colliders.clone(),
            impulse_joints: self.impulse_joints.clone(),
            multibody_joints: self.multibody_joints.clone(),
            soft_bodies: self.soft_bodies.clone(),
            ..PhysicsWorld::default()
        });
        let others = self.islands.active_bodies().map(lift).filter(|&body| !is_kept(body));
        others.for_each(|body| copy.sets().disable(body));
        copy
    }
}

/// A copy of a world, in which every handle means the same.
pub(crate) struct Sandbox(PhysicsWorld);

impl Sandbox {
    pub fn sets(&mut self) -> WorldSets<'_> {
        let world = &mut self.0;
        WorldSets {
            gravity: world.gravity,
            integration_parameters: &world.integration_parameters,
            islands: &mut world.islands,
            broad_phase: &world.broad_phase,
            narrow_phase: &world.narrow_phase,
            bodies: &mut world.bodies,
            colliders: &mut world.colliders,
            impulse_joints: &mut world.impulse_joints,
            multibody_joints: &mut world.multibody_joints,
            soft_bodies: &mut world.soft_bodies,
        }
    }

    pub fn step(&mut self, suspended: &mut SuspendedJoints) {
        self.sets().suspend_joints(suspended);
        self.0.step();
    }

    /// Lets queries find the bodies that have been put somewhere. A step that takes no time does that.
    pub fn refresh(&mut self, suspended: &mut SuspendedJoints) {
        let dt = std::mem::take(&mut self.0.integration_parameters.dt);
        self.step(suspended);
        self.0.integration_parameters.dt = dt;
    }
}
