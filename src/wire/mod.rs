//! The layouts of the network's messages. They name bodies by the game's ids, and hold places in a
//! body's frame, so they mean the same in any copy of a world.

mod command;
mod fixed_point;
mod message;
mod packing;
mod shared_exponent;
mod spring;
mod state;
mod update;

pub(crate) use command::{Batch, Command, MAX_BATCH};
pub(crate) use fixed_point::{Direction, Fixed, Precision, Rate};
pub(crate) use packing::{Axes, Move};
pub(crate) use shared_exponent::Scaled;
pub(crate) use spring::Spring;
pub(crate) use state::{Footing, Reference, State};
pub(crate) use update::{Body, Player, Update};
