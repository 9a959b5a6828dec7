//! What a character had as a tick began, of the things that a server's state does not carry.

use std::sync::Arc;

use super::moment::BodyMemory;
use crate::backend::Filter;
use crate::controller::character::CharacterController;
use crate::tick::{Contacts, Events, Tuning};

#[derive(Clone, Debug)]
pub(crate) struct TickStart {
    pub memory: BodyMemory,
    /// The config, which ticks share until it changes.
    tuning: Arc<Tuning>,
    filter: Filter,
    /// The events and the contacts of the tick before, which a game's own moves may read.
    events: Events,
    contacts: Contacts,
}

impl TickStart {
    /// Notes what `character` has now. `last` is the same for the tick before, if that is known.
    pub fn new(character: &CharacterController, last: Option<&Self>) -> Self {
        let shared = last.map(|last| &last.tuning).filter(|old| old.config == *character.config());
        Self {
            memory: character.body_memory(),
            tuning: shared.cloned().unwrap_or_else(|| Arc::new(character.tuning.clone())),
            filter: character.filter(),
            events: character.report.events.clone(),
            contacts: character.report.contacts.clone(),
        }
    }

    /// Gives `character` the config and the filter that it had then.
    pub fn restore_settings(&self, character: &mut CharacterController) {
        character.set_filter(self.filter);
        if self.tuning.config != *character.config() {
            character.tuning = Tuning::clone(&self.tuning);
            character.sleep.wake_up();
        }
    }

    /// Gives `character` the events and the contacts that it had then.
    pub fn restore_report(&self, character: &mut CharacterController) {
        character.report.events = self.events.clone();
        character.report.contacts = self.contacts.clone();
    }
}
