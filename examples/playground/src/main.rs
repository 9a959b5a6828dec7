//! Play the course, or a level of your own, and tune the character while it moves.

mod app;
mod birds;
mod camera;
mod controls;
mod crowd;
mod figure;
mod game;
mod opening;
mod pace;
mod panels;
mod plane;
mod platform;
mod render;
mod replay;
mod scenery;
mod session;
mod spawn;
mod stations;
mod touch;

use std::path::PathBuf;

use testbed::files;

/// Opens a window on the sealegs course.
#[derive(clap::Parser)]
struct Options {
    /// An OBJ, glTF or GLB level, or an LDtk or Tiled map, to play instead.
    #[cfg_attr(target_arch = "wasm32", arg(skip))]
    #[cfg_attr(
        not(target_arch = "wasm32"),
        arg(long, value_name = "FILE", conflicts_with = "station")
    )]
    level: Option<PathBuf>,
    #[command(flatten)]
    units: files::Units,
    /// A recording (.sealegs) to step through.
    #[cfg_attr(target_arch = "wasm32", arg(skip))]
    #[cfg_attr(not(target_arch = "wasm32"), arg(long, value_name = "FILE"))]
    recording: Option<PathBuf>,
    /// A JSON or TOML config to start from, and to save to.
    #[cfg_attr(target_arch = "wasm32", arg(skip))]
    #[cfg_attr(not(target_arch = "wasm32"), arg(long, value_name = "FILE"))]
    config: Option<PathBuf>,
    /// The station to start at, or the start of its name. Those in two dimensions start with `2d`.
    #[arg(long, value_name = "NAME")]
    station: Option<String>,
    /// Draws plainly from the start, without waiting to find that frames are slow.
    #[arg(long)]
    plain: bool,
}

fn main() {
    platform::run();
}
