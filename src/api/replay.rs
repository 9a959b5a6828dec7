//! Recording a character's last ticks, and playing them again without the game, in either dimension.

use super::debug::DebugLine;
use super::rapier::prelude::{Collider, ColliderHandle, Pose, SharedShape};
use super::{
    Blocker, CharacterController, Contact, Event, IS_PLANAR, MovementInput, Snapshot, lower,
    snapshot_of,
};
use crate::controller::{self, Facade, Replayed};
use crate::error::{Error, Named};
use crate::recording::Recording;

impl CharacterController {
    /// Keeps the last `seconds` of the character's ticks from now on, with the bodies, shapes and surface
    /// rules that each has read. A second call only changes the time.
    ///
    /// At most 16 MiB are kept, so a crowded place shortens the time. Shapes are shared with the world, and
    /// count only once it has dropped them. Rapier must copy a shared shape when the game edits it. A clone
    /// of the controller has a copy of the ticks.
    ///
    /// # Errors
    /// If `seconds` is not from 0 to 600.
    pub fn start_recording(&mut self, seconds: f32) -> Result<(), Error> {
        self.kernel_mut().keep_ticks(seconds)
    }

    /// Forgets those ticks, and keeps no more.
    pub fn stop_recording(&mut self) {
        self.kernel_mut().drop_ticks();
    }

    /// The ticks that are kept, as the bytes of a `.sealegs` file. The recording goes on. A custom shape
    /// is asked its questions again, and the file has its answers.
    ///
    /// # Errors
    /// If the character is not recording, or the shapes that were near take over 256 MiB.
    pub fn recording(&self) -> Result<Vec<u8>, Error> {
        self.kernel().write_ticks()
    }
}

/// A [recording](CharacterController::recording) that has been opened. It plays its ticks in any order.
#[derive(Debug)]
pub struct Replay(Recording);

/// One tick of a [`Replay`], once it has been played again.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ReplayedTick {
    /// The seconds from the start of the recording to the end of this tick.
    pub time: f32,
    /// The controls that were held.
    pub input: MovementInput,
    /// The character after the tick, before the bodies that it struck have thrown it back.
    pub snapshot: Snapshot,
    /// What happened in the tick.
    pub events: Vec<Event>,
    /// What held or stopped the character.
    pub contacts: Vec<Contact>,
    /// What held it back, and why.
    pub blockers: Vec<Blocker>,
    /// The character's debug drawing, which has the plane of each contact.
    pub lines: Vec<DebugLine>,
    /// The colliders that were near.
    pub colliders: Vec<ReplayedCollider>,
    /// Whether the pose, the velocity and the mode have come out as they did in the game, to the last bit.
    /// They may not in another release, or on another machine without `enhanced-determinism`.
    pub is_exact: bool,
}

/// A collider that was near the character in a [`ReplayedTick`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ReplayedCollider {
    /// The handle that the collider had in the game.
    pub handle: ColliderHandle,
    /// Its whole shape. For a custom shape, this is another one with the same parts, or with the support map
    /// of a hull within it.
    pub shape: SharedShape,
    /// Its pose at the end of the tick.
    pub pose: Pose,
    /// Whether it could stop the character.
    pub is_solid: bool,
}

impl Replay {
    /// Opens the bytes of a file.
    ///
    /// # Errors
    /// If they are no recording, are damaged, come from a newer release or the other dimension, or are over
    /// 256 MiB once they are unpacked.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        Recording::from_bytes(bytes, IS_PLANAR).map(Self).named("recording")
    }

    /// The number of ticks.
    pub fn len(&self) -> usize {
        self.0.ticks.len()
    }

    /// Whether there is no tick.
    pub fn is_empty(&self) -> bool {
        self.0.ticks.is_empty()
    }

    /// Plays the tick with this `index`, counted from the oldest, from the state that it began in.
    ///
    /// # Errors
    /// If there is no such tick, or the file has a world for it that a step would refuse.
    pub fn tick(&self, index: usize) -> Result<ReplayedTick, Error> {
        let Replayed { character, input, blockers, near, is_exact } =
            controller::CharacterController::replay(&self.0, index)?;
        let colliders = near.into_iter().filter_map(|(handle, held, pose, is_solid)| {
            let shape = held.native::<Collider>()?.shared_shape().clone();
            Some(ReplayedCollider { handle: lower(handle), shape, pose: lower(pose), is_solid })
        });
        Ok(ReplayedTick {
            time: self.0.ticks[..=index].iter().map(|(_, tick)| f64::from(tick.dt)).sum::<f64>()
                as f32,
            input: lower(input),
            snapshot: snapshot_of(&character),
            events: lower(character.events().to_vec()),
            contacts: lower(character.true_contacts().collect::<Vec<_>>()),
            blockers: lower(blockers),
            lines: DebugLine::all_of(&character),
            colliders: colliders.collect(),
            is_exact,
        })
    }
}
