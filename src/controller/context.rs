//! The values that the phases of one tick hand to one another.

use super::mode::MovementMode;
use super::overlay::Overlay;
use super::tuning::Tuning;
use crate::backend::{ColliderRef, QueryContext};
use crate::config::CharacterConfig;
use crate::input::Locomotion;
use crate::locomotion::{Grip, Intent};
use crate::math::Vector;
use crate::motor::{Crush, SlideResult, SurfaceContact};
use crate::support::{CarryRule, EndFrame, RiddenBody};
use crate::surface::Surface;

/// What a tick is given, and knows before it reads the input.
pub(super) struct Givens<'a> {
    pub tuning: &'a Tuning,
    pub query: &'a QueryContext<'a>,
    pub gravity: Vector,
    pub dt: f32,
    /// The normal of the ground as a game that steers by itself last saw it.
    pub last_normal: Option<Vector>,
}

/// What stays the same from the moment that the input is read to the end of the tick.
pub(super) struct TickContext<'a> {
    pub config: &'a CharacterConfig,
    pub intent: Intent,
    pub locomotion: Locomotion,
    pub gravity: Vector,
    pub up: Vector,
    pub dt: f32,
    /// What the game's own moves add, if it uses any. It is known once the mode is settled.
    pub overlay: Option<&'a Overlay>,
}

/// How the support moves the character in this tick.
pub(super) struct SupportMotion<'a> {
    pub collider: ColliderRef<'a>,
    /// How far the support carries the base.
    pub carry: Vector,
    /// The velocity that the support gives the character there.
    pub velocity: Vector,
    /// The part of that velocity which comes from the collider moving within its body.
    pub collider_velocity: Vector,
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
    /// Where the anchor's facing points in that frame, unless the anchor's facing must be renewed.
    pub anchored_facing: Option<Vector>,
}

/// A capsule that has no room for the size of its new config, and so stays where it is.
pub(super) struct Outgrown {
    pub crush: Crush,
    /// How far the colliders push it in this tick, apart from the carry.
    pub push: Vector,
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
    pub fn position(&self) -> Vector {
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
