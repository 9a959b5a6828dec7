//! Stepping through a recording, from a game in either dimension.

mod outlines;
pub mod panel;
mod solids;
pub mod view;

use anyhow::{Result, ensure};
use sealegs::rapier3d::prelude::{TriMesh, Vector};
use sealegs::{LineKind, Replay, dim2};

/// The default capsule's radius with its skin. Every recording is drawn at the scale that gives it this one.
const USUAL_RADIUS: f32 = 0.32;

enum Ticks {
    Space(Replay),
    Plane(dim2::Replay),
}

/// What is shown of one tick. Its places are relative to the character's centre, and are scaled.
pub struct Frame {
    pub time: f32,
    pub lines: Vec<([Vector; 2], LineKind)>,
    pub up: Vector,
    pub facing: Vector,
    pub surroundings: Surroundings,
    /// A name and a value for each figure.
    pub figures: Vec<(&'static str, String)>,
    /// Why the character was held back.
    pub reasons: Vec<String>,
    pub is_exact: bool,
}

pub enum Surroundings {
    /// A mesh, and the character's place in it. That place keeps the mesh's squares still in the world.
    Solid(Option<Box<TriMesh>>, Vector),
    /// The lines around the colliders of a plane.
    Outlined(Vec<[Vector; 2]>),
}

pub struct Viewer {
    pub name: String,
    ticks: Ticks,
    pub index: usize,
    pub frame: Frame,
    /// Whether the renderer has yet to be given this frame's surroundings, and the camera its first facing.
    pub is_new: bool,
    pub is_aimed: bool,
    /// While it plays, the time that it has got to.
    pub clock: Option<f32>,
}

/// Makes a `Frame` of a `ReplayedTick`, whose types differ between the dimensions.
macro_rules! frame {
    ($tick:ident, $radius:expr, $facing:expr, $lift:expr, $surroundings:expr) => {{
        let (now, scale) = ($tick.snapshot, USUAL_RADIUS / $radius);
        let place = |at| $lift((at - now.position) * scale);
        let events: Vec<_> =
            $tick.events.iter().map(|event| name_of(format!("{event:?}"))).collect();
        Frame {
            time: $tick.time,
            lines: $tick
                .lines
                .iter()
                .map(|line| ([line.from, line.to].map(place), line.kind))
                .collect(),
            up: $lift(now.up_axis),
            facing: $lift($facing),
            surroundings: $surroundings(&$tick.colliders, now.position, scale),
            figures: vec![
                ("Doing", format!("{:?}", now.animation())),
                ("Feet at", format!("{:.3}", now.foot_position)),
                ("Own velocity", format!("{:.2}", now.relative_velocity)),
                ("The ground's", format!("{:.2}", now.platform_velocity)),
                ("Events", events.join(", ")),
            ],
            reasons: $tick.blockers.iter().map(ToString::to_string).collect(),
            is_exact: $tick.is_exact,
        }
    }};
}

/// Returns the name of a variant, given how it is debug-printed.
pub fn name_of(variant: String) -> String {
    variant.split([' ', '(']).take(1).collect()
}

impl Ticks {
    fn len(&self) -> usize {
        match self {
            Self::Space(replay) => replay.len(),
            Self::Plane(replay) => replay.len(),
        }
    }

    fn frame(&self, index: usize) -> Result<Frame> {
        Ok(match self {
            Self::Space(replay) => {
                let tick = replay.tick(index)?;
                let now = tick.snapshot;
                let radius = now.position.distance(now.foot_position) - now.half_height;
                frame!(
                    tick,
                    radius,
                    now.rotation * Vector::NEG_Z,
                    std::convert::identity::<Vector>,
                    solids::of
                )
            }
            Self::Plane(replay) => {
                let tick = replay.tick(index)?;
                let lift = |at: sealegs::rapier2d::math::Vector| at.extend(0.0);
                frame!(
                    tick,
                    tick.snapshot.half_size.min_element(),
                    tick.snapshot.facing,
                    lift,
                    outlines::of
                )
            }
        })
    }

    fn is_blocked(&self, index: usize) -> bool {
        match self {
            Self::Space(replay) => replay.tick(index).is_ok_and(|tick| !tick.blockers.is_empty()),
            Self::Plane(replay) => replay.tick(index).is_ok_and(|tick| !tick.blockers.is_empty()),
        }
    }
}

impl Viewer {
    /// Opens a recording at its last tick, which is where a failure is.
    pub fn open(name: String, bytes: &[u8]) -> Result<Self> {
        let ticks = match Replay::from_bytes(bytes) {
            Err(sealegs::Error::Invalid { field, .. }) if field == "recording.dimensions" => {
                Ticks::Plane(dim2::Replay::from_bytes(bytes)?)
            }
            other => Ticks::Space(other?),
        };
        ensure!(ticks.len() > 0, "it has no ticks");
        let index = ticks.len() - 1;
        Ok(Self {
            name,
            frame: ticks.frame(index)?,
            ticks,
            index,
            is_new: true,
            is_aimed: false,
            clock: None,
        })
    }

    pub fn last(&self) -> usize {
        self.ticks.len() - 1
    }

    pub fn go_to(&mut self, index: usize) -> Result<()> {
        let index = index.min(self.last());
        if index != self.index {
            (self.frame, self.index, self.is_new) = (self.ticks.frame(index)?, index, true);
        }
        Ok(())
    }

    /// Goes to the next tick in which something begins to hold the character back. The first follows the last.
    pub fn go_to_next_stop(&mut self) -> Result<()> {
        let begins = |&index: &usize| {
            self.ticks.is_blocked(index) && (index == 0 || !self.ticks.is_blocked(index - 1))
        };
        let next = (self.index + 1..=self.last()).chain(0..=self.index).find(begins);
        self.go_to(next.unwrap_or(self.index))
    }

    pub fn toggle_play(&mut self) -> Result<()> {
        if self.clock.take().is_none() {
            self.go_to(if self.index == self.last() { 0 } else { self.index })?;
            self.clock = Some(self.frame.time);
        }
        Ok(())
    }

    /// Lets time pass, if it plays.
    pub fn advance(&mut self, elapsed: f32) -> Result<()> {
        self.clock = self.clock.filter(|_| self.index < self.last()).map(|time| time + elapsed);
        while self.clock.is_some_and(|time| time > self.frame.time) && self.index < self.last() {
            self.go_to(self.index + 1)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use sealegs::{CharacterConfig, MovementInput};

    use super::*;
    use crate::game::Game;
    use crate::plane::{Build, Plane};
    use testbed::plane::scene::Body;

    #[test]
    fn a_walk_into_a_crate_is_stepped_through_to_its_stop() {
        let mut game = Game::on_course(CharacterConfig::default(), "mantle").unwrap();
        game.player.set_movement(MovementInput::default().with_velocity([4.0, 0.0, 0.0]));
        (0..4).for_each(|_| game.advance(0.25, drop).unwrap());
        let mut viewer = Viewer::open(String::new(), &game.player.recording().unwrap()).unwrap();
        viewer.go_to(5).unwrap();
        assert!(viewer.frame.reasons.is_empty() && viewer.frame.is_exact);
        viewer.go_to_next_stop().unwrap();
        assert!((viewer.frame.time - (3.0 - 0.32) / 4.0).abs() < 0.04);
        assert_eq!(viewer.frame.reasons, ["The step is 1.200 high, and `step_height` is 0.300."]);
        assert!(viewer.frame.lines.iter().any(|(_, kind)| *kind == LineKind::Contact));
    }

    #[test]
    fn a_recording_in_a_plane_opens_with_its_outlines() {
        let mut plane = Plane::on_course("tiles", &Build::Preset(Body::Box)).unwrap();
        plane.advance(0.25).unwrap();
        let viewer = Viewer::open(String::new(), &plane.player.recording().unwrap()).unwrap();
        assert!(
            matches!(viewer.frame.surroundings, Surroundings::Outlined(lines) if lines.len() >= 4)
        );
    }
}
