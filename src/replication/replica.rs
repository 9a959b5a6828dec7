//! A client's copy of the server's world, which it keeps ahead of the updates that arrive.

use serde::de::DeserializeOwned;

use super::body_ids::BodyIds;
use super::cast::{Actor, Cue, Stage};
use super::input_log::InputLog;
use super::prediction::Correction;
use super::rewind::{Rewind, Understudy};
use super::smoothing::Smoothing;
use super::view::{SeenBody, View};
use crate::backend::{WorldMut, WorldView};
use crate::controller::{CharacterController, Facade, FrameTracker};
use crate::error::{Check, Error, Named};
use crate::math::{DVec3, Pose, Vector, to_f64};
use crate::saved::Packet;
use crate::wire;

/// What has not been heard of for this many seconds is taken to have gone, and so is the server.
const PATIENCE: f32 = 2.0;
/// An offset of over this many times `platform.teleport_distance` is not smoothed. A runner who has
/// turned back is corrected by about one such distance.
const LONGEST_OFFSET: f32 = 2.0;
/// How much faster a client should tick for each input that the server lacks, and the most in all.
const PACE_PER_INPUT: f32 = 0.005;
const MAX_PACE_CHANGE: f32 = 0.05;

/// One connection to a server.
#[derive(Clone, Debug, Default)]
struct Link {
    /// The id of the client's own player.
    own: u64,
    session: u64,
    log: InputLog<()>,
    /// The tick of the newest update that has been used, and the seconds since then.
    newest: u64,
    silence: f32,
    surplus: i16,
    /// The server's tick that the client is playing, or has just played.
    tick: u64,
    frame: FrameTracker,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Replica {
    link: Option<Link>,
    /// The newest update, until the next tick uses it.
    pending: Option<wire::Update>,
    /// How far the game has shifted its origin.
    pub shift: DVec3,
    pub view: View,
}

impl Replica {
    pub fn receive(&mut self, bytes: &[u8]) -> Check {
        let update = wire::Update::decode(bytes)?;
        let newest =
            self.pending.as_ref().map(|it| it.tick).or(self.link.as_ref().map(|it| it.newest));
        if newest.is_none_or(|newest| update.tick > newest) {
            self.pending = Some(update);
        }
        Ok(())
    }

    /// Lists the players that the next tick will be told of. The first is the client's own.
    pub fn expected(&self) -> impl Iterator<Item = u64> {
        self.pending.iter().flat_map(|update| &update.players).map(|player| player.id)
    }

    pub fn own(&self) -> Option<u64> {
        self.link.as_ref().map(|link| link.own)
    }

    pub fn tick(&self) -> Option<u64> {
        self.link.as_ref().map(|link| link.tick)
    }

    /// Returns the factor on the client's tick rate that keeps the server's queue at its length.
    pub fn pace(&self) -> f32 {
        let surplus = f32::from(self.link.as_ref().map_or(0, |link| link.surplus));
        1.0 - (PACE_PER_INPUT * surplus).clamp(-MAX_PACE_CHANGE, MAX_PACE_CHANGE)
    }

    pub fn inputs(&self) -> Option<Vec<u8>> {
        self.link.as_ref().map(|link| link.log.batch(link.session).encode())
    }

    /// Forgets the server, and all that it has sent.
    pub fn disconnect(&mut self) {
        (self.link, self.pending) = (None, None);
        self.view.forget_before(u64::MAX);
    }

    pub fn shift_origin(&mut self, delta: Vector) {
        self.shift += delta.as_dvec3();
        self.view.shift_origin(delta);
    }

    /// Begins a tick: it uses the newest update, and drives the bodies. If that update is refused, the
    /// tick begins as if it had been lost.
    pub fn before_world<C: Facade, D: DeserializeOwned>(
        &mut self,
        (world, stage): (&mut WorldMut, Stage),
        cast: &mut [Actor<C, D>],
        own_moves: &mut impl FnMut(&mut C, &mut D, Cue) -> Check,
    ) -> Result<Option<Correction>, Error> {
        let update = self.pending.take();
        let outcome = update.map(|update| self.reconcile(&update, (world, stage), cast, own_moves));
        if let Some(link) = &mut self.link {
            (link.tick, link.silence) = (link.tick + 1, link.silence + world.view().params.dt);
            if link.silence > PATIENCE {
                self.disconnect();
            }
        }
        self.view.before_world(world, stage.ids, self.tick().unwrap_or(0));
        let absent = cast.iter().filter(|actor| !self.view.has_player(actor.id));
        absent.filter_map(|actor| actor.character.kernel().body()).for_each(|it| world.disable(it));
        world.suspend_joints(&mut self.view.suspended);
        outcome.unwrap_or(Ok(None)).named("update")
    }

    fn reconcile<C: Facade, D: DeserializeOwned>(
        &mut self,
        update: &wire::Update,
        (world, stage): (&mut WorldMut, Stage),
        cast: &mut [Actor<C, D>],
        own_moves: &mut impl FnMut(&mut C, &mut D, Cue) -> Check,
    ) -> Result<Option<Correction>, Error> {
        let (own, tick) = (update.players[0].id, update.tick);
        let Some(place) = cast.iter().position(|actor| actor.id == own) else { return Ok(None) };
        let fresh = Link { own, session: tick, ..Link::default() };
        // A server that listens to a later session, or has played inputs that were never made here, has
        // another client in mind. A new session takes over from that one.
        let is_known = self.link.as_ref().is_some_and(|link| {
            link.own == own
                && (update.session, update.acknowledged) <= (link.session, link.log.recorded)
        });
        let link = self.link.as_ref().filter(|_| is_known).unwrap_or(&fresh);
        let is_answer = is_known && update.session == link.session;
        let answered = link.log.acknowledged.max(if is_answer { update.acknowledged } else { 0 });

        let (later, shift) = (link.log.after(answered), self.shift - update.server_shift());
        let start = later.clone().next().map(|record| &record.start);
        let mut rewind = Rewind::new((update, shift), (world, stage), (&self.view, cast), start)?;
        let starts =
            later.zip(tick + 1..).map(|(record, tick)| rewind.play(tick, record, own_moves));
        let starts = starts.collect::<Result<Vec<_>, _>>()?;

        let (replayed, tracker) = (starts.len(), link.frame);
        let frame =
            tracker.frame(cast[place].character.kernel(), &world.view(), &|it| stage.ids.id(it));
        let frame_pose = |world: &WorldView| {
            to_f64(&frame.and_then(|(it, _)| world.body(it)).map_or(Pose::IDENTITY, |it| it.pose()))
        };
        let aboard = frame_pose(&world.view()).inverse() * cast[place].character.kernel().base();
        let most =
            LONGEST_OFFSET * cast[place].character.kernel().config().platform.teleport_distance;
        self.adopt(rewind, (world, cast), tick, most);
        let offset = frame_pose(&world.view()) * aboard - cast[place].character.kernel().base();

        let patience = if update.is_partial { PATIENCE / world.view().params.dt } else { 0.0 };
        self.view.forget_before(tick.saturating_sub(patience as u64));
        let link = self.link.take().filter(|_| is_known).unwrap_or(fresh);
        let link = self.link.insert(link);
        link.log.acknowledge(answered, starts);
        (link.newest, link.silence, link.tick) = (tick, 0.0, tick + replayed as u64);
        link.surplus = if answered > 0 { update.surplus } else { 0 };
        Ok(is_known.then(|| Correction { offset: offset.as_vec3(), replayed }))
    }

    /// Gives the real bodies and players what a replay from `tick` has come to, and smooths each
    /// change of at most `most`.
    fn adopt<C: Facade, D>(
        &mut self,
        mut rewind: Rewind<C, D>,
        (world, cast): (&mut WorldMut, &mut [Actor<C, D>]),
        tick: u64,
        most: f32,
    ) {
        let sandbox = rewind.sandbox.world();
        for (id, handle, forecast) in rewind.bodies {
            let (old, new) = (world.view().body(handle), sandbox.view().body(handle));
            let Some((old, new)) = old.zip(new).map(|(old, new)| (old.pose(), new.state())) else {
                continue;
            };
            let mut smoothing = Smoothing::default();
            if let Some(known) = self.view.body_smoothing(id) {
                smoothing = *known;
                smoothing.add(&old, &new.pose, most);
            }
            self.view.bodies.insert(id, SeenBody { forecast, smoothing, poses: [new.pose; 2] });
            world.put_body(handle, &new);
        }
        for Understudy { sent, place, character, data } in rewind.players {
            let (real, replayed) = (cast[place].character.kernel_mut(), character.kernel());
            let most = if self.view.has_player(sent.id) { most } else { 0.0 };
            let seen = self.view.players.entry(sent.id).or_default();
            seen.smoothing.add(&real.body_pose(), &replayed.body_pose(), most);
            (seen.heard, seen.command) = (tick, sent.command.unwrap_or_default().held());
            real.adopt_with_load(replayed);
            real.put_own_body(world);
            *cast[place].data = data;
        }
    }

    /// Gives a player this tick's controls, and returns the tick and its actions. The client's own player
    /// keeps those that it holds, with these `actions`. One that has not been heard of gives `None`.
    pub fn play(
        &mut self,
        (id, character): (u64, &mut CharacterController),
        (world, ids): (&WorldView, &BodyIds),
        actions: u32,
    ) -> Option<(u64, u32)> {
        let (link, mut command) = (self.link.as_mut()?, self.view.players.get(&id)?.command);
        if id == link.own {
            let (frame, id) = link.frame.advance(character, world, &|body| ids.id(body)).unzip();
            command = wire::Command { frame: id, actions, ..character.command(world, frame) };
        }
        character.obey(&command, world, command.frame.and_then(|id| ids.body(id)));
        if id == link.own {
            link.log.push(character, command, ());
        }
        Some((link.tick, command.actions))
    }

    /// Ends a tick, once the world and the `players` have stepped.
    pub fn end_tick<'a>(
        &mut self,
        (world, stage): (&WorldView, Stage),
        players: impl Iterator<Item = (u64, &'a CharacterController)>,
    ) {
        self.view.after_world(world, stage.ids);
        // A camera follows the client's own player, and must not jump.
        let own = self.own();
        for player in players.filter(|&(id, _)| Some(id) != own) {
            self.view.keep_footing(player, (world, stage));
        }
    }
}
