//! Bevy's transforms as the kernel's poses.

use bevy::prelude::*;

use super::dim::{lift, lower};
use crate::math::Pose;

/// Returns a transform without its scale, as `bevy_rapier` gives it to a body.
pub(super) fn pose_of(global: &GlobalTransform) -> Pose {
    let (_, rotation, translation) = global.to_scale_rotation_translation();
    rigid(translation, rotation)
}

/// Returns the pose that a body can have. In a plane it has no depth, which only orders the sprites.
pub(super) fn rigid(translation: Vec3, rotation: Quat) -> Pose {
    // Half a turn about another axis is how some games flip a sprite.
    let is_flip = super::dim::IS_PLANAR && rotation.z.abs() + rotation.w.abs() < 0.5;
    lift(lower(Pose::from_parts(translation, if is_flip { Quat::IDENTITY } else { rotation })))
}
