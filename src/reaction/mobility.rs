//! How an impulse changes a body's velocity, given the joints that hold it.
//!
//! Six-vectors here are linear then angular, at the centre of mass, along the world's axes.

use nalgebra::{DVectorViewMut, Matrix6, Vector6};
use rapier3d::prelude::{JointAxesMask, Multibody, RigidBody, RigidBodyHandle, Vector};

use crate::world::WorldSets;

/// A joint's axis that finds less than this share of the body's freedom left is locked already.
const ALREADY_LOCKED: f64 = 1.0e-6;

/// A rigid body's inverse mass and inertia, less what its joints to unmoving bodies forbid.
///
/// Rapier only knows the free body's. By those a light hinged plank seems to give way at every
/// point, so it would take a rider's weight late, and hide it from the next rider.
pub(super) struct Mobility(Matrix6<f64>);

impl Mobility {
    pub fn of(world: &WorldSets, handle: RigidBodyHandle, body: &RigidBody) -> Self {
        let mass = body.mass_properties();
        let linear = Vector::AXES.map(|axis| join(axis * mass.effective_inv_mass, Vector::ZERO));
        let angular = Vector::AXES
            .map(|axis| join(Vector::ZERO, mass.effective_world_inv_inertia.mul_vec(axis)));
        let free: Matrix6<f64> = Matrix6::from_columns([linear, angular].as_flattened()).cast();

        let mut held = free;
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
                let answer = held * row;
                let is_locked =
                    joint.data.locked_axes.contains(JointAxesMask::from_bits_retain(1 << bit));
                if is_locked && row.dot(&answer) > ALREADY_LOCKED * row.dot(&(free * row)) {
                    held -= answer * answer.transpose() / row.dot(&answer);
                }
            }
        }
        Self(held)
    }

    pub fn answer(&self, wrench: &Vector6<f32>) -> Vector6<f32> {
        (self.0 * wrench.cast::<f64>()).cast()
    }
}

/// Fills `change` with the change in each joint velocity that an impulse on a multibody's link
/// makes. Fails until the world has stepped with the multibody as it is now.
pub(super) fn joint_response(
    chain: &Multibody,
    link: usize,
    wrench: &Vector6<f32>,
    change: &mut Vec<f32>,
) -> Option<()> {
    let (jacobian, mass) = (chain.body_jacobian(link), chain.inv_augmented_mass());
    // The mass matrix leaves out the joints that the game drives.
    let free = || {
        let links = chain.links().filter(|link| !link.joint().kinematic);
        links.flat_map(|link| link.assembly_id()..link.assembly_id() + link.joint().ndofs())
    };
    let (count, all) = (free().count(), chain.ndofs());
    if count == 0
        || jacobian.ncols() != all
        || mass.lu_internal().nrows() != count
        || free().any(|dof| dof >= all)
    {
        return None;
    }
    change.clear();
    change.resize(all, 0.0);
    change.extend(free().map(|dof| jacobian.column(dof).dot(wrench)));
    let (by_joint, packed) = change.split_at_mut(all);
    mass.solve_mut(&mut DVectorViewMut::from_slice(packed, count)).then_some(())?;
    free().zip(packed).for_each(|(dof, value)| by_joint[dof] = *value);
    change.truncate(all);
    Some(())
}

/// A link's velocity, from the velocities of its multibody's joints.
pub(super) fn link_twist(chain: &Multibody, link: usize, joints: &[f32]) -> Vector6<f32> {
    chain.body_jacobian(link).column_iter().zip(joints).map(|(column, speed)| column * *speed).sum()
}

/// An impulse at the end of `arm`, and its moment.
pub(super) fn wrench(arm: Vector, impulse: Vector) -> Vector6<f32> {
    join(impulse, arm.cross(impulse))
}

fn join(linear: Vector, angular: Vector) -> Vector6<f32> {
    Vector6::new(linear.x, linear.y, linear.z, angular.x, angular.y, angular.z)
}

pub(super) fn halves(both: &Vector6<f32>) -> (Vector, Vector) {
    (Vector::from_slice(&both.as_slice()[..3]), Vector::from_slice(&both.as_slice()[3..]))
}
