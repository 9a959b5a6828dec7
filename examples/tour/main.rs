//! Drives a character over a built-in course, or through a level of yours, with no display. It
//! prints what it measured, draws a picture, and exits non-zero if anything failed.

mod level;
mod level_picture;
mod navmesh;
mod route;
mod run;
mod station_picture;
mod trials;

use std::io::{Write, stdout};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::Parser;
use sealegs::CharacterConfig;
use testbed::{course, exit, files};

/// Drives a character over the built-in course, or finds where one gets stuck in your level.
#[derive(Parser)]
#[command(mut_group("Units", |group| group.requires("level")))]
struct Options {
    /// An OBJ, glTF or GLB level.
    #[arg(long, value_name = "FILE")]
    level: Option<PathBuf>,
    #[command(flatten)]
    units: files::Units,
    /// How many routes to walk along the level's walls. A quarter as many more go down the middle.
    #[arg(long, default_value_t = 200, requires = "level", value_parser = 1..=1_000_000)]
    routes: i64,
    /// Chooses the routes.
    #[arg(long, default_value_t = 0, requires = "level")]
    seed: u64,
    /// A JSON or TOML config. Settings that it leaves out keep their defaults.
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Writes the whole config in use to this JSON or TOML file, as a start for your own.
    #[arg(long, value_name = "FILE")]
    save_config: Option<PathBuf>,
    /// Where to write the PNG picture. The recording of a failure goes into the same folder.
    #[arg(long, value_name = "FILE", default_value = "tour.png")]
    picture: PathBuf,
}

fn main() -> ExitCode {
    exit::code(tour(&Options::parse()))
}

/// Returns whether everything passed.
fn tour(options: &Options) -> Result<bool> {
    let config = options.config.as_deref().map(files::load_config).transpose()?.unwrap_or_default();
    if let Some(path) = &options.save_config {
        files::save_config(&config, path)?;
    }
    let (has_passed, drawn) = match &options.level {
        Some(path) => {
            let level = files::Level::load(path)?.in_metres(options.units)?;
            if let Some(doubt) = level.doubt(options.units) {
                eprintln!("note: {doubt}");
            }
            let mut visit = level::visit(level, &config, options.routes as usize, options.seed)?;
            visit.units = options.units;
            writeln!(stdout(), "{visit}")?;
            for (number, spot) in (1..).zip(&visit.spots) {
                if let Some(character) = &spot.witness {
                    let line = exit::leave_recording(
                        character.recording(),
                        &options.picture,
                        &format!("tour {number}"),
                    );
                    writeln!(stdout(), "{line}")?;
                }
            }
            (visit.has_passed(), level_picture::draw(&visit, &options.picture))
        }
        None => run_course(&config, &options.picture)?,
    };
    drawn.with_context(|| format!("cannot write the picture {}", options.picture.display()))?;
    writeln!(stdout(), "The picture is in {}", options.picture.display())?;
    Ok(has_passed)
}

/// Returns whether every station passed, and how the drawing went.
fn run_course(config: &CharacterConfig, picture: &Path) -> Result<(bool, Result<()>)> {
    let mut runs = Vec::new();
    for plan in &course::PLANS {
        let run =
            trials::run(plan, config).with_context(|| format!("at the {} station", plan.name))?;
        for (index, measure) in run.measures.iter().enumerate() {
            let verdict = if measure.has_passed { "ok  " } else { "FAIL" };
            writeln!(
                stdout(),
                "{verdict}  {:<13} {measure}",
                if index == 0 { plan.name } else { "" }
            )?;
        }
        if !run.has_passed() {
            let name = format!("tour {}", plan.name);
            writeln!(
                stdout(),
                "{}",
                exit::leave_recording(run.character.recording(), picture, &name)
            )?;
        }
        runs.push(run);
    }
    let passed = runs.iter().filter(|run| run.has_passed()).count();
    writeln!(stdout(), "\n{passed} of {} stations passed", runs.len())?;
    Ok((passed == runs.len(), station_picture::draw(&runs, picture)))
}
