//! Sharing a crowd among Bevy's threads.

use bevy::ecs::query::{IterQueryData, QueryFilter, QueryItem};
use bevy::prelude::*;

/// The fewest characters that are worth waking other threads for. A game with only its player would
/// otherwise pay for that several times in each frame.
const SMALLEST_CROWD: usize = 64;

pub(super) fn for_each_in_parallel<'s, D: IterQueryData, F: QueryFilter>(
    characters: &mut Query<'_, 's, D, F>,
    work: impl Fn(QueryItem<'_, 's, D>) + Send + Sync + Clone,
) {
    match characters.count() < SMALLEST_CROWD {
        true => characters.iter_mut().for_each(work),
        false => characters.par_iter_mut().for_each(work),
    }
}
