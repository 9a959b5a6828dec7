//! What passes through `bevy_replicon`, and what the plugin tells the game.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::super::dim::net::Correction;

#[derive(Message, Serialize, Deserialize)]
pub(super) struct Inputs(pub Vec<u8>);

#[derive(Message, Serialize, Deserialize)]
pub(super) struct Update(pub Vec<u8>);

/// Tells a client how an update has moved its own player over the body that it rides. The player is
/// drawn smoothly in any case.
#[derive(Message, Clone, Copy, Debug, Deref, PartialEq)]
pub struct Corrected(pub Correction);
