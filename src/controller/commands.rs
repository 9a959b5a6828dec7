//! Telling a controller what to do between steps.

use super::character::CharacterController;
use crate::backend::{Filter, StepOrder, World, character_body};
use crate::error::{Error, Named, point, require, vector};
use crate::handle::RigidBodyHandle;
use crate::input::{Locomotion, MovementInput};
use crate::math::{Vec3A, Vector, planar_direction};
use crate::state::{MovementMode, Velocity};
use crate::tick::renew_added_velocity;

impl CharacterController {
    /// Sets the controls, which hold until they are replaced. A press that is released before the
    /// next step still counts.
    #[inline]
    pub fn set_movement(&mut self, input: MovementInput) {
        self.state.controls.set_input(input);
    }

    /// Sets the direction that `forward` means, usually the camera's. It is projected off the up
    /// axis; straight up or down, zero or non-finite keeps the last one.
    pub fn set_forward_direction(&mut self, direction: impl Into<Vector>) {
        self.state.controls.set_look(direction.into().into(), self.state.posture.up);
    }

    /// Says whether [`step`](Self::step) runs before or after the world's step.
    pub fn set_step_order(&mut self, order: StepOrder) {
        self.state.setup.order = order;
    }

    /// Chooses the colliders that the character meets: a [`Filter`], or just interaction groups.
    pub fn set_filter(&mut self, filter: impl Into<Filter>) {
        self.state.setup.filter = filter.into();
    }

    /// Switches between walking, flying, swimming and the game's own model of movement.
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
    /// [`can_fit`](Self::can_fit) says whether there is room. Within `snap_distance` of a moving
    /// deck, the character is at rest on that deck. It leaves any seat, and its layered moves end.
    ///
    /// # Errors
    /// If it is not finite.
    pub fn teleport(&mut self, position: impl Into<Vector>) -> Result<(), Error> {
        let position = position.into();
        point(&position).named("position")?;
        // A character that leaves a tilted seat in this way is upright at once, as a new one is.
        self.state.has_started &= self.state.mode != MovementMode::Mounted;
        self.dismount();
        if self.modifiers.active().is_some() {
            let modifiers = self.edit_modifiers();
            modifiers.layers.running.clear();
            modifiers.come_to_rest();
        }
        let state = &mut self.state;
        state.let_go();
        state.posture.set_center(position.as_dvec3(), &self.tuning.config);
        state.previous_posture = state.posture;
        Ok(())
    }

    /// Adds `delta` to every position that the controller holds, for a game that has moved its
    /// whole world by `delta`. Nothing else changes: a ride, a jump or a hold goes on as it would
    /// have. The next step sees every collider, though Rapier's broad phase is out of date.
    ///
    /// # Errors
    /// If `delta`, or the position that results, is out of range.
    pub fn shift_origin(&mut self, delta: impl Into<Vector>) -> Result<(), Error> {
        let delta = delta.into();
        let shifted = (self.state.posture.base + delta.as_dvec3()).as_vec3();
        point(&delta).and(point(&shifted)).named("delta")?;
        self.edit_modifiers().shift_origin(delta.into());
        *self.ownership.shift.get_or_insert_default() += Vec3A::from(delta);
        self.ownership.placed_at = self.ownership.placed_at.map(|place| place + delta);
        let state = &mut self.state;
        state.posture.base += delta.as_dvec3();
        state.previous_posture.base += delta.as_dvec3();
        if let Some(attachment) = state.mode.support_mut().and_then(|on| on.attachment.as_mut()) {
            attachment.shift_origin(delta.into());
        }
        self.report.contacts.iter_mut().for_each(|contact| contact.point += delta);
        Ok(())
    }

    /// Turns the character at once to face along `direction`, projected off the up axis. Until
    /// the first step reads gravity, that axis is +Y.
    ///
    /// # Errors
    /// If it is not finite, is zero, or lies along the up axis.
    pub fn set_facing(&mut self, direction: impl Into<Vector>) -> Result<(), Error> {
        let (direction, state) = (direction.into(), &mut self.state);
        let facing = direction
            .try_normalize()
            .and_then(|unit| planar_direction(unit.into(), state.posture.up));
        require(
            facing.is_some(),
            direction.to_array(),
            "finite, and not zero or along the up axis",
        )
        .named("facing")?;
        state.posture.facing = facing.unwrap_or(state.posture.facing);
        state.previous_posture.facing =
            planar_direction(state.posture.facing, state.previous_posture.up)
                .unwrap_or(state.previous_posture.facing);
        state.carried_facing = None;
        state.reanchor();
        Ok(())
    }

    /// Sets the velocity in the world. One that leads up and away from the ground leaves it, and
    /// any lets go of a wall. Layered moves go on beside it.
    ///
    /// # Errors
    /// If it is not finite.
    pub fn set_velocity(&mut self, velocity: impl Into<Vector>) -> Result<(), Error> {
        let velocity = checked(velocity.into(), "velocity")?;
        if self.modifiers.active().is_some() {
            let (up, modifiers) = (self.state.posture.up, self.edit_modifiers());
            (modifiers.drift, modifiers.held_blow) = (Vec3A::ZERO, Vec3A::ZERO);
            modifiers.layers.end_rise(up);
        }
        self.knock(velocity - self.state.velocity.frame);
        Ok(())
    }

    /// Changes the velocity by `impulse` over the character's mass. What a
    /// [replacing move](crate::LayeredMove::replace) would hide of it acts when that move ends.
    ///
    /// # Errors
    /// If it, or the velocity that results, is out of range.
    pub fn apply_impulse(&mut self, impulse: impl Into<Vector>) -> Result<(), Error> {
        let change = checked(impulse.into(), "impulse")? / self.tuning.config.mass;
        let Velocity { own, frame, .. } = self.state.velocity;
        checked((frame + own + change).into(), "velocity")?;
        let change = self.hold_blow(change);
        self.knock(own + change);
        Ok(())
    }

    /// Gives the character a body in `world`, so that rays hit it, sensors fire and other
    /// characters are blocked. Each step moves the body. Returns the one that it has already, if
    /// any.
    ///
    /// The body's solver groups hide it from Rapier's solver, so it pushes nothing and lets the
    /// bodies under it sleep. Leave them alone, since other characters recognise the body by them.
    /// Its collider has the groups of the [filter](Self::set_filter), and the skin as its contact
    /// skin. With [`StepOrder::AfterWorld`], its pose is one tick behind.
    ///
    /// For Rapier's collision events, set `ActiveEvents::COLLISION_EVENTS` on either collider. Each
    /// touch then raises one `Started` and one `Stopped`. A light crate that is knocked ahead is
    /// touched again and again, and a body that strikes and leaves within one tick may raise no
    /// event.
    pub fn attach_body(&mut self, world: &mut impl World) -> RigidBodyHandle {
        self.confirm_body(&world.view());
        let present = self.state.setup.body.filter(|&body| world.view().body(body).is_some());
        let body = present.unwrap_or_else(|| {
            let pose = self.body_pose();
            self.ownership.placed_at = Some(pose.translation);
            character_body::insert(&mut world.sets(), pose, &self.collider_spec())
        });
        self.state.setup.body = Some(body);
        body
    }

    /// Removes that body and its collider from `world`, if there is one.
    pub fn detach_body(&mut self, world: &mut impl World) {
        self.confirm_body(&world.view());
        if let Some(body) = self.state.setup.body.take() {
            character_body::remove(&mut world.sets(), body);
        }
    }

    /// Returns the part of a `blow` that acts at once.
    pub(super) fn hold_blow(&mut self, blow: Vec3A) -> Vec3A {
        match self.modifiers.active() {
            Some(_) => self.modifiers.edit().hold_blow(blow, &self.state),
            None => blow,
        }
    }

    fn knock(&mut self, own: Vec3A) {
        self.state.knock(own);
        if let Some(modifiers) = self.modifiers.active() {
            renew_added_velocity(&mut self.state, modifiers);
        }
    }
}

fn checked(value: Vector, name: &str) -> Result<Vec3A, Error> {
    vector(&value).named(name).map(|()| value.into())
}
