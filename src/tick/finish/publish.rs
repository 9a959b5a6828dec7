//! Telling the game what the character touched in this tick, and what changed.

use crate::event::{Contact, Event};
use crate::geometry::PartIndex;
use crate::math::Vec3A;
use crate::motor::{Motor, Scratch, Surroundings, Viewpoint, for_each_crossed_sensor};
use crate::snapshot::Mode;
use crate::state::{Reported, State};
use crate::tick::context::{Givens, NextMode, Outcome, TickContext};
use crate::tick::report::{Contacts, Events};

/// Two contacts with one collider are listed once if the cosine between their normals is above
/// this. A flat mesh would otherwise fill the list with one contact for each triangle.
const SAME_CONTACT_COS: f32 = 0.999;

/// Lists the support that the move found, and then the other surfaces that it ended against.
#[inline]
pub fn list_contacts(motor: &Motor, outcome: &Outcome, contacts: &mut Contacts) {
    if let NextMode::New(mode) = &outcome.next
        && let Some(support) = mode.support()
    {
        add_contact(
            contacts,
            &motor.near,
            (support.collider, support.part),
            support.point,
            support.normal,
        );
    }
    for plane in motor.contacts.planes(&outcome.slide) {
        add_contact(
            contacts,
            &motor.near,
            (plane.collider, plane.part),
            plane.point,
            plane.normal(),
        );
    }
}

#[inline(always)]
fn add_contact(
    contacts: &mut Contacts,
    near: &Surroundings,
    (index, part): (usize, PartIndex),
    point: Vec3A,
    normal: Vec3A,
) {
    let (collider, body) = (near.collider(index).handle, near.collider(index).body);
    let differs = |old: &Contact| {
        old.collider != collider || old.normal.dot(normal.into()) < SAME_CONTACT_COS
    };
    if contacts.iter().all(differs) {
        let velocity = near.velocity_at(index, point);
        if contacts
            .try_push(Contact::new((collider, body, None), near.to_world(point), normal, velocity))
            .is_ok()
            && let Some(contact) = contacts.last_mut()
        {
            near.name_part(index, part, &mut contact.part);
        }
    }
}

/// Sends an event for each change since the last tick, and remembers what it has reported.
#[inline]
pub fn send_events(motor: &Motor, state: &mut State, outcome: &Outcome, events: &mut Events) {
    if let Some(collider) = motor.near.unsupported_collider() {
        events.send(Event::UnsupportedShape { collider });
    }
    send_changes(state, events);
    if let Some(crush) = outcome.slide.crush.filter(|_| !state.is_crushed) {
        let (crusher, against, depth) = (crush.crusher, crush.against, crush.depth);
        events.send(Event::Crushed { crusher, against, depth });
    }
    state.is_crushed = outcome.is_crushed();
    if motor.contacts.has_overflowed {
        events.send(Event::ContactLimitReached);
    }
}

/// Sends an event for each sensor that the character's own body has jumped over in this tick. One that
/// goes under a radius can miss no more than a sensor's very corner.
#[inline]
pub fn send_crossings(givens: &Givens, state: &State, events: &mut Events) {
    let (from, radius) = (state.previous_posture.base, givens.tuning.capsule.girth);
    if state.setup.body.is_some()
        && let moved = (state.posture.base - from).as_vec3a()
        && moved.length_squared() > radius * radius
    {
        let viewpoint =
            Viewpoint::new(givens.query, givens.tuning.capsule_in(&state.posture), from);
        let (path, send) = ([state.velocity.frame * givens.dt, moved], |collider| {
            events.send(Event::CrossedSensor { collider });
        });
        Scratch::with(|scratch| {
            for_each_crossed_sensor(&mut Motor::new(viewpoint, scratch).near, path, send);
        });
    }
}

/// Ends a tick that has needed no motor, and so has met no wall.
#[inline(always)]
pub fn end_short_tick(tick: &TickContext, state: &mut State, events: &mut Events) {
    state.near_wall = None;
    state.step_offset.decay(&tick.tuning.capsule, tick.dt);
    send_changes(state, events);
}

/// Sends the events for a change of mode or of platform.
#[inline(always)]
pub fn send_changes(state: &mut State, events: &mut Events) {
    let now = Reported { mode: state.mode.kind(), platform: state.platform() };
    if state.reported == now {
        return;
    }
    let old = std::mem::replace(&mut state.reported, now);
    if old.mode == Mode::Ground && now.mode != Mode::Ground {
        events.send(Event::LeftGround);
    }
    let is_hold = |mode| !matches!(mode, Mode::Air | Mode::Ground);
    if old.mode != now.mode && (is_hold(old.mode) || is_hold(now.mode)) {
        events.send(Event::HoldChanged { from: old.mode, to: now.mode });
    }
    if old.platform != now.platform {
        events.send(Event::PlatformChanged { from: old.platform, to: now.platform });
    }
}
