//! The formats in which states, settings and network messages are written.
//!
//! Each type's present layout is its own declaration: a `record!` or a `message!`. This folder puts
//! a version in front of that layout, and hands an older version to `released`.

mod packet;
mod released;
mod settings;
mod states;
pub(crate) mod wire;

pub(crate) use packet::Packet;
