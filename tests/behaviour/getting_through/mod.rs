//! Wherever the capsule and its skin fit, on ground and steps within the limits, it gets through.

mod decks;
mod generated;
#[path = "../../../examples/common/judge.rs"]
#[allow(dead_code, reason = "the tests use only the parts that the reference walker needs")]
mod judge;
mod ledges;
mod room;
mod slopes;
mod steps;
pub mod sweep;
#[path = "../../../examples/common/walker.rs"]
mod walker;
