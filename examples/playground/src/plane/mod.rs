//! Play in two dimensions, on one of the built-in courses or on a map. A unit is a pixel, and Y is down.

pub mod panel;
pub mod view;

use anyhow::Result;
use sealegs::dim2::{CharacterController, LayeredMove, MovementInput};
use sealegs::rapier2d::prelude::Vector;
use testbed::plane::course::{SIDE_ON_STATIONS, TOP_DOWN_STATIONS, course};
use testbed::plane::scene::{Body, Scene, Stage};
use testbed::plane::soak::Soak;

use crate::controls::Command;
use crate::game::{ABYSS, LONGEST_FRAME};

pub struct Plane {
    pub scene: Scene,
    pub stage: Stage,
    pub player: CharacterController,
    pub body: Body,
    /// The station's name. It is `None` on a map.
    pub station: Option<&'static str>,
    /// The size of a tile on the screen, in points.
    pub zoom: f32,
    start: Vector,
    /// The player starts again once it is lower than this.
    bottom: f32,
    /// The time since the last tick, in seconds.
    unspent: f32,
    rng: fastrand::Rng,
}

/// Lists the stations of both courses, each with whether it is seen from above, and its index there.
pub fn stations() -> impl Iterator<Item = (&'static str, bool, usize)> + Clone {
    let side_on =
        SIDE_ON_STATIONS.into_iter().enumerate().map(|(index, name)| (name, false, index));
    side_on
        .chain(TOP_DOWN_STATIONS.into_iter().enumerate().map(|(index, name)| (name, true, index)))
}

impl Plane {
    /// Starts at the station with this `name`, or at the first if none has it.
    pub fn on_course(name: &str, body: Body) -> Result<Self> {
        let (name, is_top_down, index) =
            stations().find(|it| it.0 == name).unwrap_or((SIDE_ON_STATIONS[0], false, 0));
        let (scene, starts) = course(is_top_down);
        Ok(Self { station: Some(name), ..Self::new(scene, body, Some(starts[index]))? })
    }

    /// Starts at `start` if the character has room there, and otherwise at a random place.
    pub fn new(scene: Scene, body: Body, start: Option<Vector>) -> Result<Self> {
        let (mut player, mut rng) = (
            CharacterController::new(scene.config(body), Vector::ZERO)?,
            fastrand::Rng::with_seed(0),
        );
        let start = Soak::new(&scene).find_place(&player, start, &mut rng)?;
        player.teleport(start)?;
        player.start_recording(testbed::exit::RECORDED_SECONDS)?;
        let (stage, bottom) =
            (scene.build(60.0), scene.bounds()[1].y + ABYSS * scene.map.tile_size);
        Ok(Self {
            scene,
            stage,
            player,
            body,
            station: None,
            zoom: 36.0,
            start,
            bottom,
            unspent: 0.0,
            rng,
        })
    }

    /// Takes the controls of three dimensions, in which forward is up the screen.
    pub fn steer(&mut self, given: sealegs::MovementInput) {
        let keys = MovementInput::default().with_left(given.leftward).with_right(given.rightward);
        let keys = keys.with_up(given.forward).with_down(given.backward);
        let input = keys.with_joystick(given.joystick.x, given.joystick.y).with_run(given.run);
        let input = input.with_jump(given.jump).with_crouch(given.crouch).with_grab(given.grab);
        self.player.set_movement(input.with_drop_through(given.drop_through));
    }

    pub fn obey(&mut self, command: Command) -> Result<()> {
        match (command, self.station) {
            (Command::Dash, _) if self.player.moves().next().is_none() => {
                let velocity = self.player.facing() * 15.0 * self.scene.map.tile_size;
                self.player
                    .add_move(LayeredMove::replace(velocity, 0.15).with_gravity_scale(0.0))?;
            }
            (Command::Restart, Some(name)) => {
                *self = Self { zoom: self.zoom, ..Self::on_course(name, self.body)? }
            }
            (Command::Restart, None) => self.player.teleport(self.start)?,
            (Command::NextStation, Some(name)) => {
                let next = stations().map(|it| it.0).skip_while(|&it| it != name).nth(1);
                *self = Self {
                    zoom: self.zoom,
                    ..Self::on_course(next.unwrap_or_default(), self.body)?
                };
            }
            (Command::NextStation, None) => {
                self.start =
                    Soak::new(&self.scene).find_place(&self.player, None, &mut self.rng)?;
                self.player.teleport(self.start)?;
            }
            _ => {}
        }
        Ok(())
    }

    pub fn advance(&mut self, elapsed: f32) -> Result<()> {
        self.unspent += elapsed.min(LONGEST_FRAME);
        while self.unspent >= self.stage.dt() {
            self.unspent -= self.stage.dt();
            self.stage.tick(&mut self.player)?;
        }
        if self.player.position().y > self.bottom {
            self.player.teleport(self.start)?;
        }
        Ok(())
    }
}
