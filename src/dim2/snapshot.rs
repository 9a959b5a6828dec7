//! What a game reads after a step.

use rapier2d::prelude::{ColliderHandle, RigidBodyHandle, Rotation, Vector};
use serde::{Deserialize, Serialize};

use super::part::Part;
use crate::backend::rapier2d::space::lower;
use crate::backend::{BodyShape, bare_floor};
use crate::controller::CharacterController;
use crate::input::Locomotion;
use crate::math::to_scaled_axis;
use crate::snapshot::{Animation, GroundGait, Mode};

/// The character after its last step. One that is seen from above is always on the ground.
///
/// In the air, "the ground" is whatever held the character last, going on as it was then.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Snapshot {
    /// The centre of the capsule or the box.
    pub position: Vector,
    /// The middle of its foot, which is on a level floor. Seen from above, it is the centre.
    pub foot_position: Vector,
    /// Turns +X to the character's right. It is no turn at all unless gravity or a seat is tilted.
    pub rotation: Rotation,
    /// The direction from the feet to the head. Seen from above, it is zero.
    pub up_axis: Vector,
    /// The unit direction that the character faces. Flip or choose a sprite by it.
    pub facing: Vector,
    /// Half the width and the height of the box, or of the box around the capsule, as it is now.
    pub half_size: Vector,
    /// The velocity in the world.
    pub linear_velocity: Vector,
    /// The velocity relative to the ground.
    pub relative_velocity: Vector,
    /// The speed across the up axis, relative to the ground.
    pub move_speed: f32,
    /// The speed along the up axis, relative to the ground. It is positive in a jump.
    pub vertical_speed: f32,
    /// The velocity that the ground gives the character, a conveyor's included.
    pub platform_velocity: Vector,
    /// What holds the character up.
    pub mode: Mode,
    /// How it gets about when nothing does.
    pub locomotion: Locomotion,
    /// Whether it stands on walkable ground.
    pub is_on_ground: bool,
    /// Whether that ground is a body that can move, and would carry it.
    pub is_on_platform: bool,
    /// Whether it is in the air and going down.
    pub is_falling: bool,
    /// Whether it is trying to move.
    pub is_moving: bool,
    /// Whether it has no room where it is.
    pub is_crushed: bool,
    /// Whether it is crouched, by choice or under a low roof.
    pub is_crouching: bool,
    /// Whether running is held or toggled on.
    pub run_active: bool,
    /// Whether it is rising from a jump.
    pub jump_active: bool,
    /// Whether it jumped in the last 0.1 s.
    pub just_jumped: bool,
    /// Whether it landed in the last 0.1 s.
    pub just_landed: bool,
    /// The body that it stands on, holds or is seated on.
    pub stand_body: Option<RigidBodyHandle>,
    /// The collider that it stands on or holds.
    pub stand_collider: Option<ColliderHandle>,
    /// The part of that collider, if it has several.
    pub stand_part: Option<Part>,
    /// The point that it touches there. In the air it is `foot_position`.
    pub stand_point: Vector,
    /// The surface's normal there. In the air it is `up_axis`.
    pub stand_normal: Vector,
    /// The angle between `stand_normal` and `up_axis`, in radians.
    pub slope_angle: f32,
    /// The angle by which a platform has turned a character that is seen from above, in this tick.
    pub platform_turn: f32,
    /// The output of the fall-off curve, if the ground is dynamic, and otherwise 0.
    pub counter_scale: f32,
    /// A fading height that hides steps from a camera, which adds it along `up_axis`.
    pub step_offset: f32,
    /// Whether it slides down a slope that is too steep to stand on.
    pub is_sliding: bool,
    /// The normal of that slope.
    pub slide_normal: Option<Vector>,
    /// Whether it is in a [crouch slide](super::CrouchConfig::slide_deceleration).
    pub is_crouch_sliding: bool,
    /// How fast it really goes over the ground.
    pub gait: GroundGait,
    /// How fast `relative_velocity` changed in the last tick, as the ground sees it.
    pub acceleration: Vector,
    /// How fast a character that is seen from above turns itself, in rad/s from +X towards +Y.
    pub turn_rate: f32,
    /// How far a mantle, a vault or a climb over a ledge has got, from 0 to 1.
    pub climb_progress: f32,
    /// The number that the game last gave to `set_custom_mode`, or 0.
    pub custom_mode: u32,
    animation: Animation,
}

impl Snapshot {
    /// The clip to play. It follows what the character does, and not what the player presses.
    pub fn animation(&self) -> Animation {
        self.animation
    }
}

pub(super) fn snapshot_of(kernel: &CharacterController) -> Snapshot {
    let all = kernel.snapshot();
    macro_rules! with_the_rest {
            ({ $($own:tt)* } $($same:ident)*; $($lowered:ident)*) => {
                Snapshot { $($own)* $($same: all.$same,)* $($lowered: lower(all.$lowered),)* }
            };
        }
    with_the_rest! {
        {
            facing: lower(kernel.facing()),
            half_size: match kernel.body_shape() {
                BodyShape::Capsule { half_height, radius } => [radius, half_height + radius].into(),
                BodyShape::Box(half) => half,
            },
            stand_collider: lower(all.stand_collider.filter(|&on| on != bare_floor())),
            stand_point: lower(kernel.true_point(all.stand_point, all.stand_normal)),
            platform_turn: to_scaled_axis(all.turn_on_y_quat).z,
            turn_rate: all.turn_rate * all.up_axis.z,
            animation: all.animation(),
        }
        move_speed vertical_speed mode locomotion is_on_ground is_on_platform is_falling is_moving
        is_crushed is_crouching run_active jump_active just_jumped just_landed slope_angle
        counter_scale step_offset is_sliding is_crouch_sliding gait climb_progress custom_mode;
        position foot_position rotation up_axis linear_velocity relative_velocity
        platform_velocity stand_body stand_part stand_normal slide_normal acceleration
    }
}
