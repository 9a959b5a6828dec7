//! Stepping many characters at once.

use crate::controller::{CharacterController, is_tick_due};
use crate::error::Error;
use crate::surface::Surfaces;
use crate::world::World;

/// Steps every controller by `dt`. With the `parallel` feature they share rayon's threads.
///
/// Every character first reads the same unchanged world; then, in the slice's order, each gives
/// its impulses. So the result is the same, bit for bit, at any thread count. It equals a loop of
/// [`step`](CharacterController::step) unless two characters touch one dynamic body.
///
/// # Errors
/// As for `step`. No controller is stepped then.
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
/// As for `step`. No controller is stepped then.
pub fn step_all_with(
    controllers: &mut [CharacterController],
    world: &mut impl World,
    surfaces: &(impl Surfaces + Sync),
    dt: f32,
) -> Result<(), Error> {
    step_crowd(controllers, world, Some(surfaces), dt)
}

fn step_crowd(
    controllers: &mut [CharacterController],
    world: &mut impl World,
    surfaces: Option<&(dyn Surfaces + Sync)>,
    dt: f32,
) -> Result<(), Error> {
    let view = world.view();
    if !is_tick_due(&view, dt)? {
        return Ok(());
    }
    for_each(controllers, |controller| {
        controller.read_world(&view, surfaces.map(|rules| rules as &dyn Surfaces), dt);
    });
    let mut sets = world.sets();
    controllers.iter_mut().for_each(|controller| controller.write_world(&mut sets));
    Ok(())
}

#[cfg(feature = "parallel")]
fn for_each(
    controllers: &mut [CharacterController],
    work: impl Fn(&mut CharacterController) + Sync,
) {
    use rayon::prelude::*;
    /// Fewer characters than this are stepped faster than they are handed to another thread.
    const SMALLEST_BATCH: usize = 16;
    controllers.par_iter_mut().with_min_len(SMALLEST_BATCH).for_each(&work);
}

#[cfg(not(feature = "parallel"))]
fn for_each(
    controllers: &mut [CharacterController],
    work: impl Fn(&mut CharacterController) + Sync,
) {
    controllers.iter_mut().for_each(work);
}
