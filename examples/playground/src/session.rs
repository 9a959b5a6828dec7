//! What the user has open, and what they are being told.

use anyhow::Result;
use sealegs::rapier3d::prelude::Rotation;
use sealegs::{CharacterConfig, MovementInput};

use crate::Options;
use crate::controls::Command;
use crate::game::Game;
use crate::opening::Source;
use crate::plane::{Build, Plane};
use crate::platform::Files;
use crate::replay::Viewer;
use crate::stations;
use testbed::files::Units;
use testbed::plane::scene::Body;

/// How long a remark is shown, in seconds.
const REMARK_TIME: f32 = 4.0;

/// A problem, which is shown until the user closes it or gets past it.
pub struct Notice {
    pub text: String,
    pub is_error: bool,
    /// The level that the problem is about, with the units that would probably cure it.
    pub cure: Option<Source>,
}

/// Work that can take seconds. It waits a frame, so that the user first sees a remark on it.
pub enum Job {
    Open(Files),
    Enter(Source),
}

pub struct Session {
    pub game: Game,
    /// The game in two dimensions, which is played instead while there is one.
    pub plane: Option<Plane>,
    /// The recording that is shown instead of either, while there is one.
    pub viewer: Option<Viewer>,
    /// The station that is being played, unless a level or a map is.
    pub station: Option<&'static str>,
    /// The level that is being played, and a sentence on its size.
    pub level: Option<(Source, String)>,
    /// The units that the next level is opened in. The options give those of the first.
    pub next_units: Units,
    /// The character in two dimensions.
    pub build: Build,
    pub starting_config: CharacterConfig,
    /// The file that the config is saved to.
    pub config_name: String,
    pub notice: Option<Notice>,
    /// A passing remark, and the seconds that it has left.
    pub remark: Option<(String, f32)>,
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
        let asked = options.station.as_deref().map_or(Ok(stations::FIRST), stations::find);
        let in_space = asked.as_ref().ok().filter(|name| !name.starts_with(stations::PLANAR));
        let first = in_space.copied().unwrap_or(stations::FIRST);
        let mut session = Self {
            game: Game::on_course(every_move(), first)?,
            plane: None,
            viewer: None,
            station: Some(first),
            level: None,
            next_units: options.units,
            build: Build::Preset(Body::Box),
            starting_config: every_move(),
            config_name: "character.toml".into(),
            notice: None,
            remark: None,
            job: None,
        };
        if !asked.as_ref().is_ok_and(|name| *name == first) {
            session.attempt(|session| session.visit(asked?));
        }
        session.open_at_start(options)?;
        session.starting_config = session.game.player.config().clone();
        Ok(session)
    }

    pub fn say(&mut self, text: impl Into<String>) {
        self.remark = Some((text.into(), REMARK_TIME));
    }

    /// Does `action`, and shows its error to the user if it has one.
    pub fn attempt(&mut self, action: impl FnOnce(&mut Self) -> Result<()>) {
        if let Err(error) = action(self) {
            let mut text = format!("{error:#}");
            text.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
            (self.notice, self.remark) = (Some(Notice { text, is_error: true, cure: None }), None);
        }
    }

    pub fn queue(&mut self, job: Job) {
        self.say("Opening…");
        self.job = Some(job);
    }

    /// Does the job that an earlier frame queued.
    pub fn work(&mut self) -> Result<()> {
        match self.job.take() {
            Some(Job::Open(files)) => self.open(&files),
            Some(Job::Enter(source)) => {
                self.enter(source, self.game.player.config().clone()).map(drop)
            }
            None => Ok(()),
        }
    }

    /// Starts afresh at a station, so that each platform and crate is back where its start expects it.
    pub fn visit(&mut self, station: &'static str) -> Result<()> {
        match station.strip_prefix(stations::PLANAR) {
            Some(name) => self.plane = Some(Plane::on_course(name, &self.build)?),
            None => {
                self.game = Game::on_course(self.game.player.config().clone(), station)?;
                self.plane = None;
            }
        }
        self.turn_to(Some(station));
        Ok(())
    }

    /// Forgets what was being played, after something else has taken its place.
    pub fn turn_to(&mut self, station: Option<&'static str>) {
        self.close_recording();
        (self.station, self.level, self.notice, self.remark) = (station, None, None, None);
    }

    pub fn steer(&mut self, input: MovementInput) {
        match &mut self.plane {
            Some(plane) => plane.steer(input),
            None => self.game.player.set_movement(input),
        }
    }

    pub fn obey(&mut self, command: Command) -> Result<()> {
        let remark = match (command, self.station, &mut self.plane) {
            (Command::Restart, Some(name), _) => return self.visit(name),
            (Command::NextStation, Some(name), _) => return self.visit(stations::after(name)),
            (Command::Unbound, ..) => Some("That key does nothing. “Controls” lists the keys."),
            (_, _, Some(plane)) => plane.obey(command)?,
            (_, _, None) => self.game.obey(command)?,
        };
        remark.into_iter().for_each(|remark| self.say(remark));
        Ok(())
    }

    /// Lets time pass, and tells `turned` how the player's platform turned in each tick.
    pub fn advance(&mut self, elapsed: f32, turned: impl FnMut(Rotation)) -> Result<()> {
        self.remark.take_if(|(_, left)| {
            *left -= elapsed;
            *left < 0.0
        });
        let has_fallen = match (&mut self.viewer, &mut self.plane) {
            (Some(viewer), _) => return viewer.advance(elapsed),
            (None, Some(plane)) => plane.advance(elapsed).map(|()| plane.has_fallen())?,
            (None, None) => self.game.advance(elapsed, turned).map(|()| self.game.has_fallen())?,
        };
        if has_fallen {
            self.obey(Command::Restart)?;
            self.say("You fell off the world, and have started again.");
        }
        Ok(())
    }

    /// Opens the last seconds that have been played.
    pub fn rewind(&mut self) -> Result<()> {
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

    /// Changes the character in two dimensions.
    pub fn rebuild(&mut self, build: Build) -> Result<()> {
        self.plane.iter_mut().try_for_each(|it| it.player.set_config(build.config(&it.scene)))?;
        self.build = build;
        Ok(())
    }
}
