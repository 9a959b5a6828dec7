//! A character's `Transform`, which both the plugin and the game write.

use bevy::prelude::*;

use super::dim::IS_PLANAR;
use super::pose::{pose_of, rigid};
use crate::controller::CharacterController;
use crate::error::Check;
use crate::locomotion::facing::turn_between;
use crate::math::{Pose, planar_direction};
use crate::replication::Smoothing;

#[derive(Clone, Debug, Default)]
pub(super) struct Placement {
    written: Option<Written>,
    /// The entity's parent when its `Transform` was last read.
    pub parent: Option<Entity>,
    /// How far through the last tick the character was last drawn.
    pub alpha: f32,
    /// How far the character was last moved to stay on a deck that is drawn ahead of the physics.
    pub lead: Vec3,
    /// The seconds by which that deck was then ahead.
    pub lead_time: Option<f32>,
    /// What hides the corrections of a character that a client predicts.
    pub smoothing: Option<Smoothing>,
    /// Whether the pose that was last written had a rotation.
    is_tilted: bool,
}

#[derive(Clone, Copy, Debug)]
struct Written {
    /// The `Transform` as the plugin last left it. Any other value is the game's.
    local: Transform,
    /// Where the controller had the capsule's centre then.
    center: Vec3,
}

impl Placement {
    /// Says whether the character has yet to be placed by its `Transform`.
    pub fn is_new(&self) -> bool {
        self.written.is_none()
    }

    /// Notes that `local` is no edit of the game's.
    pub fn accept(&mut self, controller: &CharacterController, local: Transform) {
        self.written = Some(Written { local, center: controller.position_f64().as_vec3() });
    }

    /// Moves or turns the controller, if the game has moved or turned the `Transform`.
    pub fn take_edits(
        &mut self,
        controller: &mut CharacterController,
        local: Transform,
        parent: Option<GlobalTransform>,
    ) -> Check {
        let in_world = |Transform { translation, rotation, .. }| match parent {
            Some(parent) => {
                rigid(parent.transform_point(translation), pose_of(&parent).rotation * rotation)
            }
            None => rigid(translation, rotation),
        };
        let outcome = match self.written {
            None => spawn(controller, in_world(local)),
            Some(old) => {
                // The game may have moved the controller too, as it does to shift the origin.
                let moved = controller.position_f64().as_vec3() - old.center;
                if moved.length() > controller.config().capsule_radius {
                    self.lead = Vec3::ZERO;
                }
                match old.local == local {
                    true => Ok(()),
                    false => self.edit(controller, in_world(old.local), in_world(local), moved),
                }
            }
        };
        self.accept(controller, local);
        outcome
    }

    /// Applies an edit from `old` to `new`, of which the controller has `moved` a part already. The
    /// drawn pose is behind the true one, so a small edit is added to that and does not replace it.
    fn edit(
        &mut self,
        controller: &mut CharacterController,
        old: Pose,
        new: Pose,
        moved: Vec3,
    ) -> Check {
        let up = controller.snapshot().up_axis;
        let [from, to] = [old, new].map(|pose| facing_of(pose, up));
        if old.translation != new.translation {
            let delta = new.translation - old.translation - moved;
            if delta.length() < controller.config().capsule_radius {
                controller.nudge(delta);
            } else {
                controller.teleport(new.translation)?;
                self.lead = Vec3::ZERO;
                return to.filter(|_| to != from).map_or(Ok(()), |to| controller.set_facing(to));
            }
        }
        if let Some((from, to)) = from.zip(to).filter(|(from, to)| from != to) {
            controller.turn_by(turn_between(from.into(), to.into(), up.into()));
        }
        Ok(())
    }

    /// Puts the `Transform` at `pose` in the world. It is marked as changed only if it has changed.
    pub fn write(
        &mut self,
        controller: &CharacterController,
        local: &mut Mut<Transform>,
        parent: Option<GlobalTransform>,
        pose: Pose,
    ) {
        let (translation, rotation) = parent.map_or((pose.translation, pose.rotation), |parent| {
            let translation = parent.affine().inverse().transform_point3(pose.translation);
            (translation, (pose_of(&parent).rotation.inverse() * pose.rotation).normalize())
        });
        // In a plane, the depth is the game's. So is the rotation, unless the character itself is tilted.
        let was_tilted = std::mem::replace(&mut self.is_tilted, pose.rotation != Quat::IDENTITY);
        let (translation, rotation) = match IS_PLANAR {
            true if self.is_tilted || was_tilted || parent.is_some() => {
                (translation.with_z(local.translation.z), rotation)
            }
            true => (translation.with_z(local.translation.z), local.rotation),
            false => (translation, rotation),
        };
        let rotation = if rotation.dot(local.rotation) < 0.0 { -rotation } else { rotation };
        // A parent with a scale of zero has no inverse.
        if translation.is_finite() && rotation.is_finite() {
            local.set_if_neq(Transform { translation, rotation, ..**local });
        }
        self.accept(controller, **local);
    }
}

/// Places a new character. One with the default `Transform` stays as its controller has been put,
/// such as by a saved state.
fn spawn(controller: &mut CharacterController, pose: Pose) -> Check {
    if pose.translation != Vec3::ZERO {
        controller.place(pose.translation)?;
    }
    let facing = facing_of(pose, controller.snapshot().up_axis);
    let facing = facing.filter(|_| pose.rotation != Quat::IDENTITY);
    facing.map_or(Ok(()), |facing| controller.set_facing(facing))
}

/// Returns the way that a `Transform` at `pose` faces. In a plane it shows none.
fn facing_of(pose: Pose, up: Vec3) -> Option<Vec3> {
    let facing = planar_direction((pose.rotation * Vec3::NEG_Z).into(), up.into());
    facing.map(Vec3::from).filter(|_| !IS_PLANAR)
}
