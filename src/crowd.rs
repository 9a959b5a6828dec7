//! Stepping many characters at once.

use crate::backend::Rules;
use crate::backend::{Index, Read, SharedIndex, Write};
use crate::controller::{CharacterController, Facade, is_tick_due};
use crate::error::{Error, Named};

/// The fewest controllers that a thread takes at once. Handing over fewer costs more than it saves.
#[cfg(feature = "parallel")]
const MIN_BATCH: usize = 8;
/// The most controllers that a thread takes at once. More would leave other threads idle at the
/// end.
#[cfg(feature = "parallel")]
const MAX_BATCH: usize = 32;

pub(crate) fn step_crowd<C: Facade>(
    controllers: &mut [C],
    world: &mut (impl Read + Write),
    surfaces: Option<&(dyn Rules + Sync)>,
    dt: f32,
) -> Result<(), Error> {
    let index = SharedIndex::default();
    let view = world.view().with_index(Index::Shared(&index));
    if !is_tick_due(&view, dt).map_err(C::reword)? {
        return Ok(());
    }
    let Reading { must_write, refusal } = read_all(controllers, |index, controller| {
        controller.prefetch_next(size_of::<C>());
        let read = controller.read_world(&view, surfaces.map(|rules| rules as &dyn Rules), dt);
        let refusal = read.named(format_args!("controllers[{index}]")).err().map(Box::new);
        Reading { must_write: controller.must_write(), refusal }
    });
    // A write pass with nothing to do would still pull every controller across from another core's
    // cache.
    if must_write {
        let mut sets = world.sets();
        controllers
            .iter_mut()
            .for_each(|controller| controller.kernel_mut().write_world(&mut sets));
    }
    refusal.map_or(Ok(()), |error| Err(C::reword(*error)))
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
fn read_all<C: Facade>(
    controllers: &mut [C],
    read: impl Fn(usize, &mut CharacterController) -> Reading + Sync,
) -> Reading {
    let read = |(index, controller): (usize, &mut C)| read(index, controller.kernel_mut());
    #[cfg(feature = "parallel")]
    {
        use rayon::prelude::*;
        let batches = controllers.par_iter_mut().with_min_len(MIN_BATCH).with_max_len(MAX_BATCH);
        batches.enumerate().map(read).reduce(Reading::default, Reading::then)
    }
    #[cfg(not(feature = "parallel"))]
    controllers.iter_mut().enumerate().map(read).fold(Reading::default(), Reading::then)
}
