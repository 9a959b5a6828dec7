//! The judge of a steady walk, which must get on wherever the reference walker does.

use sealegs::rapier3d::prelude::*;
use sealegs::{CharacterConfig, Snapshot};

use testbed::judge::facets::Terrain;
use testbed::walker::Walker;

/// The most ticks in a row for which a walker may be held back with nothing in its way.
const MAX_HELD_TICKS: u32 = 4;

pub struct Progress {
    /// The room to spare that the reference walker needs.
    margin: f64,
    /// For how many ticks in a row the character has been held back with nothing in its way.
    held_ticks: u32,
}

impl Progress {
    pub fn new(margin: f64) -> Self {
        Self { margin, held_ticks: 0 }
    }

    /// Judges a tick that starts on the ground, in which the level move `asked` is asked for.
    pub fn judge(
        &mut self,
        terrain: &Terrain,
        config: &CharacterConfig,
        [before, now]: [&Snapshot; 2],
        asked: Vector,
    ) -> Option<String> {
        let walker = Walker::new(terrain, config, self.margin);
        let moved = now.position - before.position;
        let stray = config.movement.locked_axis.map_or(0.0, |axis| moved.dot(axis.normalize()));
        if f64::from(stray.abs()) > self.margin {
            return Some(format!("moves {stray:.4} m along its locked axis"));
        }
        let is_guarded = config.movement.stop_at_ledges;
        if is_guarded && !now.is_on_ground {
            return Some("walks over a ledge that it should stop at".to_owned());
        }
        let is_held = !is_guarded && walker.is_held_back(before, now, asked);
        self.held_ticks = if is_held { self.held_ticks + 1 } else { 0 };
        if self.held_ticks > MAX_HELD_TICKS {
            return Some("is held back with nothing in its way".to_owned());
        }
        walker.judge(before, now, asked).err().map(|stumble| stumble.to_string())
    }
}
