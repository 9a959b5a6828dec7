//! Choosing the body in whose frame a character's place and heading are sent.

use rapier3d::prelude::RigidBodyHandle;

use crate::backend::WorldView;
use crate::controller::character::CharacterController;
use crate::error::is_valid_pose;

/// How long a character in the air keeps the frame that it has left, in seconds. That outlasts a
/// jump on a deck, and does not tie a long flight to a ship that has sailed on.
const LONGEST_JUMP: f32 = 3.0;
/// A dynamic body is kept as the frame only if it has this many times the character's mass. A jump
/// kicks a lighter one away, and would seem to tumble with it.
const STEADY_MASS_RATIO: f32 = 10.0;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct FrameTracker {
    body: Option<RigidBodyHandle>,
    air_time: f32,
}

impl FrameTracker {
    /// Returns the frame's body for the character as it is now, together with its id.
    pub fn frame(
        &self,
        character: &CharacterController,
        world: &WorldView,
        id_of: &impl Fn(RigidBodyHandle) -> Option<u64>,
    ) -> Option<(RigidBodyHandle, u64)> {
        let support = character.state.mode.support();
        let moves = support.is_none_or(|on| on.attachment.is_some());
        let is_steady = |&handle: &RigidBodyHandle| {
            let heavy = STEADY_MASS_RATIO * character.config().mass;
            world.mover(handle).is_some_and(|body| {
                !body.is_character && (!body.is_dynamic() || body.mass() >= heavy)
            })
        };
        let candidates = [
            character.seat().map(|(body, _)| body),
            support.and_then(|on| on.body).filter(|_| moves),
            character.reference_body().filter(|_| moves),
            self.body.filter(|_| moves && self.air_time < LONGEST_JUMP).filter(is_steady),
        ];
        candidates.into_iter().flatten().find_map(|handle| {
            world.body(handle).filter(|body| is_valid_pose(body.pose()))?;
            Some((handle, id_of(handle)?))
        })
    }

    /// Does the same at the start of a tick, and remembers the answer.
    pub fn advance(
        &mut self,
        character: &CharacterController,
        world: &WorldView,
        id_of: &impl Fn(RigidBodyHandle) -> Option<u64>,
    ) -> Option<(RigidBodyHandle, u64)> {
        let frame = self.frame(character, world, id_of);
        let is_in_air = character.state.mode.is_air();
        self.air_time = if is_in_air { self.air_time + world.params.dt } else { 0.0 };
        self.body = frame.map(|(body, _)| body);
        frame
    }
}
