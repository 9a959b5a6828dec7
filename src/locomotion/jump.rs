//! The timers and counts behind coyote time, jump buffering, air jumps and variable jump height.

use crate::config::{JumpConfig, PlatformConfig};
use crate::error::{non_negative, point};
use crate::math::{Bound, Vec3A};
use crate::record::record;

/// How long `just_jumped` and `just_landed` stay true in the snapshot, in seconds. With one tick, a
/// game that draws less often than it steps would miss the animation.
const FLAG_DURATION: f32 = 0.1;
/// A deck slows down if it keeps less than this fraction of its speed in a tick. The rounding of a steady
/// one's poses does not count.
const SLOWING: f32 = 0.98;
/// A deck has stopped if it is left with less than this fraction of its speed.
const STOPPED: f32 = 0.5;

record! {
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub(crate) struct JumpState: Default {
        /// The time left in which a jump still works after walking off the ground.
        pub coyote_timer @0: f32 = 0.0 => non_negative,
        /// The time left for which a press waits for something to jump from.
        pub buffer_timer @1: f32 = 0.0 => non_negative,
        pub air_jumps_used @2: u8 = 0,
        /// Whether the character is rising from a jump.
        pub is_active @3: bool = false,
        /// Whether releasing the button has already cut this jump short.
        pub is_cut @4: bool = false,
        /// The time left for which the snapshot shows a take-off.
        pub jumped_timer @5: f32 = 0.0 => non_negative,
        /// The time left for which the snapshot shows a landing.
        pub landed_timer @6: f32 = 0.0 => non_negative,
        /// The velocity that the ground had before it slowed down, and the time for which that counts.
        pub momentum @7: Vec3A = Vec3A::ZERO => point,
        pub momentum_timer @8: f32 = 0.0 => non_negative,
    }
}

impl JumpState {
    /// Lets `dt` pass, and says whether a jump is wanted now.
    #[inline(always)]
    pub fn advance(&mut self, is_pressed: bool, config: &JumpConfig, dt: f32) -> bool {
        let Self { coyote_timer, buffer_timer, jumped_timer, landed_timer, .. } = self;
        for timer in [coyote_timer, buffer_timer, jumped_timer, landed_timer] {
            if *timer > 0.0 {
                *timer = (*timer - dt).at_least(0.0);
            }
        }
        if is_pressed {
            self.buffer_timer = config.buffer_time;
        }
        is_pressed || self.buffer_timer > 0.0
    }

    /// Starts the coyote time of a character that has left the ground without jumping.
    pub fn start_coyote_time(&mut self, config: &JumpConfig, dt: f32) {
        // The timer runs down before the next press is read, so half a tick is added to round it
        // up.
        let time = config.coyote_time;
        self.coyote_timer = if time > 0.0 { time + 0.5 * dt } else { 0.0 };
    }

    /// Takes in the `old` and the `new` velocity of the ground, which are `dt` apart.
    pub fn follow_deck(&mut self, [old, new]: [Vec3A; 2], config: &PlatformConfig, dt: f32) {
        self.momentum_timer = (self.momentum_timer - dt).at_least(0.0);
        if self.momentum_timer == 0.0 {
            self.momentum = Vec3A::ZERO;
        }
        if new.length() < SLOWING * old.length() && old.length() > self.momentum.length() {
            (self.momentum, self.momentum_timer) = (old, config.momentum_time + 0.5 * dt);
        }
    }

    /// Returns the velocity that a jump takes from ground that has this one `now`. Ground that has just
    /// stopped gives the one that it had, apart from any fall.
    pub fn inherited_velocity(&self, now: Vec3A, up: Vec3A) -> Vec3A {
        let has_stopped = now.length() < STOPPED * self.momentum.length();
        let shortfall = (now - self.momentum).dot(up).at_least(0.0);
        if has_stopped { self.momentum + up * shortfall } else { now }
    }

    pub fn take_off(&mut self) {
        let air_jumps_used = self.air_jumps_used;
        *self = Self {
            is_active: true,
            jumped_timer: FLAG_DURATION,
            air_jumps_used,
            ..Self::default()
        };
    }

    /// Returns the fraction of the rising speed to keep in this tick. The first tick of a jump in
    /// which the button is not held cuts the jump short.
    pub fn cut_on_release(&mut self, is_held: bool, config: &JumpConfig) -> f32 {
        let cuts_now = self.is_active && !self.is_cut && !is_held;
        self.is_cut |= cuts_now;
        if cuts_now { config.release_factor } else { 1.0 }
    }

    /// Ends the jump of a character that stands on or holds something again. A buffered press is
    /// kept.
    pub fn end(&mut self, has_landed: bool) {
        let landed_timer = if has_landed { FLAG_DURATION } else { 0.0 };
        *self = Self { buffer_timer: self.buffer_timer, landed_timer, ..Self::default() };
    }
}
