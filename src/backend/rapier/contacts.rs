//! Reading a body's contacts and joints, in either dimension.

use super::rapier::prelude::{
    ColliderSet, ContactManifold, ContactPair, ImpulseJoint, JointAxesMask, RigidBodyHandle,
    SolverFlags,
};
use super::space::{FREEDOMS, lift};
use crate::backend::plain::{Joint, SolidContact};

/// Describes one `manifold` of a `pair` from the side of `body`, if the solver acts on it.
///
/// The normal and each gap are measured afresh, since the manifold was made before the last step moved
/// the bodies, or long before.
pub(super) fn solid_contact(
    colliders: &ColliderSet,
    body: RigidBodyHandle,
    pair: &ContactPair,
    manifold: &ContactManifold,
) -> Option<SolidContact> {
    manifold.data.solver_flags.contains(SolverFlags::COMPUTE_RIGID_IMPULSES).then_some(())?;
    let (one, two) = (colliders.get(pair.collider1)?, colliders.get(pair.collider2)?);
    let (other, side) = if one.parent() == Some(body) { (two, 1.0) } else { (one, -1.0) };
    let parts = [(one, manifold.subshape_pos1()), (two, manifold.subshape_pos2())];
    let frames =
        parts.map(|(whole, part)| part.map_or(*whole.position(), |part| *whole.position() * *part));
    let (normal, skin) =
        (frames[0].rotation * manifold.local_n1, one.contact_skin() + two.contact_skin());
    let mut contact = SolidContact {
        other: lift(other.parent()),
        normal: lift(normal * side).into(),
        friction: manifold.data.friction,
        points: Default::default(),
    };
    for point in manifold.points.iter().take(contact.points.capacity()) {
        let (first, second) = (frames[0] * point.local_p1, frames[1] * point.local_p2);
        contact.points.push((lift(first).into(), (second - first).dot(normal) - skin));
    }
    Some(contact)
}

#[inline]
pub(super) fn joint(native: &ImpulseJoint) -> Joint {
    let (data, along) = (&native.data, native.data.limits[0]);
    let limited = data.limit_axes - data.locked_axes - data.coupled_axes;
    let is_rope = data.coupled_axes.contains(JointAxesMask::LIN_AXES)
        && data.limit_axes.contains(JointAxesMask::LIN_X);
    let (mut is_locked, mut limits) = ([false; 6], [None; 6]);
    for (bit, (axis, limit)) in FREEDOMS.into_iter().zip(&data.limits).enumerate() {
        let mask = JointAxesMask::from_bits_retain(1 << bit);
        is_locked[axis] = data.locked_axes.contains(mask);
        limits[axis] = limited.contains(mask).then_some([limit.min, limit.max]);
    }
    Joint {
        ends: [native.body1(), native.body2()].map(lift),
        frames: [data.local_frame1, data.local_frame2].map(lift),
        is_locked,
        limits,
        rope: is_rope.then_some([along.max, along.impulse.abs()]),
    }
}
