//! A page is a run of recorded ticks. Their parts lie end to end in a few lists, so that recording writes to
//! memory in order, and waits for none that has left the cache.

use std::iter::repeat_n;
use std::slice;
use std::sync::Arc;

use super::tick::{Tick, TickEnd};
use crate::backend::recorded::{Sightings, heap_size, with_room_of};
use crate::math::Vec3A;
use crate::prefetch::prefetch_next;
use crate::state::{Modifiers, State};
use crate::tick::Tuning;

/// The most ticks in a page.
pub(super) const PAGE_TICKS: usize = 64;

#[derive(Clone, Debug, Default)]
pub(super) struct Page {
    /// The number of ticks with their repeats, and the time that they last.
    pub count: usize,
    pub duration: f64,
    /// These three lists have one item for each tick that is no repeat.
    entries: Vec<Entry>,
    states: Vec<State>,
    pub sightings: Sightings,
    modifiers: Vec<Modifiers>,
    /// The configs that the ticks have used, and the bytes of those.
    tunings: Vec<Arc<Tuning>>,
    tunings_size: usize,
}

/// What a tick starts with, beside its state.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Start {
    /// The place of its modifiers in the page.
    modifiers: Option<usize>,
    shift: Option<Vec3A>,
}

impl Start {
    fn is_plain(&self) -> bool {
        self.modifiers.is_none() && self.shift.is_none()
    }
}

#[derive(Clone, Debug)]
struct Entry {
    start: Start,
    /// The place of the tick's config in the page.
    tuning: usize,
    dt: f32,
    end: TickEnd,
    /// How many times over the tick has run, which is more than once while the character sleeps.
    times: usize,
}

impl Page {
    /// Makes an empty page that will seldom have to grow, if its ticks are like those of `last`.
    pub fn like(last: &Self) -> Self {
        Self {
            entries: Vec::with_capacity(PAGE_TICKS),
            states: Vec::with_capacity(PAGE_TICKS),
            sightings: Sightings::like(&last.sightings),
            modifiers: with_room_of(&last.modifiers),
            tunings: Vec::with_capacity(1),
            ..Self::default()
        }
    }

    pub fn cleared(mut self) -> Self {
        self.entries.clear();
        self.states.clear();
        self.sightings.clear();
        self.modifiers.clear();
        self.tunings.clear();
        Self { count: 0, duration: 0.0, tunings_size: 0, ..self }
    }

    /// Returns the bytes that the page keeps in memory.
    pub fn size(&self) -> usize {
        let lists = heap_size(&self.entries) + heap_size(&self.states) + heap_size(&self.modifiers);
        lists + self.sightings.heap_size() + self.tunings_size
    }

    /// Returns the bytes in use of the parts that have no bound for one tick.
    #[inline]
    pub fn varying_size(&self) -> usize {
        self.sightings.used_size() + self.tunings_size
    }

    /// Takes down how a tick starts. One of the next three functions must follow.
    #[inline]
    pub fn begin(
        &mut self,
        state: &State,
        modifiers: Option<&Modifiers>,
        shift: Option<Vec3A>,
    ) -> Start {
        self.states.extend_from_slice(slice::from_ref(state));
        let place = modifiers.map(|_| self.modifiers.len());
        self.modifiers.extend(modifiers.cloned());
        Start { modifiers: place, shift }
    }

    /// Forgets a tick that has begun.
    pub fn withdraw(&mut self, start: Start) {
        self.states.pop();
        self.modifiers.truncate(start.modifiers.unwrap_or(usize::MAX));
    }

    /// Counts a tick that the character has slept through as the last one again. Says whether it could, which
    /// it can if the game has given both the same controls, and no modifier or shift.
    #[inline]
    pub fn repeat(&mut self, start: Start) -> bool {
        let ([.., before, now], Some(last)) = (&self.states[..], self.entries.last_mut()) else {
            return false;
        };
        let is_same = start.is_plain() && last.start.is_plain() && before.controls == now.controls;
        if is_same {
            last.times += 1;
            self.states.pop();
        }
        is_same
    }

    /// Keeps a tick of `dt` that has ended in `state`, and whose sighting has been added.
    #[inline]
    pub fn keep(&mut self, start: Start, tuning: &Arc<Tuning>, state: &State, dt: f32) {
        if self.tunings.last().is_none_or(|last| !Arc::ptr_eq(last, tuning)) {
            self.tunings.push(tuning.clone());
            self.tunings_size += size_of::<Tuning>() + tuning.heap_size();
        }
        let tuning = self.tunings.len() - 1;
        self.entries.push(Entry { start, tuning, dt, end: TickEnd::of(state), times: 1 });
        prefetch_next(&self.entries);
        self.sightings.prefetch();
        prefetch_next(&self.states);
    }

    /// Lists the ticks with their repeats, each with its config.
    pub fn ticks(&self) -> impl DoubleEndedIterator<Item = (&Arc<Tuning>, Tick)> {
        self.entries.iter().enumerate().flat_map(|(index, entry)| {
            let Entry { start, tuning, dt, end, times } = *entry;
            let modifiers = start.modifiers.map(|place| Box::new(self.modifiers[place].clone()));
            let (state, sighting) = (self.states[index], self.sightings.get(index));
            let tick = Tick { dt, state, modifiers, shift: start.shift, sighting, end };
            repeat_n((&self.tunings[tuning], tick), times)
        })
    }
}
