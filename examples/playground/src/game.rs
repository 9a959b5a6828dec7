//! The simulation: a fixed tick, whatever the frame rate.

use std::collections::VecDeque;

use anyhow::{Context, Result};
use fastrand::Rng;
use sealegs::rapier3d::prelude::*;
use sealegs::{CharacterConfig, CharacterController, Event, Locomotion};

use crate::birds::Flock;
use crate::crowd::Crowd;
use crate::stations;
use testbed::course::{Course, PLANS, Paint, Station};
use testbed::exit::RECORDED_SECONDS;
use testbed::files::Level;
use testbed::spawn::Floors;

/// A slower frame than this, in seconds, slows the game instead of piling up ticks.
pub const LONGEST_FRAME: f32 = 0.25;
/// How far below the level, in metres, a character is brought back.
pub const ABYSS: f32 = 25.0;
const EVENTS_SHOWN: usize = 4;

/// Where the player starts, and starts again.
enum Start {
    /// The index of one of the course's stations.
    Station(usize),
    /// Any place to stand in a level from a file.
    Floor(Floors, Rng),
}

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
    start: Start,
    unspent: f32,
    bottom: f32,
}

impl Game {
    pub fn on_course(config: CharacterConfig, station: &str) -> Result<Self> {
        let names = PLANS.map(|plan| plan.name);
        let index = names.iter().position(|name| *name == station).with_context(|| {
            format!("there is no station `{station}`; try one of {}", names.join(", "))
        })?;
        Self::new(config, Course::new(&PLANS, 1.0), Start::Station(index))
    }

    pub fn in_level(config: CharacterConfig, level: &Level) -> Result<Self> {
        let mut course = Course::default();
        course.paints.push((course.world.colliders.insert(level.collider()?), Paint::Floor));
        let floors = Floors::new(level, config.slope_max_angle);
        Self::new(config, course, Start::Floor(floors, Rng::with_seed(1)))
    }

    fn new(config: CharacterConfig, mut course: Course, start: Start) -> Result<Self> {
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
            start,
            unspent: 0.0,
            bottom,
        };
        game.place_player()?;
        game.player.attach_body(&mut game.course.world);
        game.player.start_recording(RECORDED_SECONDS)?;
        game.tick()?;
        Ok(game)
    }

    /// Returns the station that the player started at, unless the game is in a level from a file.
    pub fn station(&self) -> Option<&Station> {
        match self.start {
            Start::Station(index) => self.course.stations.get(index),
            Start::Floor(..) => None,
        }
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
        self.unspent += elapsed.min(LONGEST_FRAME);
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
        if self.player.snapshot().position.y < self.bottom {
            self.restart()?;
        }
        Ok(())
    }

    /// Puts the player on another floor of a level from a file. The course is built again instead,
    /// so that each platform and crate is back where its station's start expects it.
    pub fn restart(&mut self) -> Result<()> {
        match self.station() {
            Some(station) => *self = Self::on_course(self.player.config().clone(), station.name)?,
            None => self.place_player()?,
        }
        Ok(())
    }

    fn place_player(&mut self) -> Result<()> {
        self.has_restarted = true;
        match &mut self.start {
            Start::Floor(floors, rng) => floors.place(&mut self.player, &self.course.world, rng),
            Start::Station(index) => {
                let now = self.player.snapshot();
                let standing = Vector::Y * now.position.distance(now.foot_position);
                let station = &self.course.stations[*index];
                self.player.set_facing(stations::facing(station.name))?;
                Ok(self.player.teleport(station.start + standing)?)
            }
        }
    }

    pub fn toggle_seat(&mut self) -> Result<()> {
        match self.player.seat() {
            Some(_) => self.player.dismount(),
            None => self.course.take_seat(&mut self.player)?,
        }
        Ok(())
    }

    pub fn toggle_flight(&mut self) {
        let is_flying = self.player.locomotion() == Locomotion::Fly;
        self.player.set_locomotion(if is_flying { Locomotion::Walk } else { Locomotion::Fly });
    }
}
