//! What a tick leaves behind besides the state: its events, its contacts and its requests of the
//! world.

use arrayvec::ArrayVec;

use crate::backend::Role;
use crate::event::{Contact, Event};
use crate::handle::{ColliderHandle, RigidBodyHandle};
use crate::math::{DVec3, Vec3A};
use crate::part::Part;
use crate::reaction::Requests;

/// The most events in one tick. A tick sends each kind at most once, apart from the sensors that it
/// crosses, which come last. This leaves room for six of those beside one of every other kind.
pub(crate) const MAX_EVENTS: usize = 18;
/// The most contacts that are listed, so that the list never allocates. A support that the move has
/// found comes first, so it is never left out.
pub(crate) const MAX_CONTACTS: usize = 8;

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
    /// The character's own collider, and whether it or its contacts are out of date.
    pub own_collider: Option<ColliderHandle>,
    pub is_collider_stale: bool,
    /// What other characters must know of the tick.
    pub role: Role,
}

impl Report {
    /// Forgets the last tick's events and contacts.
    pub fn clear(&mut self) {
        self.events.0.clear();
        self.contacts.clear();
        self.role = Role::Alone;
    }
}

impl Contact {
    /// Makes the contact with a collider, its body and its part, from the kernel's vectors.
    #[inline(always)]
    pub(crate) fn new(
        (collider, body, part): (ColliderHandle, Option<RigidBodyHandle>, Option<Part>),
        point: DVec3,
        normal: Vec3A,
        velocity: Vec3A,
    ) -> Self {
        let (point, normal, velocity) = (point.as_vec3(), normal.into(), velocity.into());
        Self { collider, body, point, normal, velocity, part }
    }
}
