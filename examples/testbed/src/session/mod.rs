//! A small online game on a ship, with no transport: a server, its clients, and scripted players.

pub mod client;
pub mod link;
pub mod player;
pub mod scene;
pub mod server;

use sealegs::net::Command;
use sealegs::{CharacterController, Error, LayeredMove};

/// The game's one button of its own.
pub const DASH: u32 = 1;

/// Makes the game's own moves. The server, the client and a replay all call this before a step.
pub fn own_moves(character: &mut CharacterController, command: Command) -> Result<(), Error> {
    if command.actions & DASH != 0 && character.moves().next().is_none() {
        character.add_move(LayeredMove::replace(character.facing() * 8.0, 0.15))?;
    }
    Ok(())
}
