//! A character's `Transform`, which both the plugin and the game write.

use bevy::prelude::*;
use rapier3d::prelude::Pose;

use super::hierarchy::pose_of;
use crate::controller::CharacterController;
use crate::error::Check;
use crate::math::planar_direction;

#[derive(Clone, Debug, Default)]
pub(super) struct Placement {
    /// The `Transform` as the plugin last left it. Any other value is the game's.
    written: Option<Transform>,
    /// How far through the last tick the character was last drawn.
    pub alpha: f32,
    /// How far the character was last moved to stay on a deck that is drawn ahead of the physics.
    pub lead: Vec3,
}

impl Placement {
    /// Says whether the character has yet to be placed by its `Transform`.
    pub fn is_new(&self) -> bool {
        self.written.is_none()
    }

    /// Teleports or turns the controller, if the game has moved or turned the `Transform`. A new
    /// character at the origin stays wherever its controller has been put.
    pub fn take_edits(
        &mut self,
        controller: &mut CharacterController,
        local: Transform,
        parent: Option<GlobalTransform>,
    ) -> Check {
        let old = self.written.replace(local);
        if old == Some(local) {
            return Ok(());
        }
        let global = parent.map_or(local, |parent| parent.mul_transform(local).compute_transform());
        match old {
            None if global.translation != Vec3::ZERO => controller.place(global.translation)?,
            Some(old) if old.translation != local.translation => {
                controller.teleport(global.translation)?;
                self.lead = Vec3::ZERO;
            }
            _ => {}
        }
        let is_turned =
            old.map_or(global.rotation != Quat::IDENTITY, |old| old.rotation != local.rotation);
        let up = controller.snapshot().up_axis;
        match planar_direction(global.rotation * Vec3::NEG_Z, up).filter(|_| is_turned) {
            Some(facing) => controller.set_facing(facing),
            None => Ok(()),
        }
    }

    /// Puts the `Transform` at `pose` in the world. It is marked as changed only if it has changed.
    pub fn write(
        &mut self,
        local: &mut Mut<Transform>,
        parent: Option<GlobalTransform>,
        pose: Pose,
    ) {
        let (translation, rotation) = parent.map_or((pose.translation, pose.rotation), |parent| {
            let translation = parent.affine().inverse().transform_point3(pose.translation);
            (translation, (pose_of(&parent).rotation.inverse() * pose.rotation).normalize())
        });
        let rotation = if rotation.dot(local.rotation) < 0.0 { -rotation } else { rotation };
        // A parent with a scale of zero has no inverse.
        if translation.is_finite() && rotation.is_finite() {
            local.set_if_neq(Transform { translation, rotation, ..**local });
        }
        self.written = Some(**local);
    }
}
