//! The character controller's public calls. `step.rs` runs a tick, and gives the world its results.

mod character;
mod commands;
mod custom_moves;
mod dry_run;
mod getters;
#[cfg(feature = "bevy")]
mod hosted;
mod ownership;
#[cfg(feature = "bevy")]
mod pacing;
mod probes;
mod queries;
mod replica;
mod step;
mod step_rules;
mod sync;
mod translate;

pub use character::CharacterController;
pub(crate) use replica::{FrameTracker, Moment, TickStart};
pub(crate) use step::is_tick_due;
