//! What a character had as a tick began, which a server's state rounds or leaves out.

use std::sync::Arc;

use crate::controller::character::CharacterController;
use crate::state::{ModifierSlot, Setup, State};
use crate::tick::{Contacts, Events, Tuning};

#[derive(Clone, Debug)]
pub(crate) struct TickStart {
    state: State,
    modifiers: ModifierSlot,
    /// The config, which ticks share until it changes.
    tuning: Arc<Tuning>,
    /// The events and the contacts of the tick before, which a game's own moves may read.
    events: Events,
    contacts: Contacts,
}

impl TickStart {
    /// Notes what `character` has now. `last` is the same for the tick before, if that is known.
    pub fn new(character: &CharacterController, last: Option<&Self>) -> Self {
        let shared = last.map(|last| &last.tuning).filter(|old| old.is_same(&character.tuning));
        Self {
            state: character.state,
            modifiers: character.modifiers.clone(),
            tuning: shared.cloned().unwrap_or_else(|| Arc::new(character.tuning.clone())),
            events: character.report.events.clone(),
            contacts: character.report.contacts.clone(),
        }
    }

    /// Gives `character` the config and the filter that it had then.
    pub fn restore_settings(&self, character: &mut CharacterController) {
        character.set_filter(self.state.setup.filter);
        if !self.tuning.is_same(&character.tuning) {
            character.tuning = Tuning::clone(&self.tuning);
            character.sleep.wake_up();
        }
    }

    /// Gives `character` all that it had then, apart from its body and its step order.
    pub fn restore(&self, character: &mut CharacterController) {
        self.restore_settings(character);
        let Setup { order, body, .. } = character.state.setup;
        character.state = State { setup: Setup { order, body, ..self.state.setup }, ..self.state };
        character.edit_modifiers().clone_from(self.modifiers.get());
        character.report.events = self.events.clone();
        character.report.contacts = self.contacts.clone();
    }
}
