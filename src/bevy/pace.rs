//! Finding out which clock moves the deck under a character.
//!
//! A game moves a `Transform` by Bevy's time, which is not always that of the physics: a long frame
//! slows the physics down, and a fixed tick may span two frames or none.

use super::clock::{CLOCKS, Clock};
use super::world::CharacterWorld;
use crate::controller::CharacterController;
use crate::error::Check;
use crate::handle::RigidBodyHandle;
use crate::math::Vector;

/// How much of each clock's error is remembered from one tick to the next.
const MEMORY: f32 = 0.9;
/// Another clock is followed once its error is under this fraction of the present one's. Near 1, the
/// deck's own acceleration would choose among clocks that agree.
const BETTER: f32 = 0.5;

#[derive(Clone, Debug, Default)]
pub(super) struct Pace {
    /// The index of the clock that is followed, once one has proved better than the likeliest.
    clock: Option<usize>,
    /// Whether the character has its velocity from a body that is moved by its `Transform`.
    is_carried: bool,
    deck: Option<RigidBodyHandle>,
    /// For each clock, the deck's last velocity by it, and how badly that has foretold its moves.
    guesses: [(Option<Vector>, f32); CLOCKS],
}

impl Pace {
    /// Returns the index of the clock that the character keeps in the air, if it is carried by one.
    pub fn followed(&self, clock: &Clock) -> Option<usize> {
        self.is_carried.then(|| self.clock.unwrap_or(clock.likeliest))
    }

    /// Runs a `tick` of the controller at the pace of its deck.
    pub fn keep(
        &mut self,
        controller: &mut CharacterController,
        (world, clock): (&CharacterWorld, &Clock),
        tick: impl FnOnce(&mut CharacterController) -> Check,
    ) -> Check {
        // Smoothing evens the deck's velocity out by the physics' own clock.
        if controller.config().platform.velocity_smoothing > 0.0 {
            *self = Self::default();
            return tick(controller);
        }
        let pace = clock.paces[self.clock.unwrap_or(clock.likeliest)];
        let stretched = (pace != 1.0).then(|| controller.stretch_time(pace, self.is_carried));
        let outcome = tick(controller);
        let frame = controller.frame_body();
        let deck = frame.flatten().filter(|&body| world.is_moved_by_transform(body));
        self.is_carried = frame.map_or(self.is_carried, |_| deck.is_some());
        if std::mem::replace(&mut self.deck, deck) != deck {
            self.guesses = Default::default();
        }
        // The poses are read, since a wrong clock can make a fast deck seem to teleport.
        if let Some((_, [start, end])) = controller.carrier().filter(|on| Some(on.0) == deck) {
            let place = controller.position();
            let travel = place - start * end.inverse_transform_point(place);
            self.judge(travel / clock.params.dt, clock);
        }
        if let Some(stretched) = stretched {
            controller.restore_time(stretched, self.is_carried);
        }
        outcome
    }

    /// Takes in the velocity that the deck has been `seen` to have in a tick.
    fn judge(&mut self, seen: Vector, clock: &Clock) {
        for ((velocity, error), pace) in self.guesses.iter_mut().zip(clock.paces) {
            *error = MEMORY * *error + velocity.map_or(0.0, |it| seen.distance(it * pace));
            *velocity = if pace > 0.0 { Some(seen / pace) } else { *velocity };
        }
        let error = |index: usize| self.guesses[index].1;
        let best = (0..CLOCKS).min_by(|&a, &b| error(a).total_cmp(&error(b)));
        let present = error(self.clock.unwrap_or(clock.likeliest));
        self.clock = best.filter(|&best| error(best) < BETTER * present).or(self.clock);
    }
}
