//! The players as their owner lends them, and what a game's own moves are told.

use serde::Serialize;

use super::body_ids::BodyIds;
use crate::backend::{Rules, WorldView};
use crate::error::{Error, Named, invalid, require};
use crate::math::DVec3;

/// The most bytes of a game's own data for one player. A player's whole state then fits in a message.
const MAX_DATA: usize = 256;

/// One player, with a character of either dimension and the game's own data.
pub(crate) struct Actor<'a, C, D> {
    pub id: u64,
    pub character: &'a mut C,
    pub data: &'a mut D,
}

/// What a game has said of its world.
#[derive(Clone, Copy)]
pub(crate) struct Stage<'a> {
    pub ids: &'a BodyIds,
    pub surfaces: Option<&'a dyn Rules>,
    /// How far it has shifted its origin.
    pub shift: DVec3,
}

/// One player's tick, which is about to be played.
#[derive(Clone, Copy)]
pub(crate) struct Cue<'a> {
    pub player: u64,
    pub tick: u64,
    pub actions: u32,
    pub is_replay: bool,
    pub world: WorldView<'a>,
    pub stage: Stage<'a>,
}

pub(super) fn pack_data(data: &impl Serialize) -> Result<Vec<u8>, Error> {
    let refuse = |error| invalid(&error, &"a type that postcard can write");
    let bytes = postcard::to_extend(data, Vec::new()).map_err(refuse).named("data")?;
    let allowed = format_args!("at most {MAX_DATA} bytes in postcard");
    require(bytes.len() <= MAX_DATA, bytes.len(), allowed).named("data").map(|()| bytes)
}
