//! The client's side: a history of ticks, and their replay from a state of the server's.

use super::body_ids::BodyIds;
use super::input_log::{InputLog, Record};
use super::message::{Command, Inputs, State};
use crate::backend::Rules;
use crate::backend::{PastWorld, ReadWorld, StepOrder, WorldView};
use crate::controller::{CharacterController, FrameTracker, Moment, TickStart, is_tick_due};
use crate::error::{Error, Named, tick_length};
use crate::handle::RigidBodyHandle;
use crate::math::Vector;
use crate::wire;

/// What was around the character in one tick.
#[derive(Clone, Debug)]
struct Setting {
    frame: Option<RigidBodyHandle>,
    world: PastWorld,
    dt: f32,
}

impl Record<Setting> {
    /// Plays the tick again on `character`, and returns how it began this time.
    fn replay(
        &self,
        character: &mut CharacterController,
        (present, surfaces): (&WorldView, Option<&dyn Rules>),
        own_moves: &mut impl FnMut(&mut CharacterController, Command) -> Result<(), Error>,
    ) -> Result<TickStart, Error> {
        let world = &self.setting.world.view(present);
        self.start.restore_settings(character);
        let start = TickStart::new(character, Some(&self.start));
        character.obey(&self.command, world, self.setting.frame);
        own_moves(character, Command { number: self.number, actions: self.command.actions })?;
        character.replay_tick(world, surfaces, self.setting.dt)?;
        Ok(start)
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

/// Lets a client's own character move at once, and corrects it when the server's states arrive.
///
/// It remembers the last 256 ticks: the input, and the bodies that moved nearby. A replay therefore
/// needs no rewound world. It only reads the world, and sends no events.
#[derive(Clone, Debug, Default)]
pub struct Prediction {
    log: InputLog<Setting>,
    /// The tick of the newest state that has been used.
    newest: Option<u64>,
    frame: FrameTracker,
}

impl Prediction {
    /// Records the controls that `character` holds, with the game's own `actions`, as the input for
    /// a tick of `dt`. Call it once in each tick, just before the character's step.
    ///
    /// The controls are rounded to what the server will get. That has no
    /// [`velocity`](crate::MovementInput::velocity), so work one out from the command that this
    /// returns.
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
        let world = &world.view();
        is_tick_due(world, dt).and(tick_length(dt))?;
        let (frame, id) = self.frame.advance(character, world, &|body| ids.id(body)).unzip();
        let mut command = character.command(world, frame);
        (command.frame, command.actions) = (id, actions);
        character.obey(&command, world, frame);
        let world = character.record_world(world, frame, ids.handles());
        let number = self.log.push(character, command, Setting { frame, world, dt });
        Ok(Command { number, actions })
    }

    /// The message for the server: the last 16 inputs, less those that it is known to have played.
    pub fn inputs(&self) -> Inputs {
        Inputs(self.log.batch(0))
    }

    /// The tick in which the server will play the next input that is recorded, once it has played
    /// one. A mover that follows a script is in step with the server's when it is run by this clock.
    pub fn server_tick(&self) -> Option<u64> {
        let tick = self.newest.filter(|_| self.log.acknowledged > 0)?;
        Some(tick.saturating_add(u64::from(self.log.recorded - self.log.acknowledged) + 1))
    }

    /// Puts `character` in the server's `state`, and plays the later inputs again. Call it between
    /// ticks, with a [`WithSurfaces`](crate::WithSurfaces) if the game has surface rules of its own type.
    ///
    /// `own_moves` is called before each replayed tick, to repeat what the game did to the character
    /// after [`record`](Self::record). A state that is no newer than the last one is dropped, and
    /// gives `None`. One that is older than the history is taken as the present, with no replay.
    ///
    /// # Errors
    /// If the state names a body that is not in `ids` or in the world, as one may for a moment when
    /// a ship comes or goes. Also if it answers an input that was never recorded or holds a value
    /// that is out of range, if the surface rules are missing, or if `own_moves` fails.
    /// The game can drop the state and play on.
    pub fn reconcile(
        &mut self,
        character: &mut CharacterController,
        world: &impl ReadWorld,
        ids: &BodyIds,
        state: &State,
        mut own_moves: impl FnMut(&mut CharacterController, Command) -> Result<(), Error>,
    ) -> Result<Option<Correction>, Error> {
        let &wire::State { tick, acknowledged, frame, .. } = &state.0;
        if self.is_stale(tick, acknowledged) {
            return Ok(None);
        }
        self.log.check_answer(acknowledged).named("state.acknowledged")?;
        let (present, surfaces) = (world.view(), character.rules.for_query(world)?);

        let frame_body = frame.and_then(|id| ids.body(id));
        let then = self.log.get(acknowledged).map(|record| record.setting.world.view(&present));
        let then = then.filter(|past| frame_body.is_none_or(|body| past.past_body(body).is_some()));
        let later = || self.log.after(acknowledged).filter(|_| then.is_some());
        let mut replayed = character.understudy();
        replayed.confirm_body(&present);
        if let Some(next) = later().next() {
            next.start.restore(&mut replayed);
        }
        let moment = Moment {
            world: then.unwrap_or(present),
            surfaces,
            order: if then.is_some() { character.step_order() } else { StepOrder::AfterWorld },
            memory: replayed.body_memory(),
        };
        // The rounding of a state could tip a replay the other way, so a right prediction stands.
        if !(then.is_some()
            && replayed.packs_as(&state.0, &moment, frame_body, &|body| ids.id(body)))
        {
            replayed.unpack(&state.0, &moment, &|id| ids.require(id)).named("state")?;
        }
        let starts = later()
            .map(|record| record.replay(&mut replayed, (&present, surfaces), &mut own_moves));
        let starts = starts.collect::<Result<Vec<_>, _>>()?;

        let offset = (character.position_f64() - replayed.position_f64()).as_vec3();
        let correction = Correction { offset, replayed: starts.len() };
        character.adopt(replayed);
        self.newest = Some(tick);
        self.log.acknowledge(acknowledged, starts);
        Ok(Some(correction))
    }

    /// Says whether a state has nothing new to say. Until the server has played an input, only the
    /// first state has, or a player who had set off would be put back again and again.
    fn is_stale(&self, tick: u64, acknowledged: u32) -> bool {
        let InputLog { recorded, acknowledged: known, .. } = self.log;
        self.newest.is_some_and(|newest| {
            tick <= newest || acknowledged < known || (acknowledged == 0 && recorded > 0)
        })
    }
}
