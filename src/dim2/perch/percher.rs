//! One flyer's side of a landing in a plane.

use rapier2d::prelude::{Rotation, Vector};
use serde::{Deserialize, Serialize};

use super::error::PerchError;
use super::spot::PerchSpot;
use crate::backend::rapier2d::space::{lift, lower};
use crate::dim2::convert::reword;
use crate::error::Error;
use crate::math;
use crate::perch::{self, PerchProfile, PercherState, Phase, flight_setters};

/// A flyer's pose and velocity in the world: what the game and the percher hand each other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Flight {
    /// The flyer's position.
    pub position: Vector,
    /// The flyer's tilt. Flip its sprite by its velocity.
    pub rotation: Rotation,
    /// The flyer's velocity.
    pub velocity: Vector,
}

flight_setters!();

fn lifted(Flight { position, rotation, velocity }: Flight) -> perch::Flight {
    perch::Flight { position: lift(position), rotation: lift(rotation), velocity: lift(velocity) }
}

fn reworded(error: perch::PerchError) -> PerchError {
    use perch::PerchError as Kernel;
    match error {
        Kernel::TargetMotionExceeded { quantity, value, limit } => {
            PerchError::TargetMotionExceeded { quantity, value, limit }
        }
        Kernel::TargetTeleported { distance, angle } => {
            PerchError::TargetTeleported { distance, angle }
        }
        Kernel::UnsupportedScale { scale } => PerchError::UnsupportedScale { scale: lower(scale) },
        Kernel::TargetLost => PerchError::TargetLost,
        Kernel::SlotOccupied => PerchError::SlotOccupied,
        Kernel::WrongPhase { phase } => PerchError::WrongPhase { phase },
        Kernel::Invalid(error) => PerchError::Invalid(reword(error)),
    }
}

/// Takes a flyer through a landing, from the request to the take-off. It avoids no obstacles.
#[derive(Clone, Debug)]
pub struct Percher(perch::Percher);

impl Percher {
    /// A flyer in free flight.
    ///
    /// # Errors
    /// If a setting is out of range.
    pub fn new(profile: PerchProfile) -> Result<Self, Error> {
        perch::Percher::new(profile).map(Self)
    }

    /// The settings in use.
    pub fn profile(&self) -> &PerchProfile {
        self.0.profile()
    }

    /// Where the flyer is in a landing.
    pub fn phase(&self) -> Phase {
        self.0.phase()
    }

    /// The slot that the flyer is on, or is on its way to.
    pub fn slot(&self) -> Option<usize> {
        self.0.slot()
    }

    /// The flyer's pose and velocity.
    pub fn flight(&self) -> Flight {
        let perch::Flight { position, rotation, velocity } = self.0.flight();
        let up = lower(rotation * math::Vector::Y).normalize_or(Vector::Y);
        let rotation = Rotation::from_cos_sin_unchecked(up.y, -up.x);
        Flight { position: lower(position), rotation, velocity: lower(velocity) }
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
        self.0.request_landing(&mut spot.0, lifted(flight)).map_err(reworded)
    }

    /// Starts an approach from `flight` to one slot, and reserves it.
    ///
    /// # Errors
    /// If the slot is taken, the support cannot be landed on, or this flyer has a slot already.
    pub fn request_slot(
        &mut self,
        spot: &mut PerchSpot,
        slot: usize,
        flight: Flight,
    ) -> Result<(), PerchError> {
        self.0.request_slot(&mut spot.0, slot, lifted(flight)).map_err(reworded)
    }

    /// Moves the flyer by `dt`, after `spot` has been sampled.
    ///
    /// # Errors
    /// For a bad `dt`, which changes nothing, or with the reason why the landing has just been aborted.
    pub fn step(&mut self, spot: &mut PerchSpot, dt: f32) -> Result<(), PerchError> {
        self.0.step(&mut spot.0, dt).map_err(reworded)
    }

    /// Leaves the slot at `launch` plus the slot's own velocity.
    ///
    /// # Errors
    /// If the flyer is not on a slot, or `launch` is not finite.
    pub fn take_off(
        &mut self,
        spot: &mut PerchSpot,
        launch: impl Into<Vector>,
    ) -> Result<(), PerchError> {
        self.0.take_off(&mut spot.0, lift(launch.into())).map_err(reworded)
    }

    /// Calls off a landing, or drops off the perch, and frees the slot.
    pub fn abort(&mut self, spot: &mut PerchSpot) {
        self.0.abort(&mut spot.0);
    }

    /// Saves the state. Save the spot beside it, since that holds the slot's reservation.
    pub fn sync_state(&self) -> PercherState {
        self.0.sync_state()
    }

    /// Restores a saved state.
    ///
    /// # Errors
    /// If the state holds a value that no percher could have saved.
    pub fn apply_sync_state(&mut self, saved: &PercherState) -> Result<(), Error> {
        self.0.apply_sync_state(saved).map_err(reword)
    }
}
