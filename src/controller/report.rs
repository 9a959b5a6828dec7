//! The last phase: the events and contacts of a tick.

use arrayvec::ArrayVec;
use rapier3d::math::Vector;

use super::react::Requests;
use super::tick::{Hold, Outcome, Tick};
use crate::collision::Scene;
use crate::event::{Contact, Event};
use crate::snapshot::Mode;

/// A tick sends each kind of event once at most, and there are no more kinds than this.
const MOST_EVENTS: usize = 10;
/// The most contacts listed. The ground comes first, so it is never left out.
const MOST_CONTACTS: usize = 8;

/// What a tick leaves behind, besides the state. None of it affects a later tick.
#[derive(Clone, Debug, Default)]
pub(super) struct Report {
    pub events: ArrayVec<Event, MOST_EVENTS>,
    pub contacts: ArrayVec<Contact, MOST_CONTACTS>,
    pub requests: Requests,
}

impl Report {
    pub fn clear(&mut self) {
        self.events.clear();
        self.contacts.clear();
    }

    pub fn tell(&mut self, event: Event) {
        self.events.try_push(event).ok();
    }

    #[inline]
    fn list_contact(&mut self, scene: &Scene, source: usize, point: Vector, normal: Vector) {
        /// Normals closer than this cosine, on one collider, are one contact.
        const ALIKE: f32 = 0.999;
        let (collider, body) = (scene.source(source).collider, scene.source(source).body);
        let contacts = &mut self.contacts;
        if contacts.iter().all(|old| old.collider != collider || old.normal.dot(normal) < ALIKE) {
            let velocity = scene.velocity_of(source, point);
            let point = scene.to_world(point).as_vec3();
            contacts.try_push(Contact { collider, body, point, normal, velocity }).ok();
        }
    }
}

impl Tick<'_, '_> {
    pub(super) fn publish(&mut self, outcome: &Outcome) {
        let (scene, report) = (&self.scene, &mut *self.report);
        if let Hold::New(_, footing) = &outcome.hold {
            report.list_contact(scene, footing.source, footing.point, footing.normal);
        }
        for barrier in self.scene.barriers(&outcome.slide) {
            report.list_contact(scene, barrier.source, barrier.point, barrier.normal());
        }
        let state = &mut *self.state;
        let (mode, platform) = (state.mode, state.platform());
        let (old_mode, old_platform) = std::mem::replace(&mut state.reported, (mode, platform));
        if old_mode == Mode::Ground && mode != Mode::Ground {
            report.tell(Event::LeftGround);
        }
        let is_hold = |mode| !matches!(mode, Mode::Air | Mode::Ground);
        if old_mode != mode && (is_hold(old_mode) || is_hold(mode)) {
            report.tell(Event::HoldChanged { from: old_mode, to: mode });
        }
        if old_platform != platform {
            report.tell(Event::PlatformChanged { from: old_platform, to: platform });
        }
        if let Some(crush) = outcome.slide.crush.filter(|_| !state.is_crushed) {
            report.tell(Event::Crushed {
                crusher: crush.crusher,
                against: crush.against,
                depth: crush.depth,
            });
        }
        state.is_crushed = outcome.slide.is_crushed();
        if self.scene.limit_reached {
            report.tell(Event::ContactLimitReached);
        }
    }
}
