//! One dynamic body's velocity, how an impulse changes it, and giving it that impulse.

use nalgebra::{Matrix6, Vector6};

use super::inverse_mass::{by_halves, held_dynamics, split};
use super::world::{WorldMut, WorldView};
use crate::handle::RigidBodyHandle;
use crate::math::{Vec3A, transform};

/// The fraction of a link's whole response that is added along every axis in order to invert it. Its
/// joints leave it none along some, and any less would be lost in the rounding of the others.
const SINGULAR_PADDING: f64 = 1.0e-5;

/// A rigid body, a link of a multibody or the frame of a soft body.
#[derive(Clone, Debug)]
pub(super) struct BodyDynamics {
    pub handle: RigidBodyHandle,
    pub center_of_mass: Vec3A,
    pub mass: f32,
    pub twist: Vector6<f64>,
    /// Each column is the change in `twist` that a unit impulse along or about that axis makes.
    pub inverse_mass: Matrix6<f64>,
}

impl BodyDynamics {
    /// Reads a body. It fails if the body is gone, is not dynamic or is not finite. `buffer` is
    /// working space for multibodies.
    pub fn read(world: &WorldView, handle: RigidBodyHandle, buffer: &mut Vec<f32>) -> Option<Self> {
        let body = world.body(handle).filter(|body| body.is_dynamic())?;
        let (twist, inverse_mass) = match world.is_link(handle) {
            true => world.link_dynamics(handle, buffer)?,
            false => held_dynamics(world, handle, body),
        };
        let (center_of_mass, mass) =
            (transform(&body.pose(), body.local_center_of_mass()), body.mass());
        (twist.sum() + inverse_mass.sum()).is_finite().then_some(Self {
            handle,
            center_of_mass,
            mass,
            twist,
            inverse_mass,
        })
    }

    /// Gives the body an impulse and its moment, unless they are not finite.
    pub fn apply(&self, world: &mut WorldMut, wrench: &Vector6<f64>, buffer: &mut Vec<f32>) {
        let is_finite = wrench.cast::<f32>().sum().is_finite();
        let Some(body) = world.view().body(self.handle).filter(|_| is_finite) else { return };
        if body.is_soft_frame() {
            let (impulse, moment) = split(wrench);
            world.edit().push_soft_frame(self.handle, impulse.into(), moment.into());
        } else if world.view().is_link(self.handle) {
            world.edit().push_link(self.handle, wrench, buffer);
        } else {
            self.change_twist(world, &(self.inverse_mass * wrench), buffer);
        }
    }

    /// Adds a `change` that an impulse could make to the velocity of a rigid body or a link.
    pub fn change_twist(&self, world: &mut WorldMut, change: &Vector6<f64>, buffer: &mut Vec<f32>) {
        let (linear, angular) = split(change);
        if world.view().is_link(self.handle) {
            let area = f64::from(world.view().params.length_unit).powi(2);
            let whole = self.inverse_mass.diagonal().dot(&by_halves(1.0, area));
            let padding =
                Matrix6::from_diagonal(&by_halves(1.0, 1.0 / area)) * (SINGULAR_PADDING * whole);
            if let Some(wrench) = (self.inverse_mass + padding).lu().solve(change) {
                self.apply(world, &wrench, buffer);
            }
        } else if (linear + angular).is_finite() {
            world.edit().add_velocity(self.handle, linear.into(), angular.into());
        }
    }
}
