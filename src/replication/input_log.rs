//! The commands that a client has played, and that the server has yet to answer.

use std::collections::VecDeque;

use crate::controller::{CharacterController, TickStart};
use crate::error::{Check, require};
use crate::wire::{self, MAX_BATCH};

/// The most ticks that are remembered. That is over a second at 240 Hz.
const CAPACITY: usize = 256;

/// One tick that the client has played, with what else a replay needs of it.
#[derive(Clone, Debug)]
pub(super) struct Record<T> {
    pub number: u32,
    pub command: wire::Command,
    pub start: TickStart,
    pub setting: T,
}

#[derive(Clone, Debug)]
pub(super) struct InputLog<T> {
    records: VecDeque<Record<T>>,
    /// The number of the last command that was recorded, or 0.
    pub recorded: u32,
    /// The number of the last one that the server is known to have played, or 0.
    pub acknowledged: u32,
}

impl<T> Default for InputLog<T> {
    fn default() -> Self {
        Self { records: VecDeque::new(), recorded: 0, acknowledged: 0 }
    }
}

impl<T> InputLog<T> {
    /// Records the tick that `character` is about to play, and returns its number.
    pub fn push(
        &mut self,
        character: &CharacterController,
        command: wire::Command,
        setting: T,
    ) -> u32 {
        if self.records.len() == CAPACITY {
            self.records.pop_front();
        }
        self.recorded = self.recorded.saturating_add(1);
        let start = TickStart::new(character, self.records.back().map(|last| &last.start));
        self.records.push_back(Record { number: self.recorded, command, start, setting });
        self.recorded
    }

    /// Returns the last 16 commands, less those that the server is known to have played.
    pub fn batch(&self, session: u64) -> wire::Batch {
        let known = self.acknowledged.max(self.recorded.saturating_sub(MAX_BATCH as u32));
        let commands = self.after(known).take(MAX_BATCH).map(|record| record.command).collect();
        wire::Batch { first: known.saturating_add(1), commands, session }
    }

    pub fn get(&self, number: u32) -> Option<&Record<T>> {
        self.records.iter().find(|record| record.number == number)
    }

    /// Lists the ticks after the one with this `number`.
    pub fn after(&self, number: u32) -> impl Iterator<Item = &Record<T>> + Clone {
        self.records.iter().skip_while(move |record| record.number <= number)
    }

    /// Checks that the server's answer is to a command that has been recorded.
    pub fn check_answer(&self, number: u32) -> Check {
        let allowed = format_args!("at most {}, the last input that was recorded", self.recorded);
        require(number <= self.recorded, number, allowed)
    }

    /// Notes the server's answer, and how the latest ticks began when they were played again. The tick
    /// that was answered is kept, since a server that waits for input answers it again.
    pub fn acknowledge(&mut self, number: u32, starts: Vec<TickStart>) {
        self.acknowledged = number;
        self.records.retain(|record| record.number >= number);
        let revised = self.records.iter_mut().rev().zip(starts.into_iter().rev());
        revised.for_each(|(record, start)| record.start = start);
    }
}
