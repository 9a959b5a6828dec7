//! The benchmark's scenes, and the race in which controllers are timed on them.

pub mod game;
pub mod race;
pub mod rust_contestants;
pub mod scenes;
pub mod tails;
