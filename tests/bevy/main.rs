//! The Bevy plugin, in headless apps: `cargo test --features bevy --test bevy`.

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
mod platforms;
mod riding;
mod rig;
mod surfaces;
mod time;
mod tuning;
mod warnings;
