//! One dynamic body's velocity, how an impulse changes it, and giving it that impulse.

use nalgebra::{Matrix6, Vector6};

use super::inverse_mass::{by_halves, inverse_mass, join, split};
use super::multibody::{joint_response, link_twist};
use super::world::WorldSets;
use crate::handle::RigidBodyHandle;
use crate::math::Vector;

/// The fraction of a link's whole response that is added along every axis in order to invert it. Its
/// joints leave it none along some, and any less would be lost in the rounding of the others.
const SINGULAR_PADDING: f64 = 1.0e-5;

/// A rigid body, a link of a multibody or the frame of a soft body.
#[derive(Clone, Debug)]
pub(super) struct BodyDynamics {
    pub handle: RigidBodyHandle,
    pub center_of_mass: Vector,
    pub mass: f32,
    pub twist: Vector6<f64>,
    /// Each column is the change in `twist` that a unit impulse along or about that axis makes.
    pub inverse_mass: Matrix6<f64>,
}

impl BodyDynamics {
    /// Reads a body. It fails if the body is gone, is not dynamic or is not finite. `buffer` is
    /// working space for multibodies.
    pub fn read(world: &WorldSets, handle: RigidBodyHandle, buffer: &mut Vec<f32>) -> Option<Self> {
        let body = world.bodies.get(handle).filter(|body| body.is_dynamic())?;
        let (twist, inverse_mass) = match world.multibody_joints.rigid_body_link(handle) {
            None => (join(body.linvel(), body.angvel()), inverse_mass(world, handle, body)),
            Some(link) => {
                let chain = world.multibody_joints.get_multibody(link.multibody)?;
                let mut response = Matrix6::<f32>::identity();
                for mut column in response.column_iter_mut() {
                    joint_response(chain, link.id, &column.clone_owned(), buffer)?;
                    column.copy_from(&link_twist(chain, link.id, buffer));
                }
                let twist = link_twist(chain, link.id, chain.generalized_velocity().as_slice());
                (twist.cast(), response.cast())
            }
        };
        let (center_of_mass, mass) = (*body.position() * body.local_center_of_mass(), body.mass());
        (twist.sum() + inverse_mass.sum()).is_finite().then_some(Self {
            handle,
            center_of_mass,
            mass,
            twist,
            inverse_mass,
        })
    }

    /// Gives the body an impulse and its moment, unless they are not finite.
    pub fn apply(&self, world: &mut WorldSets, wrench: &Vector6<f64>, buffer: &mut Vec<f32>) {
        let is_finite = wrench.cast::<f32>().sum().is_finite();
        let Some(body) = world.bodies.get_mut(self.handle).filter(|_| is_finite) else { return };
        if body.is_soft_frame() {
            let (impulse, moment) = split(wrench);
            body.apply_impulse(impulse, false);
            body.apply_torque_impulse(moment, false);
        } else if let Some(&link) = world.multibody_joints.rigid_body_link(self.handle) {
            if let Some(chain) = world.multibody_joints.get_multibody_mut_internal(link.multibody)
                && joint_response(chain, link.id, &wrench.cast(), buffer).is_some()
            {
                let mut velocities = chain.generalized_velocity_mut();
                velocities.iter_mut().zip(&*buffer).for_each(|(joint, change)| *joint += change);
            }
        } else {
            self.change_twist(world, &(self.inverse_mass * wrench), buffer);
        }
    }

    /// Adds a `change` that an impulse could make to the velocity of a rigid body or a link.
    pub fn change_twist(
        &self,
        world: &mut WorldSets,
        change: &Vector6<f64>,
        buffer: &mut Vec<f32>,
    ) {
        let (linear, angular) = split(change);
        if world.multibody_joints.rigid_body_link(self.handle).is_some() {
            let area = f64::from(world.integration_parameters.length_unit).powi(2);
            let whole = self.inverse_mass.diagonal().dot(&by_halves(1.0, area));
            let padding =
                Matrix6::from_diagonal(&by_halves(1.0, 1.0 / area)) * (SINGULAR_PADDING * whole);
            if let Some(wrench) = (self.inverse_mass + padding).lu().solve(change) {
                self.apply(world, &wrench, buffer);
            }
        } else if let Some(body) =
            world.bodies.get_mut(self.handle).filter(|_| (linear + angular).is_finite())
        {
            body.set_linvel(body.linvel() + linear, false);
            body.set_angvel(body.angvel() + angular, false);
        }
    }
}
