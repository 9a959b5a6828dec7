//! Reading the rope joints on a character's own body.

use super::world::WorldView;
use crate::error::LARGEST;
use crate::handle::RigidBodyHandle;
use crate::math::Vec3A;

/// A joint that keeps two points within a distance of each other.
#[derive(Clone, Copy)]
pub(crate) struct Rope {
    pub other: RigidBodyHandle,
    /// The rope's ends, in the frames of the character's body and of the other one.
    pub own_end: Vec3A,
    pub other_end: Vec3A,
    pub length: f32,
    /// The impulse with which Rapier held the other body back in the last substep.
    pub last_impulse: f32,
}

#[inline]
pub(crate) fn ropes<'a>(
    world: &WorldView<'a>,
    own: RigidBodyHandle,
) -> impl Iterator<Item = Rope> + use<'a> {
    world.joints(own).filter_map(move |joint| {
        let [length, last_impulse] = joint.rope.filter(|rope| (0.0..LARGEST).contains(&rope[0]))?;
        let ends = joint.frames.map(|frame| frame.translation);
        let [own_end, other_end] = if joint.ends[0] == own { ends } else { [ends[1], ends[0]] };
        (own_end + other_end + last_impulse).is_finite().then_some(Rope {
            other: joint.other(own),
            own_end: own_end.into(),
            other_end: other_end.into(),
            length,
            last_impulse,
        })
    })
}
