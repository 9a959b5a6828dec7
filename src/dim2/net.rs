//! Multiplayer in a plane. The game carries the bytes, on any transport.
//!
//! A [`Server`] and its [`Client`]s step, send, predict and smooth the players and the shared bodies, as the
//! manual's page `docs/multiplayer.md` shows. [`Prediction`] and [`Authority`] predict one character alone.

#[path = "../net/client.rs"]
mod client;
#[path = "../net/server.rs"]
mod server;
#[path = "../net/turn.rs"]
mod turn;

pub use client::Client;
use rapier2d::prelude::{Pose, RigidBodyHandle, Vector};
pub use server::Server;
pub use turn::{Player, Turn};

use super::config::CharacterConfig;
use super::controller::CharacterController;
use super::convert::reword;
use super::sealed::{Plane, ReadWorld};
use crate::backend::rapier2d::space::{lift, lower};
use crate::controller::Facade;
use crate::error::Error;
use crate::math;
use crate::replication as kernel;
pub use crate::replication::{Command, Inputs, ServerConfig, State};
use crate::snapshot::{Animation, Mode};

/// What the shared files need of a dimension.
pub(super) mod dim {
    pub(super) use rapier2d::prelude::{Pose, RigidBodyHandle, Vector};

    pub(super) use crate::backend::rapier2d::space::{lift, lower};
    pub(super) use crate::dim2::controller::CharacterController;
    pub(super) use crate::dim2::net::{BodyIds, Correction};
    pub(super) use crate::dim2::sealed::{ReadWorld, World};
    pub(super) use crate::dim2::surfaces::{Lent, Surfaces};
    use crate::replication as kernel;

    pub(super) fn kernel_ids(ids: &BodyIds) -> &kernel::BodyIds {
        &ids.0
    }

    pub(in crate::dim2) fn lower_correction(made: kernel::Correction) -> Correction {
        Correction { offset: lower(made.offset), replayed: made.replayed }
    }
}

/// Pairs the game's own ids, which are the same on every machine, with this machine's handles. Give an id
/// to each body that players ride, push, sit on or have as a reference.
#[derive(Clone, Debug, Default)]
pub struct BodyIds(kernel::BodyIds);

impl BodyIds {
    /// Names `body` by `id`, in place of any pair that either of them was in.
    pub fn insert(&mut self, id: u64, body: RigidBodyHandle) {
        self.0.insert(id, lift(body));
    }

    /// Forgets `id`, and returns the body that it named.
    pub fn remove(&mut self, id: u64) -> Option<RigidBodyHandle> {
        lower(self.0.remove(id))
    }

    /// The body that `id` names.
    pub fn body(&self, id: u64) -> Option<RigidBodyHandle> {
        lower(self.0.body(id))
    }

    /// The id of `body`.
    pub fn id(&self, body: RigidBodyHandle) -> Option<u64> {
        self.0.id(lift(body))
    }
}

impl FromIterator<(u64, RigidBodyHandle)> for BodyIds {
    fn from_iter<I: IntoIterator<Item = (u64, RigidBodyHandle)>>(pairs: I) -> Self {
        Self(pairs.into_iter().map(|(id, body)| (id, lift(body))).collect())
    }
}

/// Plays one client's inputs on the server's character, one in each tick, and makes the states to send
/// back.
#[derive(Clone, Debug)]
pub struct Authority(kernel::Authority);

impl Authority {
    /// A queue that keeps `delay` ticks of input in hand, against jitter and loss.
    ///
    /// # Errors
    /// If `delay` is over 60.
    pub fn new(delay: u32) -> Result<Self, Error> {
        kernel::Authority::new(delay).map(Self)
    }

    /// Queues the inputs that are new.
    pub fn receive(&mut self, inputs: &Inputs) {
        self.0.receive(inputs);
    }

    /// The number of inputs that wait to be played, which is at most 128.
    pub fn queued(&self) -> usize {
        self.0.queued()
    }

    /// Gives `character` the controls for this tick. Call it just before the character's step.
    pub fn apply(
        &mut self,
        character: &mut CharacterController,
        world: &impl ReadWorld,
        ids: &BodyIds,
    ) -> Command {
        self.0.apply(character.kernel_mut(), &Plane(world), &ids.0)
    }

    /// The state of `character`, once both it and the world have made the server's `tick`.
    ///
    /// # Errors
    /// If the character's seat, its reference body or the body of a move's target has no id.
    pub fn state(
        &self,
        character: &CharacterController,
        world: &impl ReadWorld,
        ids: &BodyIds,
        tick: u64,
    ) -> Result<State, Error> {
        self.0.state(character.kernel(), &Plane(world), &ids.0, tick)
    }
}

/// What a state from the server has changed.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Correction {
    /// The vector from the corrected position to the one that had been predicted.
    pub offset: Vector,
    /// The number of ticks that were played again.
    pub replayed: usize,
}

/// Lets a client's own character move at once, and corrects it when the server's states arrive. It
/// remembers the last 256 ticks, so a replay needs no rewound world.
#[derive(Clone, Debug, Default)]
pub struct Prediction(kernel::Prediction);

impl Prediction {
    /// Records the controls that `character` holds, with the game's own `actions`, and rounds them to what
    /// the server will get. Call it just before the character's step.
    ///
    /// # Errors
    /// If `dt` is 0, or if the step would refuse it or the world.
    pub fn record(
        &mut self,
        character: &mut CharacterController,
        world: &impl ReadWorld,
        ids: &BodyIds,
        actions: u32,
        dt: f32,
    ) -> Result<Command, Error> {
        self.0.record(character.kernel_mut(), &Plane(world), &ids.0, actions, dt).map_err(reword)
    }

    /// The message for the server, with the inputs that it may not have played.
    pub fn inputs(&self) -> Inputs {
        self.0.inputs()
    }

    /// The tick in which the server will play the next input that is recorded, once it has played one.
    pub fn server_tick(&self) -> Option<u64> {
        self.0.server_tick()
    }

    /// Puts `character` in the server's `state`, and plays the later inputs again. `own_moves` is called
    /// before each of them, to repeat what the game did then. A state that is not new gives `None`.
    ///
    /// # Errors
    /// If the state names an unknown body or input or is out of range, if the surface rules are missing,
    /// or if `own_moves` fails. The game can drop the state and play on.
    pub fn reconcile(
        &mut self,
        character: &mut CharacterController,
        world: &impl ReadWorld,
        ids: &BodyIds,
        state: &State,
        mut own_moves: impl FnMut(&mut CharacterController, Command) -> Result<(), Error>,
    ) -> Result<Option<Correction>, Error> {
        // The kernel replays a copy of its own, which the game is lent inside this one.
        let mut shell = character.understudy();
        let lend = |replayed: &mut _, command| {
            std::mem::swap(shell.kernel_mut(), replayed);
            let outcome = own_moves(&mut shell, command);
            std::mem::swap(shell.kernel_mut(), replayed);
            outcome
        };
        let made = self.0.reconcile(character.kernel_mut(), &Plane(world), &ids.0, state, lend);
        let made = made.map_err(reword)?;
        Ok(made.map(dim::lower_correction))
    }
}

/// An offset that takes up each correction, and then fades. Add it to the position at which the player
/// is drawn.
#[derive(Clone, Debug)]
pub struct Smoother(kernel::Smoother);

impl Smoother {
    /// A smoother whose offset halves every `half_life` seconds, and is dropped past `max_offset`.
    ///
    /// # Errors
    /// If `half_life` is not positive, or `max_offset` is negative.
    pub fn new(half_life: f32, max_offset: f32) -> Result<Self, Error> {
        kernel::Smoother::new(half_life, max_offset).map(Self)
    }

    /// Takes up a correction, so that what is drawn does not move.
    pub fn add(&mut self, Correction { offset, replayed }: Correction) {
        self.0.add(kernel::Correction { offset: lift(offset), replayed });
    }

    /// Lets `seconds` pass. Call it once in each frame.
    ///
    /// # Errors
    /// If `seconds` is negative or not finite.
    pub fn advance(&mut self, seconds: f32) -> Result<(), Error> {
        self.0.advance(seconds)
    }

    /// The vector to add to the drawn position.
    pub fn offset(&self) -> Vector {
        lower(self.0.offset())
    }
}

/// Another player, as it is to be drawn. Each field is as in a [`Snapshot`](super::Snapshot).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RemotePose {
    /// The character's centre.
    pub position: Vector,
    /// The middle of its foot.
    pub foot_position: Vector,
    /// The direction from its feet to its head.
    pub up_axis: Vector,
    /// The unit direction that it faces.
    pub facing: Vector,
    /// Its velocity relative to the ground.
    pub relative_velocity: Vector,
    /// What holds it up.
    pub mode: Mode,
    /// The clip to play.
    pub animation: Animation,
    /// How far a mantle, a vault or a climb over a ledge has got, from 0 to 1.
    pub climb_progress: f32,
    /// The game's own number for what the character is doing.
    pub custom_mode: u32,
}

/// Plays back another player's states, a fixed time behind the newest, on its platform as this client
/// draws that.
#[derive(Clone, Debug)]
pub struct Interpolation(kernel::Interpolation);

impl Interpolation {
    /// A playback that runs `delay` seconds behind, for a player with this `config` and a server whose
    /// ticks last `dt`.
    ///
    /// # Errors
    /// If a setting is out of range, `dt` is 0 or over 10, or `delay` is not from 0 to 1.
    pub fn new(config: CharacterConfig, dt: f32, delay: f32) -> Result<Self, Error> {
        let tuning = config.tuning()?;
        let config = tuning.config.with_capsule_radius(tuning.capsule.radius);
        kernel::Interpolation::new(config, dt, delay).map(Self)
    }

    /// Takes in a state. One that is no newer than the newest is dropped.
    pub fn receive(&mut self, state: &State) {
        self.0.receive(state);
    }

    /// Lets `seconds` pass. Call it once in each frame.
    ///
    /// # Errors
    /// If `seconds` is negative or not finite.
    pub fn advance(&mut self, seconds: f32) -> Result<(), Error> {
        self.0.advance(seconds)
    }

    /// Where to draw the player. `deck_pose` is given a body's id, and returns the pose at which that body
    /// is drawn. There is no answer before the first state, or while that body has no pose.
    pub fn sample(&self, deck_pose: impl Fn(u64) -> Option<Pose>) -> Option<RemotePose> {
        let drawn = self.0.sample(|id| lift(deck_pose(id)))?;
        Some(RemotePose {
            position: lower(drawn.position),
            foot_position: lower(drawn.foot_position),
            up_axis: lower(drawn.rotation * math::Vector::Y),
            facing: lower(drawn.rotation * math::Vector::NEG_Z).normalize_or(Vector::X),
            relative_velocity: lower(drawn.relative_velocity),
            mode: drawn.mode,
            animation: drawn.animation,
            climb_progress: drawn.climb_progress,
            custom_mode: drawn.custom_mode,
        })
    }
}
