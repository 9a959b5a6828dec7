//! Converting between the newest layout and the live types of the folders below this one. The
//! controller and the percher convert their own types, with the same macros.

use super::{v1, v2};
use crate::backend::{Filter, StepOrder};
use crate::input::{Locomotion, MovementInput, Presses};
use crate::layered_move::LayeredMove;
use crate::locomotion::{Controls, JumpState};
use crate::part::Part;
use crate::reaction::GroundLoad;
use crate::snapshot::Mode;
use crate::support::{
    Anchor, Attachment, MotionTracker, SmoothedVelocity, Support, TrackedPose, Twist,
};

/// Converts a saved struct to a live one and back. It takes the fields that have the same name in
/// both, and then any that differ as `saved => live`. Leaving a field out is a compile error.
macro_rules! convert_struct {
    ($saved:ty, $live:ty { $($same:ident),* } $(, { $($from:ident => $to:ident),* })?) => {
        impl From<$saved> for $live {
            fn from(saved: $saved) -> Self {
                Self { $($same: saved.$same.into(),)* $($($to: saved.$from.into(),)*)? }
            }
        }

        impl From<$live> for $saved {
            fn from(live: $live) -> Self {
                Self { $($same: live.$same.into(),)* $($($from: live.$to.into(),)*)? }
            }
        }
    };
}

/// Converts a saved enum to a live one with the same variants, and back. A variant that is newer
/// than the saved enum follows as `live => stand-in`, and must also be saved in a newer field.
macro_rules! convert_enum {
    ($saved:ty, $live:ty { $($variant:ident),* } $(, { $($new:ident => $old:ident),* })?) => {
        impl From<$saved> for $live {
            fn from(saved: $saved) -> Self {
                match saved {
                    $(<$saved>::$variant => Self::$variant,)*
                }
            }
        }

        impl From<$live> for $saved {
            fn from(live: $live) -> Self {
                match live {
                    $(<$live>::$variant => Self::$variant,)*
                    $($(<$live>::$new => Self::$old,)*)?
                }
            }
        }
    };
}

pub(crate) use {convert_enum, convert_struct};

convert_enum!(v1::StepOrder, StepOrder { BeforeWorld, AfterWorld });
convert_enum!(v1::Locomotion, Locomotion { Walk, Fly, Swim }, { Manual => Walk });
convert_enum!(v1::Mode, Mode { Air, Ground, WallSlide, LedgeHang, LedgeClimb, Ladder }, {
    Mounted => Air
});

convert_struct!(v1::Filter, Filter { groups, ignored_body });
convert_struct!(v1::Presses, Presses { jump, run, crouch, drop_through, grab });
convert_struct!(
    v1::MovementInput,
    MovementInput {
        forward,
        backward,
        leftward,
        rightward,
        joystick,
        run,
        jump,
        crouch,
        drop_through,
        grab,
        velocity
    }
);
convert_struct!(v1::Controls, Controls { input, presses, look, look_is_new, forward }, {
    running => is_running
});
convert_struct!(v1::JumpMemory, JumpState { air_jumps_used, is_active, is_cut }, {
    coyote => coyote_timer, buffer => buffer_timer, jumped => jumped_timer, landed => landed_timer
});
convert_struct!(v1::Rider, GroundLoad { body, velocity, rebound }, { weighing => vertical_mass });
convert_struct!(v1::Twist, Twist { linear, angular });
convert_struct!(v1::Anchor, Anchor { point, facing });
convert_struct!(
    v2::LayeredMove,
    LayeredMove { velocity, seconds, replaces, gravity_scale, finish_velocity }
);
convert_struct!(v2::SmoothedVelocity, SmoothedVelocity { velocity, still_time });

/// The fields that version 2 adds to an attachment and a support are filled in by the state's own
/// conversion.
impl From<v1::Attachment> for Attachment {
    fn from(saved: v1::Attachment) -> Self {
        let v1::Attachment { anchor, track, pose, previous_pose } = saved;
        Self::new(anchor.into(), track.into(), pose, previous_pose)
    }
}

impl From<Attachment> for v1::Attachment {
    fn from(live: Attachment) -> Self {
        let Attachment { anchor, tracker, pose, previous_pose, collider_pose: _, smoothed: _ } =
            live;
        Self { anchor: anchor.into(), track: tracker.into(), pose, previous_pose }
    }
}

impl From<v1::Track> for MotionTracker {
    fn from(saved: v1::Track) -> Self {
        Self {
            pose: saved.pose,
            timing: saved.guessed_over.map_or(TrackedPose::AtEnd, |dt| TrackedPose::AtStart { dt }),
            velocity: saved.velocity.into(),
            teleport_velocity: saved.suspect.map(Into::into),
        }
    }
}

impl From<MotionTracker> for v1::Track {
    fn from(live: MotionTracker) -> Self {
        Self {
            pose: live.pose,
            velocity: live.velocity.into(),
            suspect: live.teleport_velocity.map(Into::into),
            guessed_over: match live.timing {
                TrackedPose::AtEnd => None,
                TrackedPose::AtStart { dt } => Some(dt),
            },
        }
    }
}

impl From<v1::Support> for Support {
    fn from(saved: v1::Support) -> Self {
        let v1::Support { collider, body, offset, normal, scale, is_followed, attachment } = saved;
        let attachment = attachment.map(Into::into);
        Self { collider, body, part: None, offset, normal, scale, is_followed, attachment }
    }
}

impl From<Support> for v1::Support {
    fn from(live: Support) -> Self {
        let Support { collider, body, part: _, offset, normal, scale, is_followed, attachment } =
            live;
        let attachment = attachment.map(Into::into);
        Self { collider, body, offset, normal, scale, is_followed, attachment }
    }
}

impl From<v2::Part> for Part {
    fn from(saved: v2::Part) -> Self {
        match saved {
            v2::Part::Triangle(index) => Self::Triangle(index),
            v2::Part::Segment(index) => Self::Segment(index),
            v2::Part::Child(index) => Self::Child(index),
            v2::Part::Cell([row, column]) => Self::Cell { row, column },
            v2::Part::Voxel(coordinates) => Self::Voxel(coordinates.into()),
        }
    }
}

impl From<Part> for v2::Part {
    fn from(live: Part) -> Self {
        match live {
            Part::Triangle(index) => Self::Triangle(index),
            Part::Segment(index) => Self::Segment(index),
            Part::Child(index) => Self::Child(index),
            Part::Cell { row, column } => Self::Cell([row, column]),
            Part::Voxel(coordinates) => Self::Voxel(coordinates.into()),
        }
    }
}
