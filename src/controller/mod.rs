//! The character controller's public calls. `step.rs` runs a tick, and gives the world its results.

mod blockers;
mod character;
mod commands;
mod custom_moves;
mod drawing;
mod dry_run;
mod facade;
mod getters;
#[cfg(feature = "hosted")]
mod hosted;
mod ownership;
#[cfg(feature = "hosted")]
mod pacing;
mod planar;
mod probes;
mod queries;
#[cfg(feature = "recording")]
mod recording;
mod replica;
mod step;
mod step_rules;
mod sync;
mod trajectory;
mod translate;

pub use character::CharacterController;
pub(crate) use facade::Facade;
pub(crate) use queries::blend_factor;
#[cfg(feature = "recording")]
pub(crate) use recording::Replayed;
pub(crate) use replica::{FrameTracker, Moment, TickStart};
pub(crate) use step::is_tick_due;
