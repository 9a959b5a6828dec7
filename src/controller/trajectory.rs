//! Foreseeing where the present input leads, by running the coming ticks on a copy of the character.

use super::character::CharacterController;
use crate::backend::{PastWorld, QueryContext, ReadWorld, StepOrder, WorldView};
use crate::error::{Error, Named, between, require};
use crate::math::{Bound, Pose};
use crate::probe::{Trajectory, TrajectorySample};
use crate::support::Motion;

/// The longest trajectory in seconds, its most samples, and its shortest tick in seconds. Together they
/// bound the time and the memory that one call takes.
const MAX_SECONDS: f32 = 10.0;
const MAX_SAMPLES: usize = 4096;
const SHORTEST_FORESEEN_TICK: f32 = 1.0e-3;
/// The length of a tick, in seconds, if neither the character nor the world has one.
const USUAL_TICK: f32 = 1.0 / 60.0;
/// A character that is slower than this, in capsule radii a second, has stopped. It brakes to nothing
/// within a few millimetres.
const STOPPED: f32 = 0.1;

/// The bodies near a character, going on as they move now.
struct Forecast {
    world: PastWorld,
    motions: Vec<Motion>,
    /// How far the bodies' clock must be put on to agree with the character's, in seconds.
    lag: f32,
}

impl CharacterController {
    /// Where the present input would take the character in the next `seconds`, as a number of evenly
    /// spaced `samples`. It changes nothing.
    ///
    /// The character's real ticks are run, as long as its last one, so the path has its steps, walls,
    /// jumps and layered moves. The 32 nearest bodies that can move keep the velocities that they have
    /// now. None is pushed, and the others are left out.
    ///
    /// # Errors
    /// If `seconds` is not from 0 to 10, or `samples` is not from 1 to 4,096. Also if the next step would
    /// be refused, or the last step's surface rules [must be given](Self::can_fit).
    pub fn trajectory(
        &self,
        world: &impl ReadWorld,
        seconds: f32,
        samples: usize,
    ) -> Result<Trajectory, Error> {
        between(seconds, 0.0, MAX_SECONDS).named("seconds")?;
        require(
            (1..=MAX_SAMPLES).contains(&samples),
            samples,
            format_args!("from 1 to {MAX_SAMPLES}"),
        )
        .named("samples")?;
        let (present, rules) = (world.view(), self.rules.for_query(world)?);
        let dt = [self.state.last_tick.dt, present.params.dt].into_iter().find(|&dt| dt > 0.0);
        let dt = dt.unwrap_or(USUAL_TICK).at_least(SHORTEST_FORESEEN_TICK);
        super::step::is_tick_due(&present, dt)?;

        let mut ghost = self.understudy();
        ghost.confirm_body(&present);
        let mut forecast = ghost.forecast(&present, seconds, dt);
        let mut ticks = vec![ghost.sample(0.0)];
        let mut stop = ghost.has_stopped().then_some(ticks[0]);
        // The last tick is not run for the sake of rounding alone.
        for tick in 1..=(seconds / dt - 1.0e-3).ceil() as u32 {
            let time = tick as f32 * dt;
            forecast.place(
                if self.step_order() == StepOrder::BeforeWorld { time - dt } else { time },
                dt,
            );
            ghost.replay_tick(&forecast.world.view(&present), rules, dt)?;
            ticks.push(ghost.sample(time));
            stop = stop.or(ticks.last().copied()).filter(|_| ghost.has_stopped());
        }
        let landing = ticks.windows(2).find(|two| !two[0].is_on_ground && two[1].is_on_ground);
        let times = (1..=samples).map(|index| seconds * (index as f32 / samples as f32));
        let samples = times.map(|time| sample_between(&ticks, time, dt)).collect();
        Ok(Trajectory { samples, landing: landing.map(|two| two[1]), stop })
    }

    fn sample(&self, time: f32) -> TrajectorySample {
        let is_on_ground = self.state.mode.is_ground();
        TrajectorySample { time, position: self.position(), facing: self.facing(), is_on_ground }
    }

    fn has_stopped(&self) -> bool {
        !self.state.mode.is_air()
            && self.state.velocity.relative().length() < STOPPED * self.config().capsule_radius
    }

    fn forecast(&self, present: &WorldView, seconds: f32, dt: f32) -> Forecast {
        let (state, config) = (&self.state, self.config());
        let carrying = self.carrying_body();
        let targets = self.moves().filter_map(|(_, layer)| layer.target_body);
        let held = [
            state.mode.support().and_then(|on| on.attachment.and(on.body)),
            self.seat().map(|seat| seat.0),
            self.reference_body(),
        ];
        // A body may come towards the character as fast as that goes itself.
        let fall = if state.mode.is_air() || state.controls.presses.jump {
            0.5 * state.gravity(present).length() * seconds
        } else {
            0.0
        };
        let pace = state.velocity.in_world().length()
            + config.max_run_vel.at_least(config.max_walk_vel)
            + fall;
        let reach = 2.0 * (pace * seconds + config.capsule_half_height + config.capsule_radius);
        let query = &QueryContext {
            order: StepOrder::AfterWorld,
            ..self.tuning.query_context(state, present, None)
        };
        let world = PastWorld::record(
            query,
            held.into_iter().flatten().chain(targets),
            [].into_iter(),
            self.position().into(),
            reach,
        );
        let motion_of = |handle| match present.mover(handle) {
            Some(body) => Motion::observe(query, handle, body),
            None => Motion::at_rest(Pose::IDENTITY),
        };
        // Between the character's step and the world's, one of the two is a tick ahead.
        let lag = carrying.map_or(0.0, |(body, on)| {
            let (motion, anchor) = (motion_of(body), on.anchor.point.as_vec3());
            let miss = |lag: &f32| (motion.pose_after(*lag) * anchor).distance(on.pose * anchor);
            [0.0, dt, -dt].into_iter().min_by(|a, b| miss(a).total_cmp(&miss(b))).unwrap_or(0.0)
        });
        Forecast { motions: world.handles().map(motion_of).collect(), world, lag }
    }
}

impl Forecast {
    /// Puts the bodies where they will be at this `time`, before a step of `dt`.
    fn place(&mut self, time: f32, dt: f32) {
        let poses =
            |motion: &Motion| [0.0, dt].map(|ahead| motion.pose_after(self.lag + time + ahead));
        self.world.place(self.motions.iter().map(poses), dt);
    }
}

/// Blends the two `ticks`, each of length `dt`, that `time` lies between.
fn sample_between(ticks: &[TrajectorySample], time: f32, dt: f32) -> TrajectorySample {
    let index = ((time / dt) as usize).min(ticks.len() - 1);
    let (from, to) = (ticks[index], ticks[(index + 1).min(ticks.len() - 1)]);
    let share = ((time - from.time) / dt).clamp(0.0, 1.0);
    let nearer = if share < 0.5 { from } else { to };
    let facing = from.facing.lerp(to.facing, share).normalize_or(nearer.facing);
    TrajectorySample { time, position: from.position.lerp(to.position, share), facing, ..nearer }
}
