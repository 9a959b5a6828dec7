//! Multiplayer for a game whose server decides. It uses no sockets: the game carries the bytes, on any
//! transport, and they may be lost, repeated or reordered.
//!
//! A [`Server`] and its [`Client`]s step, send, predict and smooth the players, and the bodies that the
//! game names in [`BodyIds`]. The manual's page `docs/multiplayer.md` has a whole program.
//!
//! A game that sends its bodies by other means can predict one character alone, in a world that is
//! never rewound:
//!
//! | Where | Type | Job |
//! | --- | --- | --- |
//! | Client | [`Prediction`] | Sends [`Inputs`], and replays them from each [`State`] that comes back. |
//! | Server | [`Authority`] | Plays one player's inputs, one in each tick, and makes the states. |
//! | Client | [`Smoother`] | Hides a [`Correction`] from the camera. |
//! | Client | [`Interpolation`] | Draws another player a little in the past, on its deck. |
//!
#![doc = include_str!("one_character.md")]

mod client;
mod server;
mod turn;

pub use client::Client;
pub use server::Server;
pub use turn::{Player, Turn};

pub use crate::replication::{
    Authority, BodyIds, Command, Correction, Inputs, Interpolation, Prediction, RemotePose,
    ServerConfig, Smoother, State,
};

/// What the other files need of a dimension. They are also compiled in `dim2`.
mod dim {
    pub(super) use crate::api::{Lent, Surfaces};
    pub(super) use crate::backend::rapier3d::space::{lift, lower};
    pub(super) use crate::backend::{ReadWorld, World};
    pub(super) use crate::controller::CharacterController;
    pub(super) use crate::handle::RigidBodyHandle;
    pub(super) use crate::math::{Pose, Vector};
    pub(super) use crate::replication::{BodyIds, Correction};

    pub(super) fn kernel_ids(ids: &BodyIds) -> &BodyIds {
        ids
    }

    pub(super) fn lower_correction(correction: Correction) -> Correction {
        correction
    }
}
