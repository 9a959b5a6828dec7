//! Stepping many characters at once.

use crate::backend::{Index, SharedIndex, World};
use crate::controller::{CharacterController, is_tick_due};
use crate::error::{Error, Named};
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
    step_crowd(controllers, world, Some(surfaces), dt)
}

fn step_crowd(
    controllers: &mut [CharacterController],
    world: &mut impl World,
    surfaces: Option<&(dyn Surfaces + Sync)>,
    dt: f32,
) -> Result<(), Error> {
    let index = SharedIndex::default();
    let view = world.view().with_index(Index::Shared(&index));
    if !is_tick_due(&view, dt)? {
        return Ok(());
    }
    let Reading { must_write, refusal } = read_all(controllers, |index, controller| {
        controller.prefetch_next();
        let read = controller.read_world(&view, surfaces.map(|rules| rules as &dyn Surfaces), dt);
        let refusal = read.named(format_args!("controllers[{index}]")).err().map(Box::new);
        Reading { must_write: controller.must_write(), refusal }
    });
    // A write pass with nothing to do would still pull every controller across from another core's
    // cache.
    if must_write {
        let mut sets = world.sets();
        controllers.iter_mut().for_each(|controller| controller.write_world(&mut sets));
    }
    refusal.map_or(Ok(()), |error| Err(*error))
}

/// What has come of letting some controllers read the world.
#[derive(Default)]
struct Reading {
    /// Whether any of them has something to write.
    must_write: bool,
    /// The error of the first one that was refused.
    refusal: Option<Box<Error>>,
}

impl Reading {
    fn then(self, next: Self) -> Self {
        let must_write = self.must_write || next.must_write;
        Self { must_write, refusal: self.refusal.or(next.refusal) }
    }
}

/// Calls `read` with every controller and its index.
fn read_all(
    controllers: &mut [CharacterController],
    read: impl Fn(usize, &mut CharacterController) -> Reading + Sync,
) -> Reading {
    let read = |(index, controller)| read(index, controller);
    #[cfg(feature = "parallel")]
    {
        use rayon::prelude::*;
        let batches = controllers.par_iter_mut().with_min_len(MIN_BATCH).with_max_len(MAX_BATCH);
        batches.enumerate().map(read).reduce(Reading::default, Reading::then)
    }
    #[cfg(not(feature = "parallel"))]
    controllers.iter_mut().enumerate().map(read).fold(Reading::default(), Reading::then)
}
