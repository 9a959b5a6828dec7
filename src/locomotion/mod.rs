//! From intent to velocity. Nothing here knows what is in the world.

mod controls;
pub(crate) mod facing;
mod grip;
mod jump;
pub(crate) mod steer;

pub(crate) use controls::{Controls, Intent};
pub(crate) use grip::Grip;
pub(crate) use jump::JumpMemory;
