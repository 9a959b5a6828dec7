//! What the controllers of both dimensions have in common: the kernel's controller inside.

use super::character::CharacterController;
use crate::error::Error;

pub(crate) trait Facade: Send {
    fn kernel(&self) -> &CharacterController;

    fn kernel_mut(&mut self) -> &mut CharacterController;

    /// Returns a copy on which to play ticks that are not the character's own.
    fn understudy(&self) -> Self;

    /// Puts an error of the kernel's in the game's terms.
    fn reword(error: Error) -> Error {
        error
    }
}

impl Facade for CharacterController {
    #[inline(always)]
    fn kernel(&self) -> &Self {
        self
    }

    #[inline(always)]
    fn kernel_mut(&mut self) -> &mut Self {
        self
    }

    fn understudy(&self) -> Self {
        Self::understudy(self)
    }
}
