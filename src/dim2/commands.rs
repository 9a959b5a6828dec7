//! Telling a controller what to do between steps. Each call passes its arguments on to the kernel's.

use rapier2d::prelude::{Pose, RigidBodyHandle, Vector};

use super::controller::CharacterController;
use super::convert::reword;
use super::filter::Filter;
use super::input::MovementInput;
use super::layered_move::LayeredMove;
use super::sealed::{Plane, World};
use crate::backend::StepOrder;
use crate::backend::rapier2d::space::{lift, lower};
use crate::controller::Facade;
use crate::error::{Check, Error, Named, is_valid_pose, require};
use crate::input::Locomotion;
use crate::move_id::MoveId;

/// Declares the calls that take one vector, and refuse it if it is not finite.
macro_rules! vector_calls {
    ($($(#[$doc:meta])* $name:ident($vector:ident);)*) => {$(
        $(#[$doc])*
        ///
        /// # Errors
        /// If the vector is not finite, or is out of range.
        pub fn $name(&mut self, $vector: impl Into<Vector>) -> Result<(), Error> {
            self.kernel_mut().$name(lift($vector.into())).map_err(reword)
        }
    )*};
}

pub(super) fn valid_pose(pose: &Pose) -> Check {
    let shown = (pose.translation.to_array(), [pose.rotation.re, pose.rotation.im]);
    require(is_valid_pose(&lift(*pose)), shown, "a finite position with a unit rotation")
}

impl CharacterController {
    /// Sets the controls, which hold until they are replaced. A press that is released before the next
    /// step still counts.
    #[inline]
    pub fn set_movement(&mut self, input: MovementInput) {
        self.kernel_mut().set_movement(lift(input));
    }

    /// Makes `right` mean the way along the ground that is nearer to `direction`. Without this call,
    /// `right` starts as +X and turns with gravity. It has no effect from above.
    pub fn set_right_direction(&mut self, direction: impl Into<Vector>) {
        self.kernel_mut().choose_right(lift(direction.into()).into());
    }

    /// Says whether [`step`](Self::step) runs before or after the world's step.
    pub fn set_step_order(&mut self, order: StepOrder) {
        self.kernel_mut().set_step_order(order);
    }

    /// Chooses the colliders that the character meets: a [`Filter`], or just interaction groups.
    pub fn set_filter(&mut self, filter: impl Into<Filter>) {
        self.kernel_mut().set_filter(lift(filter.into()));
    }

    /// Switches between walking, flying, swimming and the game's own model of movement.
    pub fn set_locomotion(&mut self, locomotion: Locomotion) {
        self.kernel_mut().set_locomotion(locomotion);
    }

    vector_calls! {
        /// Gives this character a gravity of its own. Call it each tick for a planet's or a loop's. It has
        /// no effect from above.
        set_gravity(gravity);
        /// Sets the velocity of the water that the character swims in.
        set_water_velocity(velocity);
        /// Puts the centre at `position`, at rest on any platform that is just below, without sweeping the
        /// way there. The character leaves any seat, and its layered moves end.
        teleport(position);
        /// Adds `delta` to every position that the controller holds, for a game that has moved its whole
        /// world by `delta`.
        shift_origin(delta);
        /// Turns the character at once. From the side, `direction` must lead to its left or its right.
        set_facing(direction);
        /// Sets the velocity in the world. One that leads up and away from the ground leaves it.
        set_velocity(velocity);
        /// Changes the velocity by `impulse` over the character's mass.
        apply_impulse(impulse);
        /// Sets the acceleration from wind or a current, which holds until it is replaced. The stick does
        /// not erase it.
        set_external_acceleration(acceleration);
    }

    /// Goes back to the world's gravity.
    pub fn use_world_gravity(&mut self) {
        self.kernel_mut().use_world_gravity();
    }

    /// Gives the character a kinematic body in `world`, so that rays hit it, sensors fire and other
    /// characters are blocked. Each step moves the body. Leave its solver groups alone, since other
    /// characters recognise it by them.
    pub fn attach_body(&mut self, world: &mut impl World) -> RigidBodyHandle {
        lower(self.kernel_mut().attach_body(&mut Plane(world)))
    }

    /// Removes that body and its collider from `world`, if there is one.
    pub fn detach_body(&mut self, world: &mut impl World) {
        self.kernel_mut().detach_body(&mut Plane(world));
    }

    /// Starts a dash, a knock-back or another timed move with the next step.
    ///
    /// # Errors
    /// If a value of the move is out of range, or if eight moves are running already.
    pub fn add_move(&mut self, layered: LayeredMove) -> Result<MoveId, Error> {
        layered.check_new()?;
        self.kernel_mut().add_move(lift(layered)).map_err(reword)
    }

    /// Names what the character is doing by a number of the game's own. It changes no movement, and is
    /// saved and sent with the state.
    pub fn set_custom_mode(&mut self, mode: u32) {
        self.kernel_mut().set_custom_mode(mode);
    }

    /// Ends a layered move now. Returns false if it has ended already.
    pub fn cancel_move(&mut self, id: MoveId) -> bool {
        self.kernel_mut().cancel_move(id)
    }

    /// Sets the height of the water's surface, measured from the origin along the up axis. Where Y points
    /// down, that is minus the surface's `y`. A swimmer then floats with its head out.
    ///
    /// # Errors
    /// If it is not finite.
    pub fn set_water_level(&mut self, level: Option<f32>) -> Result<(), Error> {
        self.kernel_mut().set_water_level(level)
    }

    /// Seats the character on `body` from the next step on, with its centre at `local_pose` in the body's
    /// frame. It then tilts with its seat, weighs on it and collides with nothing.
    ///
    /// # Errors
    /// If `local_pose` is not a finite pose, or `body` is invalid or the character's own.
    pub fn mount(&mut self, body: RigidBodyHandle, local_pose: Pose) -> Result<(), Error> {
        valid_pose(&local_pose).named("local_pose")?;
        self.kernel_mut().mount(lift(body), lift(local_pose)).map_err(reword)
    }

    /// Leaves the seat, with its velocity, for the nearest place that has room.
    pub fn dismount(&mut self) {
        self.kernel_mut().dismount();
    }

    /// Keeps the character in the frame of `body` while it is airborne, so that a jump in a lift or a
    /// train comes down where it began.
    pub fn set_reference_body(&mut self, body: Option<RigidBodyHandle>) {
        self.kernel_mut().set_reference_body(lift(body));
    }
}
