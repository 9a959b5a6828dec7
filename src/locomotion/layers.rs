//! The layered moves that are running, and their sum over one tick.

use arrayvec::ArrayVec;

use crate::error::{Error, LARGEST, Named, SHORTEST_TICK, require};
use crate::layered_move::LayeredMove;
use crate::math::{Bound, Vec3A, Vector};
use crate::move_id::MoveId;
use crate::record::record;

/// The most layered moves that run at once, so that the list never allocates.
pub(crate) const MAX_LAYERS: usize = 8;
/// A move that has less than this fraction of a tick left has ended. Rounding would otherwise
/// decide whether a move of twelve ticks reaches into a thirteenth.
const SPENT: f32 = 1.0e-3;

record! {
    #[derive(Clone, Debug, PartialEq)]
    pub(crate) struct Layers: Default {
        /// The moves, from the oldest to the newest.
        pub running @0: ArrayVec<(MoveId, LayeredMove), MAX_LAYERS> = ArrayVec::new(),
        pub next_id @1: u32 = 0,
    }
}

/// What all the running moves do in one tick.
#[derive(Clone, Copy)]
pub(crate) struct Blend {
    pub velocity: Vec3A,
    /// The distance covered, which is less than the velocity gives if a move ends within the tick.
    pub travel: Vec3A,
    /// The fraction of the tick for which the character's own motion is replaced.
    pub replaced: f32,
    pub gravity_scale: f32,
}

impl Layers {
    /// Starts `layer`. If it replaces the motion, it also ends the rise of every launch along `up`.
    pub fn add(&mut self, layer: LayeredMove, up: Vec3A) -> Result<MoveId, Error> {
        layer.check_new().named("move")?;
        let allowed = format_args!("at most {MAX_LAYERS} at once");
        let ended = self.homing().map(|(id, _)| *id).filter(|_| layer.replaces);
        require(ended.is_some() || !self.running.is_full(), MAX_LAYERS + 1, allowed)
            .named("moves")?;
        ended.and_then(|id| self.remove(id));
        let id = MoveId(self.next_id);
        self.next_id = self.next_id.wrapping_add(1);
        if layer.replaces {
            self.end_rise(up);
        }
        self.running.push((id, layer));
        Ok(id)
    }

    pub fn remove(&mut self, id: MoveId) -> Option<LayeredMove> {
        let index = self.running.iter().position(|(running, _)| *running == id)?;
        Some(self.running.remove(index).1)
    }

    /// Returns the move that has a target, if one is running.
    pub fn homing(&mut self) -> Option<&mut (MoveId, LayeredMove)> {
        self.running.iter_mut().find(|(_, layer)| layer.target.is_some())
    }

    pub fn replaces_motion(&self) -> bool {
        self.running.iter().any(|(_, layer)| layer.replaces)
    }

    /// Returns the sum of the velocities of the moves that act now.
    pub fn velocity(&self) -> Vec3A {
        let layers = || self.running.iter().map(|(_, layer)| layer);
        let added = layers().filter(|layer| !layer.replaces);
        added
            .chain(layers().rfind(|layer| layer.replaces))
            .map(|layer| Vec3A::from(layer.velocity))
            .sum()
    }

    /// Sums the moves over a tick of length `dt`.
    pub fn blend(&self, dt: f32) -> Blend {
        let (velocity, travel) = (self.velocity(), Vec3A::ZERO);
        let mut blend = Blend { velocity, travel, replaced: 0.0, gravity_scale: 1.0 };
        for (_, layer) in self.running.iter().rev() {
            let hidden = if layer.replaces { blend.replaced } else { 0.0 };
            let share = ((layer.seconds / dt).at_most(1.0) - hidden).at_least(0.0);
            blend.travel += Vec3A::from(layer.velocity * (share * dt));
            blend.replaced += if layer.replaces { share } else { 0.0 };
            blend.gravity_scale *= 1.0 + (layer.gravity_scale - 1.0) * share;
        }
        blend.gravity_scale = blend.gravity_scale.at_most(LARGEST);
        blend
    }

    /// Says whether a move that has these `seconds` left ends in a tick of length `dt`.
    pub fn ends_within(seconds: f32, dt: f32) -> bool {
        seconds - dt < (SPENT * dt).at_least(SHORTEST_TICK)
    }

    /// Lets `dt` pass. Returns the moves that have ended, oldest first, unless one that replaces
    /// the motion goes on. Their ends then have no effect, or they would disturb that move.
    pub fn advance(&mut self, dt: f32) -> ArrayVec<LayeredMove, MAX_LAYERS> {
        let mut ended = ArrayVec::new();
        self.running.retain(|(_, layer)| {
            let goes_on = !Self::ends_within(layer.seconds, dt);
            layer.seconds -= dt;
            ended.extend((!goes_on).then_some(*layer));
            goes_on
        });
        if self.replaces_motion() { ArrayVec::new() } else { ended }
    }

    /// Takes the upward speed out of each move that gravity acts on, and returns its sum. A launch
    /// that has landed would otherwise take off again.
    pub fn end_rise(&mut self, up: Vec3A) -> f32 {
        let thrown = self.running.iter_mut().filter(|(_, layer)| layer.gravity_scale > 0.0);
        thrown.fold(0.0, |sum, (_, layer)| {
            let rise = layer.velocity.dot(up.into()).at_least(0.0);
            layer.velocity -= Vector::from(up * rise);
            sum + rise
        })
    }
}
