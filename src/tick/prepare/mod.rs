//! The first stage of a tick: what gravity, a new config and moving bodies do to the character,
//! whatever it wants.

mod grow;
mod plane;
mod reference;
mod room;
mod shifted_collider;
mod spawn;
mod step_out;
mod support_motion;
mod up_axis;

pub(crate) use grow::fitted_capsule;
pub(super) use grow::grow;
pub(crate) use plane::keep_to_plane;
pub(super) use reference::{ReferenceMotion, follow_reference};
pub(super) use room::Room;
pub(super) use spawn::{is_newly_placed, match_ground};
pub(super) use step_out::step_out;
pub(super) use support_motion::{follow_support, track_frame};
pub(super) use up_axis::follow_gravity;
