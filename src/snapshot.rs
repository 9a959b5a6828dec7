//! What a game reads after a step.

use serde::{Deserialize, Serialize};

use crate::handle::{ColliderHandle, RigidBodyHandle};
use crate::input::Locomotion;
use crate::math::{Rotation, Vector};
use crate::part::Part;
use crate::record::stored_as;

/// What holds the character up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Mode {
    /// Nothing: the character jumps, falls, flies, swims or slides down a steep slope.
    #[default]
    Air,
    /// Walkable ground.
    Ground,
    /// A wall that the character slides down.
    WallSlide,
    /// A ledge that the character hangs from.
    LedgeHang,
    /// A ledge that the character is climbing over.
    LedgeClimb,
    /// A climbable surface.
    Ladder,
    /// A seat, from the controller's `mount`.
    Mounted,
    /// An obstacle that the character is getting on top of, by `climb.mantle_height`.
    Mantle,
    /// A thin wall that the character is getting over, by the same setting.
    Vault,
}

stored_as!(Mode);

/// The character after its last step.
///
/// In the air, "the ground" is the last thing that held the character, moving on at the velocity
/// that the character took from it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Snapshot {
    /// The capsule's centre.
    pub position: Vector,
    /// The point under the capsule that is on a level floor.
    pub foot_position: Vector,
    /// Turns -Z to the facing and +Y to the up axis.
    pub rotation: Rotation,
    /// The capsule's axis, which follows the opposite of gravity.
    pub up_axis: Vector,
    /// The capsule's half height now, which is less while it crouches.
    pub half_height: f32,
    /// The velocity in the world.
    pub linear_velocity: Vector,
    /// The velocity relative to the ground. Under [`Locomotion::Manual`] it leaves out layered
    /// moves, so that the game can feed it back.
    pub relative_velocity: Vector,
    /// The length of the part of `relative_velocity` across the up axis.
    pub move_speed: f32,
    /// The part of `relative_velocity` along the up axis.
    pub vertical_speed: f32,
    /// The ground's velocity at the character: `v + ω × r`, plus a conveyor's.
    pub platform_velocity: Vector,
    /// What holds the character up.
    pub mode: Mode,
    /// How the character gets about when nothing holds it up.
    pub locomotion: Locomotion,
    /// Whether the character stands on walkable ground.
    pub is_on_ground: bool,
    /// Whether that ground is a kinematic or dynamic body that the character follows, parked or
    /// not.
    pub is_on_platform: bool,
    /// Whether the character is in the air and going down.
    pub is_falling: bool,
    /// Whether the character is trying to move, by the stick or a given velocity.
    pub is_moving: bool,
    /// Whether the bare capsule has no room where it is.
    pub is_crushed: bool,
    /// Whether the character is crouched, by choice or under a low roof.
    pub is_crouching: bool,
    /// Whether running is held or toggled on.
    pub run_active: bool,
    /// Whether the character is rising from a jump.
    pub jump_active: bool,
    /// Whether the character jumped in the last 0.1 s.
    pub just_jumped: bool,
    /// Whether the character landed in the last 0.1 s.
    pub just_landed: bool,
    /// The body of the collider that the character stands on or holds, or that of its seat.
    pub stand_body: Option<RigidBodyHandle>,
    /// The collider that the character stands on or holds.
    pub stand_collider: Option<ColliderHandle>,
    /// The point touched on that collider. In the air it is `foot_position`.
    pub stand_point: Vector,
    /// The surface's normal there. On a stair's edge it is the tread's, and in the air it is
    /// `up_axis`.
    pub stand_normal: Vector,
    /// The angle between `stand_normal` and `up_axis`, in radians.
    pub slope_angle: f32,
    /// The platform's turn about the up axis in this tick. Turn a camera by it.
    pub turn_on_y_quat: Rotation,
    /// The fall-off curve's output for this ground; 0 unless the ground is dynamic.
    pub counter_scale: f32,
    /// A decaying height that hides steps and crouches. Add `up_axis × step_offset` to a camera.
    pub step_offset: f32,
    /// The part of `stand_collider` that is touched, if that collider has several.
    pub stand_part: Option<Part>,
    /// Whether the character slides on a slope that is too steep to stand on.
    pub is_sliding: bool,
    /// The normal of that slope, while the character slides on it.
    pub slide_normal: Option<Vector>,
    /// Whether the character is in a [crouch slide](crate::CrouchConfig::slide_deceleration).
    pub is_crouch_sliding: bool,
    /// How fast the character really goes over the ground, by its own effort or a layered move.
    pub gait: GroundGait,
    /// How fast `relative_velocity` changed in the last tick, as the ground sees it. Lean by its level
    /// part. A jump, a landing or a blow shows as a spike.
    pub acceleration: Vector,
    /// How fast the character turns itself about the up axis, in rad/s. A turn to the left is positive.
    pub turn_rate: f32,
    /// How far a mantle, a vault or a climb over a ledge has got, from 0 to 1. In other modes it is 0.
    pub climb_progress: f32,
    /// The number that the game last gave to `set_custom_mode`, or 0.
    pub custom_mode: u32,
}

/// What a character's legs are doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum GroundGait {
    /// The character is idle, is blocked, or only slides.
    #[default]
    Still,
    /// The character's speed is nearer to `max_walk_vel` than to `max_run_vel`.
    Walk,
    /// The character goes faster than that.
    Run,
}

/// The clip that suits what a character is doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Animation {
    /// Standing still.
    #[default]
    Idle,
    /// Walking.
    Walk,
    /// Running.
    Run,
    /// The first moments of a jump.
    JumpStart,
    /// Going up.
    Rise,
    /// Going down.
    Fall,
    /// The first moments after landing.
    Land,
    /// Crouched and still.
    Crouch,
    /// Crouched and moving.
    CrouchWalk,
    /// Sliding down a wall.
    WallSlide,
    /// Hanging from a ledge.
    Hang,
    /// On a ladder, or climbing over a ledge.
    Climb,
    /// Flying.
    Fly,
    /// Swimming.
    Swim,
    /// In a seat.
    Mounted,
    /// Sliding over the ground in a crouch.
    CrouchSlide,
    /// Getting on top of an obstacle.
    Mantle,
    /// Getting over a thin wall.
    Vault,
}

impl Snapshot {
    /// The clip to play. It follows what the character does, so a rider on a moving deck is idle, and
    /// so is a character that walks into a wall.
    pub fn animation(&self) -> Animation {
        match (self.mode, self.locomotion) {
            (Mode::Mounted, _) => Animation::Mounted,
            (Mode::WallSlide, _) => Animation::WallSlide,
            (Mode::LedgeHang, _) => Animation::Hang,
            (Mode::LedgeClimb | Mode::Ladder, _) => Animation::Climb,
            (Mode::Mantle, _) => Animation::Mantle,
            (Mode::Vault, _) => Animation::Vault,
            (Mode::Air, Locomotion::Fly) => Animation::Fly,
            (Mode::Air, Locomotion::Swim) => Animation::Swim,
            (Mode::Air, _) if self.just_jumped => Animation::JumpStart,
            (Mode::Air, _) if self.vertical_speed > 0.0 => Animation::Rise,
            (Mode::Air, _) => Animation::Fall,
            (Mode::Ground, _) if self.is_crouch_sliding => Animation::CrouchSlide,
            (Mode::Ground, _) if self.just_landed => Animation::Land,
            (Mode::Ground, _) => match (self.is_crouching, self.gait) {
                (true, GroundGait::Still) => Animation::Crouch,
                (true, _) => Animation::CrouchWalk,
                (false, GroundGait::Still) => Animation::Idle,
                (false, GroundGait::Walk) => Animation::Walk,
                (false, GroundGait::Run) => Animation::Run,
            },
        }
    }
}
