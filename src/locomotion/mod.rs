//! Turns input into intent, and intent into velocity. Nothing here knows what is in the world.

mod controls;
pub(crate) mod facing;
pub(crate) mod given_velocity;
mod grip;
mod jump;
mod layers;
pub(crate) mod steering;
pub(crate) mod water;

pub(crate) use controls::{Controls, Intent};
pub(crate) use grip::{Grip, slip_fraction};
pub(crate) use jump::JumpState;
pub(crate) use layers::{Blend, Layers, MAX_LAYERS};
