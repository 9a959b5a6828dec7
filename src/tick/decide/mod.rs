//! The second stage of a tick: what the input and the game's own moves ask for.

mod crouch;
mod heading;
mod homing;
mod intent;
mod layers;
mod transitions;

pub(super) use crouch::crouch_or_stand;
pub(super) use heading::steer_along_facing;
pub(super) use intent::take_intent;
pub(super) use layers::sum_layers;
pub(super) use transitions::{jump_if_wanted, let_go_if_wanted};
