//! Why a landing is refused or aborted.

use super::{Phase, Quantity, Vector};
use crate::error::Error;

/// Why a landing was refused or aborted, or a call made no sense.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum PerchError {
    /// The support moves too much to land on.
    #[error("the support's {quantity:?} is {value}, over the limit of {limit}")]
    #[non_exhaustive]
    TargetMotionExceeded {
        /// What is too high.
        quantity: Quantity,
        /// The quantity's value.
        value: f32,
        /// The profile's limit for that quantity.
        limit: f32,
    },
    /// The support jumped in one tick.
    #[error("the support jumped by {distance} and turned by {angle} radians in one tick")]
    #[non_exhaustive]
    TargetTeleported {
        /// How far the slot moved.
        distance: f32,
        /// How far the slot turned, in radians.
        angle: f32,
    },
    /// The support's scale is not uniform, positive and steady.
    #[error("the support's scale is {scale}, but must be uniform, positive and steady")]
    #[non_exhaustive]
    UnsupportedScale {
        /// The scale last reported.
        scale: Vector,
    },
    /// The support is gone, disabled or not yet sampled, or the spot is not the one asked for.
    #[error("the support is gone, or has not been sampled")]
    TargetLost,
    /// The slot is taken; or every slot is, if none was named.
    #[error("the slot is taken")]
    SlotOccupied,
    /// The call is not possible in the present phase.
    #[error("that cannot be done in the {phase:?} phase")]
    #[non_exhaustive]
    WrongPhase {
        /// The present phase.
        phase: Phase,
    },
    /// An argument is out of range. Nothing changed.
    #[error(transparent)]
    Invalid(#[from] Error),
}
