//! Stepping many characters at once, in either dimension.

use super::surfaces::{Lent, Surfaces};
use super::{CharacterController, World};
use crate::crowd::step_crowd;
use crate::error::Error;

/// Steps every controller by `dt`. With the `parallel` feature they share rayon's threads.
///
/// Every character first reads the same unchanged world; then, in the slice's order, each gives
/// its impulses. So the result is the same, bit for bit, at any thread count. It equals a loop of
/// [`step`](CharacterController::step) unless two characters touch one dynamic body.
///
/// # Errors
/// As for `step`. No controller is stepped if `dt` or the world is out of range. A controller that
/// was given a stale handle misses the step alone, and the first such is named by its index.
pub fn step_all(
    controllers: &mut [CharacterController],
    world: &mut impl World,
    dt: f32,
) -> Result<(), Error> {
    step_crowd(controllers, world, None, dt)
}

/// As [`step_all`], with rules for single colliders.
///
/// # Errors
/// As for `step_all`.
pub fn step_all_with(
    controllers: &mut [CharacterController],
    world: &mut impl World,
    surfaces: &(impl Surfaces + Sync),
    dt: f32,
) -> Result<(), Error> {
    step_crowd(controllers, world, Some(&Lent(surfaces)), dt)
}
