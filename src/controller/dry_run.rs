//! A dry run of a walk: real ticks of a spare state, whose impulses are never applied.

use crate::backend::QueryContext;
use crate::input::{Locomotion, MovementInput};
use crate::locomotion::steering::{flatten, tilt_onto_plane};
use crate::math::{Bound, Vec3A, reject};
use crate::motor::MAX_STRIDE;
use crate::probe::MoveProbe;
use crate::state::{Posture, State};
use crate::tick::{self, Cache, Givens, Report, Tuning};

/// The shortest and the longest stride, in padded radii. Between the two it is that of the real
/// walk, so that both round a corner on the same line. The shortest bounds the time that a probe
/// takes.
const STRIDES: [f32; 2] = [0.02, MAX_STRIDE];
/// The slowest and the fastest walk, in padded radii a second. The limits keep the time step in
/// range whatever the config.
const SPEEDS: [f32; 2] = [1.0, 100.0];

struct DryRun<'a> {
    tuning: &'a Tuning,
    query: &'a QueryContext<'a>,
    cache: Cache,
    state: State,
    report: Report,
}

/// Walks a copy of the character `real` from `posture` by the level part of `translation`, at the
/// pace that it would have in ticks of `tick_length`.
pub(super) fn walk(
    tuning: &Tuning,
    real: &State,
    posture: Posture,
    query: &QueryContext,
    translation: Vec3A,
    tick_length: f32,
) -> MoveProbe {
    let (config, capsule, setup) = (&tuning.config, &tuning.capsule, real.setup);
    let state = State { setup, posture, has_started: true, ..State::new(config, Vec3A::ZERO) };
    let mut run =
        DryRun { tuning, query, cache: Cache::default(), state, report: Report::default() };
    let [[slowest, fastest], [shortest, longest]] =
        [SPEEDS, STRIDES].map(|limits| limits.map(|limit| limit * capsule.padded_girth()));
    let speed =
        real.controls.pace(config, posture.is_crouching, posture.up).clamp(slowest, fastest);
    let stride = (speed * tick_length).at_least(shortest).at_most(longest);
    run.settle(stride / speed);

    let level = capsule.apply_axis_lock(reject(translation, posture.up));
    let strides = if level == Vec3A::ZERO {
        0
    } else {
        (level.length() / stride).round().at_least(1.0) as u32
    };
    // Taking several strides as one, where nothing is met, saves most of the time.
    let at_once = (longest / stride) as u32;
    let (velocity, dt) =
        (level.normalize_or_zero() * speed, level.length() / speed / strides as f32);
    let (mut taken, mut lost, mut leaves_ground) = (0, 0.0, !run.state.mode.is_ground());
    while taken < strides {
        if at_once > 1
            && taken % at_once == 0
            && strides - taken >= at_once
            && run.stride_if_clear(velocity, at_once as f32 * dt)
        {
            taken += at_once;
            continue;
        }
        let before = run.state.posture.base;
        run.tick(velocity, dt);
        let (is_on_ground, base) = (run.state.mode.is_ground(), run.state.posture.base);
        let is_stopped = is_on_ground && base == before;
        let count = if is_stopped { strides - taken } else { 1 };
        lost += if is_stopped { speed } else { run.speed_lost(velocity) } * dt * count as f32;
        (taken, leaves_ground) = (taken + count, leaves_ground || !is_on_ground);
    }
    MoveProbe {
        position: run.state.posture.center(config).as_vec3(),
        is_on_ground: run.state.mode.is_ground(),
        is_blocked: lost > capsule.slop,
        leaves_ground,
    }
}

impl DryRun<'_> {
    fn tick(&mut self, velocity: Vec3A, dt: f32) {
        let Self { tuning, query, cache, state, report } = self;
        let input = MovementInput::default().with_crouch(state.posture.is_crouching);
        state.controls.set_input(input.with_velocity(velocity));
        tick::run(&Givens::new(tuning, query, state, dt), state, None, report, cache);
    }

    /// Puts the character down on any ground within its snap distance, and makes it a walker.
    fn settle(&mut self, dt: f32) {
        let (start, capsule) = (self.state, &self.tuning.capsule);
        self.state.setup.locomotion = Locomotion::Manual;
        self.tick(-start.posture.up * (capsule.snap_distance.at_least(capsule.skin) / dt), dt);
        if !self.state.mode.is_ground() {
            self.state = start;
        }
        self.state.setup.locomotion = Locomotion::Walk;
    }

    /// Returns how much of `velocity` the last tick lost to something in its way.
    fn speed_lost(&self, velocity: Vec3A) -> f32 {
        let (own, up) = (self.state.velocity.own, self.state.posture.up);
        let mut normals = self.report.contacts.iter().map(|contact| contact.normal);
        match self.state.mode.is_ground() {
            true => flatten(own, up).distance(velocity),
            // The edge that a fall rolls off changes the velocity too, but is not in its way.
            false if normals.all(|normal| normal.dot(velocity.into()) >= 0.0) => 0.0,
            false => reject(own, up).distance(velocity),
        }
    }

    /// Takes a long stride, unless anything turns it aside or its ground changes.
    fn stride_if_clear(&mut self, velocity: Vec3A, dt: f32) -> bool {
        let before = self.state;
        self.tick(velocity, dt);
        let (up, slop) = (before.posture.up, self.tuning.capsule.slop);
        let moved = (self.state.posture.base - before.posture.base).as_vec3a();
        let is_clear = match (before.mode.ground(), self.state.mode.ground()) {
            (Some(old), Some(new)) => {
                let along = |normal| moved.distance(tilt_onto_plane(velocity * dt, normal, up));
                along(old.normal).at_least(along(new.normal)) < slop
                    && self.report.contacts.len() == 1
            }
            (None, None) => self.report.contacts.is_empty(),
            _ => false,
        };
        if !is_clear {
            self.state = before;
        }
        is_clear
    }
}
