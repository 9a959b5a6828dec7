//! The playground in a window, with the files on the disk.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use clap::Parser;
use eframe::egui;
use sealegs::CharacterConfig;

use crate::Options;
use crate::app::App;
use crate::session::Session;
use testbed::files::{self, Config, Level, MAX_BYTES};
use testbed::plane::maps::{self, Choices, Map};

pub fn run() {
    if let Err(error) = play(&Options::parse()) {
        eprintln!("error: {error:#}");
        std::process::exit(2);
    }
}

fn play(options: &Options) -> Result<()> {
    let session = Session::new(options)?;
    ensure!(
        has_display(),
        "there is no display to open a window on. The tour needs none: run `cargo run --example \
         tour` in the crate's root"
    );
    let viewport = egui::ViewportBuilder::default().with_inner_size([1280.0, 720.0]);
    let window = eframe::NativeOptions { viewport, dithering: false, ..Default::default() };
    eframe::run_native("sealegs playground", window, App::creator(session, options.plain))
        .map_err(|error| anyhow!("cannot open a window: {error}"))
}

fn has_display() -> bool {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    cfg!(any(windows, target_os = "macos")) || is_set("DISPLAY") || is_set("WAYLAND_DISPLAY")
}

/// Files that the user picked or dropped together.
pub struct Files {
    pub names: Vec<PathBuf>,
}

impl Files {
    pub fn named(names: Vec<PathBuf>) -> Self {
        Self { names }
    }

    /// Asks the user for files with these extensions.
    pub fn pick(kind: &str, extensions: &[&str]) -> Option<Self> {
        let cased = extensions.iter().flat_map(|text| [text.to_string(), text.to_uppercase()]);
        let dialog = rfd::FileDialog::new().add_filter(kind, &cased.collect::<Vec<_>>());
        dialog.pick_files().map(|names| Self { names })
    }

    /// Returns the files that have been dropped on the window since the last frame.
    pub fn arrived(context: &egui::Context) -> Option<Self> {
        let names: Vec<_> = context.input(|input| {
            input.raw.dropped_files.iter().map(|file| file.path().to_owned()).collect()
        });
        (!names.is_empty()).then_some(Self { names })
    }

    pub fn level(&self, name: &Path) -> Result<Level> {
        Level::load(name)
    }

    pub fn map(&self, name: &Path) -> Result<Map> {
        maps::open_map(name, &Choices::default())
    }

    pub fn config<C: Config>(&self, name: &Path) -> Result<C> {
        files::load_config(name)
    }

    pub fn read(&self, path: &Path) -> Result<Vec<u8>> {
        let size = std::fs::metadata(path)?.len();
        ensure!(size <= MAX_BYTES, "it has {size} bytes, and the limit is {MAX_BYTES}");
        Ok(std::fs::read(path)?)
    }
}

/// Writes the config to the disk, and returns the place to tell the user of.
pub fn save_config(config: &CharacterConfig, name: &Path) -> Result<PathBuf> {
    files::save_config(config, name)?;
    Ok(std::path::absolute(name)?)
}

/// A window has no page around it to tell about the frame.
pub fn report<'a>(_: &App, _: impl Iterator<Item = &'a egui::epaint::ClippedShape>) {}

/// A window shows the touch controls only once it has been touched.
pub fn has_touch_screen() -> bool {
    false
}
