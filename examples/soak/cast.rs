//! The kinds of episode, and the characters and paces that they are played with.

use fastrand::Rng;
use sealegs::rapier3d::prelude::*;
use sealegs::{CharacterConfig, StepOrder};

use crate::own_moves;

/// The kinds of episode.
#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Cast {
    /// One character in a room, with input of every kind.
    Solo,
    /// One character that walks steadily in a room where nothing moves.
    Walk,
    /// One character that gets public calls in random order between its ticks.
    Calls,
    /// Several characters in a room, perhaps among loose bodies.
    Crowd,
    /// One idle character on loose bodies and joints.
    Loose,
    /// One character that gets every public call, among movers, crates and other characters.
    Monkey,
    /// The same, as a client of a server.
    Client,
}

impl Cast {
    pub fn of_seed(seed: u64) -> Self {
        match (seed % 16, seed % 8) {
            (0, _) => Self::Monkey,
            (5, _) => Self::Client,
            (_, 1) => Self::Calls,
            (_, 2..=4) => Self::Walk,
            (_, 6) => Self::Crowd,
            (_, 7) => Self::Loose,
            _ => Self::Solo,
        }
    }

    /// Returns the config for one character, and whether it makes a game's own moves.
    pub fn character(self, rng: &mut Rng) -> (CharacterConfig, bool) {
        let (mut config, makes_own_moves) = (random_config(rng), rng.u8(..3) == 0);
        if self == Self::Walk {
            config.movement.stop_at_ledges = rng.u8(..6) == 0;
        } else if makes_own_moves && rng.bool() {
            own_moves::opt_in(&mut config, rng);
        }
        if self != Self::Solo && rng.u8(..6) == 0 {
            let turned = Rotation::from_rotation_y(rng.f32() * 6.0) * Vector::X;
            config.movement.locked_axis = rng.choice([Vector::X, Vector::Z, turned]);
        }
        (config, makes_own_moves && self != Self::Walk)
    }
}

/// Returns one of the presets, or a character of another build.
pub fn random_config(rng: &mut Rng) -> CharacterConfig {
    let built = |radius, half_height, step| {
        let config = CharacterConfig::third_person().with_capsule_radius(radius);
        config.with_capsule_half_height(half_height).with_step_height(step).with_snap_distance(step)
    };
    match rng.u8(..8) {
        0 | 1 => CharacterConfig::platformer(),
        2 => CharacterConfig::third_person(),
        3 => built(0.2, 0.35, 0.35).with_skin(0.01),
        4 => built(0.45, 0.45, 0.4).with_slope_max_angle(0.9),
        _ => CharacterConfig::default(),
    }
}

/// Returns a time step and a step order.
pub fn random_pace(rng: &mut Rng) -> (f32, StepOrder) {
    let order = if rng.bool() { StepOrder::BeforeWorld } else { StepOrder::AfterWorld };
    (1.0 / [30.0, 60.0, 60.0, 60.0, 144.0][rng.usize(..5)], order)
}
