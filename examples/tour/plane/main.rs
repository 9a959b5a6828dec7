//! Measures a character on the built-in courses in two dimensions, or plays a map of yours with random
//! input. It prints what it found, draws a picture, and exits non-zero if anything failed.

mod picture;
mod stations;
#[cfg(test)]
mod tests;

use std::io::{Write, stdout};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::Parser;
use sealegs::dim2::CharacterConfig;
use testbed::plane::maps::{Choices, open_map};
use testbed::plane::scene::Scene;
use testbed::plane::soak::{EPISODE_TICKS, Episode, Soak};
use testbed::{exit, files};

/// The most failures that are printed. The picture marks them all.
const FAULTS_SHOWN: usize = 12;
/// The most episodes whose paths are drawn. More would hide the map.
const TRAILS_SHOWN: usize = 60;

/// Measures a character on the built-in 2D courses, or finds where one has trouble in your map.
#[derive(Parser)]
struct Options {
    /// An LDtk project (.ldtk) or a Tiled map (.tmx, .tmj, .json).
    #[arg(long, value_name = "FILE")]
    level: Option<PathBuf>,
    /// Takes a layer, an IntGrid value, a class or a property as solid. It can be given several times, as
    /// can the next three.
    #[arg(long, value_name = "NAME", requires = "level")]
    solid: Vec<String>,
    /// Takes one as a one-way platform.
    #[arg(long, value_name = "NAME", requires = "level")]
    one_way: Vec<String>,
    /// Takes one as a ladder.
    #[arg(long, value_name = "NAME", requires = "level")]
    ladder: Vec<String>,
    /// Leaves one out.
    #[arg(long, value_name = "NAME", requires = "level")]
    ignore: Vec<String>,
    /// Plays the map from above, whatever it seems to be.
    #[arg(long, requires = "level")]
    top_down: bool,
    /// Plays the map from the side.
    #[arg(long, requires = "level", conflicts_with = "top_down")]
    side_on: bool,
    /// A JSON or TOML config, in which a metre is a tile. Without one, a box and a capsule take turns.
    #[arg(long, value_name = "FILE", requires = "level")]
    config: Option<PathBuf>,
    /// How many ticks of random input to play.
    #[arg(long, default_value_t = 100_000, value_parser = 1..=1_000_000_000)]
    ticks: i64,
    /// The seed of the first episode. A failure prints the seed that replays it.
    #[arg(long, default_value_t = 0)]
    seed: u32,
    /// Where to write the PNG picture. The recording of a failure goes into the same folder.
    #[arg(long, value_name = "FILE", default_value = "tour2d.png")]
    picture: PathBuf,
}

/// One scene in the picture, with the paths that were taken in it.
pub struct Panel {
    title: String,
    scene: Scene,
    episodes: Vec<Episode>,
}

fn main() -> ExitCode {
    exit::code(tour(&Options::parse()))
}

/// Returns whether everything passed.
fn tour(options: &Options) -> Result<bool> {
    let mut panels = Vec::new();
    match &options.level {
        Some(path) => {
            let (solid, one_way) = (options.solid.clone(), options.one_way.clone());
            let (ladder, ignore) = (options.ladder.clone(), options.ignore.clone());
            let mut map = open_map(path, &Choices { solid, one_way, ladder, ignore })?;
            let config =
                options.config.as_deref().map(files::load_config::<CharacterConfig>).transpose()?;
            let seems_top_down =
                config.as_ref().map_or(map.is_top_down, |config| config.is_top_down);
            map.is_top_down = options.top_down || (seems_top_down && !options.side_on);
            writeln!(stdout(), "{}", map.report.join("\n"))?;
            writeln!(stdout(), "--solid, --one-way, --ladder and --ignore change those choices.")?;
            let view = if map.is_top_down {
                "above (or give --side-on)"
            } else {
                "the side (or give --top-down)"
            };
            writeln!(
                stdout(),
                "It is played from {view}, with a tile of {} pixels.\n",
                map.tile_size
            )?;
            let (title, scene) = (path.display().to_string(), Scene::from(map));
            let config = config.map(|config| scene.in_pixels(config));
            panels.push(Panel { title, episodes: soak(&scene, config, options)?, scene });
        }
        None => {
            for is_top_down in [false, true] {
                let mut panel = stations::measure(is_top_down, &options.picture)?;
                let faults =
                    soak(&panel.scene, None, options)?.into_iter().filter(|it| it.fault.is_some());
                panel.episodes.extend(faults);
                panels.push(panel);
            }
        }
    }
    let picture = options.picture.display();
    picture::draw(&panels, &options.picture)
        .with_context(|| format!("cannot write the picture {picture}"))?;
    writeln!(stdout(), "The picture is in {picture}")?;
    Ok(panels.iter().flat_map(|panel| &panel.episodes).all(|episode| episode.fault.is_none()))
}

/// Plays `scene` with random input, prints the verdict, and returns the episodes that are to be drawn.
fn soak(scene: &Scene, config: Option<CharacterConfig>, options: &Options) -> Result<Vec<Episode>> {
    let (mut soak, mut kept) = (Soak::new(scene), Vec::new());
    soak.config = config;
    soak.prepare = |character| _ = character.start_recording(exit::RECORDED_SECONDS);
    let count = (options.ticks as usize).div_ceil(EPISODE_TICKS);
    let [mut ticks, mut grounded, mut judged, mut twins, mut faults] = [0; 5];
    for seed in (u64::from(options.seed)..).take(count) {
        let mut episode = soak.play(seed)?;
        ticks += episode.trail.len();
        grounded += episode.trail.iter().filter(|snapshot| snapshot.is_on_ground).count();
        (judged, twins) = (judged + episode.judged, twins + episode.twins);
        if let Some(((place, why), witness)) = episode.fault.as_ref().zip(episode.witness.take()) {
            faults += 1;
            if faults <= FAULTS_SHOWN {
                writeln!(stdout(), "FAIL  at {place:.1}, {why}")?;
                let name = format!(
                    "tour2d {} {seed}",
                    if scene.map.is_top_down { "above" } else { "side" }
                );
                writeln!(
                    stdout(),
                    "{}",
                    exit::leave_recording(witness.recording(), &options.picture, &name)
                )?;
            }
        }
        if kept.len() < TRAILS_SHOWN || episode.fault.is_some() {
            kept.push(episode);
        }
    }
    writeln!(
        stdout(),
        "{faults} of {count} episodes of random input fail. Of {ticks} ticks, {}% are on the ground. The pace \
         is judged in {judged}, and {twins} walks have twins.\n",
        100 * grounded / ticks
    )?;
    Ok(kept)
}
