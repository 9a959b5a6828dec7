//! Hiding corrections from the camera.

use super::prediction::Correction;
use crate::error::{Error, Named, non_negative, positive};
use crate::math::{Vector, powf};

/// An offset that takes up each correction, and then fades. Add it to the position at which the
/// player and its camera are drawn, and they glide to the corrected place instead of jumping there.
#[derive(Clone, Debug)]
pub struct Smoother {
    half_life: f32,
    max_offset: f32,
    offset: Vector,
}

impl Smoother {
    /// A smoother whose offset halves every `half_life` seconds. One that would be longer than
    /// `max_offset` is dropped, so that a teleport is a cut, and not a flight through walls.
    ///
    /// # Errors
    /// If `half_life` is not positive, or `max_offset` is negative.
    pub fn new(half_life: f32, max_offset: f32) -> Result<Self, Error> {
        positive(&half_life).named("half_life")?;
        non_negative(&max_offset).named("max_offset")?;
        Ok(Self { half_life, max_offset, offset: Vector::ZERO })
    }

    /// Takes up a correction, so that what is drawn does not move.
    pub fn add(&mut self, correction: Correction) {
        let offset = self.offset + correction.offset;
        self.offset = if offset.length() <= self.max_offset { offset } else { Vector::ZERO };
    }

    /// Lets `seconds` pass. Call it once in each frame.
    ///
    /// # Errors
    /// If `seconds` is negative or not finite.
    pub fn advance(&mut self, seconds: f32) -> Result<(), Error> {
        non_negative(&seconds).named("seconds")?;
        self.offset *= powf(0.5, seconds / self.half_life);
        Ok(())
    }

    /// The vector to add to the drawn position.
    pub fn offset(&self) -> Vector {
        self.offset
    }
}
