//! The values that the phases of one tick hand to one another.

use super::overlay::Overlay;
use super::tuning::Tuning;
use crate::backend::{ColliderRef, PlainShape, QueryContext};
use crate::config::CharacterConfig;
use crate::input::Locomotion;
use crate::locomotion::{Grip, Intent};
use crate::math::{DVec3, Vec3A};
use crate::motor::{Crush, Rest, SlideResult, SurfaceContact};
use crate::part::Part;
use crate::state::{MovementMode, State};
use crate::support::{Attachment, CarryRule, EndFrame, RiddenBody};
use crate::surface::Surface;

/// What a tick is given, and knows before it reads the input.
pub(crate) struct Givens<'a> {
    pub tuning: &'a Tuning,
    pub query: &'a QueryContext<'a>,
    pub gravity: Vec3A,
    pub dt: f32,
    /// The normal of the ground as a game that steers by itself last saw it. A tilting deck
    /// changes it before the intent is read.
    pub last_normal: Option<Vec3A>,
    /// The velocity over the ground as the last tick began.
    pub last_velocity: Vec3A,
}

impl<'a> Givens<'a> {
    /// Takes the givens of a tick of `dt` seconds, which starts from `state`.
    #[inline(always)]
    pub fn new(tuning: &'a Tuning, query: &'a QueryContext<'a>, state: &State, dt: f32) -> Self {
        let last_normal = match state.setup.locomotion {
            Locomotion::Manual => state.mode.ground().map(|ground| ground.normal),
            _ => None,
        };
        let (gravity, last_velocity) = (state.gravity(query.world), state.last_tick.velocity);
        Self { tuning, query, gravity, dt, last_normal, last_velocity }
    }
}

/// What stays the same from the moment that the input is read to the end of the tick.
pub(super) struct TickContext<'a> {
    pub tuning: &'a Tuning,
    pub query: &'a QueryContext<'a>,
    pub config: &'a CharacterConfig,
    pub intent: Intent,
    pub locomotion: Locomotion,
    pub gravity: Vec3A,
    pub up: Vec3A,
    pub dt: f32,
    /// What the game's own moves add, if it uses any. It is known once the mode is settled.
    pub overlay: Option<&'a Overlay>,
}

/// How the support moves the character in this tick.
pub(super) struct SupportMotion<'a> {
    pub collider: ColliderRef<'a>,
    /// How far the support carries the base.
    pub carry: Vec3A,
    /// The velocity that the support gives the character there.
    pub velocity: Vec3A,
    /// The part of that velocity which comes from the collider moving within its body.
    pub collider_velocity: Vec3A,
    pub grip: Grip,
    pub surface: Surface,
    /// The support's body, if that can move.
    pub body: Option<SupportBody>,
}

impl SupportMotion<'_> {
    #[inline]
    pub fn ridden(&self) -> Option<&RiddenBody> {
        self.body.as_ref().map(|body| &body.ridden)
    }
}

/// A support's body that can move, and what is needed to update the anchor on it.
pub(super) struct SupportBody {
    pub ridden: RiddenBody,
    pub rule: CarryRule,
    pub is_dynamic: bool,
    pub end: EndFrame,
    /// Where the anchor's facing points in that frame. It is zero if that facing must be renewed.
    pub anchored_facing: Vec3A,
}

impl SupportBody {
    /// Returns where the base is in the body's frame, once it has `moved` beyond the `carry`. An idle
    /// rider that the body carries rigidly keeps its anchor bit for bit, and so cannot drift.
    #[inline(always)]
    pub fn anchor_after(&self, attachment: &Attachment, carry: Vec3A, moved: Vec3A) -> DVec3 {
        let displacement = self.ridden.displacement;
        // The test spares the usual rider a wait for the carry, which comes of a long calculation.
        let over_body = if carry == displacement { moved } else { moved + (carry - displacement) };
        if over_body == Vec3A::ZERO {
            return attachment.anchor.point;
        }
        attachment.anchor.point + self.end.to_local(over_body).as_dvec3()
    }
}

/// A support that has a plain shape, which a short tick may cross.
#[derive(Clone, Copy)]
pub(super) struct PlainGround<'a> {
    pub motion: &'a SupportMotion<'a>,
    pub shape: PlainShape<'a>,
    /// Whether the character neither moves nor tries to.
    pub is_idle: bool,
}

impl<'a> PlainGround<'a> {
    /// Calls `cross` if the support that makes `motion` is plain.
    #[inline(always)]
    pub fn with<T>(
        query: &QueryContext,
        motion: &'a SupportMotion,
        state: &mut State,
        mut cross: impl FnMut(Self, &mut State) -> Option<T>,
    ) -> Option<T> {
        let is_idle = state.velocity.own == Vec3A::ZERO && !state.controls.is_moving();
        // Each arm gets its own copy of the code, without the work that only the others need.
        match query.plain_ground(motion.collider)? {
            shape @ PlainShape::Box(_) if is_idle => {
                cross(Self { motion, shape, is_idle: true }, state)
            }
            shape @ PlainShape::Box(_) => cross(Self { motion, shape, is_idle: false }, state),
            shape => cross(Self { motion, shape, is_idle }, state),
        }
    }
}

/// Where a move over plain ground ends.
pub(super) struct Arrival {
    pub rest: Rest,
    /// How far the base has moved beyond the carry.
    pub moved: Vec3A,
    pub part: Option<Part>,
}

/// A capsule that has no room for the size of its new config, and so stays where it is.
pub(super) struct Outgrown {
    pub crush: Crush,
    /// How far the colliders push it in this tick, apart from the carry.
    pub push: Vec3A,
}

/// The mode that a move ends in.
#[derive(Clone, Copy)]
pub(super) enum NextMode {
    /// The character keeps its mode, and keeps touching the same point of the same support.
    Same,
    /// The support, if there is one, has been found afresh.
    New(MovementMode<SurfaceContact>),
}

impl NextMode {
    /// Stands on `ground` if any was found, and otherwise falls.
    #[inline]
    pub fn ground_or_air(ground: Option<SurfaceContact>) -> Self {
        Self::New(ground.map_or(MovementMode::Air, MovementMode::Ground))
    }
}

/// The result of the tick's move.
pub(super) struct Outcome {
    pub slide: SlideResult,
    pub next: NextMode,
    /// Whether a crusher runs through the capsule's core, and was ignored by the slide.
    pub is_pinned: bool,
}

impl Outcome {
    #[inline]
    pub fn new(slide: SlideResult, next: NextMode) -> Self {
        Self { slide, next, is_pinned: false }
    }

    /// Returns where the base ends the tick, which on the ground is after the snap down.
    #[inline]
    pub fn position(&self) -> Vec3A {
        match &self.next {
            NextMode::New(MovementMode::Ground(ground)) => ground.position,
            _ => self.slide.position,
        }
    }

    #[inline]
    pub fn is_crushed(&self) -> bool {
        self.is_pinned || self.slide.crush.is_some()
    }
}
