//! The contacts and the joints of rapier.js, in the port's terms.

use serde::Deserialize;

use super::collider::Collider;
use crate::backend::plain::{Joint, SolidContact};
use crate::backend::port::EngineCollider;
use crate::handle::{ColliderHandle, RigidBodyHandle};
use crate::math::{Pose, Vector};
use crate::record::Stored;

#[derive(Deserialize)]
pub(super) struct Manifold {
    pub pair: [ColliderHandle; 2],
    /// The part of each collider that touches.
    parts: [usize; 2],
    /// The normal, in the first part's frame.
    normal: Vector,
    /// Each contact's point in each of the two parts, and the gap when Rapier last looked.
    points: Vec<([Vector; 2], f32)>,
}

impl Manifold {
    /// Describes the manifold from the side of `body`, given the `pair` of colliders and their `poses`. The
    /// normal and each gap are measured afresh, since the last step has moved the bodies.
    pub fn solid_contact(
        &self,
        body: RigidBodyHandle,
        pair @ [one, two]: [Collider; 2],
        poses: [Pose; 2],
    ) -> Option<SolidContact> {
        one.solver_groups().test(two.solver_groups()).then_some(())?;
        let (other, side) = if one.parent() == Some(body) { (two, 1.0) } else { (one, -1.0) };
        let frames = [0, 1].map(|at| Some(poses[at] * part_pose(pair[at], self.parts[at])?));
        let normal = frames[0].unwrap_or(poses[0]).rotation * self.normal;
        let mut contact = SolidContact {
            other: other.parent(),
            normal: (normal * side).into(),
            friction: 0.5 * (one.friction() + two.friction()),
            points: Default::default(),
        };
        for &(points, old_gap) in self.points.iter().take(contact.points.capacity()) {
            let [first, second] = [0, 1].map(|at| frames[at].map(|frame| frame * points[at]));
            let gap = first.zip(second).map_or(old_gap, |(from, to)| (to - from).dot(normal));
            let skin = one.contact_skin() + two.contact_skin();
            contact.points.push((first.or(second)?.into(), gap - skin));
        }
        Some(contact)
    }
}

/// Returns the frame in which a part's points are given. rapier.js does not tell that of a voxel.
fn part_pose(collider: Collider, part: usize) -> Option<Pose> {
    let shape = collider.native.shape();
    match shape.as_compound() {
        Some(compound) => Some(compound.shapes().get(part)?.0),
        None => shape.as_voxels().is_none().then_some(Pose::IDENTITY),
    }
}

#[derive(Deserialize)]
pub(super) struct ImpulseJoint {
    ends: [RigidBodyHandle; 2],
    frames: [Stored<Pose>; 2],
    kind: JointKind,
    /// The limits of the joint's first axis that is free.
    limits: Option<[f32; 2]>,
}

/// rapier.js names a joint by the axes that it locks, and knows three such sets.
#[derive(Deserialize)]
enum JointKind {
    Revolute,
    Fixed,
    Prismatic,
    /// This is taken to lock nothing, which leaves it to Rapier's solver. With limits it is a rope.
    Other,
}

impl From<ImpulseJoint> for Joint {
    fn from(ImpulseJoint { ends, frames, kind, limits }: ImpulseJoint) -> Self {
        let frames = frames.map(|Stored(frame)| frame);
        let mut joint = Self { ends, frames, is_locked: [true; 6], ..Self::default() };
        match kind {
            JointKind::Revolute => (joint.is_locked[3], joint.limits[3]) = (false, limits),
            JointKind::Prismatic => (joint.is_locked[0], joint.limits[0]) = (false, limits),
            JointKind::Fixed => {}
            JointKind::Other => {
                (joint.is_locked, joint.rope) = ([false; 6], limits.map(|[_, most]| [most, 0.0]));
            }
        }
        joint
    }
}
