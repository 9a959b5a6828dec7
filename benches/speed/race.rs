//! Timing contestants side by side, and showing that they did the same work.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Result;
use clap::Parser;
use sealegs::rapier3d::prelude::Vector;

use crate::scenes::{self, DT, Scene};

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

pub type Entry = (&'static str, fn(&Scene) -> Box<dyn Contestant>);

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
    /// Runs only the scenes whose names contain this. For `cargo bench`, `scaling` is the
    /// second table.
    #[arg(default_value = "")]
    pub scene: String,
    /// An OBJ, glTF or GLB level to add as a scene.
    #[arg(long, value_name = "FILE")]
    pub level: Option<PathBuf>,
    /// Leaves out a contestant.
    #[arg(long, value_name = "NAME")]
    pub skip: Vec<String>,
    #[arg(long, hide = true)]
    bench: bool,
}

/// Runs each contestant on its scene for `ticks`, taking turns.
pub fn race(field: &mut [(&Scene, Box<dyn Contestant>)], ticks: usize) -> Vec<Score> {
    let mut scores = vec![Score::default(); field.len()];
    for first in (0..WARM_UP + ticks).step_by(TURN) {
        for ((scene, contestant), score) in field.iter_mut().zip(&mut scores) {
            for tick in first..first + TURN {
                let count = scene.starts.len();
                let wishes: Vec<_> =
                    (0..count).map(|index| scene.wish(index, tick as f32 * DT)).collect();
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

/// Prints the table for 256 characters over 600 ticks. The first entry is the one compared with.
pub fn compare(entries: &[Entry], options: &Options) -> Result<()> {
    let entries: Vec<_> =
        entries.iter().filter(|(name, _)| !options.skip.iter().any(|skip| skip == name)).collect();
    println!("| Scene | Controller | ns per character-tick | × first | Distance, m | Grounded |");
    println!("| --- | --- | --: | --: | --: | --: |");
    for scene in scenes::all(256, options.level.as_deref())?
        .iter()
        .filter(|scene| scene.name.contains(&options.scene))
    {
        let mut field: Vec<_> = entries.iter().map(|(_, enter)| (scene, enter(scene))).collect();
        let scores = race(&mut field, 600);
        for ((name, _), score) in entries.iter().zip(&scores) {
            let (ratio, grounded) =
                (score.nanoseconds / scores[0].nanoseconds, 100.0 * score.grounded);
            println!(
                "| {} | {name} | {:.0} | {ratio:.2} | {:.1} | {grounded:.1}% |",
                scene.name, score.nanoseconds, score.metres
            );
        }
    }
    Ok(())
}
