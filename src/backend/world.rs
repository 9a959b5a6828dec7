//! A world of any engine, as a tick reads it and as a step then writes to it.

use serde::{Deserialize, Serialize};

use super::body::BodyRef;
use super::collider::ColliderRef;
use super::engines::{BodyCopy, Sets, View, ask, pass_on};
use super::index::Index;
use super::manners::Role;
use super::notes::Note;
use super::plain::{Joint, SolidContact, StepParams};
use super::port::{EngineWorld, EngineWorldMut, LinkDynamics};
use crate::geometry::Bounds;
use crate::handle::{ColliderHandle, RigidBodyHandle};
use crate::math::{Pose, Vec3A, Vector};
use crate::record::stored_as;

/// When a step runs, relative to the world's step of the same tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum StepOrder {
    /// After the kinematic targets are set, and before the world steps.
    #[default]
    BeforeWorld,
    /// After the world has stepped. This suits engines that write kinematic targets late, and is
    /// exact on dynamic ground.
    AfterWorld,
}

stored_as!(StepOrder);

/// The parts of a world that a tick reads. It is `pub` only because a sealed trait returns it.
#[derive(Clone, Copy)]
pub struct WorldView<'a> {
    pub(crate) gravity: Vec3A,
    pub(crate) params: StepParams,
    engine: View<'a>,
    pub(super) index: Index<'a>,
    /// How far the game has moved every collider, if the broad phase may not know of that yet.
    pub(super) unseen_shift: Option<Vec3A>,
    /// Where some position-based bodies were a tick ago.
    last_poses: &'a [(RigidBodyHandle, Pose)],
    /// In a replay, the bodies that moved nearby, as they were then. No other body moves.
    pub(super) past: Option<&'a [PastBody]>,
    /// Whether the tick is being recorded, so that what it reads must be noted.
    #[cfg(feature = "recording")]
    pub(super) is_watched: bool,
}

/// A body as it was in an earlier tick.
#[derive(Clone, Debug)]
pub(super) struct PastBody {
    pub handle: RigidBodyHandle,
    pub copy: BodyCopy,
    /// The role of the character whose body it is.
    pub role: Option<Role>,
}

impl<'a> WorldView<'a> {
    #[inline(always)]
    pub(crate) fn new(
        (engine, gravity, params): (impl Into<View<'a>>, Vector, StepParams),
    ) -> Self {
        let (engine, index) = (engine.into(), Index::None);
        Self {
            gravity: gravity.into(),
            params,
            engine,
            index,
            unseen_shift: None,
            last_poses: &[],
            past: None,
            #[cfg(feature = "recording")]
            is_watched: false,
        }
    }

    /// Returns the same world with no time passing in its steps.
    pub(crate) fn at_standstill(self) -> Self {
        Self { params: StepParams { dt: 0.0, ..self.params }, ..self }
    }

    /// Returns the same world, with an `index` of the colliders that its broad phase may not know.
    pub(crate) fn with_index(self, index: Index<'a>) -> Self {
        Self { index, ..self }
    }

    /// Returns the same world, in which these bodies were at these poses a tick ago.
    pub(crate) fn with_last_poses(self, last_poses: &'a [(RigidBodyHandle, Pose)]) -> Self {
        Self { last_poses, ..self }
    }

    /// Returns the same world, with a broad phase that may lag the colliders by `unseen_shift`.
    pub(crate) fn with_unseen_shift(self, unseen_shift: Option<Vec3A>) -> Self {
        Self { unseen_shift, ..self }
    }

    /// Notes what a recorded tick has read. In any other tick it does nothing.
    #[inline(always)]
    pub(super) fn note(&self, _read: impl FnOnce() -> Note) {
        #[cfg(feature = "recording")]
        if self.is_watched {
            _read().take_down();
        }
    }

    pass_on! { EngineWorld for View, engine;
        pub(super) fn collider_count() -> usize;
        pub(super) fn has_broad_phase() -> bool;
        pub(super) fn are_known_apart(pair: [ColliderHandle; 2]) -> bool;
        pub(super) fn is_link(body: RigidBodyHandle) -> bool;
        pub(super) fn link_dynamics(link: RigidBodyHandle, buffer: &mut Vec<f32>)
            -> Option<LinkDynamics>;
    }

    #[inline(always)]
    pub(crate) fn body(&self, handle: RigidBodyHandle) -> Option<BodyRef<'a>> {
        self.note(|| Note::Body(handle));
        self.unnoted_body(handle)
    }

    #[inline(always)]
    fn unnoted_body(&self, handle: RigidBodyHandle) -> Option<BodyRef<'a>> {
        match self.past {
            None => self.present_body(handle),
            Some(_) => self.past_body(handle).or_else(|| self.present_body(handle)),
        }
    }

    #[inline(always)]
    pub(super) fn present_body(&self, handle: RigidBodyHandle) -> Option<BodyRef<'a>> {
        ask!(View, self.engine, it => it.body(handle).map(BodyRef::new))
    }

    /// Returns a body as it was in the tick that is replayed, if it was recorded then.
    #[cold]
    pub(crate) fn past_body(&self, handle: RigidBodyHandle) -> Option<BodyRef<'a>> {
        self.past?.iter().find(|it| it.handle == handle).map(|it| BodyRef::of_copy(&it.copy))
    }

    /// Returns the body that has this place in its set.
    pub(super) fn body_at(&self, place: u32) -> Option<BodyRef<'a>> {
        ask!(View, self.engine, it => it.body_at(place).map(BodyRef::new))
    }

    /// Looks up a body as [`parent_of`](Self::parent_of) would, so that it says if it is a
    /// character's.
    pub(crate) fn mover(&self, handle: RigidBodyHandle) -> Option<BodyRef<'a>> {
        let body = self.body(handle)?;
        Some(body.of_character(self.own_collider_of(body).is_some()))
    }

    /// Returns the collider of `body` that is a character's own, if there is one. A game may attach
    /// others, such as sensors, and an engine may list those first.
    #[inline]
    pub(super) fn own_collider_of(&self, body: BodyRef<'a>) -> Option<ColliderRef<'a>> {
        let mut all = body.collider_handles().filter_map(|handle| self.unnoted_collider(handle));
        all.find(|it| it.is_character())
            .inspect(|own| self.note(|| Note::Shape(own.handle(), None)))
    }

    #[inline]
    pub(crate) fn colliders_of(&self, body: BodyRef<'a>) -> impl Iterator<Item = ColliderRef<'a>> {
        body.collider_handles().filter_map(|handle| self.collider(handle))
    }

    /// Returns where a position-based body was a tick ago, if Rapier may have lost that.
    #[inline]
    pub(crate) fn last_pose(&self, body: RigidBodyHandle) -> Option<&'a Pose> {
        self.last_poses.iter().find(|(known, _)| *known == body).map(|(_, pose)| pose)
    }

    /// Returns the body of a collider or a support, with its handle, if it has one that is dynamic.
    #[inline]
    pub(crate) fn dynamic_body(
        &self,
        handle: Option<RigidBodyHandle>,
    ) -> Option<(RigidBodyHandle, BodyRef<'a>)> {
        Some((handle?, self.body(handle?).filter(|body| body.is_dynamic())?))
    }

    #[inline(always)]
    pub(crate) fn collider(&self, handle: ColliderHandle) -> Option<ColliderRef<'a>> {
        self.note(|| Note::Shape(handle, None));
        self.unnoted_collider(handle)
    }

    #[inline(always)]
    pub(super) fn unnoted_collider(&self, handle: ColliderHandle) -> Option<ColliderRef<'a>> {
        ask!(View, self.engine, it => Some(ColliderRef::new(handle, it.collider(handle)?)))
    }

    /// Returns the collider that has this place in its set, which is how a tree names it.
    #[inline(always)]
    pub(super) fn collider_at(&self, place: u32) -> Option<ColliderRef<'a>> {
        ask!(View, self.engine, it => {
            it.collider_at(place).map(|(handle, inner)| ColliderRef::new(handle, inner))
        })
    }

    /// Says whether `test` passes for each collider whose box in the broad phase overlaps `bounds`.
    #[inline(always)]
    pub(super) fn all_colliders_within(
        &self,
        bounds: &Bounds,
        mut test: impl FnMut(ColliderRef<'a>, &Bounds) -> bool,
    ) -> bool {
        ask!(View, self.engine, it => it.all_within(
            bounds,
            #[inline(always)]
            move |place, own| match it.collider_at(place) {
                Some((handle, inner)) => test(ColliderRef::new(handle, inner), own),
                None => true,
            },
        ))
    }

    pub(super) fn colliders(&self) -> impl Iterator<Item = ColliderRef<'a>> {
        let handles = ask!(list View, self.engine, it => it.collider_handles());
        handles.filter_map(|handle| self.unnoted_collider(handle))
    }

    /// Returns the body that `collider` is attached to, if it has one.
    #[inline(always)]
    pub(crate) fn parent_of(&self, collider: ColliderRef) -> Option<BodyRef<'a>> {
        Some(self.unnoted_body(collider.parent()?)?.of_character(collider.is_character()))
    }

    #[inline]
    pub(super) fn joints(&self, body: RigidBodyHandle) -> impl Iterator<Item = Joint> + use<'a> {
        self.note(|| Note::Joints(body));
        ask!(list View, self.engine, it => it.joints(body))
    }

    pub(super) fn linked_bodies(
        &self,
        body: RigidBodyHandle,
    ) -> impl Iterator<Item = RigidBodyHandle> + use<'a> {
        self.note(|| Note::Joints(body));
        ask!(list View, self.engine, it => it.linked_bodies(body))
    }

    pub(super) fn solid_contacts(
        &self,
        body: RigidBodyHandle,
    ) -> impl Iterator<Item = SolidContact> + use<'a> {
        ask!(list View, self.engine, it => it.solid_contacts(body))
    }

    pub(super) fn touching(&self, own: ColliderHandle) -> impl Iterator<Item = ColliderRef<'a>> {
        let handles = ask!(list View, self.engine, it => it.touching(own));
        handles.filter_map(|handle| self.collider(handle))
    }
}

/// A world that a step writes to. It is `pub` only because a sealed trait returns it.
pub struct WorldMut<'a> {
    pub(super) engine: Sets<'a>,
}

impl<'a> WorldMut<'a> {
    #[inline(always)]
    pub(crate) fn new(engine: impl Into<Sets<'a>>) -> Self {
        Self { engine: engine.into() }
    }

    #[inline(always)]
    pub(crate) fn view(&self) -> WorldView<'_> {
        ask!(rust Sets, &self.engine, it => WorldView::new(it.to_ref().parts()),
            #[cfg(feature = "js")]
            Sets::Js(it) => WorldView::new(it.parts()),
        )
    }

    #[inline(always)]
    pub(super) fn edit(&mut self) -> &mut dyn EngineWorldMut {
        ask!(rust Sets, &mut self.engine, it => it,
            #[cfg(feature = "js")]
            Sets::Js(it) => it,
        )
    }
}
