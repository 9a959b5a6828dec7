//! Playing the ticks since an update again, in a copy of the client's world.
//!
//! The copy's bodies and players are put as the server had them. Rapier and the controllers then run
//! the same ticks as the server will, with the client's own inputs, and with each other player holding
//! its controls. The real world is touched only once all of that has worked.

use serde::de::DeserializeOwned;

use super::cast::{Actor, Cue, Stage};
use super::forecast::Forecast;
use super::input_log::Record;
use super::view::View;
use crate::backend::{Sandbox, WorldMut};
use crate::controller::{Facade, TickStart};
use crate::error::{Check, Error, Named, invalid};
use crate::handle::RigidBodyHandle;
use crate::math::DVec3;
use crate::saved::parse;
use crate::wire;

/// A copy of one player, as it is played again.
pub(super) struct Understudy<'a, C, D> {
    pub sent: &'a wire::Player,
    /// The player's place in the cast.
    pub place: usize,
    pub character: C,
    pub data: D,
}

pub(super) struct Rewind<'a, C, D> {
    update: &'a wire::Update,
    stage: Stage<'a>,
    pub sandbox: Sandbox,
    /// The update's bodies that this client has, by their ids.
    pub bodies: Vec<(u64, RigidBodyHandle, Forecast)>,
    /// The update's players that could be placed, in the order in which the server steps them.
    pub players: Vec<Understudy<'a, C, D>>,
}

impl<'a, C: Facade, D: DeserializeOwned> Rewind<'a, C, D> {
    /// Goes back to the tick of `update`, in a world that is `shift` away from the server's. The client's
    /// own player began the next tick with `start`.
    pub fn new(
        (update, shift): (&'a wire::Update, DVec3),
        (world, stage): (&WorldMut, Stage<'a>),
        (seen, cast): (&View, &[Actor<C, D>]),
        start: Option<&TickStart>,
    ) -> Result<Self, Error> {
        let view = world.view();
        let find = |id| stage.ids.body(id).filter(|&body| view.prop(body).is_some());
        let center = update.center.unpack().as_dvec3() + shift;
        let forecast = |sent: &wire::Body| {
            let last = seen.bodies.get(&sent.id).map(|seen| &seen.forecast);
            let forecast =
                Forecast::new(sent, (update.tick, sent.state(center)), last, view.params.dt);
            Some((sent.id, find(sent.id)?, forecast))
        };
        let bodies: Vec<_> = update.bodies.iter().filter_map(forecast).collect();
        let place_of = |id| cast.iter().position(|actor| actor.id == id);
        let characters =
            update.players.iter().filter_map(|it| cast[place_of(it.id)?].character.kernel().body());
        let kept: Vec<_> = bodies.iter().map(|&(_, handle, _)| handle).chain(characters).collect();
        let sandbox = Sandbox::new(world, &|body| kept.contains(&body), &seen.suspended);
        let mut rewind = Self { update, stage, sandbox, bodies, players: Vec::new() };

        // Rapier starts from its last contact forces, and those of the present would make a barrel slip.
        rewind.put_bodies();
        rewind.step_world(update.tick + 1);
        rewind.put_bodies();
        rewind.sandbox.refresh();
        for (index, sent) in update.players.iter().enumerate() {
            let Some(place) = place_of(sent.id) else { continue };
            let mut character = cast[place].character.understudy();
            start.filter(|_| index == 0).inspect(|start| start.restore(character.kernel_mut()));
            let body = character.kernel().body();
            match rewind.resume(&mut character, sent, shift) {
                Ok(data) => rewind.players.push(Understudy { sent, place, character, data }),
                Err(error) if index == 0 => return Err(error),
                // Another player may be on a ship that this client has yet to make.
                Err(_) => body.into_iter().for_each(|body| rewind.sandbox.world().disable(body)),
            }
        }
        rewind.players.sort_by_key(|player| player.sent.id);
        for player in &mut rewind.players {
            player.character.kernel_mut().put_own_body(&mut rewind.sandbox.world());
        }
        Ok(rewind)
    }

    fn put_bodies(&mut self) {
        for (_, handle, forecast) in &self.bodies {
            self.sandbox.world().put_body(*handle, &forecast.state);
        }
    }

    fn step_world(&mut self, tick: u64) {
        for (_, handle, forecast) in &self.bodies {
            forecast.apply(&mut self.sandbox.world(), *handle, tick);
        }
        self.sandbox.step();
    }

    /// Puts `character` in the state that was `sent`, and returns the game's own data.
    fn resume(&mut self, character: &mut C, sent: &wire::Player, shift: DVec3) -> Result<D, Error> {
        let (world, Stage { ids, surfaces, .. }) = (self.sandbox.world(), self.stage);
        let body_of = |id| {
            let body = ids.require(id)?;
            let is_stale = world.view().shared_body(body).is_some()
                && self.bodies.iter().all(|&(_, handle, _)| handle != body);
            if is_stale {
                Err(invalid(&id, &"that of a body in the same update"))
            } else {
                Ok(body)
            }
        };
        if let Some(state) = &sent.state {
            let scene = (&world.view(), surfaces);
            character
                .kernel_mut()
                .resume((state, sent.stray.unpack().into(), shift), scene, &body_of)
                .named("state")?;
        }
        parse(&sent.data).named("data")
    }

    /// Plays the server's `tick`, for which the client has this `record`. Returns how the client's own
    /// player began it this time.
    pub fn play(
        &mut self,
        tick: u64,
        record: &Record<()>,
        own_moves: &mut impl FnMut(&mut C, &mut D, Cue) -> Check,
    ) -> Result<TickStart, Error> {
        self.step_world(tick);
        let (world, stage, mut start) = (&mut self.sandbox.world(), self.stage, None);
        for Understudy { sent, character, data, .. } in &mut self.players {
            let mut command = sent.command.unwrap_or_default().held();
            if sent.id == self.update.players[0].id {
                record.start.restore_settings(character.kernel_mut());
                start = Some(TickStart::new(character.kernel(), Some(&record.start)));
                command = record.command;
            }
            let (view, player, actions) = (world.view(), sent.id, command.actions);
            let frame = command.frame.and_then(|id| stage.ids.body(id));
            character.kernel_mut().obey(&command, &view, frame);
            let cue = Cue { player, tick, actions, is_replay: true, world: view, stage };
            // The server plays on after a move that fails, and so did this client the first time.
            own_moves(character, data, cue).ok();
            character.kernel_mut().play_tick(world, stage.surfaces)?;
        }
        Ok(start.unwrap_or_else(|| record.start.clone()))
    }
}
