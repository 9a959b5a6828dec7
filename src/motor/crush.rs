//! Placing a capsule that has no room, and naming the colliders that crush it.

use arrayvec::ArrayVec;

use super::capsule::Capsule;
use super::constraints::{Planes, add_axis_lock, solve};
use super::contact_plane::{ContactPlane, MAX_CONTACT_PLANES, Priority};
use super::path::Goal;
use super::relaxation::Relaxation;
use crate::geometry::Plane;
use crate::handle::ColliderHandle;
use crate::math::{Bound, Vec3A};

/// How many times the movers' pushes are averaged. With fewer rounds, a capsule between two closing
/// walls would sit off centre and jump from one side to the other.
const CENTRING_ROUNDS: usize = 4;

/// Two colliders between which the bare capsule does not fit.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Crush {
    pub crusher: ColliderHandle,
    pub against: ColliderHandle,
    /// How much room is missing.
    pub depth: f32,
}

/// Returns the position of a capsule for which no relaxation makes room, and what crushes it there.
/// The movers push it as far as the fixed colliders allow, and then overlap it.
pub(super) fn settle_crush(
    capsule: &Capsule,
    planes: &[ContactPlane],
    goal: &Goal,
    handle_of: impl Fn(usize) -> ColliderHandle,
) -> (Vec3A, Option<Crush>) {
    let (mut fixed, mut movers) = (Planes::new(), Planes::new());
    let mut pressing = ArrayVec::<(Plane, ColliderHandle), MAX_CONTACT_PLANES>::new();
    for contact in planes.iter().filter(|contact| !contact.firmness.only_blocks()) {
        if let Some(plane) = Relaxation::Bare.apply(capsule, contact, goal) {
            let is_fixed = contact.firmness.priority == Priority::Fixed;
            if is_fixed { &mut fixed } else { &mut movers }.push(plane);
            pressing.push((plane, handle_of(contact.collider)));
        }
    }
    let mut pushed = goal.path.from.position(goal.unmoved);
    for _ in 0..CENTRING_ROUNDS {
        let pushes =
            movers.iter().map(|plane| plane.normal * (-plane.clearance(pushed)).at_least(0.0));
        let count = pushes.clone().filter(|push| *push != Vec3A::ZERO).count();
        pushed += pushes.sum::<Vec3A>() / count.max(1) as f32;
    }
    add_axis_lock(&mut fixed, capsule, Vec3A::ZERO);
    let start = goal.path.from.position(Vec3A::ZERO);
    let is_near =
        |found: &Vec3A| found.distance(pushed) <= pushed.distance(start) + capsule.padded_radius;
    let position = solve(capsule, pushed, &fixed).filter(is_near).unwrap_or(start);
    (position, find_crushing_pair(&pressing, position, capsule.skin))
}

/// Finds the plane that is deepest in the capsule, and the touching plane that opposes it most.
fn find_crushing_pair(
    pressing: &[(Plane, ColliderHandle)],
    position: Vec3A,
    skin: f32,
) -> Option<Crush> {
    let depth = |plane: &Plane| -plane.clearance(position);
    let (deepest, crusher) = pressing.iter().max_by(|a, b| depth(&a.0).total_cmp(&depth(&b.0)))?;
    let agreement = |plane: &Plane| plane.normal.dot(deepest.normal);
    let (opposite, against) = pressing
        .iter()
        .filter(|(plane, _)| depth(plane) > -skin)
        .min_by(|a, b| agreement(&a.0).total_cmp(&agreement(&b.0)))?;
    let depth =
        depth(deepest) + if against == crusher { 0.0 } else { depth(opposite).at_least(0.0) };
    (depth > 0.0).then_some(Crush { crusher: *crusher, against: *against, depth })
}
