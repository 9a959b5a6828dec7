//! A character's state in format version 1.

use glamx::{DVec3, Vec2, Vec3A};
use rapier3d::prelude::{ColliderHandle, InteractionGroups, Pose, RigidBodyHandle, Vector};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct State {
    pub setup: Setup,
    pub controls: Controls,
    pub posture: Posture,
    pub previous: Posture,
    pub velocity: Vector,
    pub frame_velocity: Vector,
    pub mode: Mode,
    pub support: Option<Support>,
    pub jump: JumpMemory,
    pub bank: Option<Vector>,
    pub near_wall: Option<NearWall>,
    pub rider: Option<Rider>,
    pub is_crushed: bool,
    pub is_knocked: bool,
    pub has_started: bool,
    pub reported: (Mode, Option<RigidBodyHandle>),
    pub carried_facing: Option<Vector>,
    pub counter_scale: f32,
    pub step_offset: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Setup {
    pub order: StepOrder,
    pub filter: Filter,
    pub gravity: Option<Vector>,
    pub locomotion: Locomotion,
    pub water_velocity: Vector,
    pub body: Option<RigidBodyHandle>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum StepOrder {
    BeforeWorld,
    AfterWorld,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Filter {
    pub groups: InteractionGroups,
    pub ignored_body: Option<RigidBodyHandle>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Locomotion {
    Walk,
    Fly,
    Swim,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Controls {
    pub input: MovementInput,
    pub presses: Presses,
    pub look: Vector,
    pub look_is_new: bool,
    pub forward: Vector,
    pub running: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct MovementInput {
    pub forward: bool,
    pub backward: bool,
    pub leftward: bool,
    pub rightward: bool,
    pub joystick: Vec2,
    pub run: bool,
    pub jump: bool,
    pub crouch: bool,
    #[serde(alias = "dropThrough")]
    pub drop_through: bool,
    pub grab: bool,
    pub velocity: Option<Vector>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Presses {
    pub jump: bool,
    pub run: bool,
    pub crouch: bool,
    pub drop_through: bool,
    pub grab: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Posture {
    pub base: DVec3,
    pub up: Vector,
    pub facing: Vector,
    pub is_crouching: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Mode {
    Air,
    Ground,
    WallSlide,
    LedgeHang,
    LedgeClimb,
    Ladder,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Support {
    pub collider: ColliderHandle,
    pub body: Option<RigidBodyHandle>,
    pub offset: Vector,
    pub normal: Vector,
    pub scale: Vector,
    pub is_followed: bool,
    pub attachment: Option<Attachment>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Attachment {
    pub anchor: Anchor,
    pub track: Track,
    pub pose: Pose,
    pub previous_pose: Pose,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Anchor {
    pub point: DVec3,
    pub facing: Vector,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Track {
    pub pose: Pose,
    pub velocity: Twist,
    pub suspect: Option<Twist>,
    pub guessed_over: Option<f32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Twist {
    pub linear: Vec3A,
    pub angular: Vec3A,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct JumpMemory {
    pub coyote: f32,
    pub buffer: f32,
    pub air_jumps_used: u8,
    pub is_active: bool,
    pub is_cut: bool,
    pub jumped: f32,
    pub landed: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct NearWall {
    pub normal: Vector,
    pub velocity: Vector,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Rider {
    pub body: RigidBodyHandle,
    pub velocity: Vector,
    pub weighing: f32,
    pub rebound: f32,
}
