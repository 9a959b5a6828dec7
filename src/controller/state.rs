//! Everything that survives a tick.

use glamx::DVec3;
use rapier3d::prelude::{ColliderHandle, Pose, RigidBodyHandle, Vector};
use serde::{Deserialize, Serialize};

use crate::config::CharacterConfig;
use crate::input::Locomotion;
use crate::locomotion::{Controls, JumpMemory};
use crate::math::widen;
use crate::platform::{Anchor, Track};
use crate::reaction::Rider;
use crate::snapshot::Mode;
use crate::world::{Filter, StepOrder};

/// Where the capsule is.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Posture {
    /// The lower sphere's centre. Double precision keeps a stride exact far from the origin.
    pub base: DVec3,
    pub up: Vector,
    pub facing: Vector,
    pub is_crouching: bool,
}

impl Posture {
    pub fn half_height(&self, config: &CharacterConfig) -> f32 {
        config.capsule_half_height
            * if self.is_crouching { config.crouch.height_factor } else { 1.0 }
    }

    /// From the base to the capsule's centre.
    pub fn to_center(self, config: &CharacterConfig) -> DVec3 {
        (self.up * self.half_height(config)).as_dvec3()
    }
}

/// The choices that a game makes outside the config.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Setup {
    pub order: StepOrder,
    pub filter: Filter,
    pub gravity: Option<Vector>,
    pub locomotion: Locomotion,
    pub water_velocity: Vector,
    pub body: Option<RigidBodyHandle>,
}

/// The collider that the character stands on or holds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Support {
    pub collider: ColliderHandle,
    pub body: Option<RigidBodyHandle>,
    /// From the base to the point touched.
    pub offset: Vector,
    pub normal: Vector,
    /// The scale that the collider's rule last reported.
    pub scale: Vector,
    /// Whether its body can move, and carries the character when it does.
    pub is_followed: bool,
    /// Present while the body can move, followed or not.
    pub attachment: Option<Attachment>,
}

/// The character's place on a body that can move.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Attachment {
    pub anchor: Anchor,
    pub track: Track,
    /// The body's pose that goes with the present posture.
    pub pose: Pose,
    /// The body's pose that goes with the previous posture.
    pub previous_pose: Pose,
}

/// A wall that could be jumped from.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct NearWall {
    pub normal: Vector,
    pub velocity: Vector,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct State {
    pub setup: Setup,
    pub controls: Controls,
    pub posture: Posture,
    /// The posture one tick earlier, for drawing.
    pub previous: Posture,
    /// The character's own velocity, relative to `frame_velocity`.
    pub velocity: Vector,
    /// The support's velocity, or in the air the one that was inherited from it.
    pub frame_velocity: Vector,
    pub mode: Mode,
    /// Present in every mode but the air.
    pub support: Option<Support>,
    pub jump: JumpMemory,
    /// The normal of a steep slope being slid down.
    pub bank: Option<Vector>,
    pub near_wall: Option<NearWall>,
    pub rider: Option<Rider>,
    pub is_crushed: bool,
    /// Whether the velocity comes from a blow, and is yet to be braked.
    pub is_knocked: bool,
    /// Whether a tick has run. The first one takes its up axis from gravity at once.
    pub has_started: bool,
    /// The mode and platform that the events last told of.
    pub reported: (Mode, Option<RigidBodyHandle>),
    /// Where the platform alone took the previous facing, if it turned it.
    pub carried_facing: Option<Vector>,
    pub counter_scale: f32,
    pub step_offset: f32,
}

impl State {
    pub fn new(config: &CharacterConfig, center: Vector) -> Self {
        let mut posture = Posture {
            base: center.as_dvec3(),
            up: Vector::Y,
            facing: Vector::NEG_Z,
            is_crouching: false,
        };
        posture.base -= posture.to_center(config);
        Self {
            setup: Setup::default(),
            controls: Controls::default(),
            posture,
            previous: posture,
            velocity: Vector::ZERO,
            frame_velocity: Vector::ZERO,
            mode: Mode::Air,
            support: None,
            jump: JumpMemory::default(),
            bank: None,
            near_wall: None,
            rider: None,
            is_crushed: false,
            is_knocked: false,
            has_started: false,
            reported: (Mode::Air, None),
            carried_facing: None,
            counter_scale: 0.0,
            step_offset: 0.0,
        }
    }

    /// The body stood on, if it is followed.
    pub fn platform(&self) -> Option<RigidBodyHandle> {
        let support = self.support.as_ref().filter(|support| support.is_followed)?;
        support.body.filter(|_| self.mode == Mode::Ground)
    }

    /// Goes into the air with the velocity that it has.
    pub fn let_go(&mut self) {
        (self.mode, self.support) = (Mode::Air, None);
    }

    /// Takes `frame_velocity` as the new reference, keeping the velocity in the world.
    pub fn change_frame(&mut self, frame_velocity: Vector) {
        self.velocity += self.frame_velocity - frame_velocity;
        self.frame_velocity = frame_velocity;
    }

    /// Brings the anchor into line with a posture that was changed by hand.
    pub fn reanchor(&mut self) {
        if let Some(Support { attachment: Some(attachment), .. }) = &mut self.support {
            let Posture { base, facing, .. } = self.posture;
            attachment.anchor = Anchor::new(&widen(&attachment.pose), base, facing);
        }
    }
}
