//! Impulses on the links of a multibody. Rapier silently drops those, so they are mapped to changes
//! in the joints' velocities.

use nalgebra::{DVectorViewMut, Vector6};
use rapier3d::prelude::Multibody;

/// Fills `change` with the change in each joint velocity that an impulse on a multibody's link
/// makes. It fails until the world has stepped with the multibody as it is now.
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

/// Returns a link's velocity, from the velocities of its multibody's joints.
pub(super) fn link_twist(chain: &Multibody, link: usize, joints: &[f32]) -> Vector6<f32> {
    chain.body_jacobian(link).column_iter().zip(joints).map(|(column, speed)| column * *speed).sum()
}
