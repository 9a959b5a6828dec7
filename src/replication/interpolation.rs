//! Drawing another player a little in the past, between two of its states.

use std::collections::VecDeque;

use super::message::State;
use crate::config::CharacterConfig;
use crate::error::{Error, Named, between, is_valid_pose, non_negative, tick_length};
use crate::math::{Bound, DVec3, Pose, Rotation, Vector, look_rotation};
use crate::snapshot::{Animation, Mode};
use crate::wire;

/// The most states that are kept. The oldest go first.
const CAPACITY: usize = 256;
/// The longest delay that is accepted, in seconds. At 240 Hz the states that are kept just cover it.
const MAX_DELAY: f32 = 1.0;
/// The most that the clock runs fast or slow to catch up, as a fraction. More would show in a walk.
const MAX_SLEW: f64 = 0.05;
/// A clock that is out by more than this, in seconds, is set at once. It would take too long to
/// catch up.
const MAX_CLOCK_ERROR: f64 = 0.5;

/// Another player, as it is to be drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RemotePose {
    /// The capsule's centre.
    pub position: Vector,
    /// The point under the capsule that is on a level floor.
    pub foot_position: Vector,
    /// Turns -Z to the facing and +Y to the up axis.
    pub rotation: Rotation,
    /// The velocity relative to the ground.
    pub relative_velocity: Vector,
    /// What holds the character up.
    pub mode: Mode,
    /// The clip to play.
    pub animation: Animation,
    /// How far a mantle, a vault or a climb over a ledge has got, from 0 to 1.
    pub climb_progress: f32,
    /// The game's own number for what the character is doing.
    pub custom_mode: u32,
}

/// Plays back another player's states, a fixed time behind the newest.
///
/// The blend is made in the deck's frame, and is placed on the deck as this client draws it. The
/// feet therefore stay on a moving deck, however late the states are. When the states run out, the
/// player stays where it last was on that deck.
#[derive(Clone, Debug)]
pub struct Interpolation {
    config: CharacterConfig,
    tick_length: f64,
    /// The delay, in ticks.
    delay: f64,
    /// The states, from the oldest to the newest.
    states: VecDeque<wire::State>,
    /// The tick that is drawn, counted from that of the oldest state.
    clock: f64,
    /// The number of ticks that the clock has yet to catch up.
    clock_error: f64,
}

/// One state, on the deck as it is drawn now.
struct Placed {
    base: DVec3,
    half_height: f32,
    rotation: Rotation,
    velocity: Vector,
    speed_in_world: f32,
}

impl Interpolation {
    /// A playback for a player with this `config`, from a server whose ticks last `dt`. It runs
    /// `delay` seconds behind. Three times the interval between states rides out one that is lost.
    ///
    /// # Errors
    /// If a setting is out of range, `dt` is 0 or over 10, or `delay` is not from 0 to 1.
    pub fn new(config: CharacterConfig, dt: f32, delay: f32) -> Result<Self, Error> {
        config.validate()?;
        tick_length(dt)?;
        between(delay, 0.0, MAX_DELAY).named("delay")?;
        let (tick_length, delay) = (f64::from(dt), f64::from(delay / dt));
        Ok(Self {
            config,
            tick_length,
            delay,
            states: VecDeque::new(),
            clock: 0.0,
            clock_error: 0.0,
        })
    }

    /// Takes in a state. One that is no newer than the newest is dropped.
    pub fn receive(&mut self, state: &State) {
        let is_first = self.states.is_empty();
        if self.states.back().is_some_and(|newest| state.0.tick <= newest.tick) {
            return;
        }
        let last = self.states.back().map_or(0.0, |newest| self.time_of(newest));
        self.states.push_back(state.0.clone());
        let target = self.time_of(&state.0) - self.delay;
        // A clock that has run past the last state can be put back unseen, as after a server's hitch.
        self.clock = self.clock.at_most(last.at_least(target));
        self.clock_error = target - self.clock;
        if is_first || self.clock_error.abs() * self.tick_length > MAX_CLOCK_ERROR {
            self.clock += std::mem::take(&mut self.clock_error);
        }
        self.forget_the_past();
    }

    /// Lets `seconds` pass. Call it once in each frame.
    ///
    /// # Errors
    /// If `seconds` is negative or not finite.
    pub fn advance(&mut self, seconds: f32) -> Result<(), Error> {
        non_negative(&seconds).named("seconds")?;
        let ticks = f64::from(seconds) / self.tick_length;
        let slew = self.clock_error.clamp(-MAX_SLEW * ticks, MAX_SLEW * ticks);
        (self.clock, self.clock_error) = (self.clock + ticks + slew, self.clock_error - slew);
        self.forget_the_past();
        Ok(())
    }

    /// Where to draw the player. `deck_pose` is given a body's [id](super::BodyIds), and returns
    /// the pose at which that body is drawn in this frame.
    ///
    /// It gives `None` before the first state, and while the player's deck has no pose.
    pub fn sample(&self, deck_pose: impl Fn(u64) -> Option<Pose>) -> Option<RemotePose> {
        let earlier = self.states.front()?;
        let later = self.states.get(1).unwrap_or(earlier);
        let (from, to) = (self.place(earlier, &deck_pose)?, self.place(later, &deck_pose));
        let (to, span) = (to.as_ref().unwrap_or(&from), self.time_of(later));
        // Blending across a teleport would send the player through walls.
        let speed =
            self.config.platform.max_mover_speed + from.speed_in_world.at_least(to.speed_in_world);
        let is_a_move = from.base.distance(to.base) <= f64::from(speed) * span * self.tick_length;
        let fraction =
            if span > 0.0 && is_a_move { (self.clock / span).clamp(0.0, 1.0) } else { 0.0 };

        let (base, blend) = (from.base.lerp(to.base, fraction), fraction as f32);
        let rotation = from.rotation.slerp(to.rotation, blend).normalize();
        let above_base =
            |height: f32| (base + (rotation * Vector::Y * height).as_dvec3()).as_vec3();
        // Only between two states on the ground is the player known to be on it.
        let shown = if earlier.mode == Mode::Ground && fraction > 0.0 { later } else { earlier };
        let progress = |state: &wire::State| f32::from(state.climb_progress) / f32::from(u8::MAX);
        let (begun, ended) = match progress(earlier) {
            begun if later.mode == earlier.mode || begun == 0.0 => (begun, progress(later)),
            begun => (begun, 1.0),
        };
        Some(RemotePose {
            position: above_base(from.half_height + (to.half_height - from.half_height) * blend),
            foot_position: above_base(-(self.config.capsule_radius + self.config.skin)),
            rotation,
            relative_velocity: from.velocity.lerp(to.velocity, blend),
            mode: shown.mode,
            animation: shown.animation,
            climb_progress: begun + (ended - begun) * blend,
            custom_mode: shown.custom_mode,
        })
    }

    fn place(
        &self,
        state: &wire::State,
        deck_pose: impl Fn(u64) -> Option<Pose>,
    ) -> Option<Placed> {
        let frame = state.frame.map_or(Some(Pose::IDENTITY), deck_pose).filter(is_valid_pose)?;
        let (base, up, facing) = state.posture(&frame);
        let (rotation, velocity) = (look_rotation(facing, up), state.relative_velocity());
        Some(Placed {
            base,
            half_height: self.config.half_height(state.is_crouching),
            rotation,
            velocity: Vector::from(rotation * velocity),
            speed_in_world: (velocity + state.precision.rate(state.frame_velocity)).length(),
        })
    }

    /// Returns the tick of `state` as the clock counts it.
    fn time_of(&self, state: &wire::State) -> f64 {
        self.states.front().map_or(0.0, |oldest| (state.tick - oldest.tick) as f64)
    }

    /// Drops the states before the last one that the clock has passed, and any over the capacity.
    fn forget_the_past(&mut self) {
        while let Some(time) = self.states.get(1).map(|second| self.time_of(second))
            && (time <= self.clock || self.states.len() > CAPACITY)
        {
            self.states.pop_front();
            self.clock -= time;
        }
    }
}
