//! Reading back what a game has set.

use super::character::CharacterController;
use crate::backend::{Filter, StepOrder};
use crate::handle::RigidBodyHandle;
use crate::input::{Locomotion, MovementInput};
use crate::layered_move::LayeredMove;
use crate::math::{DVec3, Pose, Vec3A, Vector};
use crate::move_id::MoveId;

impl CharacterController {
    /// The capsule's centre, as a [snapshot](Self::snapshot) would give it.
    #[inline]
    pub fn position(&self) -> Vector {
        self.position_f64().as_vec3()
    }

    /// The capsule's centre in double precision, as the controller keeps it.
    pub fn position_f64(&self) -> DVec3 {
        self.state.posture.center(&self.tuning.config)
    }

    /// The velocity in the world.
    pub fn velocity(&self) -> Vector {
        self.state.velocity.in_world().into()
    }

    /// The unit direction that the character faces.
    pub fn facing(&self) -> Vector {
        self.state.posture.facing.into()
    }

    /// The controls that are held, with their numbers brought into range.
    pub fn movement(&self) -> MovementInput {
        self.state.controls.input
    }

    /// The unit direction that `forward` means, before it is projected off the up axis.
    pub fn forward_direction(&self) -> Vector {
        self.state.controls.look.into()
    }

    /// Whether [`step`](Self::step) runs before or after the world's step.
    pub fn step_order(&self) -> StepOrder {
        self.state.setup.order
    }

    /// Which colliders the character meets.
    pub fn filter(&self) -> Filter {
        self.state.setup.filter
    }

    /// How the character gets about when nothing holds it.
    pub fn locomotion(&self) -> Locomotion {
        self.state.setup.locomotion
    }

    /// The number that was last given to [`set_custom_mode`](Self::set_custom_mode), or 0.
    pub fn custom_mode(&self) -> u32 {
        self.state.setup.custom_mode
    }

    /// The character's own gravity, unless it uses the world's.
    pub fn gravity(&self) -> Option<Vector> {
        self.state.setup.gravity.map(Vector::from)
    }

    /// The velocity of the water that it swims in.
    pub fn water_velocity(&self) -> Vector {
        self.state.setup.water_velocity.into()
    }

    /// The height of the water's surface, if it has one.
    pub fn water_level(&self) -> Option<f32> {
        // If the capsule's axis need not be gravity's, a shift of the origin shows after a step.
        let is_upright = self.state.has_started && self.seat().is_none();
        let up = if is_upright { self.state.posture.up } else { Vec3A::ZERO };
        self.modifiers.active()?.shifted_water_level(up)
    }

    /// The acceleration from wind or a current.
    pub fn external_acceleration(&self) -> Vector {
        self.modifiers
            .active()
            .map_or(Vector::ZERO, |modifiers| modifiers.external_acceleration.into())
    }

    /// The layered moves that are running, oldest first, each with the time that it has left.
    pub fn moves(&self) -> impl Iterator<Item = (MoveId, LayeredMove)> + use<> {
        self.modifiers.get().layers.running.clone().into_iter()
    }

    /// The body that the character is mounted on, and the seat's pose in that body's frame.
    #[inline]
    pub fn seat(&self) -> Option<(RigidBodyHandle, Pose)> {
        self.modifiers.active()?.next_seat()
    }

    /// The body in whose frame the character stays while it is airborne.
    pub fn reference_body(&self) -> Option<RigidBodyHandle> {
        let modifiers = self.modifiers.active()?;
        modifiers.requested_reference.or(modifiers.reference.map(|reference| reference.frame.body))
    }

    /// The character's own body, if it has one.
    pub fn body(&self) -> Option<RigidBodyHandle> {
        self.state.setup.body
    }
}
