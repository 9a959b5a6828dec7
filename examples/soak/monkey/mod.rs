//! Episodes in which a monkey makes every public call in random order between ticks.

mod calls;
mod room;

use std::collections::VecDeque;

use anyhow::{Result, ensure};
use fastrand::Rng;
use sealegs::net::{Authority, BodyIds, Command, Inputs, Prediction, State};
use sealegs::rapier3d::prelude::*;
use sealegs::{CharacterController, Error};

use crate::episode::Failure;
use crate::own_moves::random_vector;
use crate::watch::Watch;
use room::Room;

/// The mean number of ticks between two bursts of calls, and between two changes of input.
const CALL_INTERVAL: u8 = 12;
/// The number of ticks that a state takes to reach the client.
const DELAY: usize = 6;
/// The largest correction that is only the last bit of a position, in metres.
const ROUNDING: f32 = 1.0e-6;
/// One episode in this many also tells its character the wrong step order now and then.
const MISLED_EPISODES: u64 = 4;

/// Calls `tick` for each of `ticks` ticks, and takes its first error for the failure.
fn first_failure(ticks: u64, mut tick: impl FnMut(u64) -> Result<()>) -> Option<Failure> {
    (1..=ticks).find_map(|at| Some(Failure { tick: at, what: tick(at).err()?.to_string() }))
}

fn print(tick: u64, Room { hero, origin, .. }: &Room) {
    let (now, events) = (hero.snapshot(), hero.events());
    let (mode, place, velocity, up) =
        (now.mode, now.position - origin, now.linear_velocity, now.up_axis);
    println!(
        "{tick} {mode:?} {:?} at {place} moving {velocity} up {up} {events:?}",
        hero.locomotion()
    );
}

/// Plays two equal rooms. Only the first gets calls that must be refused, and only in the second is the
/// character recorded, or replaced by a new one from its saved state. They must stay equal, bit for bit.
pub fn run_alone(rng: &mut Rng, ticks: u64, watch: &mut Watch) -> Result<Option<Failure>> {
    let seed = rng.u64(..);
    let mut rooms = [Room::new(seed, true)?, Room::new(seed, true)?];
    let is_misled = seed.is_multiple_of(MISLED_EPISODES);
    watch.begin(&mut rooms[0].hero)?;
    let failure = first_failure(ticks, |tick| {
        let (seed, count) =
            (rng.u64(..), if rng.u8(..CALL_INTERVAL) == 0 { rng.u8(1..5) } else { 0 });
        for (is_restored, room) in [false, true].into_iter().zip(&mut rooms) {
            let rng = &mut Rng::with_seed(seed);
            if rng.u16(..300) == 0 {
                room.shift((random_vector(rng, 4.0).round() * 64.0) - room.origin)?;
            }
            room.tick(|room| {
                if rng.u8(..CALL_INTERVAL) == 0 {
                    calls::steer(&mut room.hero, rng);
                }
                if count > 0 {
                    calls::label(&mut room.hero, is_misled, &mut Rng::with_seed(!seed));
                }
                (0..count).try_for_each(|_| {
                    calls::any(room, rng).and_then(|()| disturb(room, is_restored, &mut rng.fork()))
                })
            })?;
        }
        watch.traces.then(|| rooms.iter().for_each(|room| print(tick, room)));
        let [first, second] = &rooms;
        ensure!(first.holds_all(), "a character has left the room");
        ensure!(
            first.hero.sync_state() == second.hero.sync_state(),
            "a restore or a refused call has changed the game"
        );
        Ok(())
    });
    let [first, _] = rooms;
    watch.end(first.hero);
    Ok(failure)
}

/// Does one of the things that must change nothing.
fn disturb(room: &mut Room, is_restored: bool, rng: &mut Rng) -> Result<()> {
    if rng.bool() && is_restored {
        let saved = postcard::from_bytes(&postcard::to_allocvec(&room.hero.sync_state())?)?;
        room.hero = CharacterController::new(room.hero.config().clone(), Vector::ZERO)?;
        room.hero.apply_sync_state(&saved)?;
    } else if !is_restored {
        ensure!(calls::is_refused(room, rng), "a bad call has been accepted");
    } else if rng.bool() {
        room.hero.start_recording(0.1)?;
    } else {
        room.hero.stop_recording();
    }
    Ok(())
}

/// Makes the calls whose seed is in the command, if it has one.
fn own_moves(hero: &mut CharacterController, ids: &BodyIds, command: Command) -> Result<(), Error> {
    let rng = &mut Rng::with_seed(command.actions.into());
    let count = if command.actions == 0 { 0 } else { rng.u8(1..4) };
    (0..count).try_for_each(|_| calls::own_move(hero, ids, Vector::ZERO, rng))
}

/// Plays a client against a server, with no loss. The hero has no body and the room no crates, so that
/// the two worlds stay equal. The client must then never be corrected.
pub fn run_as_client(rng: &mut Rng, ticks: u64, watch: &mut Watch) -> Result<Option<Failure>> {
    let seed = rng.u64(..);
    let (mut client, mut server) = (Room::new(seed, false)?, Room::new(seed, false)?);
    let (mut prediction, mut authority) = (Prediction::default(), Authority::new(0)?);
    let mut states = VecDeque::new();
    watch.begin(&mut client.hero)?;
    let failure = first_failure(ticks, |tick| {
        if rng.u8(..CALL_INTERVAL) == 0 {
            calls::steer(&mut client.hero, rng);
        }
        let actions = if rng.u8(..CALL_INTERVAL) == 0 { rng.u32(..) } else { 0 };
        client.tick(|Room { hero, world, ids, .. }| {
            let dt = world.integration_parameters.dt;
            let command = prediction.record(hero, world, ids, actions, dt)?;
            Ok(own_moves(hero, ids, command)?)
        })?;
        authority.receive(&Inputs::from_bytes(&prediction.inputs().to_bytes())?);
        server.tick(|Room { hero, world, ids, .. }| {
            let command = authority.apply(hero, world, ids);
            Ok(own_moves(hero, ids, command)?)
        })?;
        watch.traces.then(|| [&client, &server].map(|room| print(tick, room)));
        states
            .push_back(authority.state(&server.hero, &server.world, &server.ids, tick)?.to_bytes());
        let Some(bytes) = (states.len() > DELAY).then(|| states.pop_front()).flatten() else {
            return Ok(());
        };
        let (Room { hero, world, ids, .. }, state) = (&mut client, State::from_bytes(&bytes)?);
        let replay = |hero: &mut _, command| own_moves(hero, ids, command);
        let offset = prediction
            .reconcile(hero, world, ids, &state, replay)?
            .map_or(0.0, |it| it.offset.length());
        ensure!(offset < ROUNDING, "the client is corrected by {offset:e} m");
        ensure!(server.holds_all(), "a character has left the room");
        Ok(())
    });
    watch.end(client.hero);
    Ok(failure)
}
