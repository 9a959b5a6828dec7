//! The effective mass of a point on a dynamic body, and applying an impulse there.

use glamx::Mat3;
use nalgebra::Vector6;
use rapier3d::prelude::{RigidBodyHandle, Vector};

use super::inverse_mass::{InverseMass, split, wrench};
use super::multibody::{joint_response, link_twist};
use super::world::WorldSets;

/// What an impulse on a body has to change.
#[expect(clippy::large_enum_variant, reason = "a box would allocate in every tick")]
enum Dynamics {
    /// The body's own velocity.
    RigidBody(InverseMass),
    /// The velocities of the joints of the multibody that the body is a link of.
    MultibodyLink,
}

/// A point on a dynamic body, with its velocity and its response to an impulse.
pub(crate) struct ImpulsePoint {
    body: RigidBodyHandle,
    /// The vector from the centre of mass to the point.
    arm: Vector,
    dynamics: Dynamics,
    pub velocity: Vector,
    /// The inverse effective mass: each column is the change in `velocity` that a unit impulse
    /// along that axis makes.
    pub response: Mat3,
    pub is_sleeping: bool,
    /// Whether a joint holds the body, so that it cannot be flung away.
    pub is_jointed: bool,
}

impl ImpulsePoint {
    /// Reads the body at `local_point`, which is in its own frame. It fails if the body is gone, is
    /// not dynamic or is not finite. `buffer` is working space for multibodies.
    pub fn new(
        world: &WorldSets,
        handle: RigidBodyHandle,
        local_point: Vector,
        buffer: &mut Vec<f32>,
    ) -> Option<Self> {
        let body = world.bodies.get(handle).filter(|body| body.is_dynamic())?;
        let arm = *body.rotation() * (local_point - body.local_center_of_mass());
        let at_point = |twist: Vector6<f32>| {
            let (linear, angular) = split(&twist);
            linear + angular.cross(arm)
        };
        let link = world.multibody_joints.rigid_body_link(handle);
        let (dynamics, velocity, response) = match link {
            None => {
                let inverse_mass = InverseMass::of(world, handle, body);
                let response = Vector::AXES
                    .map(|axis| at_point(inverse_mass.velocity_change(&wrench(arm, axis))));
                let velocity = body.linvel() + body.angvel().cross(arm);
                (Dynamics::RigidBody(inverse_mass), velocity, response)
            }
            Some(link) => {
                let chain = world.multibody_joints.get_multibody(link.multibody)?;
                let mut response = [Vector::ZERO; 3];
                for (column, axis) in response.iter_mut().zip(Vector::AXES) {
                    joint_response(chain, link.id, &wrench(arm, axis), buffer)?;
                    *column = at_point(link_twist(chain, link.id, buffer));
                }
                let twist = link_twist(chain, link.id, chain.generalized_velocity().as_slice());
                (Dynamics::MultibodyLink, at_point(twist), response)
            }
        };
        let response = Mat3::from_cols(response[0], response[1], response[2]);
        let is_jointed =
            link.is_some() || world.impulse_joints.attached_enabled_joints(handle).next().is_some();
        (velocity.is_finite() && response.is_finite()).then_some(Self {
            body: handle,
            arm,
            dynamics,
            velocity,
            response,
            is_sleeping: body.is_sleeping(),
            is_jointed,
        })
    }

    /// Returns the inverse of the point's effective mass along the unit vector `direction`.
    pub fn inverse_mass(&self, direction: Vector) -> f32 {
        direction.dot(self.response * direction)
    }

    /// Applies `impulse` at the point, unless it is not finite.
    pub fn apply(&self, world: &mut WorldSets, impulse: Vector, wake: bool, buffer: &mut Vec<f32>) {
        let Some(body) = world.bodies.get_mut(self.body).filter(|_| impulse.is_finite()) else {
            return;
        };
        if wake {
            body.wake_up(true);
        }
        let wrench = wrench(self.arm, impulse);
        if body.is_soft_frame() {
            body.apply_impulse_at_point(impulse, body.center_of_mass() + self.arm, false);
        } else if let Dynamics::RigidBody(inverse_mass) = &self.dynamics {
            let (linear, angular) = split(&inverse_mass.velocity_change(&wrench));
            body.set_linvel(body.linvel() + linear, false);
            body.set_angvel(body.angvel() + angular, false);
        } else if let Some(&link) = world.multibody_joints.rigid_body_link(self.body)
            && let Some(chain) = world.multibody_joints.get_multibody_mut_internal(link.multibody)
            && joint_response(chain, link.id, &wrench, buffer).is_some()
        {
            let mut velocities = chain.generalized_velocity_mut();
            velocities.iter_mut().zip(&*buffer).for_each(|(velocity, change)| *velocity += change);
        }
    }
}

/// Wakes a body, if it still exists.
pub(crate) fn wake_up(world: &mut WorldSets, handle: RigidBodyHandle) {
    if let Some(body) = world.bodies.get_mut(handle) {
        body.wake_up(true);
    }
}
