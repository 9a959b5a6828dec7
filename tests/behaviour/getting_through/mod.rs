//! Wherever the capsule and its skin fit, on ground and steps within the limits, it gets through.

mod decks;
mod generated;
mod ledges;
mod room;
mod slopes;
mod steps;
pub mod sweep;
