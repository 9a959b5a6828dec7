//! Timing each tick of each character by itself, in order to find the slowest.
//!
//! An interrupt makes a tick slow as well, but not the same tick in each run. Every contestant is
//! deterministic, so a tick's time is the least that it has taken in several runs.

use std::time::Instant;

use sealegs::rapier3d::prelude::Vector;

use super::race::{Contestant, Options, Track, WARM_UP};
use super::scenes::DT;

/// The fewest runs. With two, both would now and then be interrupted in the same tick.
const LEAST_RUNS: usize = 3;

/// The times of single ticks, in nanoseconds.
pub struct Tails {
    pub mean: f32,
    /// The 99.9th percentile.
    pub rare: f32,
    pub slowest: f32,
    /// Where the character was as its slowest tick began.
    pub place: Vector,
}

impl Tails {
    /// Times the contestant that `enter` makes for `ticks`.
    pub fn measure(
        scene: &impl Track,
        enter: impl Fn() -> Box<dyn Contestant>,
        ticks: usize,
        options: &Options,
    ) -> Self {
        let mut least = time_each(scene, &mut *enter(), ticks);
        for _ in 1..options.runs.get().max(LEAST_RUNS) {
            for (old, new) in least.iter_mut().zip(time_each(scene, &mut *enter(), ticks)) {
                old.0 = old.0.min(new.0);
            }
        }
        least.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        let (count, (slowest, place)) = (least.len(), least[least.len() - 1]);
        let total: f64 = least.iter().map(|&(time, _)| f64::from(time)).sum();
        Self {
            mean: total as f32 / count as f32,
            rare: least[count * 999 / 1000].0,
            slowest,
            place,
        }
    }
}

/// Lists the time of each character's ticks, and where each began.
fn time_each(
    scene: &impl Track,
    contestant: &mut dyn Contestant,
    ticks: usize,
) -> Vec<(f32, Vector)> {
    let clock = (0..1000).map(|_| Instant::now().elapsed()).min().unwrap_or_default();
    let mut times = Vec::new();
    for tick in 0..WARM_UP + ticks {
        let wishes = scene.wishes(tick as f32 * DT);
        contestant.prepare(&wishes);
        for (index, wish) in wishes.chunks(1).enumerate() {
            let (place, started) = (contestant.character(index).0, Instant::now());
            contestant.step_characters(index, wish);
            let elapsed = started.elapsed().saturating_sub(clock);
            if tick >= WARM_UP {
                times.push((elapsed.as_nanos() as f32, place));
            }
        }
        contestant.step_world();
    }
    times
}
