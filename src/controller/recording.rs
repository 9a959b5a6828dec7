//! Recording a tick, and playing a recorded one again.

use super::character::CharacterController;
use crate::backend::recorded::HeldShape;
use crate::backend::recorded::Scene;
use crate::backend::{Rules, Witness, WorldView, bare_floor, replayed_world};
use crate::error::{Check, Error, Named, between, invalid};
use crate::handle::ColliderHandle;
use crate::input::MovementInput;
use crate::math::{Pose, Vector};
use crate::motor::Scratch;
use crate::probe::Blocker;
use crate::recording::{Recording, TickEnd};
use crate::support::Motion;

/// The longest time that is kept, in seconds.
const MAX_SECONDS: f32 = 600.0;

/// A recorded tick, once it has been played again.
pub(crate) struct Replayed {
    pub character: CharacterController,
    pub input: MovementInput,
    pub blockers: Vec<Blocker>,
    /// The colliders that were near, each with its pose at the end of the tick and whether it is solid.
    pub near: Vec<(ColliderHandle, HeldShape, Pose, bool)>,
    pub is_exact: bool,
}

impl CharacterController {
    pub(crate) fn keep_ticks(&mut self, seconds: f32) -> Check {
        between(seconds, 0.0, MAX_SECONDS).named("seconds")?;
        self.recorder.get_or_insert_default().seconds = seconds;
        Ok(())
    }

    pub(crate) fn drop_ticks(&mut self) {
        self.recorder = None;
    }

    pub(crate) fn write_ticks(&self) -> Result<Vec<u8>, Error> {
        let missing = || invalid(&format_args!("not started"), &"started by `start_recording`");
        let kept = self.recorder.as_ref().and_then(|it| it.recording());
        let (recording, heard) = kept.ok_or_else(missing).named("recording")?;
        for index in heard {
            // A tick that a replay refuses is in the file all the same, for whoever opens it to see.
            Self::replay(&recording, index).ok();
        }
        recording.to_bytes(self.tuning.silhouette().is_some()).named("recording")
    }

    /// Does what [`read_world`](Self::read_world) does, and keeps the tick unless it is refused.
    #[inline(never)]
    pub(super) fn read_and_record(
        &mut self,
        world: &WorldView,
        rules: Option<&dyn Rules>,
        dt: f32,
    ) -> Check {
        let Some(mut recorder) = self.recorder.take() else {
            return self.read_world(world, rules, dt);
        };
        let start = recorder.begin(&self.state, self.modifiers.active(), self.ownership.shift);
        let outcome = self.read_world(&Witness::watch(world), rules, dt);
        match outcome {
            Ok(()) => {
                let end = (&self.state, self.sleep.has_skipped);
                recorder.finish(start, &self.tuning, (world, rules), end, dt);
            }
            Err(_) => recorder.withdraw(start),
        }
        self.recorder = Some(recorder);
        outcome
    }

    /// Plays the tick of a `recording` that has this `index`.
    pub(crate) fn replay(recording: &Recording, index: usize) -> Result<Replayed, Error> {
        let count = recording.ticks.len();
        let unknown = || invalid(&index, &format_args!("under {count}, the number of ticks"));
        let (tuning, tick) = recording.ticks.get(index).ok_or_else(unknown).named("index")?;
        let mut character = Self::tuned((**tuning).clone(), Vector::ZERO)?;
        (character.state, character.ownership.shift) = (tick.state, tick.shift);
        tick.modifiers.iter().for_each(|recorded| character.modifiers.edit().clone_from(recorded));

        let scene = &Scene::new(tick.sighting.clone(), &recording.shapes);
        let world = &replayed_world(scene);
        super::step::is_tick_due(world, tick.dt)
            .and_then(|_| character.replay_tick(world, Some(scene), tick.dt))?;
        let query = &character.tuning.query_context(&character.state, world, Some(scene));
        let near = scene.shapes().filter(|(handle, _)| *handle != bare_floor()).filter_map(
            |(handle, shape)| {
                let collider = world.collider(handle).filter(|&it| query.notices(it))?;
                let motion = collider
                    .parent()
                    .zip(world.parent_of(collider))
                    .map(|(it, body)| Motion::observe(query, it, body));
                let is_solid = query.admits(collider) && query.surface(collider).solid;
                Some((handle, shape.clone(), collider.pose(motion.map(|it| it.end)), is_solid))
            },
        );
        let (near, blockers) =
            (near.collect(), Scratch::with(|scratch| character.find_blockers(query, scratch)));
        let (input, is_exact) =
            (tick.state.controls.input, TickEnd::of(&character.state) == tick.end);
        Ok(Replayed { character, input, blockers, near, is_exact })
    }
}
