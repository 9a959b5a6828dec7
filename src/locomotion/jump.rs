//! The timers and counts behind a forgiving jump.

use serde::{Deserialize, Serialize};

use crate::config::JumpConfig;

/// How long a take-off or a landing shows in the snapshot, in seconds.
const MOMENT: f32 = 0.1;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct JumpMemory {
    /// The time left for which the ground still counts, after walking off it.
    pub coyote: f32,
    /// The time left for which a press waits for something to jump from.
    pub buffer: f32,
    pub air_jumps_used: u8,
    /// Whether the character is rising from a jump.
    pub is_active: bool,
    /// Whether releasing the button has already cut this jump short.
    pub is_cut: bool,
    /// The time left for which a take-off shows.
    pub jumped: f32,
    /// The time left for which a landing shows.
    pub landed: f32,
}

impl JumpMemory {
    /// Lets `dt` pass, and says whether a jump is wanted now.
    #[inline]
    pub fn advance(&mut self, is_pressed: bool, config: &JumpConfig, dt: f32) -> bool {
        for timer in [&mut self.coyote, &mut self.buffer, &mut self.jumped, &mut self.landed] {
            *timer = (*timer - dt).max(0.0);
        }
        if is_pressed {
            self.buffer = config.buffer_time;
        }
        is_pressed || self.buffer > 0.0
    }

    pub fn take_off(&mut self) {
        let air_jumps_used = self.air_jumps_used;
        *self = Self { is_active: true, jumped: MOMENT, air_jumps_used, ..Self::default() };
    }

    /// The share of the rising speed to keep in this tick.
    pub fn cut(&mut self, is_held: bool, config: &JumpConfig) -> f32 {
        let cuts_now = self.is_active && !self.is_cut && !is_held;
        self.is_cut |= cuts_now;
        if cuts_now { config.release_factor } else { 1.0 }
    }

    /// The character stands on or holds something again.
    pub fn come_to_rest(&mut self, has_landed: bool) {
        let landed = if has_landed { MOMENT } else { 0.0 };
        *self = Self { buffer: self.buffer, landed, ..Self::default() };
    }
}
