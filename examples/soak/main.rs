//! Throws seeded random input at the controller, and has an independent check judge every tick.

mod arena;
mod calls;
mod cast;
mod contraptions;
mod crowd;
mod energy;
mod episode;
mod holds;
mod monkey;
mod overlaps;
mod own_moves;
mod player;
mod progress;
mod tally;
#[cfg(test)]
mod tests;
mod twins;
mod watch;
mod way_back;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;
use indicatif::{ProgressBar, ProgressStyle};
use testbed::{exit, files};

use cast::Cast;
use episode::{EPISODE_TICKS, Failure, Stage};
use tally::Tally;
use watch::Watch;

/// Failures printed in full. The rest are only counted.
const MOST_PRINTED: u64 = 12;

/// Soaks the controller in generated closed levels with movers, or in a level of your own.
#[derive(Parser)]
#[command(mut_group("Units", |group| group.requires("level")))]
struct Options {
    /// How many ticks to run in all.
    #[arg(long, default_value_t = 10_000_000)]
    ticks: u64,
    /// The first episode's seed. Each episode is 2,000 ticks, and takes the next seed.
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// An OBJ, glTF or GLB level to use instead of generated ones.
    #[arg(long, value_name = "FILE")]
    level: Option<PathBuf>,
    #[command(flatten)]
    units: files::Units,
    /// Plays only one kind of episode. Otherwise the seed chooses the kind.
    #[arg(long, value_name = "KIND", conflicts_with = "level")]
    only: Option<Cast>,
    /// Moves the level this many metres from the origin, along both X and Z.
    #[arg(long, default_value_t = 0.0, value_parser = offset)]
    offset: f32,
    /// Prints every tick, for studying a failure.
    #[arg(long)]
    trace: bool,
    /// Also records every episode, and fails it unless its last ticks replay bit for bit.
    #[arg(long)]
    replays: bool,
    /// The folder that the recording of a failure is written to.
    #[arg(long, value_name = "FOLDER", default_value = ".")]
    recordings: PathBuf,
}

fn offset(text: &str) -> Result<f32, String> {
    text.parse()
        .ok()
        .filter(|metres| (0.0..=1e5).contains(metres))
        .ok_or("must be from 0 to 100000".into())
}

fn main() -> ExitCode {
    exit::code(soak(&Options::parse()).map(|failures| failures == 0))
}

/// Returns the number of episodes that failed.
fn soak(options: &Options) -> Result<u64> {
    let level = options.level.as_deref().map(files::Level::load).transpose()?;
    let level = level.map(|level| level.in_metres(options.units)).transpose()?;
    if let Some(doubt) = level.as_ref().and_then(|level| level.doubt(options.units)) {
        eprintln!("note: {doubt}");
    }
    let mut stage = Stage::new(level, options.offset)?;
    let style =
        ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} ticks, {eta} left")?;
    let progress = ProgressBar::new(options.ticks).with_style(style);
    let (mut tally, mut failures) = (Tally::default(), 0);
    for index in 0..options.ticks.div_ceil(EPISODE_TICKS) {
        let (seed, ticks) = (
            options.seed.wrapping_add(index),
            EPISODE_TICKS.min(options.ticks - index * EPISODE_TICKS),
        );
        let cast = options.only.unwrap_or(Cast::of_seed(seed));
        let watch =
            &mut Watch { traces: options.trace, records: options.replays, ..Watch::default() };
        let failure = stage.run(cast, seed, ticks, watch, &mut tally)?;
        if let Some(failure) =
            failure.or(watch.first_false_replay()?.map(|what| Failure { tick: ticks, what }))
        {
            failures += 1;
            if failures <= MOST_PRINTED {
                let report = report(options, &mut stage, (cast, seed), &failure)?;
                progress.suspend(|| println!("{report}"));
            }
        }
        progress.inc(ticks);
    }
    progress.finish_and_clear();
    println!("{tally}\n{failures} episodes failed");
    Ok(failures)
}

/// Describes a `failure`, and plays its episode again in order to record it.
fn report(
    options: &Options,
    stage: &mut Stage,
    (cast, seed): (Cast, u64),
    Failure { tick, what }: &Failure,
) -> Result<String> {
    let scene = match &options.level {
        Some(path) => format!("--level {path:?} {}", options.units),
        None => format!("--only {cast:?}").to_lowercase(),
    };
    let again = format!("--seed {seed} --ticks {tick} --offset {} {scene} --trace", options.offset);
    let (mut lines, watch) = (
        vec![format!("seed {seed}, tick {tick}: {what}\n      Play it again with {again}")],
        &mut Watch::recording(),
    );
    stage.run(cast, seed, *tick, watch, &mut Tally::default())?;
    for (index, witness) in watch.witnesses.iter().enumerate() {
        let name = if watch.witnesses.len() > 1 {
            format!("soak {seed} {index}")
        } else {
            format!("soak {seed}")
        };
        lines.push(exit::leave_recording(
            witness.recording(),
            &options.recordings.join("soak"),
            &name,
        ));
    }
    Ok(lines.join("\n"))
}
