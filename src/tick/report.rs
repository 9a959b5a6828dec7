//! What a tick leaves behind besides the state: its events, its contacts and its requests of the
//! world.

use arrayvec::ArrayVec;

use crate::event::{Contact, Event};
use crate::handle::ColliderHandle;
use crate::reaction::Requests;

/// The most events in one tick. A tick sends each kind at most once, so this must be at least the
/// number of kinds, or an event could be lost.
const MAX_EVENTS: usize = 11;
/// The most contacts that are listed, so that the list never allocates. A support that the move has
/// found comes first, so it is never left out.
const MAX_CONTACTS: usize = 8;

pub(crate) type Contacts = ArrayVec<Contact, MAX_CONTACTS>;

/// The events of one tick.
#[derive(Clone, Debug, Default)]
pub(crate) struct Events(ArrayVec<Event, MAX_EVENTS>);

impl Events {
    pub fn send(&mut self, event: Event) {
        self.0.try_push(event).ok();
    }

    pub fn as_slice(&self) -> &[Event] {
        &self.0
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Report {
    pub events: Events,
    pub contacts: Contacts,
    pub requests: Requests,
    /// The character's own collider, if it or its contacts are out of date.
    pub stale_collider: Option<ColliderHandle>,
}

impl Report {
    /// Forgets the last tick's events and contacts.
    pub fn clear(&mut self) {
        self.events.0.clear();
        self.contacts.clear();
    }
}
