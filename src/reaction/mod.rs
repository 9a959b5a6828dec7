//! The impulses that a character gives to dynamic bodies. A tick only requests them. They are
//! applied afterwards, one character at a time, and each is solved against the body's velocity at
//! that moment.

mod contact_impulse;
mod ground_load;
mod jump_impulse;
mod requests;
mod second_bearing;
mod sparing;

pub(crate) use contact_impulse::{ContactImpulse, Push};
pub(crate) use ground_load::{GroundLoad, LoadImpulse, Slip, Sparing};
pub(crate) use jump_impulse::JumpImpulse;
pub(crate) use requests::Requests;
pub(crate) use second_bearing::SecondBearing;
