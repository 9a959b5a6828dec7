//! The Bevy plugin, in headless apps: `cargo test --features bevy,bevy2d --test bevy`.

mod action;
mod clocks;
mod components;
mod contexts;
mod crowds;
mod drawing;
mod edits;
mod entities;
mod input;
mod lifetimes;
mod logs;
mod moves;
#[cfg(feature = "replicon")]
mod online;
#[cfg(feature = "bevy2d")]
mod plane;
mod platforms;
mod riding;
mod rig;
mod state;
mod surfaces;
mod time;
mod tuning;
mod warnings;
