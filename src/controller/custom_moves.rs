//! The calls with which a game adds moves of its own: layered moves, wind, water, seats and a
//! reference body.

use super::character::CharacterController;
use crate::error::{Error, Named, large, optional, require, vector};
use crate::handle::RigidBodyHandle;
use crate::layered_move::LayeredMove;
use crate::math::{Pose, Vec3A, Vector, reject};
use crate::move_id::MoveId;
use crate::state::{Modifiers, MovementMode, seat_pose};
use crate::tick::{finish_layer, renew_added_velocity};

impl CharacterController {
    /// Starts a layered move with the next step. The character lets go of any wall, and takes hold
    /// of none while a move runs.
    ///
    /// # Errors
    /// If a value of the move is out of range, or if eight moves are running already.
    pub fn add_move(&mut self, layered: LayeredMove) -> Result<MoveId, Error> {
        let up = self.state.posture.up;
        let id = self.edit_modifiers().layers.add(layered, up)?;
        let state = &mut self.state;
        if state.mode.is_holding() {
            state.mode = MovementMode::Air;
        }
        if layered.replaces && state.mode.is_air() {
            state.velocity.own = reject(state.velocity.own, up);
            state.jump.is_active = false;
        }
        renew_added_velocity(state, self.modifiers.get());
        Ok(id)
    }

    /// Ends a layered move now, as if its time were up. Returns false if it has ended already.
    pub fn cancel_move(&mut self, id: MoveId) -> bool {
        let Some(layer) = self.edit_modifiers().layers.remove(id) else { return false };
        if !self.modifiers.get().layers.replaces_motion() {
            finish_layer(&mut self.state, &layer);
        }
        self.modifiers.edit().release_blow(&mut self.state);
        renew_added_velocity(&mut self.state, self.modifiers.get());
        true
    }

    /// Sets the acceleration from wind or a current, which holds until it is replaced. It acts
    /// beside the character's own steering, so the stick does not erase it.
    ///
    /// | Where the character is | The effect of an acceleration `a` |
    /// | --- | --- |
    /// | In the air | It moves by `a t² / 2`, less what `air.drag` takes. |
    /// | On the ground | It drifts at `a` over the braking rate, and lifts off if `a` outpulls gravity. |
    /// | Swimming | It drifts at `a / flight.water_drag`. |
    /// | Flying | It drifts at `a × flight.fly_speed / flight.acceleration`. |
    /// | On a hold or a seat, or [`Manual`](crate::Locomotion::Manual) | There is none. |
    ///
    /// # Errors
    /// If it is not finite.
    pub fn set_external_acceleration(
        &mut self,
        acceleration: impl Into<Vector>,
    ) -> Result<(), Error> {
        let acceleration = acceleration.into();
        vector(&acceleration).named("external_acceleration")?;
        if acceleration != self.external_acceleration() {
            self.edit_modifiers().external_acceleration = acceleration.into();
        }
        Ok(())
    }

    /// Sets the height of the water's surface, measured from the origin along the up axis. A
    /// swimmer then floats with its head out, cannot swim up into the air, and can grab ladders and
    /// ledges. With no level, the water has no surface.
    ///
    /// # Errors
    /// If it is not finite.
    pub fn set_water_level(&mut self, level: Option<f32>) -> Result<(), Error> {
        optional(&level, large).named("water_level")?;
        if level.is_some() || self.water_level().is_some() {
            let modifiers = self.edit_modifiers();
            modifiers.last_water_level = modifiers.last_water_level.or(modifiers.water_level);
            (modifiers.water_level, modifiers.water_shift) = (level, Vec3A::ZERO);
        }
        Ok(())
    }

    /// Seats the character on `body` from the next step on, with the capsule's centre at
    /// `local_pose` in the body's frame. Call it again to move the seat.
    ///
    /// A mounted character tilts with its seat and weighs on it. It collides with nothing, and no
    /// input, impulse or layered move acts on it. It is dismounted if the body goes.
    ///
    /// # Errors
    /// If `local_pose` is not a finite pose, or `body` is invalid or the character's own. Only a
    /// [`step`](Self::step) can tell that a handle is stale, so the next one reports that.
    pub fn mount(&mut self, body: RigidBodyHandle, local_pose: Pose) -> Result<(), Error> {
        let is_usable = body != RigidBodyHandle::invalid() && Some(body) != self.body();
        require(is_usable, body, "a valid handle, and not that of the character's own body")
            .named("body")?;
        seat_pose(&local_pose).named("local_pose")?;
        let modifiers = self.edit_modifiers();
        modifiers.requested_seat = match &mut modifiers.seat {
            Some(seat) if seat.frame.body == body => {
                seat.local_pose = local_pose;
                None
            }
            _ => Some((body, local_pose)),
        };
        Ok(())
    }

    /// Leaves the seat, if there is one. The character stays where it is, with the seat's velocity
    /// `v + ω × r`, and turns upright again. If it has no room there, or a fixed surface parts it from
    /// the seat's body, the next step puts it upright at the nearest free place on that body's side.
    pub fn dismount(&mut self) {
        if self.seat().is_some() {
            let modifiers = self.edit_modifiers();
            let left = modifiers.seat.take().map(|seat| seat.frame.body);
            (modifiers.left_seat, modifiers.requested_seat) = (left.or(modifiers.left_seat), None);
            self.state.leave_seat();
        }
    }

    /// Keeps the character in the frame of `body` while it is airborne, so that a jump inside a
    /// ship that thrusts or turns comes down where it began. A swimmer moves with the water
    /// instead.
    ///
    /// The setting ends if the body goes. If the handle is stale already, the next
    /// [`step`](Self::step) reports that.
    pub fn set_reference_body(&mut self, body: Option<RigidBodyHandle>) {
        if body != self.reference_body() {
            let modifiers = self.edit_modifiers();
            let present = modifiers.reference.map(|reference| reference.frame.body);
            modifiers.requested_reference = body.filter(|&body| Some(body) != present);
            modifiers.reference = modifiers.reference.filter(|_| body.is_some());
        }
    }

    /// Names what the character is doing by a number of the game's own, such as one for a wall run. It
    /// changes no movement. The snapshot, the saved state and the network's states all carry it, so a
    /// rewind takes it back too. It starts as 0.
    pub fn set_custom_mode(&mut self, mode: u32) {
        self.state.setup.custom_mode = mode;
    }

    pub(super) fn edit_modifiers(&mut self) -> &mut Modifiers {
        self.sleep.wake_up();
        self.modifiers.edit()
    }
}
