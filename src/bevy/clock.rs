//! How far each physics context has stepped, in any of `bevy_rapier3d`'s timestep modes.

use bevy::ecs::entity::EntityHashMap;
use bevy::prelude::*;
use bevy_rapier3d::prelude::{
    RapierConfiguration, RapierContextSimulation, SimulationToRenderTime, TimestepMode,
};
use rapier3d::prelude::IntegrationParameters;

use crate::error::SHORTEST_TICK;
use crate::math::Bound;

/// A tick lags if its frame is this many times as long. The frames of a game that keeps its rate
/// vary by less.
const LAGGING: f32 = 1.25;

/// The time of one context. A tick is all of the steps that one run of the physics has made.
#[derive(Clone, Copy, Debug)]
pub(super) struct Clock {
    /// The parameters of one step that is as long as the last tick.
    pub params: IntegrationParameters,
    /// The length of the tick before that one.
    pub previous_dt: f32,
    /// Whether the last run of the physics made a tick.
    pub has_ticked: bool,
    /// Whether `TimestepMode::Variable` has cut the last tick well short of its frame.
    pub is_lagging: bool,
    /// Whether the game has stopped the context's time.
    is_paused: bool,
    /// The number of whole steps in the last tick. Only `TimestepMode::Interpolated` makes several.
    steps: usize,
    /// How far through the last tick `bevy_rapier3d` draws the bodies that it interpolates.
    alpha: f32,
}

impl Clock {
    fn new(params: IntegrationParameters) -> Self {
        let previous_dt = params.dt;
        Self {
            params,
            previous_dt,
            has_ticked: false,
            is_lagging: false,
            is_paused: false,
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
    (mode, frame): (Res<TimestepMode>, Res<Time>),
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
    clocks.was_read = true;
    clocks.clocks.retain(|&context, _| contexts.contains(context));
    for (context, simulation, configuration, time) in contexts {
        let new = || Clock::new(simulation.integration_parameters);
        let clock = clocks.clocks.entry(context).or_insert_with(new);
        // A paused context keeps the statistics of its last step.
        clock.is_paused = !(is_running && configuration.physics_pipeline_active);
        clock.is_lagging = matches!(*mode, TimestepMode::Variable { max_dt, .. }
            if pace * frame.delta_secs() > LAGGING * max_dt);
        match clock.is_paused {
            true => clock.has_ticked = false,
            false => clock.advance(simulation, *mode, -time.diff),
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
