//! What a server and its clients do, apart from owning the characters. The types in `net` and the Bevy
//! plugin own those, and lend them to this folder.

mod authority;
mod body_ids;
mod broadcast;
mod cast;
mod connection;
mod drives;
mod forecast;
mod freedoms;
mod host;
mod input_log;
mod interpolation;
mod message;
mod prediction;
mod replica;
mod response_fit;
mod rewind;
mod smoother;
mod smoothing;
mod view;

pub use authority::Authority;
pub use body_ids::BodyIds;
pub(crate) use cast::{Actor, Cue, Stage};
pub(crate) use connection::Connection;
pub(crate) use host::Host;
pub use host::ServerConfig;
pub use interpolation::{Interpolation, RemotePose};
pub use message::{Command, Inputs, State};
pub use prediction::{Correction, Prediction};
pub(crate) use replica::Replica;
pub use smoother::Smoother;
#[cfg(feature = "hosted")]
pub(crate) use smoothing::Smoothing;
