//! The last seconds of a character's ticks, in a bounded amount of memory.

use std::collections::{HashMap, VecDeque};
use std::mem;
use std::sync::Arc;

use super::file::Recording;
use super::page::{PAGE_TICKS, Page, Start};
use super::tick::Tick;
use crate::backend::{Rules, Witness, WorldView};
use crate::math::Vec3A;
use crate::state::{Modifiers, State};
use crate::tick::Tuning;

/// The most that is kept when a page is turned, in bytes. That leaves the next page room to grow within the
/// 16 MiB that the manual promises.
const MAX_SIZE: usize = 15 << 20;
/// A page is turned early once its ticks have brought this many bytes of facts, configs and shapes.
const MAX_GROWTH: usize = 128 << 10;

#[derive(Clone, Debug, Default)]
pub(crate) struct Recorder {
    /// The time that is to be kept.
    pub seconds: f32,
    /// The full pages from the oldest on, and the one that is being written.
    full: VecDeque<Page>,
    open: Page,
    /// The number of pages that have been turned.
    turned: u64,
    /// The config in use, once a tick has been recorded with it.
    tuning: Option<Arc<Tuning>>,
    /// The shapes, and their size when the open page began. One that the game has dropped since then is not
    /// yet counted.
    witness: Witness,
    swept_size: usize,
}

impl Recorder {
    pub fn forget_tuning(&mut self) {
        self.tuning = None;
    }

    /// Takes down how a tick starts. Give the result to [`finish`](Self::finish) or
    /// [`withdraw`](Self::withdraw).
    #[inline]
    pub fn begin(
        &mut self,
        state: &State,
        modifiers: Option<&Modifiers>,
        shift: Option<Vec3A>,
    ) -> Start {
        self.open.begin(state, modifiers, shift)
    }

    /// Forgets a tick that was refused.
    pub fn withdraw(&mut self, start: Start) {
        self.open.withdraw(start);
    }

    /// Keeps a tick of `dt` that has read `world` and ended in `state`.
    #[inline]
    pub fn finish(
        &mut self,
        start: Start,
        tuning: &Tuning,
        (world, rules): (&WorldView, Option<&dyn Rules>),
        (state, is_skipped): (&State, bool),
        dt: f32,
    ) {
        let page = &mut self.open;
        if !(is_skipped && page.repeat(start)) {
            self.witness.testify(world, rules, self.turned, &mut page.sightings);
            page.keep(start, self.tuning.get_or_insert_with(|| shared(tuning)), state, dt);
        }
        (page.count, page.duration) = (page.count + 1, page.duration + f64::from(dt));
        let growth = page.varying_size() + (self.witness.size() - self.swept_size);
        if page.count == PAGE_TICKS || growth > MAX_GROWTH {
            self.turn_page(world);
        }
    }

    /// Opens a new page, and drops those that are too old or do not fit. The newest is always kept.
    #[cold]
    fn turn_page(&mut self, world: &WorldView) {
        let pages = || self.full.iter().chain([&self.open]);
        let mut duration: f64 = pages().map(|page| page.duration).sum();
        // The next page is taken to be as large as this one.
        let mut size = pages().map(Page::size).sum::<usize>() + self.open.size();
        let mut spare = None;
        loop {
            let is_old = |page: &Page| duration - page.duration >= f64::from(self.seconds);
            if !self.full.front().is_some_and(is_old) {
                self.witness.sweep(world, self.turned - self.full.len() as u64);
                if size + self.witness.size() <= MAX_SIZE {
                    break;
                }
            }
            let Some(oldest) = self.full.pop_front() else { break };
            (duration, size) = (duration - oldest.duration, size - oldest.size());
            spare = Some(oldest);
        }
        let next = spare.map_or_else(|| Page::like(&self.open), Page::cleared);
        self.full.push_back(mem::replace(&mut self.open, next));
        (self.turned, self.swept_size) = (self.turned + 1, self.witness.size());
    }

    /// Returns the last ticks with their shapes, and the indices of those that are near a shape of the
    /// game's own. They must be played once before the file is written, which gets that shape's answers.
    pub fn recording(&self) -> Option<(Recording, Vec<usize>)> {
        let (mut keys, mut indices, mut ticks) = (Vec::new(), HashMap::new(), self.last_ticks());
        for (_, tick) in &mut ticks {
            tick.sighting.rename_shapes(|key| {
                *indices.entry(key).or_insert_with(|| {
                    keys.push(key);
                    keys.len() - 1
                })
            });
        }
        let shape = |key| {
            let held = self.witness.shape(key)?;
            Some(held.listener().map_or_else(|| (held.clone(), false), |it| (it, true)))
        };
        let (shapes, listens): (Vec<_>, Vec<_>) =
            keys.into_iter().map(shape).collect::<Option<_>>()?;
        let is_heard = |&index: &usize| ticks[index].1.sighting.shapes().any(|key| listens[key]);
        let heard = (0..ticks.len()).filter(is_heard).collect();
        Some((Recording { shapes: shapes.into_iter().map(Arc::new).collect(), ticks }, heard))
    }

    /// Returns the fewest of the last ticks that make up the time to be kept, from the oldest on.
    fn last_ticks(&self) -> Vec<(Arc<Tuning>, Tick)> {
        let (mut ticks, mut duration) = (Vec::new(), 0.0);
        for (tuning, tick) in self.full.iter().chain([&self.open]).flat_map(Page::ticks).rev() {
            let dt = f64::from(tick.dt);
            ticks.push((tuning.clone(), tick));
            duration += dt;
            // The sum may fall short by rounding.
            if duration + 1e-3 * dt >= f64::from(self.seconds) {
                break;
            }
        }
        ticks.reverse();
        ticks
    }
}

#[cold]
fn shared(tuning: &Tuning) -> Arc<Tuning> {
    Arc::new(tuning.clone())
}
