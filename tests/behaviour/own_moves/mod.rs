//! A game's own moves. Each scene is built on fixed ground and on a moving deck, at each rate.

mod bad_calls;
mod frames;
mod layered;
mod manual;
mod nudges;
mod opt_in;
mod parts;
mod probes;
pub mod saving;
pub mod stage;
mod water;
mod wind;
