//! The phases of a tick that come before and after the move. `tick.rs` gives their order.

pub(super) mod attach;
pub(super) mod crouch;
pub(super) mod grab;
pub(super) mod grow;
pub(super) mod intent;
pub(super) mod load;
pub(super) mod overlay;
pub(super) mod publish;
pub(super) mod push;
pub(super) mod reference;
pub(super) mod room;
pub(super) mod seam;
mod shifted_collider;
pub(super) mod spawn;
pub(super) mod support_motion;
pub(super) mod transitions;
pub(super) mod turn;
pub(super) mod up_axis;
mod velocity_transfer;
