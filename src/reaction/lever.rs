//! A point on a dynamic body: how it moves, how it answers an impulse, and giving it one.

use glamx::Mat3;
use nalgebra::Vector6;
use rapier3d::prelude::{RigidBodyHandle, Vector};

use super::mobility::{Mobility, halves, joint_response, link_twist, wrench};
use crate::world::WorldSets;

pub(super) struct Lever {
    body: RigidBodyHandle,
    /// From the centre of mass to the point.
    arm: Vector,
    /// `None` for a multibody's link.
    mobility: Option<Mobility>,
    pub velocity: Vector,
    /// The change in that velocity for a unit impulse along each axis.
    pub response: Mat3,
    pub is_sleeping: bool,
    /// Whether a joint holds it, so that it cannot be flung away.
    pub is_jointed: bool,
}

impl Lever {
    /// The lever at `point`, in the body's frame. `work` is a reusable buffer.
    pub fn new(
        world: &WorldSets,
        handle: RigidBodyHandle,
        point: Vector,
        work: &mut Vec<f32>,
    ) -> Option<Self> {
        let body = world.bodies.get(handle).filter(|body| body.is_dynamic())?;
        let arm = *body.rotation() * (point - body.local_center_of_mass());
        let at_point = |twist: Vector6<f32>| {
            let (linear, angular) = halves(&twist);
            linear + angular.cross(arm)
        };
        let link = world.multibody_joints.rigid_body_link(handle);
        let (mobility, velocity, response) = match link {
            None => {
                let mobility = Mobility::of(world, handle, body);
                let response =
                    Vector::AXES.map(|axis| at_point(mobility.answer(&wrench(arm, axis))));
                (Some(mobility), body.linvel() + body.angvel().cross(arm), response)
            }
            Some(link) => {
                let chain = world.multibody_joints.get_multibody(link.multibody)?;
                let mut response = [Vector::ZERO; 3];
                for (column, axis) in response.iter_mut().zip(Vector::AXES) {
                    joint_response(chain, link.id, &wrench(arm, axis), work)?;
                    *column = at_point(link_twist(chain, link.id, work));
                }
                (
                    None,
                    at_point(link_twist(chain, link.id, chain.generalized_velocity().as_slice())),
                    response,
                )
            }
        };
        let response = Mat3::from_cols(response[0], response[1], response[2]);
        let is_jointed =
            link.is_some() || world.impulse_joints.attached_enabled_joints(handle).next().is_some();
        let is_sleeping = body.is_sleeping();
        (velocity.is_finite() && response.is_finite()).then_some(Self {
            body: handle,
            arm,
            mobility,
            velocity,
            response,
            is_sleeping,
            is_jointed,
        })
    }

    /// The inverse of the mass that the point has along the unit vector `direction`.
    pub fn inverse_mass(&self, direction: Vector) -> f32 {
        direction.dot(self.response * direction)
    }

    pub fn apply(&self, world: &mut WorldSets, impulse: Vector, wake: bool, work: &mut Vec<f32>) {
        let Some(body) = world.bodies.get_mut(self.body).filter(|_| impulse.is_finite()) else {
            return;
        };
        if wake {
            body.wake_up(true);
        }
        let wrench = wrench(self.arm, impulse);
        if body.is_soft_frame() {
            body.apply_impulse_at_point(impulse, body.center_of_mass() + self.arm, false);
        } else if let Some(mobility) = &self.mobility {
            let (linear, angular) = halves(&mobility.answer(&wrench));
            body.set_linvel(body.linvel() + linear, false);
            body.set_angvel(body.angvel() + angular, false);
        } else if let Some(&link) = world.multibody_joints.rigid_body_link(self.body)
            && let Some(chain) = world.multibody_joints.get_multibody_mut_internal(link.multibody)
            && joint_response(chain, link.id, &wrench, work).is_some()
        {
            // Rapier drops impulses on a multibody's links, so they go to its joints' velocities.
            let mut velocities = chain.generalized_velocity_mut();
            velocities.iter_mut().zip(&*work).for_each(|(velocity, change)| *velocity += change);
        }
    }
}
