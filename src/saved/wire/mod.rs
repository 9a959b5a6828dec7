//! The layouts of the network's messages, in wire format 1. They name bodies by the game's ids, and
//! hold places in a body's frame, so they mean the same in any copy of a world.

mod command;
mod fixed_point;
mod packet;
mod state;

pub(crate) use command::{Batch, Command, MAX_BATCH};
pub(crate) use fixed_point::{Direction, Fixed, Precision};
pub(crate) use packet::Packet;
pub(crate) use state::{Detail, Flag, Footing, State, Timer};
