//! The server's side: a queue of one player's inputs, and the states that answer them.

use std::collections::BTreeMap;

use super::body_ids::BodyIds;
use super::message::{Command, Inputs, State};
use crate::backend::{ReadWorld, WorldView};
use crate::controller::{CharacterController, FrameTracker};
use crate::error::{Error, Named, require};
use crate::wire;

/// The longest delay that is accepted, in ticks.
const MAX_DELAY: u32 = 60;
/// The most inputs that wait. The oldest go first, so a client that floods gains nothing.
const CAPACITY: usize = 128;
/// For this many ticks without input, the last controls stay held. A player who has dropped out
/// would otherwise run on for ever.
const HELD_TICKS: u32 = 15;
/// A queue that has been too long for this many ticks is cut back. A burst of late messages, or a
/// client whose clock runs fast, would otherwise add to the latency for good.
const PATIENCE: u32 = 60;

/// Plays one client's inputs on the server's character, and makes the states to send back.
///
/// It plays one input in each tick, however many arrive. An input holds only a stick, a direction
/// and buttons, so no client can make its character faster than the config allows.
#[derive(Clone, Debug)]
pub struct Authority {
    delay: usize,
    waiting: BTreeMap<u32, wire::Command>,
    /// The number of the last input that was played, or 0.
    pub(super) played: u32,
    last: wire::Command,
    starved_ticks: u32,
    crowded_ticks: u32,
    pub(super) frame: FrameTracker,
}

impl Authority {
    /// A queue that keeps `delay` ticks of input in hand. An input that is later than that causes a
    /// correction, so allow for the jitter and for a few lost messages in a row.
    ///
    /// # Errors
    /// If `delay` is over 60.
    pub fn new(delay: u32) -> Result<Self, Error> {
        Self::check_delay(delay).named("delay").map(|()| Self::with_delay(delay))
    }

    pub(super) fn check_delay(delay: u32) -> Result<(), Error> {
        require(delay <= MAX_DELAY, delay, format_args!("at most {MAX_DELAY} ticks"))
    }

    pub(super) fn with_delay(delay: u32) -> Self {
        Self {
            delay: delay as usize,
            waiting: BTreeMap::new(),
            played: 0,
            last: wire::Command::default(),
            starved_ticks: 0,
            crowded_ticks: 0,
            frame: FrameTracker::default(),
        }
    }

    /// Queues the inputs that are new. One that has been played or queued already is dropped.
    pub fn receive(&mut self, inputs: &Inputs) {
        let numbered = inputs.0.commands.iter().zip(inputs.0.first..);
        for (command, number) in numbered.filter(|(_, number)| *number > self.played) {
            self.waiting.entry(number).or_insert(*command);
        }
        self.skip_to(CAPACITY);
    }

    /// The number of inputs that wait to be played, which is at most 128.
    pub fn queued(&self) -> usize {
        self.waiting.len()
    }

    /// Gives `character` the controls for this tick. Call it once in each tick, just before the
    /// character's step.
    ///
    /// If no input has arrived, the last controls stay held for 15 ticks, and are then released.
    pub fn apply(
        &mut self,
        character: &mut CharacterController,
        world: &impl ReadWorld,
        ids: &BodyIds,
    ) -> Command {
        self.play(character, &world.view(), ids)
    }

    pub(super) fn play(
        &mut self,
        character: &mut CharacterController,
        world: &WorldView,
        ids: &BodyIds,
    ) -> Command {
        let command = self.next_command();
        self.frame.advance(character, world, &|body| ids.id(body));
        character.obey(&command, world, command.frame.and_then(|id| ids.body(id)));
        Command { number: self.played, actions: command.actions }
    }

    /// The state of `character`, once both it and the world have made the server's `tick`. Any
    /// count of ticks will do, if it rises by one in each.
    ///
    /// # Errors
    /// If the character's seat, its reference body or the body of a move's target has no id.
    pub fn state(
        &self,
        character: &CharacterController,
        world: &impl ReadWorld,
        ids: &BodyIds,
        tick: u64,
    ) -> Result<State, Error> {
        let (world, id_of) = (&world.view(), &|body| ids.id(body));
        let packed = character.pack(world, self.frame.frame(character, world, id_of), id_of)?;
        Ok(State(wire::State { tick, acknowledged: self.played, ..packed }))
    }

    /// Forgets every input, for a client that has connected again and counts from 1.
    pub(super) fn restart(&mut self) {
        self.waiting.clear();
        (self.played, self.last, self.crowded_ticks) = (0, self.last.released(), 0);
    }

    /// Returns how many more inputs wait than are meant to.
    pub(super) fn surplus(&self) -> i16 {
        if self.played == 0 { 0 } else { self.waiting.len() as i16 - self.delay as i16 }
    }

    fn next_command(&mut self) -> wire::Command {
        let is_crowded = self.waiting.len() > 2 * self.delay + 2;
        self.crowded_ticks = if is_crowded { self.crowded_ticks + 1 } else { 0 };
        if self.crowded_ticks > PATIENCE {
            self.skip_to(self.delay + 1);
        }
        let has_begun = self.played > 0 || self.waiting.len() > self.delay;
        if has_begun && let Some(next) = self.waiting.pop_first() {
            ((self.played, self.last), self.starved_ticks) = (next, 0);
            return self.last;
        }
        self.starved_ticks = self.starved_ticks.saturating_add(1);
        if self.starved_ticks > HELD_TICKS { self.last.released() } else { self.last.held() }
    }

    /// Drops the oldest inputs until at most `length` wait. Their presses are not lost.
    fn skip_to(&mut self, length: usize) {
        while self.waiting.len() > length
            && let Some((_, skipped)) = self.waiting.pop_first()
            && let Some(mut next) = self.waiting.first_entry()
        {
            next.get_mut().absorb(&skipped);
        }
    }
}
