//! How an impulse changes a body's velocity, given the joints that hold it.
//!
//! Each six-vector here has its linear part first and its angular part second. It is taken at the
//! centre of mass, along the world's axes.

use nalgebra::{Matrix6, Vector6};
use rapier3d::prelude::{JointAxesMask, RigidBody, RigidBodyHandle, Vector};

use super::world::WorldSets;

/// A joint's axis is already locked if less than this fraction of the free body's response is left
/// along it. Locking it again would divide by rounding error.
const ALREADY_LOCKED: f64 = 1.0e-6;

/// A rigid body's inverse mass and inertia, less what its joints to unmoving bodies forbid.
///
/// Rapier knows only the free body's mass properties. By those, a light hinged plank seems to give
/// way at every point, so it would take a rider's weight late and hide it from the next rider.
pub(super) struct InverseMass(Matrix6<f64>);

impl InverseMass {
    pub fn of(world: &WorldSets, handle: RigidBodyHandle, body: &RigidBody) -> Self {
        let mass = body.mass_properties();
        let linear = Vector::AXES.map(|axis| join(axis * mass.effective_inv_mass, Vector::ZERO));
        let angular = Vector::AXES
            .map(|axis| join(Vector::ZERO, mass.effective_world_inv_inertia.mul_vec(axis)));
        let free: Matrix6<f64> = Matrix6::from_columns([linear, angular].as_flattened()).cast();

        let mut constrained = free;
        for (first, second, _, joint) in world.impulse_joints.attached_enabled_joints(handle) {
            let (Some(one), Some(two)) = (world.bodies.get(first), world.bodies.get(second)) else {
                continue;
            };
            if one.is_dynamic() && two.is_dynamic() {
                continue;
            }
            let axes = *one.rotation() * joint.data.local_frame1.rotation;
            let arm = *two.position() * joint.data.local_frame2.translation - body.center_of_mass();
            let directions = Vector::AXES.map(|axis| axes * axis);
            let rows = directions
                .map(|axis| wrench(arm, axis))
                .into_iter()
                .chain(directions.map(|axis| join(Vector::ZERO, axis)));
            for (bit, row) in rows.enumerate() {
                let row: Vector6<f64> = row.cast();
                let response = constrained * row;
                let is_locked =
                    joint.data.locked_axes.contains(JointAxesMask::from_bits_retain(1 << bit));
                if is_locked && row.dot(&response) > ALREADY_LOCKED * row.dot(&(free * row)) {
                    constrained -= response * response.transpose() / row.dot(&response);
                }
            }
        }
        Self(constrained)
    }

    /// Returns the change in the body's velocity that an impulse and its moment make.
    pub fn velocity_change(&self, wrench: &Vector6<f32>) -> Vector6<f32> {
        (self.0 * wrench.cast::<f64>()).cast()
    }
}

/// Returns an impulse at the end of `arm`, together with its moment.
pub(super) fn wrench(arm: Vector, impulse: Vector) -> Vector6<f32> {
    join(impulse, arm.cross(impulse))
}

fn join(linear: Vector, angular: Vector) -> Vector6<f32> {
    Vector6::new(linear.x, linear.y, linear.z, angular.x, angular.y, angular.z)
}

pub(super) fn split(both: &Vector6<f32>) -> (Vector, Vector) {
    (Vector::from_slice(&both.as_slice()[..3]), Vector::from_slice(&both.as_slice()[3..]))
}
