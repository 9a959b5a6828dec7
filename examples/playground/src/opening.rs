//! Opening the user's files, and saving their config. A file that is refused changes nothing.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Context, Result, bail, ensure};
use sealegs::CharacterConfig;

use crate::Options;
use crate::game::Game;
use crate::plane::{Build, Plane};
use crate::platform::{self, Files};
use crate::replay::Viewer;
use crate::session::{Notice, Session};
use testbed::files::{self, Level, Units};

pub const LEVEL_EXTENSIONS: [&str; 3] = ["glb", "gltf", "obj"];
pub const MAP_EXTENSIONS: [&str; 3] = ["ldtk", "tmx", "tmj"];
pub const RECORDING_EXTENSIONS: [&str; 1] = ["sealegs"];
pub const CONFIG_EXTENSIONS: [&str; 3] = ["toml", "json", "jsonc"];

/// A level as its file has it, and the units to read it in.
#[derive(Clone)]
pub struct Source {
    pub name: PathBuf,
    level: Rc<Level>,
    pub units: Units,
}

impl Source {
    pub fn in_units(&self, units: Units) -> Self {
        Self { units, ..self.clone() }
    }
}

impl Session {
    /// Opens the files that the command line names.
    pub fn open_at_start(&mut self, options: &Options) -> Result<()> {
        let files = Files::named(options.level.iter().cloned().collect());
        let (config, level) = (options.config.as_deref(), options.level.as_deref());
        match find_map(&files)? {
            Some(map) => {
                self.open_map(&files, map).and_then(|()| self.load(&files, None, config))?
            }
            None => self.load(&files, level, config)?,
        }
        options.recording.iter().try_for_each(|name| self.open_recording(&files, name))
    }

    /// Opens the level and the config among `files`. Any others are a level's buffers or textures.
    /// A map takes all the others as its own.
    pub fn open(&mut self, files: &Files) -> Result<()> {
        if let Some(name) = only_one("recording", &RECORDING_EXTENSIONS, files)? {
            return self.open_recording(files, name);
        }
        if let Some(name) = find_map(files)? {
            return self.open_map(files, name);
        }
        let level = only_one("level", &LEVEL_EXTENSIONS, files)?;
        let config = only_one("config", &CONFIG_EXTENSIONS, files)?;
        if let (None, None, Some(other)) = (level, config, files.names.first()) {
            bail!(
                "the file {} is neither a level (.glb, .gltf, .obj), a map (.ldtk, .tmx, .tmj), a recording (.sealegs) nor a config (.toml, .json)",
                other.display()
            );
        }
        self.load(files, level, config)
    }

    fn load(&mut self, files: &Files, level: Option<&Path>, config: Option<&Path>) -> Result<()> {
        if let Some(name) = level {
            let tuned = config.map(|name| files.config(name)).transpose()?;
            let (level, units) = (Rc::new(files.level(name)?), self.next_units);
            let tuned = tuned.unwrap_or_else(|| self.game.player.config().clone());
            if !self.enter(Source { name: name.into(), level, units }, tuned)? {
                return Ok(());
            }
        } else if let Some(name) = config {
            match self.plane {
                Some(_) => self.rebuild(Build::Loaded(Box::new(files.config(name)?)))?,
                None => self.game.player.set_config(files.config(name)?)?,
            }
            self.close_recording();
            self.notice = None;
            self.say(format!("Loaded {}.", name.display()));
        }
        if let (Some(name), None) = (config, &self.plane) {
            self.config_name = name.display().to_string();
        }
        Ok(())
    }

    /// Plays a level, or tells the user why it cannot be played. Returns whether it is now being played.
    pub fn enter(&mut self, source: Source, config: CharacterConfig) -> Result<bool> {
        let name = source.name.display().to_string();
        let too_vast = || format!("at that scale, {name} reaches too far from its origin");
        let level =
            Level::clone(&source.level).in_metres(source.units).ok().with_context(too_vast)?;
        let (doubt, size) = (level.doubt(source.units), level.size());
        let summary = format!("{name} has {} triangles, and is {size}.", level.triangles.len());
        let cure = doubt.as_ref().map(|doubt| source.in_units(doubt.units));
        let doubt = doubt.map_or(String::new(), |doubt| format!(" It probably {}.", doubt.fault));
        match Game::in_level(config, level) {
            Ok(game) => {
                (self.game, self.plane, self.next_units) = (game, None, Units::METRES);
                self.turn_to(None);
                match cure {
                    Some(_) => {
                        self.notice =
                            Some(Notice { text: summary.clone() + &doubt, is_error: false, cure })
                    }
                    None => self.say(&summary),
                }
                self.level = Some((source, summary));
                Ok(true)
            }
            Err(error) => {
                let text = format!("In {name}, {error:#}. The level is {size}.{doubt}");
                (self.notice, self.remark) = (Some(Notice { text, is_error: true, cure }), None);
                Ok(false)
            }
        }
    }

    fn open_recording(&mut self, files: &Files, name: &Path) -> Result<()> {
        let viewer =
            files.read(name).and_then(|bytes| Viewer::open(name.display().to_string(), &bytes));
        self.viewer = Some(viewer.with_context(|| format!("cannot open {}", name.display()))?);
        (self.notice, self.remark) = (None, None);
        Ok(())
    }

    fn open_map(&mut self, files: &Files, name: &Path) -> Result<()> {
        let map = files.map(name)?;
        let (text, start) =
            (format!("{} has {} shapes.", name.display(), map.shapes.len()), map.start);
        let plane = Plane::new(map.into(), &self.build, start.map(Into::into));
        self.plane = Some(plane.with_context(|| format!("cannot play {}", name.display()))?);
        self.turn_to(None);
        self.say(text);
        Ok(())
    }

    pub fn save_config(&mut self) -> Result<()> {
        let name = Path::new(self.config_name.trim());
        let place = platform::save_config(self.game.player.config(), name)?;
        self.say(format!("Saved {}.", place.display()));
        Ok(())
    }
}

fn only_one<'a>(kind: &str, extensions: &[&str], files: &'a Files) -> Result<Option<&'a Path>> {
    let is_of_kind = |name: &&PathBuf| extensions.contains(&files::extension(name).as_str());
    let names: Vec<_> = files.names.iter().filter(is_of_kind).collect();
    ensure!(names.len() < 2, "these are {} {kind} files; open one at a time", names.len());
    Ok(names.first().map(|name| name.as_path()))
}

/// Finds the map among `files`. A Tiled map may be a .json file, as its tilesets and a config may.
fn find_map(files: &Files) -> Result<Option<&Path>> {
    let has_layers = |name: &&PathBuf| {
        files::extension(name) == "json"
            && files.read(name).is_ok_and(|bytes| files::decode(&bytes).contains("\"layers\""))
    };
    Ok(only_one("map", &MAP_EXTENSIONS, files)?
        .or_else(|| files.names.iter().find(has_layers).map(PathBuf::as_path)))
}
