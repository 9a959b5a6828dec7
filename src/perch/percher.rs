//! One flyer's side of a landing.

use super::error::PerchError;
use super::profile::PerchProfile;
use super::spot::PerchSpot;
use super::state::{Flight, PercherState, Phase};
use super::target::Target;
use crate::error::{Error, Named, require, time_passes, vector};
use crate::math::{Bound, Vector};
use crate::record::Value;

/// Takes a flyer through a landing, from the request to the take-off. It avoids no obstacles, so
/// ask for a landing from where the way to the slot is open.
#[derive(Clone, Debug)]
pub struct Percher {
    profile: PerchProfile,
    state: PercherState,
}

impl Percher {
    /// A flyer in free flight.
    ///
    /// # Errors
    /// If a setting is out of range.
    pub fn new(profile: PerchProfile) -> Result<Self, Error> {
        profile.validate()?;
        Ok(Self { profile, state: PercherState::default() })
    }

    /// The settings in use.
    pub fn profile(&self) -> &PerchProfile {
        &self.profile
    }

    /// Where the flyer is in a landing.
    pub fn phase(&self) -> Phase {
        self.state.phase
    }

    /// The slot that the flyer is on, or is on its way to.
    pub fn slot(&self) -> Option<usize> {
        self.state.slot
    }

    /// The flyer's pose and velocity. In free flight, they are as they were handed back.
    pub fn flight(&self) -> Flight {
        self.state.flight()
    }

    /// Starts an approach from `flight` to the nearest free slot, and returns that slot.
    ///
    /// # Errors
    /// As for [`request_slot`](Self::request_slot).
    pub fn request_landing(
        &mut self,
        spot: &mut PerchSpot,
        flight: Flight,
    ) -> Result<usize, PerchError> {
        let distance = |slot: &usize| {
            spot.motion(*slot).map_or(0.0, |at| at.pose.translation.distance(flight.position))
        };
        let free = (0..spot.slot_count()).filter(|&slot| !spot.is_occupied(slot));
        let slot = free.min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(0);
        self.request_slot(spot, slot, flight).map(|()| slot)
    }

    /// Starts an approach from `flight` to one slot, and reserves it.
    ///
    /// # Errors
    /// If the slot is taken, the support is lost, badly scaled or moving too much, or this flyer
    /// has a slot already. A refusal changes nothing.
    pub fn request_slot(
        &mut self,
        spot: &mut PerchSpot,
        slot: usize,
        flight: Flight,
    ) -> Result<(), PerchError> {
        let count = spot.slot_count();
        require(slot < count, slot, format_args!("below {count}, the number of slots"))
            .named("slot")?;
        flight.check().named("flight")?;
        self.require_phase(self.state.slot.is_none())?;
        if spot.is_occupied(slot) {
            return Err(PerchError::SlotOccupied);
        }
        Target::read(spot, slot)?.check(&self.profile)?;
        spot.slots[slot].is_taken = true;
        let state = &mut self.state;
        (state.phase, state.slot, state.time_left) = (Phase::Approach, Some(slot), 0.0);
        (state.position, state.velocity) = (flight.position.as_dvec3(), flight.velocity);
        state.rotation = flight.rotation.normalize();
        Ok(())
    }

    /// Moves the flyer by `dt`, after `spot` has been sampled. In free flight it does nothing.
    ///
    /// # Errors
    /// [`Invalid`](PerchError::Invalid) for a bad `dt`, which changes nothing. Any other error is
    /// the reason for an abort in this tick: the flyer has moved, in
    /// [`AbortRecovery`](Phase::AbortRecovery), and its slot is free.
    pub fn step(&mut self, spot: &mut PerchSpot, dt: f32) -> Result<(), PerchError> {
        if !time_passes(dt)? {
            return Ok(());
        }
        let before = self.state.phase;
        let outcome = self.state.slot.map_or(Ok(()), |slot| self.follow_slot(spot, slot, dt));
        if outcome.is_err() {
            self.abort(spot);
        }
        match self.state.phase {
            Phase::TakingOff => self.state.coast(self.state.velocity, dt),
            Phase::AbortRecovery => self.state.veer_off(&self.profile, dt),
            _ => {}
        }
        // A phase that has just begun is seen for this tick at least.
        if self.state.phase == before {
            self.count_down(dt);
        }
        outcome
    }

    fn follow_slot(&mut self, spot: &PerchSpot, slot: usize, dt: f32) -> Result<(), PerchError> {
        if !spot.is_occupied(slot) {
            return Err(PerchError::TargetLost);
        }
        let target = Target::read(spot, slot)?;
        if self.state.phase == Phase::Approach {
            target.check(&self.profile)?;
            self.state.approach(&target, &self.profile, dt);
        } else {
            self.state.sit(&target);
        }
        Ok(())
    }

    /// Ends a timed phase once its time is up.
    fn count_down(&mut self, dt: f32) {
        let state = &mut self.state;
        let next = match state.phase {
            Phase::Touchdown => Phase::Perched,
            Phase::TakingOff | Phase::AbortRecovery => Phase::FreeFlight,
            _ => return,
        };

        state.time_left = (state.time_left - dt).at_least(0.0);
        if state.time_left == 0.0 {
            state.phase = next;
        }
    }

    /// Leaves the slot at `launch`, given along the world's axes, plus the slot's own velocity.
    ///
    /// # Errors
    /// If the flyer is not on a slot, or `launch` is not finite.
    pub fn take_off(
        &mut self,
        spot: &mut PerchSpot,
        launch: impl Into<Vector>,
    ) -> Result<(), PerchError> {
        let launch = launch.into();
        vector(&launch).named("launch")?;
        self.require_phase(matches!(self.state.phase, Phase::Touchdown | Phase::Perched))?;
        self.state.velocity += launch;
        self.leave(spot, Phase::TakingOff, self.profile.take_off_time);
        Ok(())
    }

    /// Calls off a landing, or drops off the perch, and frees the slot. Without one it does
    /// nothing.
    pub fn abort(&mut self, spot: &mut PerchSpot) {
        self.leave(spot, Phase::AbortRecovery, self.profile.recovery_time);
    }

    fn leave(&mut self, spot: &mut PerchSpot, phase: Phase, time: f32) {
        if let Some(slot) = self.state.slot.take() {
            spot.release(slot);
            (self.state.phase, self.state.time_left) = (phase, time);
        }
    }

    fn require_phase(&self, holds: bool) -> Result<(), PerchError> {
        holds.then_some(()).ok_or(PerchError::WrongPhase { phase: self.state.phase })
    }

    /// Saves the state. Save the spot beside it, since that holds the slot's reservation.
    pub fn sync_state(&self) -> PercherState {
        self.state.clone()
    }

    /// Restores a saved state.
    ///
    /// # Errors
    /// If the state holds a value that no percher could have saved.
    pub fn apply_sync_state(&mut self, saved: &PercherState) -> Result<(), Error> {
        saved.check().named("state")?;
        self.state = saved.clone();
        Ok(())
    }
}
