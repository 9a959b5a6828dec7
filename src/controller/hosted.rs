//! The calls for an engine that makes the character's body itself, and draws the character.

use super::character::CharacterController;
use crate::backend::{StepOrder, WorldMut};
use crate::error::{Check, Named, point};
use crate::handle::{ColliderHandle, RigidBodyHandle};
use crate::input::Presses;
use crate::math::{Pose, Rotation, Vector, planar_direction};

impl CharacterController {
    /// Makes the engine's `body` and its `capsule` the character's own, whatever a restored state
    /// has said. The engine writes its targets late, so the character steps after the world.
    pub(crate) fn adopt_body(
        &mut self,
        world: &mut WorldMut,
        body: RigidBodyHandle,
        capsule: ColliderHandle,
    ) {
        (self.state.setup.body, self.state.setup.order) = (Some(body), StepOrder::AfterWorld);
        self.ownership.doubt = None;
        if world.view().collider(capsule).is_some_and(|capsule| !capsule.is_character()) {
            self.collider_spec().apply(world, capsule);
        }
    }

    /// Puts a character that has yet to step with its centre at `position`. Unlike a teleport, this
    /// keeps the velocity and the moves that it was spawned with.
    pub(crate) fn place(&mut self, position: Vector) -> Check {
        point(&position).named("position")?;
        self.state.posture.set_center(position.as_dvec3(), &self.tuning.config);
        self.state.previous_posture = self.state.posture;
        Ok(())
    }

    /// Moves both ends of the last tick by a short `delta`, and keeps the velocity and the support.
    pub(crate) fn nudge(&mut self, delta: Vector) {
        self.state.previous_posture.base += delta.as_dvec3();
        self.state.shift(delta.into());
    }

    /// Turns the facing at both ends of the last tick.
    pub(crate) fn turn_by(&mut self, turn: Rotation) {
        let state = &mut self.state;
        for posture in [&mut state.previous_posture, &mut state.posture] {
            posture.facing =
                planar_direction(turn * posture.facing, posture.up).unwrap_or(posture.facing);
        }
        state.carried_facing = state.carried_facing.map(|carried| turn * carried);
        state.reanchor();
    }

    /// Says whether the origin has shifted since the last tick.
    pub(crate) fn has_unseen_shift(&self) -> bool {
        self.ownership.shift.is_some()
    }

    /// Says whether the last tick has asked for any impulse on a dynamic body.
    pub(crate) fn has_impulses(&self) -> bool {
        !self.report.requests.is_empty()
    }

    /// Forgets the buttons that have gone down since the last tick.
    pub(crate) fn drop_presses(&mut self) {
        self.state.controls.presses = Presses::default();
    }

    /// Returns the render pose as it is blended in the world's frame, wherever the ground is now.
    pub(crate) fn pose_in_tick(&self, alpha: f32) -> Pose {
        self.blended_pose(|_| None, alpha)
    }

    /// Returns the body that carries the character, with its poses at both ends of the last tick.
    pub(crate) fn carrier(&self) -> Option<(RigidBodyHandle, [Pose; 2])> {
        self.carrying_body().map(|(body, on)| (body, [on.previous_pose, on.pose]))
    }

    /// Returns the vector from the capsule's base to its centre, at both ends of the last tick.
    pub(crate) fn center_offsets(&self) -> [Vector; 2] {
        [self.state.previous_posture, self.state.posture]
            .map(|posture| posture.center_offset(self.config()).as_vec3())
    }
}
