//! What the character does to the world. A tick only asks for these; they are carried out
//! afterwards, one character at a time, against each body's velocity as it is by then.

mod lever;
mod load;
mod mass;
mod mobility;
pub(crate) mod own_body;
mod shove;

pub(crate) use load::{Kick, Load, Rider};
pub(crate) use mass::mass_ratio;
pub(crate) use shove::Shove;
