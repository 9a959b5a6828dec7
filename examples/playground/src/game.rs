//! The simulation: a fixed tick, whatever the frame rate.

use std::collections::VecDeque;

use anyhow::{Context, Result};
use fastrand::Rng;
use sealegs::rapier3d::prelude::*;
use sealegs::{CharacterConfig, CharacterController, Event, Locomotion};

use crate::birds::Flock;
use crate::controls::{Command, NO_DECK, NOTHING_HELD};
use crate::crowd::Crowd;
use crate::{spawn, stations};
use testbed::course::{Course, PLANS, Paint};
use testbed::exit::RECORDED_SECONDS;
use testbed::files::Level;

/// How far below the level, in metres, a character has fallen off it.
pub const ABYSS: f32 = 25.0;
const EVENTS_SHOWN: usize = 4;

pub struct Game {
    pub course: Course,
    pub player: CharacterController,
    pub crowd: Crowd,
    pub flock: Flock,
    pub recent_events: VecDeque<Event>,
    /// Each painted collider's pose one tick ago.
    pub previous_poses: Vec<Pose>,
    /// Whether the player has been put at a start since the camera last looked.
    pub has_restarted: bool,
    /// Whether the renderer has yet to be given this game's level.
    pub is_new: bool,
    /// The level from a file. It is empty on the course.
    level: Level,
    rng: Rng,
    unspent: f32,
    bottom: f32,
}

impl Game {
    pub fn on_course(config: CharacterConfig, station: &str) -> Result<Self> {
        Self::at_station(config, Course::new(&PLANS, 1.0), station)
    }

    fn at_station(config: CharacterConfig, course: Course, name: &str) -> Result<Self> {
        let station = course.stations.iter().find(|station| station.name == name);
        let (feet, facing) = stations::start(station.context("the course lacks that station")?);
        Self::new(config, course, Level::default(), |game| {
            let now = game.player.snapshot();
            game.player.set_facing(facing)?;
            Ok(game.player.teleport(feet + now.position - now.foot_position)?)
        })
    }

    pub fn in_level(config: CharacterConfig, level: Level) -> Result<Self> {
        let mut course = Course::default();
        course.paints.push((course.world.colliders.insert(level.collider()?), Paint::Floor));
        Self::new(config, course, level, Self::place_in_level)
    }

    fn new(
        config: CharacterConfig,
        mut course: Course,
        level: Level,
        place_player: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<Self> {
        course.world.step();
        let depths = course.world.colliders.iter().map(|(_, part)| part.compute_aabb().mins.y);
        let bottom = depths.fold(f32::INFINITY, f32::min) - ABYSS;
        let mut game = Self {
            player: CharacterController::new(config, Vector::ZERO)?,
            crowd: Crowd::new(&mut course)?,
            flock: Flock::new(&mut course)?,
            course,
            recent_events: VecDeque::new(),
            previous_poses: Vec::new(),
            has_restarted: true,
            is_new: true,
            level,
            rng: Rng::with_seed(1),
            unspent: 0.0,
            bottom,
        };
        place_player(&mut game)?;
        game.player.attach_body(&mut game.course.world);
        game.player.start_recording(RECORDED_SECONDS)?;
        game.tick()?;
        Ok(game)
    }

    /// Returns the mesh of the level from a file, if the game is in one.
    pub fn level_mesh(&self) -> Option<&TriMesh> {
        self.course.world.colliders.iter().find_map(|(_, part)| part.shape().as_trimesh())
    }

    /// Says how far the present frame is between the last two ticks.
    pub fn alpha(&self) -> f32 {
        self.unspent / self.course.world.integration_parameters.dt
    }

    pub fn drawn_pose(&self, character: &CharacterController) -> Pose {
        character.render_pose(&self.course.world.bodies, self.alpha())
    }

    /// Runs the ticks that `elapsed` pays for, and tells `turned` how the platform turned in each.
    pub fn advance(&mut self, elapsed: f32, mut turned: impl FnMut(Rotation)) -> Result<()> {
        let dt = self.course.world.integration_parameters.dt;
        self.unspent += elapsed;
        while self.unspent >= dt {
            self.unspent -= dt;
            self.tick()?;
            turned(self.player.snapshot().turn_on_y_quat);
        }
        Ok(())
    }

    fn tick(&mut self) -> Result<()> {
        let course = &mut self.course;
        let dt = course.world.integration_parameters.dt;
        self.previous_poses.clear();
        self.previous_poses.extend(
            course.paints.iter().map(|(part, _)| *course.world.colliders[*part].position()),
        );
        course.drive();
        course.surround(&mut self.player)?;
        self.player.step_with(&mut course.world, &course.surfaces, dt)?;
        self.crowd.step(course, dt)?;
        course.world.step();
        self.flock.step(&course.world, course.time, dt)?;
        for event in self.player.events() {
            self.recent_events.push_front(*event);
        }
        self.recent_events.truncate(EVENTS_SHOWN);
        Ok(())
    }

    pub fn has_fallen(&self) -> bool {
        self.player.position().y < self.bottom
    }

    fn place_in_level(&mut self) -> Result<()> {
        self.has_restarted = true;
        spawn::place(&self.level, &mut self.player, &self.course.world, &mut self.rng)
    }

    /// Returns a remark if the command seems to do nothing. The session restarts the course itself.
    pub fn obey(&mut self, command: Command) -> Result<Option<&'static str>> {
        let Self { course, player, .. } = self;
        let (now, climb) = (player.snapshot(), &player.config().climb);
        match command {
            Command::Restart | Command::NextStation => self.place_in_level()?,
            Command::Dash => course.make_move(player)?,
            Command::Fly if now.locomotion == Locomotion::Swim => {
                return Ok(Some("You must leave the water before you can fly."));
            }
            Command::Fly if now.locomotion == Locomotion::Fly => {
                player.set_locomotion(Locomotion::Walk)
            }
            Command::Fly => player.set_locomotion(Locomotion::Fly),
            Command::Helm if player.seat().is_some() => player.dismount(),
            Command::Helm => {
                course.take_seat(player)?;
                return Ok(player
                    .seat()
                    .is_none()
                    .then_some("No helm is in reach. The station “helm” has one."));
            }
            Command::Grab if !climb.ladders && !climb.ledges && climb.mantle_height == 0.0 => {
                return Ok(Some("Grab does nothing while climbing is switched off in “Tuning”."));
            }
            Command::Grab if now.is_on_ground && !now.is_moving => return Ok(Some(NOTHING_HELD)),
            Command::Drop => {
                let deck = now.stand_collider.and_then(|it| course.surfaces.get(it).one_way);
                return Ok(deck.is_none().then_some(NO_DECK));
            }
            _ => {}
        }
        Ok(None)
    }
}

#[cfg(test)]
impl Game {
    /// Builds one station alone, which is far quicker to play.
    pub fn alone_at(name: &str) -> Self {
        let plan = PLANS.iter().filter(|plan| plan.name == name);
        Self::at_station(crate::session::every_move(), Course::new(plan, 1.0), name).unwrap()
    }

    /// Plays with this `input` and `forward` direction until `is_done`, and says whether that came in time.
    pub fn play(
        &mut self,
        (input, forward): (sealegs::MovementInput, Vector),
        seconds: f32,
        mut is_done: impl FnMut(&Self) -> bool,
    ) -> bool {
        (0..(60.0 * seconds) as u32).any(|_| {
            self.player.set_forward_direction(forward);
            self.player.set_movement(input);
            self.tick().unwrap();
            is_done(self)
        })
    }
}
