//! Turning the held controls into a command for the wire, and back.

use crate::backend::WorldView;
use crate::controller::character::CharacterController;
use crate::error::is_valid_pose;
use crate::handle::RigidBodyHandle;
use crate::math::{Rotation, planar_direction};
use crate::wire::Command;

/// Returns the rotation of a frame, unless its body has gone or is not finite.
fn rotation_of(world: &WorldView, frame: Option<RigidBodyHandle>) -> Option<Rotation> {
    let Some(body) = frame else { return Some(Rotation::IDENTITY) };
    Some(world.body(body)?.pose()).filter(is_valid_pose).map(|pose| pose.rotation)
}

impl CharacterController {
    /// Packs the held controls, with the heading in the frame of the body `frame`.
    pub(crate) fn command(&self, world: &WorldView, frame: Option<RigidBodyHandle>) -> Command {
        let (mut controls, up) = (self.state.controls, self.state.posture.up);
        controls.update_forward(up);
        let heading = rotation_of(world, frame).unwrap_or_default().inverse() * controls.forward;
        Command::new(controls.input, controls.presses, heading.into(), controls.look.dot(up))
    }

    /// Replaces the held controls by `command`, whose frame is the body `frame`. If that frame is
    /// unknown here, the character keeps its heading.
    pub(crate) fn obey(
        &mut self,
        command: &Command,
        world: &WorldView,
        frame: Option<RigidBodyHandle>,
    ) {
        let (controls, up) = (&mut self.state.controls, self.state.posture.up);
        (controls.input, controls.presses) = command.controls();
        // In a plane, which way is right is the character's own state.
        if self.tuning.silhouette().is_some() {
            return;
        }
        controls.update_forward(up);
        let rotation =
            rotation_of(world, frame).filter(|_| frame.is_some() == command.frame.is_some());
        let heading =
            rotation.and_then(|rotation| planar_direction(command.heading(rotation).into(), up));
        let (forward, rise) = (heading.unwrap_or(controls.forward), command.pitch());
        controls.look = (forward * (1.0 - rise * rise).sqrt() + up * rise).normalize_or(forward);
        (controls.forward, controls.has_no_camera) = (forward, false);
    }
}
