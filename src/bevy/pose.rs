//! Bevy's transforms as Rapier's poses.

use bevy::prelude::*;

use crate::math::Pose;

/// Returns a transform without its scale, as `bevy_rapier3d` gives it to a body.
pub(super) fn pose_of(global: &GlobalTransform) -> Pose {
    let (_, rotation, translation) = global.to_scale_rotation_translation();
    Pose::from_parts(translation, rotation)
}
