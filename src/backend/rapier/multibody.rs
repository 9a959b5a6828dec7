//! Impulses on the links of a multibody. Rapier silently drops those, so they are mapped to changes
//! in the joints' velocities.

use nalgebra::{DVectorViewMut, Matrix6, SVector, Vector6};

use super::rapier::prelude::Multibody;
use super::space::FREEDOMS;
use crate::backend::port::LinkDynamics;

/// A velocity or an impulse along and about the engine's own axes.
type Spatial = SVector<f32, { FREEDOMS.len() }>;

/// Returns a link's velocity, and the change that each unit impulse makes in it.
pub(super) fn link_dynamics(
    chain: &Multibody,
    link: usize,
    buffer: &mut Vec<f32>,
) -> Option<LinkDynamics> {
    let mut response = Matrix6::zeros();
    for axis in FREEDOMS {
        joint_response(chain, link, &Vector6::ith(axis, 1.0), buffer)?;
        response.set_column(axis, &link_twist(chain, link, buffer));
    }
    Some((link_twist(chain, link, chain.generalized_velocity().as_slice()), response))
}

pub(super) fn push_link(
    chain: &mut Multibody,
    link: usize,
    wrench: &Vector6<f64>,
    buffer: &mut Vec<f32>,
) {
    if joint_response(chain, link, wrench, buffer).is_some() {
        let mut velocities = chain.generalized_velocity_mut();
        velocities.iter_mut().zip(&*buffer).for_each(|(joint, change)| *joint += change);
    }
}

/// Fills `change` with the change in each joint velocity that an impulse on a multibody's link
/// makes. It fails until the world has stepped with the multibody as it is now.
fn joint_response(
    chain: &Multibody,
    link: usize,
    wrench: &Vector6<f64>,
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
    let wrench = &Spatial::from(FREEDOMS.map(|axis| wrench[axis] as f32));
    change.clear();
    change.resize(all, 0.0);
    change.extend(free().map(|dof| jacobian.column(dof).dot(wrench)));
    let (by_joint, packed) = change.split_at_mut(all);
    mass.solve_mut(&mut DVectorViewMut::from_slice(packed, count)).then_some(())?;
    free().zip(packed).for_each(|(dof, value)| by_joint[dof] = *value);
    change.truncate(all);
    Some(())
}

/// Returns a link's velocity, from the velocities of its multibody's joints.
fn link_twist(chain: &Multibody, link: usize, joints: &[f32]) -> Vector6<f64> {
    let columns = chain.body_jacobian(link).column_iter().zip(joints);
    let own: Spatial = columns.map(|(column, speed)| column * *speed).sum();
    let mut twist = Vector6::zeros();
    FREEDOMS.into_iter().zip(&own).for_each(|(axis, &part)| twist[axis] = part.into());
    twist
}
