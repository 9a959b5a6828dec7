//! Turns input into intent, and intent into velocity. Nothing here knows what is in the world.

mod controls;
pub(crate) mod facing;
mod grip;
mod jump;
pub(crate) mod steering;

pub(crate) use controls::{Controls, Intent};
pub(crate) use grip::{Grip, slip_fraction};
pub(crate) use jump::JumpState;
