//! The effective mass of a point on a dynamic body, and applying an impulse there.

use nalgebra::{Matrix6, Vector6};

use super::assembly::{Assembly, Weight};
use super::body_dynamics::BodyDynamics;
use super::inverse_mass::{split, wrench};
use super::world::WorldSets;
use crate::handle::RigidBodyHandle;
use crate::math::{Mat3, Vector};

/// Working space for impulses. It belongs to the point that was last read with it.
#[derive(Clone, Debug, Default)]
pub(crate) struct ImpulseBuffers {
    joints: Vec<f32>,
    assembly: Assembly,
}

/// A point on a dynamic body, with its velocity and its response to an impulse.
pub(crate) struct ImpulsePoint {
    body: BodyDynamics,
    /// The vector from the centre of mass to the point.
    arm: Vector,
    /// Whether an impulse is spread over the assembly in the buffers.
    is_spread: bool,
    pub velocity: Vector,
    /// The inverse effective mass: each column is the change in `velocity` that a unit impulse
    /// along that axis makes.
    pub response: Mat3,
    pub is_sleeping: bool,
    /// Whether a joint holds the body, so that it cannot be flung away.
    pub is_jointed: bool,
    /// Whether the response includes a heavier body that rests on this one.
    pub is_laden: bool,
}

impl ImpulsePoint {
    /// Reads the body at `local_point`, which is in its own frame. It fails if the body is gone, is
    /// not dynamic or is not finite. Under a `weight`, light ground responds together with all that
    /// is coupled to it.
    pub fn new(
        world: &WorldSets,
        handle: RigidBodyHandle,
        local_point: Vector,
        weight: Option<&Weight>,
        buffers: &mut ImpulseBuffers,
    ) -> Option<Self> {
        let (body, rigid) =
            (BodyDynamics::read(world, handle, &mut buffers.joints)?, world.bodies.get(handle)?);
        let arm = *rigid.rotation() * (local_point - rigid.local_center_of_mass());
        let spread = weight.filter(|_| !rigid.is_soft_frame()).and_then(|weight| {
            let steady = wrench(arm, weight.gravity_step * weight.mass);
            buffers.assembly.build(world, &body, weight, &steady)
        });
        let (inverse_mass, bias): (Matrix6<f64>, _) =
            spread.unwrap_or((body.inverse_mass, Vector6::zeros()));
        let at_point = |twist: Vector6<f64>| {
            let (linear, angular) = split(&twist);
            linear + angular.cross(arm)
        };
        let [x, y, z] = Vector::AXES.map(|axis| at_point(inverse_mass * wrench(arm, axis)));
        let (velocity, response) = (at_point(body.twist + bias), Mat3::from_cols(x, y, z));
        let is_jointed = world.multibody_joints.rigid_body_link(handle).is_some()
            || world.impulse_joints.attached_enabled_joints(handle).next().is_some();
        (velocity.is_finite() && response.is_finite()).then_some(Self {
            body,
            arm,
            is_spread: spread.is_some(),
            velocity,
            response,
            is_sleeping: rigid.is_sleeping(),
            is_jointed,
            is_laden: spread.is_some() && buffers.assembly.has_resting_body(),
        })
    }

    /// Returns the inverse of the point's effective mass along the unit vector `direction`.
    pub fn inverse_mass(&self, direction: Vector) -> f32 {
        direction.dot(self.response * direction)
    }

    /// Applies `impulse` at the point, unless it is not finite.
    pub fn apply(
        &self,
        world: &mut WorldSets,
        impulse: Vector,
        wake: bool,
        buffers: &mut ImpulseBuffers,
    ) {
        if wake {
            wake_up(world, self.body.handle);
        }
        let wrench = wrench(self.arm, impulse);
        match self.is_spread {
            true => buffers.assembly.apply(world, &wrench, &mut buffers.joints),
            false => self.body.apply(world, &wrench, &mut buffers.joints),
        }
    }

    /// Moves the body by `offset` without a change of velocity, unless something holds it.
    pub fn shift(&self, world: &mut WorldSets, offset: Vector) {
        if let Some(body) = world.bodies.get_mut(self.body.handle).filter(|_| !self.is_jointed) {
            let is_free = body.mass_properties().effective_inv_mass.cmpgt(Vector::ZERO);
            body.set_translation(
                body.translation() + Vector::select(is_free, offset, Vector::ZERO),
                true,
            );
        }
    }
}

/// Wakes a body, if it still exists.
pub(crate) fn wake_up(world: &mut WorldSets, handle: RigidBodyHandle) {
    if let Some(body) = world.bodies.get_mut(handle) {
        body.wake_up(true);
    }
}
