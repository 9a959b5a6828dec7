//! Timing contestants side by side, and showing that they did the same work.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Result;
use clap::Parser;
use sealegs::rapier3d::prelude::Vector;

use super::scenes::{self, DT, Scene};

/// Untimed ticks, in which the characters land and caches fill.
const WARM_UP: usize = 60;
/// Each contestant runs this many ticks before the next takes over, so that all of them meet the
/// same changes in the machine's speed.
const TURN: usize = 20;

pub trait Contestant {
    /// Work before a tick that is not timed.
    fn prepare(&mut self, _wishes: &[Vector]) {}
    /// Moves every character by one tick. Only this is timed.
    fn step_characters(&mut self, wishes: &[Vector]);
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
    /// Runs only the scenes whose names contain this. For `cargo bench`, `features` and
    /// `scaling` are the later tables, and `features/hulls` is one row of the first of them.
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

/// Runs each contestant on its scene for `ticks`, taking turns.
pub fn race(field: &mut [(&impl Track, Box<dyn Contestant>)], ticks: usize) -> Vec<Score> {
    let mut scores = vec![Score::default(); field.len()];
    for first in (0..WARM_UP + ticks).step_by(TURN) {
        for ((scene, contestant), score) in field.iter_mut().zip(&mut scores) {
            for tick in first..first + TURN {
                let wishes = scene.wishes(tick as f32 * DT);
                let count = wishes.len();
                let before: Vec<_> =
                    (0..count).map(|index| contestant.character(index).0).collect();
                contestant.prepare(&wishes);
                let started = Instant::now();
                contestant.step_characters(&wishes);
                let elapsed: Duration = started.elapsed();
                contestant.step_world();
                if tick < WARM_UP {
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

/// Prints the table for 256 characters in each scene in three dimensions.
pub fn compare(entries: &[Entry], options: &Options) -> Result<()> {
    let mut scenes = Vec::from(scenes::built_in(256, options.seed));
    for path in &options.level {
        scenes.push(scenes::from_file(path, 256, options.seed)?);
    }
    print_table(&scenes, entries, options);
    Ok(())
}

/// Races the entries for 600 ticks in each scene. The first entry is the one compared with.
pub fn print_table<T: Track>(scenes: &[T], entries: &[Entry<T>], options: &Options) {
    let entries: Vec<_> =
        entries.iter().filter(|(name, _)| !options.skip.iter().any(|skip| skip == name)).collect();
    println!("| Scene | Controller | ns per character-tick | × first | Distance, m | Grounded |");
    println!("| --- | --- | --: | --: | --: | --: |");
    for scene in scenes.iter().filter(|scene| scene.name().contains(&options.scene)) {
        let field = || entries.iter().map(|(_, enter)| (scene, enter(scene))).collect::<Vec<_>>();
        let runs: Vec<_> = (0..options.runs.get()).map(|_| race(&mut field(), 600)).collect();
        for (index, (name, _)) in entries.iter().enumerate() {
            let nanoseconds = median(&runs, |run| run[index].nanoseconds);
            let ratio = median(&runs, |run| run[index].nanoseconds / run[0].nanoseconds);
            let Score { metres, grounded, .. } = runs[0][index];
            println!(
                "| {} | {name} | {nanoseconds:.0} | {ratio:.2} | {metres:.1} | {:.1}% |",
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
