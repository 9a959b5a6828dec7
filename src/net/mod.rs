//! Client-side prediction, for a game whose server decides. It uses no sockets: the game carries
//! the bytes, on any transport, and they may be lost, repeated or reordered.
//!
//! | Where | Type | Job |
//! | --- | --- | --- |
//! | Both | [`BodyIds`] | Names the moving bodies, whose handles differ between machines. |
//! | Client | [`Prediction`] | Sends [`Inputs`], and replays them from each [`State`] that comes back. |
//! | Server | [`Authority`] | Plays one player's inputs, one in each tick, and makes the states. |
//! | Client | [`Smoother`] | Hides a [`Correction`] from the camera. |
//! | Client | [`Interpolation`] | Draws another player on its deck. |
//!
//! The manual's page on multiplayer, `docs/multiplayer.md`, puts them together.

mod authority;
mod body_ids;
mod interpolation;
mod message;
mod prediction;
mod smoother;

pub use authority::Authority;
pub use body_ids::BodyIds;
pub use interpolation::{Interpolation, RemotePose};
pub use message::{Command, Inputs, State};
pub use prediction::{Correction, Prediction};
pub use smoother::Smoother;
