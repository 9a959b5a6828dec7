//! What is known of a rapier.js world, and reading it.

use std::sync::OnceLock;

use parry3d::shape::SharedShape;
use serde::Deserialize;

use super::body::{Body, BodyCopy, Facts};
use super::collider::{Collider, ColliderCopy};
use super::contacts::{ImpulseJoint, Manifold};
use super::question::Question;
use super::search::Search;
use super::shape::Description;
use super::slots::Slots;
use crate::backend::plain::{Joint, SolidContact, StepParams};
use crate::backend::port::{EngineBody, EngineCollider, EngineWorld};
use crate::geometry::Bounds;
use crate::handle::{ColliderHandle, RigidBodyHandle};
use crate::math::{Pose, Vector};

pub(crate) type View<'a> = &'a Mirror;
pub(crate) type Sets<'a> = &'a mut Mirror;

/// One mirror serves all the characters of a world.
#[derive(Default)]
pub(crate) struct Mirror {
    pub(super) settings: Settings,
    bodies: Slots<BodyCopy>,
    colliders: Slots<ColliderCopy>,
    shapes: Slots<SharedShape>,
    /// A call's later searches are mostly within its first.
    first_search: OnceLock<Search>,
}

#[derive(Default, Deserialize)]
pub(super) struct Settings {
    gravity: Vector,
    params: StepParams,
    collider_count: usize,
    has_broad_phase: bool,
    has_joints: bool,
    pub has_soft_bodies: bool,
}

/// What may have changed at a place.
#[derive(Deserialize)]
enum Change {
    Motion,
    Body,
    Pose,
    Collider,
    Shape,
}

impl Mirror {
    /// Catches up with the game, unless rapier.js is lending its sets to a callback. Each call that reads
    /// the world begins with this.
    pub fn refresh(&mut self, will_write: bool) -> Option<&mut Self> {
        let (settings, changes) = Question::Settings { will_write }.ask()?;
        (self.settings, self.first_search) = (settings, OnceLock::new());
        self.forget(changes);
        Some(self)
    }

    pub(super) fn forget_changes(&mut self) {
        self.forget(Question::Changes.ask().unwrap_or_default());
    }

    fn forget(&mut self, changes: Vec<(Change, u32)>) {
        for (change, place) in changes {
            match change {
                Change::Motion => {
                    _ = self.bodies.get_mut(place).map(|it| it.motion = <_>::default())
                }
                Change::Body => self.bodies.forget(place),
                Change::Pose => _ = self.colliders.get_mut(place).map(|it| it.placement.take()),
                Change::Collider => self.colliders.forget(place),
                Change::Shape => self.shapes.forget(place),
            }
        }
    }

    /// Returns what the port is asked of, with the world's gravity and parameters.
    pub fn parts(&self) -> (View<'_>, Vector, StepParams) {
        (self, self.settings.gravity, self.settings.params)
    }

    fn read_body(&self, place: u32) -> Option<BodyCopy> {
        let facts: Facts = Question::Body { place }.ask()?;
        let sphere = |handle| {
            let collider = self.collider(handle)?;
            Some(collider.native.shape().compute_bounding_sphere(&collider.pose_in_body()?))
        };
        let (colliders, spheres, motion) = Default::default();
        let mut body = BodyCopy { facts, colliders, spheres, motion };
        if !body.is_fixed() {
            body.spheres = body.collider_handles().filter_map(sphere).collect();
        }
        Some(body)
    }

    fn shape_of(&self, collider: ColliderHandle) -> Option<SharedShape> {
        let read =
            || Question::or_complain(Question::Shape { collider }.ask::<Description>()?.build());
        self.shapes.get(collider.into_raw_parts().0, read).cloned()
    }

    /// Returns where a collider is, without asking for its own pose if it has a body.
    fn pose_of(&self, collider: Collider) -> Pose {
        match collider.parent().and_then(|body| self.body(body)).zip(collider.pose_in_body()) {
            Some((body, within)) => body.pose() * within,
            None => collider.pose(),
        }
    }

    /// Returns a box like the broad phase's own, which rapier.js does not tell.
    fn leaf_of(&self, collider: Collider) -> Bounds {
        let mover = collider.parent().and_then(|body| self.body(body)).filter(|it| !it.is_fixed());
        let bounds = match mover {
            Some(_) => collider.bounds(&self.pose_of(collider)),
            None => collider.placement().1,
        };
        bounds.loosened(collider.contact_skin() + self.settings.params.prediction_distance)
    }

    fn read_contacts(&self, body: Body) -> Vec<SolidContact> {
        let manifolds = |collider| Question::Manifolds { collider }.ask::<Vec<Manifold>>();
        let describe = |manifold: Manifold| {
            let pair = [self.collider(manifold.pair[0])?, self.collider(manifold.pair[1])?];
            manifold.solid_contact(body.facts.handle, pair, pair.map(|it| self.pose_of(it)))
        };
        body.collider_handles().filter_map(manifolds).flatten().filter_map(describe).collect()
    }
}

fn list<T: serde::de::DeserializeOwned>(question: Question) -> std::vec::IntoIter<T> {
    question.ask::<Vec<T>>().unwrap_or_default().into_iter()
}

impl<'a> EngineWorld<'a> for View<'a> {
    type Body = Body<'a>;
    type Collider = Collider<'a>;

    fn body(self, handle: RigidBodyHandle) -> Option<Body<'a>> {
        self.body_at(handle.into_raw_parts().0).filter(|body| body.facts.handle == handle)
    }

    fn body_at(self, place: u32) -> Option<Body<'a>> {
        self.bodies.get(place, || self.read_body(place))
    }

    fn collider(self, handle: ColliderHandle) -> Option<Collider<'a>> {
        let (found, collider) = self.collider_at(handle.into_raw_parts().0)?;
        (found == handle).then_some(collider)
    }

    fn collider_at(self, place: u32) -> Option<(ColliderHandle, Collider<'a>)> {
        let read = || ColliderCopy::read(place, |handle| self.shape_of(handle));
        self.colliders.get(place, read).map(|collider| (collider.handle, collider))
    }

    fn collider_count(self) -> usize {
        self.settings.collider_count
    }

    fn collider_handles(self) -> impl Iterator<Item = ColliderHandle> + 'a {
        list(Question::AllColliders)
    }

    fn has_broad_phase(self) -> bool {
        self.settings.has_broad_phase
    }

    fn all_within(self, bounds: &Bounds, mut test: impl FnMut(u32, &Bounds) -> bool) -> bool {
        let first = self.first_search.get_or_init(|| Search::around(bounds, self.settings.gravity));
        let own = (!first.bounds.contains(bounds)).then(|| Search::new(*bounds));
        own.as_ref().unwrap_or(first).places.iter().all(|&place| {
            let leaf = self.collider_at(place).map(|(_, collider)| self.leaf_of(collider));
            leaf.is_none_or(|leaf| !leaf.overlaps(bounds) || test(place, &leaf))
        })
    }

    fn joints(self, body: RigidBodyHandle) -> impl Iterator<Item = Joint> + 'a {
        let read =
            move || list::<ImpulseJoint>(Question::Joints { body }).map(Joint::from).collect();
        let known = self.body(body).filter(|_| self.settings.has_joints);
        known.map_or(&[][..], |body| body.motion.joints.get_or_init(read)).iter().cloned()
    }

    fn solid_contacts(self, body: RigidBodyHandle) -> impl Iterator<Item = SolidContact> + 'a {
        let contacts =
            |body: Body<'a>| &body.motion.contacts.get_or_init(|| self.read_contacts(body))[..];
        self.body(body).map_or(&[][..], contacts).iter().cloned()
    }

    fn touching(self, collider: ColliderHandle) -> impl Iterator<Item = ColliderHandle> + 'a {
        list(Question::Touching { collider })
    }

    fn are_known_apart(self, [one, two]: [ColliderHandle; 2]) -> bool {
        Question::AreApart { one, two }.ask().unwrap_or_default()
    }
}
