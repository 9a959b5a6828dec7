//! Telling a controller what to do between steps.

use rapier3d::prelude::{RigidBodyHandle, Vector};

use super::CharacterController;
use crate::error::{Error, Named, point, require, vector};
use crate::input::{Locomotion, MovementInput};
use crate::locomotion::JumpMemory;
use crate::math::{across, heading};
use crate::reaction::own_body;
use crate::snapshot::Mode;
use crate::world::{Filter, StepOrder, World};

impl CharacterController {
    /// Sets the controls, which hold until they are replaced. A press that is released before the
    /// next step still counts.
    pub fn set_movement(&mut self, input: MovementInput) {
        self.state.controls.set_input(input);
    }

    /// Sets the direction that `forward` means, usually the camera's. It is projected off the up
    /// axis; straight up or down, zero or non-finite keeps the last one.
    pub fn set_forward_direction(&mut self, direction: impl Into<Vector>) {
        self.state.controls.set_look(direction.into(), self.state.posture.up);
    }

    /// Says whether [`step`](Self::step) runs before or after the world's step.
    pub fn set_step_order(&mut self, order: StepOrder) {
        self.state.setup.order = order;
    }

    /// Chooses the colliders that the character meets: a [`Filter`], or just interaction groups.
    pub fn set_filter(&mut self, filter: impl Into<Filter>) {
        self.state.setup.filter = filter.into();
    }

    /// Switches between walking, flying and swimming.
    pub fn set_locomotion(&mut self, locomotion: Locomotion) {
        self.state.setup.locomotion = locomotion;
    }

    /// Gives this character a gravity of its own. Call it each tick for a field, such as a
    /// planet's. With zero gravity the up axis stays as it is.
    ///
    /// # Errors
    /// If it is not finite.
    pub fn set_gravity(&mut self, gravity: impl Into<Vector>) -> Result<(), Error> {
        self.state.setup.gravity = Some(checked(gravity.into(), "gravity")?);
        Ok(())
    }

    /// Goes back to the world's gravity.
    pub fn use_world_gravity(&mut self) {
        self.state.setup.gravity = None;
    }

    /// Sets the velocity of the water that it swims in: a river's, or that of a pool on a ship.
    ///
    /// # Errors
    /// If it is not finite.
    pub fn set_water_velocity(&mut self, velocity: impl Into<Vector>) -> Result<(), Error> {
        self.state.setup.water_velocity = checked(velocity.into(), "water_velocity")?;
        Ok(())
    }

    /// Puts the capsule's centre at `position`, at rest, without sweeping the way there.
    /// [`can_fit`](Self::can_fit) says whether there is room.
    ///
    /// # Errors
    /// If it is not finite.
    pub fn teleport(&mut self, position: impl Into<Vector>) -> Result<(), Error> {
        let position = position.into();
        point(&position).named("position")?;
        let state = &mut self.state;
        state.let_go();
        state.posture.base = position.as_dvec3() - state.posture.to_center(&self.tuning.config);
        state.previous = state.posture;
        (state.velocity, state.frame_velocity) = (Vector::ZERO, Vector::ZERO);
        (state.jump, state.bank) = (JumpMemory::default(), None);
        (state.near_wall, state.carried_facing) = (None, None);
        (state.is_crushed, state.is_knocked, state.step_offset) = (false, false, 0.0);
        Ok(())
    }

    /// Turns the character at once to face along `direction`, projected off the up axis. Until
    /// the first step reads gravity, that axis is +Y.
    ///
    /// # Errors
    /// If it is not finite, is zero, or lies along the up axis.
    pub fn set_facing(&mut self, direction: impl Into<Vector>) -> Result<(), Error> {
        let (direction, state) = (direction.into(), &mut self.state);
        let facing = direction.try_normalize().and_then(|unit| heading(unit, state.posture.up));
        require(
            facing.is_some(),
            direction.to_array(),
            "finite, and not zero or along the up axis",
        )
        .named("facing")?;
        state.posture.facing = facing.unwrap_or(state.posture.facing);
        state.previous.facing =
            heading(state.posture.facing, state.previous.up).unwrap_or(state.previous.facing);
        state.carried_facing = None;
        state.reanchor();
        Ok(())
    }

    /// Sets the velocity in the world. One that leads up and away from the ground leaves it, and
    /// any lets go of a wall.
    ///
    /// # Errors
    /// If it is not finite.
    pub fn set_velocity(&mut self, velocity: impl Into<Vector>) -> Result<(), Error> {
        /// A rise under this share of the speed is rounding, as when a velocity is read and set.
        const LEVEL: f32 = 1.0e-4;
        let velocity = checked(velocity.into(), "velocity")?;
        let (up, state) = (self.state.posture.up, &mut self.state);
        let own = velocity - state.frame_velocity;
        let ground =
            state.support.filter(|_| state.mode == Mode::Ground).map(|ground| ground.normal);
        let least = LEVEL * (own.length() + state.frame_velocity.length());
        match ground {
            Some(normal) if own.dot(up).min(own.dot(normal)) <= least => {
                state.velocity = if own.dot(normal).abs() <= least { own } else { across(own, up) };
            }
            _ => {
                state.velocity = own;
                state.let_go();
            }
        }
        (state.is_knocked, state.jump.coyote, state.jump.is_active) = (true, 0.0, false);
        Ok(())
    }

    /// Changes the velocity by `impulse` over the character's mass.
    ///
    /// # Errors
    /// If it, or the velocity that results, is out of range.
    pub fn apply_impulse(&mut self, impulse: impl Into<Vector>) -> Result<(), Error> {
        let change = checked(impulse.into(), "impulse")? / self.tuning.config.mass;
        self.set_velocity(self.state.frame_velocity + self.state.velocity + change)
    }

    /// Gives the character a body in `world`, so that rays hit it, sensors fire and other
    /// characters are blocked. Each step moves the body. Returns the one that it has already, if any.
    pub fn attach_body(&mut self, world: &mut impl World) -> RigidBodyHandle {
        let mut sets = world.sets();
        let present = self.state.setup.body.filter(|&body| sets.bodies.contains(body));
        let body = present
            .unwrap_or_else(|| own_body::insert(&mut sets, self.body_pose(), &self.outline()));
        self.state.setup.body = Some(body);
        body
    }

    /// Removes that body and its collider from `world`, if there is one.
    pub fn detach_body(&mut self, world: &mut impl World) {
        if let Some(body) = self.state.setup.body.take() {
            own_body::remove(&mut world.sets(), body);
        }
    }

    /// The character's own body, if it has one.
    pub fn body(&self) -> Option<RigidBodyHandle> {
        self.state.setup.body
    }
}

fn checked(value: Vector, name: &str) -> Result<Vector, Error> {
    vector(&value).named(name).map(|()| value)
}
