//! Timing contestants side by side, and showing that they did the same work.

use std::num::NonZeroUsize;
use std::ops::Range;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Result;
use clap::Parser;
use sealegs::rapier3d::prelude::Vector;

use super::game;
use super::scenes::{self, DT, Scene};
use super::tails::Tails;

/// Untimed ticks, in which the characters land and caches fill.
pub const WARM_UP: usize = 60;
/// Each contestant runs this many ticks before the next takes over, so that all of them meet the
/// same changes in the machine's speed.
const TURN: usize = 20;
/// The timed ticks of a race between controllers.
const TICKS: usize = 600;

pub trait Contestant {
    /// Work before a tick that is not timed.
    fn prepare(&mut self, _wishes: &[Vector]) {}
    /// Moves one character by a tick for each wish, from the `first` on. Only this is timed.
    fn step_characters(&mut self, first: usize, wishes: &[Vector]);
    fn step_world(&mut self);
    /// A character's centre, and whether it is grounded.
    fn character(&mut self, index: usize) -> (Vector, bool);
}

/// What a race must know of a scene. One in two dimensions lies where Z is zero.
pub trait Track {
    fn name(&self) -> &str;
    /// The velocity that each character wants at `time`.
    fn wishes(&self, time: f32) -> Vec<Vector>;
}

impl Track for Scene {
    fn name(&self) -> &str {
        &self.name
    }

    fn wishes(&self, time: f32) -> Vec<Vector> {
        (0..self.starts.len()).map(|index| self.wish(index, time)).collect()
    }
}

pub type Entry<T = Scene> = (&'static str, fn(&T) -> Box<dyn Contestant>);

/// The mean over every character and timed tick.
#[derive(Clone, Copy, Default)]
pub struct Score {
    pub nanoseconds: f64,
    /// Level distance, for each character over the whole run.
    pub metres: f64,
    pub grounded: f64,
}

/// Times sealegs beside its peers.
#[derive(Parser)]
pub struct Options {
    /// Runs only the scenes whose names contain this. For `cargo bench`, `features`, `scaling` and
    /// `wandering` are the later tables, and `features/hulls` is one row of the first of them.
    #[arg(default_value = "")]
    pub scene: String,
    /// A level to add as a scene: OBJ, glTF or GLB, or a map in 2D. It can be given several times.
    #[arg(long, value_name = "FILE")]
    pub level: Vec<PathBuf>,
    /// Leaves out a contestant.
    #[arg(long, value_name = "NAME")]
    pub skip: Vec<String>,
    /// Repeats each race, and prints the median of each figure.
    #[arg(long, default_value = "1")]
    pub runs: NonZeroUsize,
    /// Places the boxes, and the characters in a level.
    #[arg(long, default_value_t = 1)]
    pub seed: u64,
    #[arg(long, hide = true)]
    bench: bool,
}

impl Options {
    /// Returns what the names of the rows must contain, if the table with this `name` is asked for.
    pub fn rows_of(&self, name: &str) -> Option<&str> {
        let (table, filter) = self.scene.split_once('/').unwrap_or((&self.scene, ""));
        (table.is_empty() || table == name).then_some(filter)
    }
}

/// Runs each contestant on its scene, taking turns, until the `timed` ticks are over.
pub fn race(field: &mut [(&impl Track, Box<dyn Contestant>)], timed: Range<usize>) -> Vec<Score> {
    let (mut scores, ticks) = (vec![Score::default(); field.len()], timed.len());
    for first in (0..timed.end).step_by(TURN) {
        for ((scene, contestant), score) in field.iter_mut().zip(&mut scores) {
            for tick in first..timed.end.min(first + TURN) {
                let wishes = scene.wishes(tick as f32 * DT);
                let count = wishes.len();
                let before: Vec<_> =
                    (0..count).map(|index| contestant.character(index).0).collect();
                contestant.prepare(&wishes);
                let started = Instant::now();
                contestant.step_characters(0, &wishes);
                let elapsed: Duration = started.elapsed();
                contestant.step_world();
                if tick < timed.start {
                    continue;
                }
                score.nanoseconds += elapsed.as_nanos() as f64 / (count * ticks) as f64;
                for (index, before) in before.into_iter().enumerate() {
                    let (now, is_grounded) = contestant.character(index);
                    score.metres += f64::from((now - before).with_y(0.0).length()) / count as f64;
                    score.grounded += f64::from(is_grounded) / (count * ticks) as f64;
                }
            }
        }
    }
    scores
}

/// Prints the table for each scene in three dimensions. Each level is also the scene of a game.
pub fn compare(entries: &[Entry], options: &Options) -> Result<()> {
    let mut scenes = Vec::from(scenes::built_in(256, options.seed));
    for path in &options.level {
        scenes.push(scenes::from_file(path, 256, options.seed)?);
    }
    for path in &options.level {
        scenes.push(game::in_level(path, options.seed)?);
    }
    print_table(&scenes, entries, options);
    Ok(())
}

/// Races the entries in each scene. The first entry is the one compared with.
pub fn print_table<T: Track>(scenes: &[T], entries: &[Entry<T>], options: &Options) {
    let entries: Vec<_> =
        entries.iter().filter(|(name, _)| !options.skip.iter().any(|skip| skip == name)).collect();
    println!(
        "| Scene | Controller | Mean, ns | × first | 99.9%, ns | Slowest, ns | Distance, m | Grounded |"
    );
    println!("| --- | --- | --: | --: | --: | --: | --: | --: |");
    for scene in scenes.iter().filter(|scene| scene.name().contains(&options.scene)) {
        let field = || entries.iter().map(|(_, enter)| (scene, enter(scene))).collect::<Vec<_>>();
        let runs: Vec<_> =
            (0..options.runs.get()).map(|_| race(&mut field(), WARM_UP..WARM_UP + TICKS)).collect();
        for (index, (name, enter)) in entries.iter().enumerate() {
            let mean = median(&runs, |run| run[index].nanoseconds);
            let ratio = median(&runs, |run| run[index].nanoseconds / run[0].nanoseconds);
            let Tails { rare, slowest, .. } =
                Tails::measure(scene, || enter(scene), TICKS, options);
            let Score { metres, grounded, .. } = runs[0][index];
            println!(
                "| {} | {name} | {mean:.0} | {ratio:.2} | {rare:.0} | {slowest:.0} | {metres:.1} | {:.1}% |",
                scene.name(),
                100.0 * grounded
            );
        }
    }
}

pub fn median(runs: &[Vec<Score>], figure: impl Fn(&[Score]) -> f64) -> f64 {
    let mut figures: Vec<_> = runs.iter().map(|run| figure(run)).collect();
    figures.sort_by(f64::total_cmp);
    figures[figures.len() / 2]
}
