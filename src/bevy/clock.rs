//! How far each physics context has stepped, in any of `bevy_rapier`'s timestep modes.

use super::physics::prelude::{
    RapierConfiguration, RapierContextSimulation, SimulationToRenderTime, TimestepMode,
};
use super::physics::rapier::prelude::IntegrationParameters;
use bevy::ecs::entity::EntityHashMap;
use bevy::prelude::*;

use crate::error::SHORTEST_TICK;
use crate::math::Bound;

/// The clocks that a game may move a deck by. In order, they are the physics' own, `Time<Fixed>`, and
/// `Time<Virtual>` as it was in the last frame and as it is in this one.
pub(super) const CLOCKS: usize = 4;
const FIXED: usize = 1;
const LAST_FRAME: usize = 2;
const THIS_FRAME: usize = 3;
/// A pace that is this near to 1 differs from it only by rounding.
const SAME_PACE: f32 = 1.0e-5;

/// The time of one context. A tick is all of the steps that one run of the physics has made.
#[derive(Clone, Copy, Debug)]
pub(super) struct Clock {
    /// The parameters of one step that is as long as the last tick.
    pub params: IntegrationParameters,
    /// The length of the tick before that one.
    pub previous_dt: f32,
    /// Whether the last run of the physics made a tick.
    pub has_ticked: bool,
    /// How many times as fast as the physics each of the [`CLOCKS`] ran in the last tick.
    pub paces: [f32; CLOCKS],
    /// The index of the one that the game's systems see in the physics' schedule.
    pub likeliest: usize,
    /// What Bevy's clocks read at both ends of the last tick, in seconds.
    readings: [[f64; CLOCKS]; 2],
    /// The seconds of physics that are meant to pass in one of theirs.
    time_scale: f32,
    /// Whether the game has stopped the context's time.
    is_paused: bool,
    /// The number of whole steps in the last tick. Only `TimestepMode::Interpolated` makes several.
    steps: usize,
    /// How far through the last tick `bevy_rapier` draws the bodies that it interpolates.
    alpha: f32,
}

impl Clock {
    fn new(params: IntegrationParameters, now: [f64; CLOCKS], is_fixed: bool) -> Self {
        let previous_dt = params.dt;
        Self {
            params,
            previous_dt,
            has_ticked: false,
            paces: [1.0; CLOCKS],
            likeliest: if is_fixed { FIXED } else { THIS_FRAME },
            readings: [now; 2],
            time_scale: 1.0,
            is_paused: true,
            steps: 1,
            alpha: 1.0,
        }
    }

    /// Takes in a run of the physics that was not paused.
    fn advance(&mut self, simulation: &RapierContextSimulation, mode: TimestepMode, lead: f32) {
        let params = simulation.integration_parameters;
        let (step_length, substeps) = match mode {
            TimestepMode::Fixed { substeps, .. } | TimestepMode::Variable { substeps, .. } => {
                (params.dt, substeps)
            }
            TimestepMode::Interpolated { dt, time_scale, substeps } => (dt * time_scale, substeps),
        };
        let all_substeps = simulation.step_stats().num_steps;
        let steps = all_substeps.checked_div(substeps).unwrap_or(0);
        let dt = step_length * steps as f32;
        self.has_ticked = dt >= SHORTEST_TICK;
        if self.has_ticked {
            let num_solver_iterations = params.num_solver_iterations * all_substeps;
            (self.previous_dt, self.steps) = (self.params.dt, steps);
            self.params = IntegrationParameters { dt, num_solver_iterations, ..params };
        }
        self.alpha = match mode {
            TimestepMode::Interpolated { dt, .. } => 1.0 - lead / (dt * self.steps as f32),
            _ => 1.0,
        };
    }

    /// Takes in what Bevy's clocks read `now`, at the end of a tick.
    fn compare(&mut self, now: [f64; CLOCKS], time_scale: f32) {
        (self.readings, self.time_scale) = ([self.readings[1], now], time_scale);
        for (index, now) in now.into_iter().enumerate().skip(FIXED) {
            let passed = (now - self.readings[0][index]) as f32;
            let pace = passed * time_scale / self.params.dt;
            self.paces[index] = if (pace - 1.0).abs() < SAME_PACE { 1.0 } else { pace };
        }
    }

    /// Returns by how many seconds of physics a deck that keeps the clock with this `index` is drawn
    /// ahead of a character that is drawn `alpha` of the way through the last tick.
    pub fn lead(&self, index: usize, alpha: f32, frame: &Time<Virtual>) -> Option<f32> {
        let [start, end] = self.readings.map(|at| (frame.elapsed_secs_f64() - at[index]) as f32);
        (index >= LAST_FRAME && !self.is_paused).then(|| start.lerp(end, alpha) * self.time_scale)
    }
}

/// The clock of each context, by the context's entity.
#[derive(Resource, Default)]
pub(super) struct Clocks {
    clocks: EntityHashMap<Clock>,
    /// Whether the physics is in one of the fixed schedules.
    pub is_fixed: bool,
    /// Whether `PhysicsSet::StepSimulation` has run since the clocks were last read from it.
    has_run: bool,
    /// Whether `CharacterSystems::Step` has run in this run of the physics' schedule.
    was_read: bool,
}

impl Clocks {
    pub fn get(&self, context: Entity) -> Option<&Clock> {
        self.clocks.get(&context)
    }

    /// Returns the clock of `context`, if the last run of the physics made a tick there.
    pub fn ticked(&self, context: Entity) -> Option<&Clock> {
        self.get(context).filter(|clock| clock.has_ticked)
    }

    /// Says whether the game has stopped a context's time, through the physics or Bevy's own clock.
    /// `TimestepMode::Fixed` takes no notice of that clock outside the fixed schedules.
    pub fn is_paused(&self, context: Entity, time: &Time<Virtual>) -> bool {
        self.get(context).is_some_and(|clock| {
            clock.is_paused
                || (time.effective_speed() == 0.0 && (self.is_fixed || !clock.has_ticked))
        })
    }

    /// Returns the farthest that Rapier lets a body go in one tick, in any context.
    pub fn longest_move(&self) -> f32 {
        let in_tick = |clock: &Clock| clock.params.max_linear_velocity() * clock.params.dt;
        self.clocks.values().map(in_tick).fold(0.0, Bound::at_least)
    }

    /// Returns how far through its last tick a context is drawn. The fixed schedules go on while
    /// the physics is paused, and would otherwise replay that tick for ever.
    pub fn alpha(&self, context: Entity, fixed_time: &Time<Fixed>) -> f32 {
        match self.is_fixed {
            true => self.ticked(context).map_or(1.0, |_| fixed_time.overstep_fraction()),
            false => self.get(context).map_or(1.0, |clock| clock.alpha),
        }
    }
}

/// Runs beside the simulation, so that a game can pause both with a run condition on its set.
pub(super) fn note_run(mut clocks: ResMut<Clocks>) {
    clocks.has_run = true;
}

pub(super) fn read_clocks(
    mut clocks: ResMut<Clocks>,
    (mode, frame, fixed): (Res<TimestepMode>, Res<Time<Virtual>>, Res<Time<Fixed>>),
    contexts: Query<(
        Entity,
        &RapierContextSimulation,
        &RapierConfiguration,
        &SimulationToRenderTime,
    )>,
) {
    let (TimestepMode::Fixed { dt: pace, .. }
    | TimestepMode::Variable { time_scale: pace, .. }
    | TimestepMode::Interpolated { time_scale: pace, .. }) = *mode;
    let is_running = std::mem::take(&mut clocks.has_run) && pace > 0.0;
    let (elapsed, is_fixed) = (frame.elapsed_secs_f64(), clocks.is_fixed);
    let now = [0.0, fixed.elapsed_secs_f64(), elapsed - frame.delta_secs_f64(), elapsed];
    let time_scale = match *mode {
        TimestepMode::Fixed { dt, .. } if is_fixed => dt / fixed.timestep().as_secs_f32(),
        TimestepMode::Fixed { .. } => 1.0,
        _ => pace,
    };
    clocks.was_read = true;
    clocks.clocks.retain(|&context, _| contexts.contains(context));
    for (context, simulation, configuration, time) in contexts {
        let new = || Clock::new(simulation.integration_parameters, now, is_fixed);
        let clock = clocks.clocks.entry(context).or_insert_with(new);
        // A paused context keeps the statistics of its last step.
        let is_paused = !(is_running && configuration.physics_pipeline_active);
        let was_paused = std::mem::replace(&mut clock.is_paused, is_paused);
        match is_paused {
            true => clock.has_ticked = false,
            false => clock.advance(simulation, *mode, -time.diff),
        }
        if was_paused {
            // The game may or may not have stopped its decks too, so that time is not counted.
            (clock.readings, clock.paces) = ([now; 2], [1.0; CLOCKS]);
        } else if clock.has_ticked {
            clock.compare(now, time_scale);
        }
    }
}

/// Pauses every clock if a run condition has kept the characters from stepping.
pub(super) fn pause_unread_clocks(mut clocks: ResMut<Clocks>) {
    if !std::mem::take(&mut clocks.was_read) {
        clocks.has_run = false;
        for clock in clocks.clocks.values_mut() {
            (clock.is_paused, clock.has_ticked) = (true, false);
        }
    }
}
