//! Reading a controller.

use rapier2d::prelude::{Pose, RigidBodyHandle, RigidBodySet, Vector};

use super::controller::CharacterController;
use super::filter::Filter;
use super::input::MovementInput;
use super::layered_move::LayeredMove;
use super::snapshot::{Snapshot, snapshot_of};
use crate::backend::rapier2d::space::lower;
use crate::backend::{BodyRef, StepOrder};
use crate::controller::Facade;
use crate::input::Locomotion;
use crate::math::DVec2;
use crate::move_id::MoveId;

/// Declares the calls that return what the kernel's call of the same name does.
macro_rules! getters {
    ($($(#[$doc:meta])* $name:ident -> $type:ty;)*) => {$(
        $(#[$doc])*
        #[inline]
        pub fn $name(&self) -> $type {
            lower(self.kernel().$name())
        }
    )*};
}

impl CharacterController {
    getters! {
        /// The character's centre, as a [snapshot](Self::snapshot) would give it.
        position -> Vector;
        /// The velocity in the world.
        velocity -> Vector;
        /// The unit direction that the character faces.
        facing -> Vector;
        /// The controls that are held, with their numbers brought into range.
        movement -> MovementInput;
        /// Which colliders the character meets.
        filter -> Filter;
        /// The velocity of the water that it swims in.
        water_velocity -> Vector;
        /// The height of the water's surface, if it has one.
        water_level -> Option<f32>;
        /// The acceleration from wind or a current.
        external_acceleration -> Vector;
        /// The body in whose frame the character stays while it is airborne.
        reference_body -> Option<RigidBodyHandle>;
        /// The number that was last given to [`set_custom_mode`](Self::set_custom_mode), or 0.
        custom_mode -> u32;
        /// The character's own body, if it has one.
        body -> Option<RigidBodyHandle>;
    }

    /// The centre in double precision, as the controller keeps it.
    pub fn position_f64(&self) -> DVec2 {
        self.kernel().position_f64().truncate()
    }

    /// Whether [`step`](Self::step) runs before or after the world's step.
    pub fn step_order(&self) -> StepOrder {
        self.kernel().step_order()
    }

    /// How the character gets about when nothing holds it.
    pub fn locomotion(&self) -> Locomotion {
        self.kernel().locomotion()
    }

    /// The character's own gravity, unless it uses the world's or is seen from above.
    pub fn gravity(&self) -> Option<Vector> {
        lower(self.kernel().gravity()).filter(|_| !self.config().is_top_down)
    }

    /// The layered moves that are running, oldest first, each with the time that it has left.
    pub fn moves(&self) -> impl Iterator<Item = (MoveId, LayeredMove)> + use<> {
        self.kernel().moves().map(|(id, layered)| (id, lower(layered)))
    }

    /// The body that the character is mounted on, and the seat's pose in that body's frame.
    pub fn seat(&self) -> Option<(RigidBodyHandle, Pose)> {
        self.kernel().seat().map(|(body, pose)| (lower(body), lower(pose)))
    }

    /// The pose to draw the character at, `alpha` of the way (0 to 1) from the tick before last to the
    /// last one. The feet stay on a platform that is drawn with the same `alpha`. Call it once both the
    /// controller and the world have stepped.
    pub fn render_pose(&self, bodies: &RigidBodySet, alpha: f32) -> Pose {
        lower(self.kernel().blended_pose(|body| bodies.get(lower(body)).map(BodyRef::new), alpha))
    }

    /// The snapshot's `step_offset`, blended to go with [`render_pose`](Self::render_pose).
    pub fn render_step_offset(&self, alpha: f32) -> f32 {
        self.kernel().render_step_offset(alpha)
    }

    /// The character as it is now.
    pub fn snapshot(&self) -> Snapshot {
        snapshot_of(self.kernel())
    }
}
