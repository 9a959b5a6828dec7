//! Playing ticks again on a copy of a character, with no effect on the world or on the game.

use crate::backend::Rules;
use crate::backend::{PastWorld, WorldView};
use crate::controller::character::CharacterController;
use crate::error::Check;
use crate::handle::RigidBodyHandle;
use crate::locomotion::Controls;
use crate::reaction::Requests;
use crate::state::{Setup, State};
use crate::tick::Sleep;

/// How far around a character the moving bodies are recorded, in its own heights. A correction
/// that is larger than this replays among bodies that were not recorded, and does not meet them.
const RECORDED_REACH: f32 = 2.0;

impl CharacterController {
    /// Records what a replay of the coming tick will need of `world`, with the body of its `frame`
    /// and those that are `named`.
    pub(crate) fn record_world(
        &self,
        world: &WorldView,
        frame: Option<RigidBodyHandle>,
        named: impl Iterator<Item = RigidBodyHandle>,
    ) -> PastWorld {
        let (state, config) = (&self.state, self.config());
        let support = state.mode.support().and_then(|on| on.attachment.and(on.body));
        let wanted = [frame, support, self.reference_body()].into_iter().flatten();
        let reach = RECORDED_REACH * 2.0 * (config.capsule_half_height + config.capsule_radius);
        let query = self.tuning.query_context(state, world, None);
        PastWorld::record(&query, wanted, named, self.position().into(), reach)
    }

    /// Returns a copy on which to play ticks that are not the character's own. It records nothing.
    pub(crate) fn understudy(&self) -> Self {
        Self {
            tuning: self.tuning.clone(),
            state: self.state,
            modifiers: self.modifiers.clone(),
            report: self.report.clone(),
            sleep: Sleep::default(),
            ownership: self.ownership.clone(),
            rules: self.rules.clone(),
            #[cfg(feature = "recording")]
            recorder: None,
        }
    }

    /// Runs one tick, and drops its impulses.
    pub(crate) fn replay_tick(
        &mut self,
        world: &WorldView,
        surfaces: Option<&dyn Rules>,
        dt: f32,
    ) -> Check {
        self.read_world(world, surfaces, dt)?;
        self.report.requests = Requests::default();
        // The impulse that would have brought the load up to speed has been dropped.
        if let Some(load) = &mut self.state.ground_load {
            load.velocity = self.state.velocity.in_world();
        }
        Ok(())
    }

    /// Takes over the result of a replay. What the game, its camera and its world have already been
    /// given stays as it is, and so do its settings and the controls that the player holds.
    pub(crate) fn adopt(&mut self, replayed: Self) {
        let State { controls, reported, ground_load, counter_scale, step_offset, .. } = self.state;
        let Controls { is_running, forward, has_no_camera, .. } = replayed.state.controls;
        let controls = Controls { is_running, has_no_camera, ..controls };
        let has_tipped = replayed.state.posture.up != self.state.posture.up
            || self.tuning.silhouette().is_some();
        let controls = match has_tipped {
            true => Controls { forward, look_is_new: true, ..controls },
            false => controls,
        };
        let setup =
            Setup { filter: self.filter(), order: self.step_order(), ..replayed.state.setup };
        self.state = State {
            setup,
            controls,
            reported,
            ground_load,
            counter_scale,
            step_offset,
            ..replayed.state
        };
        (self.modifiers, self.ownership) = (replayed.modifiers, replayed.ownership);
        self.sleep.wake_up();
    }
}
