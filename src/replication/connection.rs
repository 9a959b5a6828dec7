//! One player on the server, through however many connections its client makes.

use serde::Serialize;

use super::authority::Authority;
use super::body_ids::BodyIds;
use super::cast::pack_data;
use super::message::Inputs;
use crate::backend::WorldView;
use crate::controller::CharacterController;
use crate::error::{Check, Error, Named, require};
use crate::wire;

#[derive(Clone, Debug)]
pub(crate) struct Connection {
    authority: Authority,
    /// The oldest session that is listened to. A client's is the tick of the first update that it has used.
    session: u64,
    /// Whether any client has sent inputs.
    is_steered: bool,
}

impl Connection {
    /// Opens a connection after the server's `tick`, which no client from before can use.
    pub(super) fn new(authority: Authority, tick: u64) -> Self {
        Self { authority, session: tick + 1, is_steered: false }
    }

    /// Queues the inputs in a message that has come by the server's `tick`, unless they are from an
    /// earlier connection.
    pub fn receive(&mut self, bytes: &[u8], tick: u64) -> Check {
        let inputs = Inputs::from_bytes(bytes)?;
        let session = inputs.0.session;
        let allowed = format_args!("from 1 to {tick}, as a `Client` of this server would send");
        require((1..=tick).contains(&session), session, allowed).named("inputs.session")?;
        if session > self.session {
            self.session = session;
            self.authority.restart();
        }
        if session == self.session {
            self.is_steered = true;
            self.authority.receive(&inputs);
        }
        Ok(())
    }

    /// Gives `character` this tick's controls and returns its actions, unless no client has sent any.
    pub fn play(
        &mut self,
        character: &mut CharacterController,
        world: &WorldView,
        ids: &BodyIds,
    ) -> Option<u32> {
        if !self.is_steered {
            self.authority.frame.advance(character, world, &|body| ids.id(body));
            return None;
        }
        Some(self.authority.play(character, world, ids).actions)
    }

    /// Packs the player as the others are told of it, and begins its own update.
    pub(super) fn pack(
        &self,
        (id, character, data): (u64, &CharacterController, &impl Serialize),
        world: &WorldView,
        ids: &BodyIds,
    ) -> Result<(wire::Player, wire::Update), Error> {
        let Self { authority, session, .. } = self;
        let frame = authority.frame.frame(character, world, &|body| ids.id(body));
        let state = Some(character.pack(world, frame, &|body| ids.id(body))?);
        let mut command = character.command(world, frame.map(|(body, _)| body)).held();
        command.frame = frame.map(|(_, id)| id);
        let (session, acknowledged, surplus) = (*session, authority.played, authority.surplus());
        let stray = wire::Scaled::pack(character.stray(world.params.dt).into());
        Ok((
            wire::Player { id, state, command: Some(command), data: pack_data(data)?, stray },
            wire::Update { session, acknowledged, surplus, ..wire::Update::default() },
        ))
    }
}
