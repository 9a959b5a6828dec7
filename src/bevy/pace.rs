//! Running a character's tick at the pace of the bodies that carry and push it.

use bevy::prelude::*;

use super::clock::Clock;
use super::timing::Timings;
use super::world::CharacterWorld;
use crate::controller::CharacterController;
use crate::error::Check;

#[derive(Clone, Debug, Default)]
pub(super) struct Pace {
    /// The body that the character has its velocity from, if that is moved by its `Transform`, and the
    /// index of its clock.
    deck: Option<(Entity, usize)>,
}

impl Pace {
    /// Returns the index of the clock that the character keeps in the air, if it is carried by one.
    pub fn followed(&self) -> Option<usize> {
        self.deck.map(|(_, index)| index)
    }

    /// Runs a `tick` of the controller.
    pub fn keep(
        &mut self,
        controller: &mut CharacterController,
        (world, clock, timings): (&CharacterWorld, &Clock, &Timings),
        tick: impl FnOnce(&mut CharacterController) -> Check,
    ) -> Check {
        let timed = |body: Entity| (body, timings.clock_of(body, clock));
        let pace_of = |(_, index): (Entity, usize)| clock.paces[index];
        let old = self.deck.map(|(body, _)| timed(body));
        let stretched = controller.stretch_time(old.map_or(1.0, pace_of));
        let outcome = tick(controller);
        let mover = |body| world.moved_by_transform(body).map(timed);
        self.deck = controller.frame_body().map_or(old, |body| body.and_then(mover));
        controller.restore_time(stretched, self.deck.map(pace_of), |body| mover(body).map(pace_of));
        outcome
    }
}
