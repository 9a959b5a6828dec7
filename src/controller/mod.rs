//! The character controller: its public calls, its state, and its tick.
//!
//! `tick.rs` lists the tick's phases in order. They are in `phases`, apart from the move itself,
//! which is made by the function in `modes` for the present movement mode.

mod character;
mod commands;
mod context;
mod cruise;
mod custom_moves;
mod dry_run;
mod free_fall;
mod getters;
#[cfg(feature = "bevy")]
mod hosted;
mod mode;
mod modes;
mod modifiers;
mod mounted;
mod overlay;
mod ownership;
mod phases;
mod probes;
mod queries;
mod replica;
mod report;
mod sleep;
mod state;
mod step_smoothing;
mod sync;
mod tick;
mod translate;
mod tuning;

pub use character::CharacterController;
pub(crate) use character::is_tick_due;
pub(crate) use replica::{FrameTracker, Moment, TickStart};
pub use sync::SyncState;
