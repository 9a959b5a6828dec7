//! What the user has open: the game, its level and its config, and the last thing to tell them.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use sealegs::CharacterConfig;

use crate::Options;
use crate::game::Game;
use crate::plane::Plane;
use crate::platform::{self, Files};
use crate::replay::Viewer;
use crate::stations;
use testbed::files::{self, Level, Units};
use testbed::plane::scene::Body;

pub const LEVEL_EXTENSIONS: [&str; 3] = ["glb", "gltf", "obj"];
pub const MAP_EXTENSIONS: [&str; 3] = ["ldtk", "tmx", "tmj"];
pub const RECORDING_EXTENSIONS: [&str; 1] = ["sealegs"];
pub const CONFIG_EXTENSIONS: [&str; 3] = ["toml", "json", "jsonc"];
const UNITS_ADVICE: &str = "“Scale” and “Up” in the top bar set the level's units and its up axis.";

/// A message for the user, which stays until the next one or until they close it.
pub struct Notice {
    pub text: String,
    pub is_error: bool,
}

/// Work that can take seconds. It waits a frame, so that the user first sees a notice of it.
pub enum Job {
    Open(Files),
    /// Builds the level again, after its scale or its up axis has changed.
    Rebuild,
}

pub struct Session {
    pub game: Game,
    /// The game in two dimensions, which is played instead while there is one.
    pub plane: Option<Plane>,
    /// The recording that is shown instead of either, while there is one.
    pub viewer: Option<Viewer>,
    /// The last level that was read, in its file's own units. It is kept even if the character
    /// found no room in it, so that the user can try another scale.
    pub level: Option<(PathBuf, Level)>,
    pub units: Units,
    /// The file that the config is saved to.
    pub config_name: String,
    pub notice: Option<Notice>,
    job: Option<Job>,
}

/// Returns the default character, with wall moves, climbing, a crouch slide and an air jump switched on.
pub fn every_move() -> CharacterConfig {
    let mut config = CharacterConfig::default();
    (config.wall.slide, config.wall.jump, config.climb.ledges, config.climb.ladders) =
        (true, true, true, true);
    (config.jump.air_jumps, config.climb.shimmy_speed) = (1, 1.0);
    (config.climb.mantle_height, config.crouch.slide_deceleration) = (1.5, 2.0);
    config
}

impl Session {
    pub fn new(options: &Options) -> Result<Self> {
        let is_planar = options.station.as_deref() == Some("2d");
        let station = options.station.as_deref().filter(|_| !is_planar).unwrap_or(stations::FIRST);
        let config_name = options.config.as_deref().unwrap_or("character.toml".as_ref());
        let mut session = Self {
            game: Game::on_course(every_move(), station)?,
            plane: is_planar.then(|| Plane::on_course("", Body::Box)).transpose()?,
            viewer: None,
            level: None,
            units: options.units,
            config_name: config_name.display().to_string(),
            notice: None,
            job: None,
        };
        let files = Files::named(options.level.iter().cloned().collect());
        let map = find_map(&files)?;
        map.map(|name| session.open_map(&files, name)).transpose()?;
        options.config.as_deref().map(|name| session.load_config(&files, name)).transpose()?;
        if let (Some(name), None) = (&options.level, map) {
            session.level = Some((name.clone(), Level::load(name)?));
            session.enter_level()?;
        }
        options
            .recording
            .as_deref()
            .map(|name| session.open_recording(&files, name))
            .transpose()?;
        Ok(session)
    }

    fn tell(&mut self, text: String) {
        self.notice = Some(Notice { text, is_error: false });
    }

    /// Does `action`, and shows its error to the user if it has one.
    pub fn attempt(&mut self, action: impl FnOnce(&mut Self) -> Result<()>) {
        if let Err(error) = action(self) {
            self.notice = Some(Notice { text: format!("Error: {error:#}"), is_error: true });
        }
    }

    pub fn queue(&mut self, job: Job) {
        self.tell("Opening…".into());
        self.job = Some(job);
    }

    /// Does the job that an earlier frame queued.
    pub fn work(&mut self) -> Result<()> {
        match self.job.take() {
            Some(Job::Open(files)) => self.open(&files),
            Some(Job::Rebuild) => self.try_level(),
            None => Ok(()),
        }
    }

    /// Opens the level and the config among `files`. Any others are a level's buffers or textures.
    /// A map takes all the others as its own.
    fn open(&mut self, files: &Files) -> Result<()> {
        if let Some(name) = only_one("recording", &RECORDING_EXTENSIONS, files)? {
            return self.open_recording(files, name);
        }
        self.close_recording();
        if let Some(name) = find_map(files)? {
            return self.open_map(files, name);
        }
        let level_name = only_one("level", &LEVEL_EXTENSIONS, files)?;
        let config_name = only_one("config", &CONFIG_EXTENSIONS, files)?;
        if let (None, None, Some(other)) = (level_name, config_name, files.names.first()) {
            bail!(
                "{} is neither a level (.glb, .gltf, .obj), a map (.ldtk, .tmx, .tmj), a recording (.sealegs) nor a config (.toml, .json)",
                other.display()
            );
        }
        // Both are read before either is used, so that a bad one changes nothing.
        let level = level_name.map(|name| files.level(name)).transpose()?;
        if let Some(name) = config_name {
            if level.is_some() {
                self.game.player.set_config(files.config(name)?)?;
            } else {
                self.load_config(files, name)?;
            }
            self.config_name = name.display().to_string();
            self.tell(format!("Loaded {}.", self.config_name));
        }
        if let Some((name, level)) = level_name.zip(level) {
            self.level = Some((name.to_owned(), level));
            self.try_level()?;
        }
        Ok(())
    }

    fn open_recording(&mut self, files: &Files, name: &Path) -> Result<()> {
        let viewer =
            files.read(name).and_then(|bytes| Viewer::open(name.display().to_string(), &bytes));
        (self.viewer, self.notice) =
            (Some(viewer.with_context(|| format!("cannot open {}", name.display()))?), None);
        Ok(())
    }

    /// Opens the last seconds that have been played, or goes back to the game if a recording is open.
    pub fn toggle_rewind(&mut self) -> Result<()> {
        if self.viewer.is_some() {
            self.close_recording();
            return Ok(());
        }
        let bytes = self
            .plane
            .as_ref()
            .map_or_else(|| self.game.player.recording(), |plane| plane.player.recording())?;
        self.viewer = Some(Viewer::open("The last seconds of your play".into(), &bytes)?);
        Ok(())
    }

    pub fn close_recording(&mut self) {
        if self.viewer.take().is_some() {
            (self.game.is_new, self.game.has_restarted) = (true, true);
        }
    }

    /// Gives a config file to the character that is being played.
    fn load_config(&mut self, files: &Files, name: &Path) -> Result<()> {
        match &mut self.plane {
            Some(plane) => plane.player.set_config(plane.scene.in_pixels(files.config(name)?))?,
            None => self.game.player.set_config(files.config(name)?)?,
        }
        Ok(())
    }

    fn open_map(&mut self, files: &Files, name: &Path) -> Result<()> {
        let (map, body) = (files.map(name)?, self.plane.as_ref().map_or(Body::Box, |it| it.body));
        let (text, start) =
            (format!("{} has {} shapes.", name.display(), map.shapes.len()), map.start);
        self.plane = Some(Plane::new(map.into(), body, start.map(Into::into))?);
        self.tell(text);
        Ok(())
    }

    /// Enters the level while the top bar is there to put a wrong scale or up axis right.
    fn try_level(&mut self) -> Result<()> {
        self.enter_level().map_err(|error| anyhow!("{error:#}. {UNITS_ADVICE}"))
    }

    fn enter_level(&mut self) -> Result<()> {
        let Some((name, level)) = &self.level else { return Ok(()) };
        let level = level.clone().in_metres(self.units)?;
        let (name, count, size) = (name.display(), level.triangles.len(), level.size());
        let is_doubtful = level.is_vast() || self.units != Units::METRES;
        let advice = if is_doubtful { UNITS_ADVICE } else { "" };
        let text = format!("{name} has {count} triangles. It is {size}. {advice}");
        self.game = Game::in_level(self.game.player.config().clone(), &level)?;
        self.plane = None;
        self.tell(text);
        Ok(())
    }

    /// Goes to a station of the course, and closes the level if one is open.
    pub fn visit(&mut self, station: &str) -> Result<()> {
        self.game = Game::on_course(self.game.player.config().clone(), station)?;
        (self.level, self.notice) = (None, None);
        Ok(())
    }

    /// Gives the character a changed config, and clears any complaint about an earlier one.
    pub fn retune(&mut self, config: CharacterConfig) -> Result<()> {
        self.game.player.set_config(config)?;
        self.notice = None;
        Ok(())
    }

    pub fn save_config(&mut self) -> Result<()> {
        let name = Path::new(self.config_name.trim());
        let place = platform::save_config(self.game.player.config(), name)?;
        self.tell(format!("Saved {}.", place.display()));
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
