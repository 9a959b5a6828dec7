//! Reading the rope joints on a character's own body.

use rapier3d::prelude::JointAxesMask;

use super::world::WorldView;
use crate::error::LARGEST;
use crate::handle::RigidBodyHandle;
use crate::math::Vector;

/// A joint that keeps two points within a distance of each other.
#[derive(Clone, Copy)]
pub(crate) struct Rope {
    pub other: RigidBodyHandle,
    /// The rope's ends, in the frames of the character's body and of the other one.
    pub own_end: Vector,
    pub other_end: Vector,
    pub length: f32,
    /// The impulse with which Rapier held the other body back in the last substep.
    pub last_impulse: f32,
}

#[inline]
pub(crate) fn ropes<'a>(
    world: &WorldView<'a>,
    own: RigidBodyHandle,
) -> impl Iterator<Item = Rope> + use<'a> {
    let joints = world.impulse_joints;
    let attached = (!joints.is_empty()).then(|| joints.attached_enabled_joints(own));
    attached.into_iter().flatten().filter_map(move |(first, second, _, joint)| {
        let (data, limit) = (&joint.data, joint.data.limits[0]);
        let is_rope = data.coupled_axes.contains(JointAxesMask::LIN_AXES)
            && data.limit_axes.contains(JointAxesMask::LIN_X)
            && (0.0..LARGEST).contains(&limit.max);
        let ends = [data.local_frame1.translation, data.local_frame2.translation];
        let (other, [own_end, other_end]) =
            if first == own { (second, ends) } else { (first, [ends[1], ends[0]]) };
        let (length, last_impulse) = (limit.max, limit.impulse.abs());
        (is_rope && (own_end + other_end + last_impulse).is_finite()).then_some(Rope {
            other,
            own_end,
            other_end,
            length,
            last_impulse,
        })
    })
}
