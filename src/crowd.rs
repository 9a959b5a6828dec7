//! Stepping many characters at once.

use crate::backend::World;
use crate::controller::{CharacterController, is_tick_due};
use crate::error::Error;
use crate::surface::Surfaces;

/// The fewest controllers that a thread takes at once. Handing over fewer costs more than it saves.
#[cfg(feature = "parallel")]
const MIN_BATCH: usize = 8;
/// The most controllers that a thread takes at once. More would leave other threads idle at the
/// end.
#[cfg(feature = "parallel")]
const MAX_BATCH: usize = 32;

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
    let writers = count(controllers, |controller| {
        controller.prefetch_next();
        controller.read_world(&view, surfaces.map(|rules| rules as &dyn Surfaces), dt);
        controller.must_write()
    });
    // A write pass with nothing to do would still pull every controller across from another core's
    // cache.
    if writers > 0 {
        let mut sets = world.sets();
        controllers.iter_mut().for_each(|controller| controller.write_world(&mut sets));
    }
    Ok(())
}

/// Does `work` on every controller, and counts those for which it returns true.
fn count(
    controllers: &mut [CharacterController],
    work: impl Fn(&mut CharacterController) -> bool + Sync,
) -> usize {
    #[cfg(feature = "parallel")]
    use rayon::prelude::*;
    #[cfg(feature = "parallel")]
    let controllers = controllers.par_iter_mut().with_min_len(MIN_BATCH).with_max_len(MAX_BATCH);
    #[cfg(not(feature = "parallel"))]
    let controllers = controllers.iter_mut();
    controllers.map(|controller| usize::from(work(controller))).sum()
}
