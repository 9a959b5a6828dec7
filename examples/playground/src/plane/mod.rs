//! Play in two dimensions, on one of the built-in courses or on a map. A unit is a pixel, and Y is down.

pub mod view;

use anyhow::{Context, Result};
use sealegs::dim2::{
    CharacterConfig, CharacterController, LayeredMove, MovementInput, WithSurfaces,
};
use sealegs::rapier2d::prelude::Vector;
use testbed::plane::course::{SIDE_ON_STATIONS, TOP_DOWN_STATIONS, course};
use testbed::plane::scene::{Body, Scene, Stage};
use testbed::plane::soak::Soak;

use crate::controls::{Command, NO_DECK, NOTHING_HELD};
use crate::game::ABYSS;

/// The character that is played.
#[derive(Clone, PartialEq)]
pub enum Build {
    Preset(Body),
    /// A config from a file, in which a metre is a tile.
    Loaded(Box<CharacterConfig>),
}

impl Build {
    pub fn config(&self, scene: &Scene) -> CharacterConfig {
        match self {
            Self::Preset(body) => scene.config(*body),
            Self::Loaded(config) => scene.in_pixels(*config.clone()),
        }
    }
}

pub struct Plane {
    pub scene: Scene,
    pub stage: Stage,
    pub player: CharacterController,
    start: Vector,
    /// The player has fallen off the map once it is lower than this.
    bottom: f32,
    /// The time since the last tick, in seconds.
    unspent: f32,
    rng: fastrand::Rng,
}

impl Plane {
    pub fn on_course(station: &str, build: &Build) -> Result<Self> {
        let is_top_down = TOP_DOWN_STATIONS.contains(&station);
        let names = if is_top_down { &TOP_DOWN_STATIONS[..] } else { &SIDE_ON_STATIONS };
        let index = names.iter().position(|name| *name == station);
        let (scene, starts) = course(is_top_down);
        Self::new(scene, build, Some(starts[index.context("the course lacks that station")?]))
    }

    /// Starts at or near `start` if the character has room there, and otherwise at a random place.
    pub fn new(scene: Scene, build: &Build, start: Option<Vector>) -> Result<Self> {
        let mut player = CharacterController::new(build.config(&scene), Vector::ZERO)?;
        let (stage, tile, mut rng) =
            (scene.build(60.0), scene.map.tile_size, fastrand::Rng::with_seed(0));
        let world = WithSurfaces::new(&stage.world, &stage.surfaces);
        let start = start.and_then(|near| player.find_free_place(&world, near, 2.0 * tile).ok()?);
        let start = Soak::new(&scene).find_place(&player, start, &mut rng)?;
        player.teleport(start)?;
        player.start_recording(testbed::exit::RECORDED_SECONDS)?;
        let bottom = scene.bounds()[1].y + ABYSS * tile;
        Ok(Self { scene, stage, player, start, bottom, unspent: 0.0, rng })
    }

    /// Takes the controls of three dimensions, in which forward is up the screen.
    pub fn steer(&mut self, given: sealegs::MovementInput) {
        let keys = MovementInput::default().with_left(given.leftward).with_right(given.rightward);
        let keys = keys.with_up(given.forward).with_down(given.backward);
        let input = keys.with_joystick(given.joystick.x, given.joystick.y).with_run(given.run);
        let input = input.with_jump(given.jump).with_crouch(given.crouch).with_grab(given.grab);
        self.player.set_movement(input.with_drop_through(given.drop_through));
    }

    /// Returns a remark if the command seems to do nothing. The session restarts a course itself.
    pub fn obey(&mut self, command: Command) -> Result<Option<&'static str>> {
        let Self { scene, stage, player, start, .. } = self;
        let now = player.snapshot();
        match command {
            Command::Dash if player.moves().next().is_none() => {
                let velocity = player.facing() * 15.0 * scene.map.tile_size;
                player.add_move(LayeredMove::replace(velocity, 0.15).with_gravity_scale(0.0))?;
            }
            Command::Restart => player.teleport(*start)?,
            Command::NextStation => {
                *start = Soak::new(scene).find_place(player, None, &mut self.rng)?;
                player.teleport(*start)?;
            }
            Command::Fly | Command::Helm => {
                return Ok(Some("Flying and the helm are only in three dimensions."));
            }
            Command::Grab if now.is_on_ground && !now.is_moving => return Ok(Some(NOTHING_HELD)),
            Command::Drop => {
                let deck = now.stand_collider.and_then(|it| stage.surfaces.get(it).one_way);
                return Ok(deck.is_none().then_some(NO_DECK));
            }
            _ => {}
        }
        Ok(None)
    }

    pub fn advance(&mut self, elapsed: f32) -> Result<()> {
        self.unspent += elapsed;
        while self.unspent >= self.stage.dt() {
            self.unspent -= self.stage.dt();
            self.stage.tick(&mut self.player)?;
        }
        Ok(())
    }

    pub fn has_fallen(&self) -> bool {
        self.player.position().y > self.bottom
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use testbed::plane::course::TILE;

    #[test]
    fn a_character_of_any_height_starts_at_its_station() {
        let builds = [(Build::Preset(Body::Box), 0.1), (Build::Loaded(Box::default()), 1.0)];
        for (names, is_top_down) in [(&SIDE_ON_STATIONS[..], false), (&TOP_DOWN_STATIONS, true)] {
            for (name, start) in names.iter().zip(course(is_top_down).1) {
                for (build, tiles) in &builds {
                    let place = Plane::on_course(name, build).unwrap().player.position();
                    assert!(place.distance(start) < tiles * TILE, "{name}: {place}");
                }
            }
        }
    }
}
