//! Finding out which clock moves each body that has its target from a `Transform`.
//!
//! A game moves a `Transform` by Bevy's time, which is not always that of the physics: a long frame
//! slows the physics down, and a fixed tick may span two frames or none.

use bevy::ecs::entity::EntityHashMap;
use bevy::prelude::*;

use super::clock::{CLOCKS, Clock};
use crate::math::{Bound, Vec3A};

/// How much of each clock's error is remembered from one tick to the next.
const MEMORY: f32 = 0.9;
/// Another clock is followed once its error is under this fraction of the present one's. Near 1, the
/// body's own acceleration would choose among clocks that agree.
const BETTER: f32 = 0.5;

/// The timing of each such body that has moved, by its entity.
#[derive(Resource, Default)]
pub(super) struct Timings(EntityHashMap<Timing>);

#[derive(Default)]
struct Timing {
    /// The index of the clock that is followed, once one has proved better than the likeliest.
    clock: Option<usize>,
    /// For each clock, the body's last linear and angular velocity by it, and how badly that has
    /// foretold its moves.
    guesses: [(Option<[Vec3A; 2]>, f32); CLOCKS],
}

impl Timings {
    /// Returns the index of the clock that moves `body`.
    pub fn clock_of(&self, body: Entity, clock: &Clock) -> usize {
        self.0.get(&body).and_then(|timing| timing.clock).unwrap_or(clock.likeliest)
    }

    /// Takes in the velocities that `body` has been `seen` to have in a tick.
    pub fn judge(&mut self, body: Entity, seen: [Vec3A; 2], clock: &Clock) {
        if seen != [Vec3A::ZERO; 2] || self.0.contains_key(&body) {
            self.0.entry(body).or_default().judge(seen, clock);
        }
    }

    pub fn retain(&mut self, is_present: impl Fn(Entity) -> bool) {
        self.0.retain(|&body, _| is_present(body));
    }
}

impl Timing {
    fn judge(&mut self, seen: [Vec3A; 2], clock: &Clock) {
        let size = |[linear, angular]: [Vec3A; 2]| linear.length() + angular.length();
        for ((velocity, error), pace) in self.guesses.iter_mut().zip(clock.paces) {
            // An error is relative, or a teleport would decide among the clocks for many ticks.
            let miss = velocity.map_or(0.0, |own| {
                let whole = (size(seen) + size(own) * pace).at_least(f32::MIN_POSITIVE);
                size([0, 1].map(|at| seen[at] - own[at] * pace)) / whole
            });
            *error = MEMORY * *error + miss;
            *velocity = if pace > 0.0 { Some(seen.map(|it| it / pace)) } else { *velocity };
        }
        let error = |index: usize| self.guesses[index].1;
        let best = (0..CLOCKS).min_by(|&a, &b| error(a).total_cmp(&error(b)));
        let present = error(self.clock.unwrap_or(clock.likeliest));
        self.clock = best.filter(|&best| error(best) < BETTER * present).or(self.clock);
    }
}
