//! What the controllers of both dimensions have in common: the kernel's controller inside.

use super::character::CharacterController;
use crate::error::Error;

pub(crate) trait Facade: Send {
    fn kernel(&self) -> &CharacterController;

    fn kernel_mut(&mut self) -> &mut CharacterController;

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
}
