//! Choosing the body in whose frame a character's place and heading are sent.

use crate::backend::{BodyRef, StepOrder, WorldView};
use crate::controller::character::CharacterController;
use crate::error::is_valid_pose;
use crate::handle::RigidBodyHandle;
use crate::input::Locomotion;
use crate::math::transform;
use crate::support::Motion;

/// How long a character in the air keeps the frame that it has left, in seconds. That outlasts a
/// jump on a deck, and does not tie a long flight to a ship that has sailed on.
const LONGEST_JUMP: f32 = 3.0;
/// A dynamic body is kept as the frame only if it has this many times the character's mass. A jump
/// kicks a lighter one away, and would seem to tumble with it.
const STEADY_MASS_RATIO: f32 = 10.0;

/// Cargo is within this many times a body's own reach of its centre. A ship that creeps away would
/// otherwise stay the frame for ever.
const CARGO_REACH: f32 = 2.0;
/// Cargo moves no faster over its ship than it does in the world, give or take this many capsule
/// radii a second. With none, a tremble would part a crate from a ship that is moored.
const CARGO_SLIP: f32 = 0.5;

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
        let candidates = [
            character.seat().map(|(body, _)| body),
            support.and_then(|on| on.body).filter(|_| moves),
            character.reference_body().filter(|_| moves),
            self.body.filter(|&body| moves && self.is_still_aboard(character, world, body)),
        ];
        candidates.into_iter().flatten().find_map(|handle| {
            world.body(handle).filter(|body| is_valid_pose(&body.pose()))?;
            Some((handle, id_of(handle)?))
        })
    }

    /// Says whether a character that has left the body `handle`, for the air or for a mover that has
    /// no id, still travels with it. One on a crate does if the crate is cargo, and a swimmer does not.
    fn is_still_aboard(
        &self,
        character: &CharacterController,
        world: &WorldView,
        handle: RigidBodyHandle,
    ) -> bool {
        let (state, config) = (&character.state, character.config());
        let is_steady = |body: &BodyRef| {
            !body.is_character
                && (!body.is_dynamic() || body.mass() >= STEADY_MASS_RATIO * config.mass)
        };
        let Some(body) = world.mover(handle).filter(is_steady) else { return false };
        if state.mode.is_air() {
            return self.air_time < LONGEST_JUMP && state.setup.locomotion != Locomotion::Swim;
        }
        let (base, carried) = (state.posture.base, state.velocity.frame);
        let velocity = Motion::read(body, StepOrder::AfterWorld, &world.params).velocity_at(base);
        let distance =
            base.as_vec3a().distance(transform(&body.pose(), body.local_center_of_mass()));
        distance <= CARGO_REACH * body.max_extent()
            && carried.distance(velocity) <= carried.length() + CARGO_SLIP * config.capsule_radius
    }

    /// Does what [`frame`](Self::frame) does at the start of a tick, and remembers the answer.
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
