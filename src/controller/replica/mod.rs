//! A character that exists on two machines: packing it for the wire, unpacking it in another copy
//! of the world, and replaying ticks there. The `net` module keeps the histories.

mod command;
mod frame;
mod moment;
mod pack;
#[cfg(any(feature = "dim2", feature = "dim3"))]
mod player;
mod replay;
mod tick_start;
mod unpack;

pub(crate) use frame::FrameTracker;
pub(crate) use moment::Moment;
pub(crate) use tick_start::TickStart;
