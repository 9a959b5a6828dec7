//! The simulation: a fixed tick, whatever the frame rate.

use std::collections::VecDeque;

use anyhow::{Context, Result};
use fastrand::Rng;
use sealegs::rapier3d::prelude::*;
use sealegs::{CharacterConfig, CharacterController, Event, Locomotion, MovementInput};

use crate::birds::Flock;
use crate::course::{self, Course, PLANS, Paint};
use crate::files::Level;
use crate::spawn::Floors;

/// A slower frame than this, in seconds, slows the game instead of piling up ticks.
const LONGEST_FRAME: f32 = 0.25;
/// How far below the level, in metres, a character is brought back.
const ABYSS: f32 = 25.0;
const EVENTS_SHOWN: usize = 4;

pub struct Game {
    pub course: Course,
    pub character: CharacterController,
    /// Someone to bump into, at the station for it.
    pub bystander: Option<CharacterController>,
    pub flock: Flock,
    pub input: MovementInput,
    pub station: usize,
    pub recent_events: VecDeque<Event>,
    /// Each painted collider's pose one tick ago.
    pub previous_poses: Vec<Pose>,
    unspent: f32,
    /// Where a level from a file can be stood on.
    floors: Option<Floors>,
    bottom: f32,
    rng: Rng,
}

impl Game {
    pub fn new(config: CharacterConfig, level: Option<Level>) -> Result<Self> {
        let mut course = if level.is_some() { Course::default() } else { Course::new(&PLANS, 1.0) };
        if let Some(level) = &level {
            course.paints.push((course.world.colliders.insert(level.collider()?), Paint::Floor));
        }
        course.world.step();
        let mut character = CharacterController::new(config.clone(), Vector::ZERO)?;
        character.attach_body(&mut course.world);
        let meeting = course.stations.iter().find(|station| station.name == "characters");
        let place = meeting.map(|station| station.start + Vector::new(4.0, 1.0, 0.0));
        let mut bystander = place
            .map(|place| CharacterController::new(CharacterConfig::default(), place))
            .transpose()?;
        bystander.iter_mut().for_each(|other| _ = other.attach_body(&mut course.world));
        let lowest = course
            .world
            .colliders
            .iter()
            .map(|(_, part)| part.compute_aabb().mins.y)
            .fold(0.0, f32::min);
        let mut game = Self {
            flock: Flock::new(&mut course)?,
            floors: level.map(|level| Floors::new(&level.triangles, config.slope_max_angle)),
            course,
            character,
            bystander,
            input: MovementInput::default(),
            station: 0,
            recent_events: VecDeque::new(),
            previous_poses: Vec::new(),
            unspent: 0.0,
            bottom: lowest - ABYSS,
            rng: Rng::with_seed(1),
        };
        game.respawn()?;
        game.tick()?;
        Ok(game)
    }

    /// How far the present frame is between the last two ticks.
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
            turned(self.character.snapshot().turn_on_y_quat);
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
        for character in std::iter::once(&mut self.character).chain(&mut self.bystander) {
            course.surround(character)?;
            character.step_with(&mut course.world, &course.surfaces, dt)?;
        }
        course.world.step();
        self.flock.step(&course.world, course.time, dt)?;
        for event in self.character.events() {
            self.recent_events.push_front(*event);
        }
        self.recent_events.truncate(EVENTS_SHOWN);
        if self.character.snapshot().position.y < self.bottom {
            self.respawn()?;
        }
        Ok(())
    }

    pub fn respawn(&mut self) -> Result<()> {
        if let Some(floors) = &self.floors {
            return floors.place(&mut self.character, &self.course.world, &mut self.rng);
        }
        let now = self.character.snapshot();
        let standing = now.position.distance(now.foot_position);
        Ok(self
            .character
            .teleport(self.course.stations[self.station].start + Vector::Y * standing)?)
    }

    pub fn next_station(&mut self) -> Result<()> {
        self.station = (self.station + 1) % self.course.stations.len().max(1);
        self.respawn()
    }

    pub fn go_to(&mut self, name: &str) -> Result<()> {
        let names: Vec<_> = self.course.stations.iter().map(|station| station.name).collect();
        let found = names.iter().position(|known| *known == name);
        self.station = found.with_context(|| {
            format!("there is no station `{name}`; try one of {}", names.join(", "))
        })?;
        self.respawn()
    }

    /// Dashes the way that the character faces, unless it is dashing already.
    pub fn dash(&mut self) -> Result<()> {
        if self.character.moves().next().is_none() {
            self.character.add_move(course::dash(self.character.facing()))?;
        }
        Ok(())
    }

    pub fn toggle_seat(&mut self) -> Result<()> {
        match self.character.seat() {
            Some(_) => self.character.dismount(),
            None => self.course.take_seat(&mut self.character)?,
        }
        Ok(())
    }

    pub fn toggle_flight(&mut self) {
        let is_flying = self.character.snapshot().locomotion == Locomotion::Fly;
        self.character.set_locomotion(if is_flying { Locomotion::Walk } else { Locomotion::Fly });
    }
}
