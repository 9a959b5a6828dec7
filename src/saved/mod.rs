//! The formats in which states, settings and network messages are written.
//!
//! Each type's present layout is its own declaration: a `record!`, or a `message!` in `wire`.
//! This folder puts a version in front of that layout, and hands an older version to `released`.

mod configs;
mod packet;
mod released;
mod states;

pub(crate) use packet::{Packet, parse};
