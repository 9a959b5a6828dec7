//! The settings of a flyer.

use std::f32::consts::FRAC_PI_6;

use crate::error::{Error, non_negative, positive};
use crate::record::{Lengths, Value, settings};

/// A part of a support's motion that a [`PerchProfile`] limits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Quantity {
    /// The slot's speed, in m/s.
    LinearSpeed,
    /// The support's rate of turn, in rad/s.
    AngularSpeed,
    /// The slot's acceleration, in m/s².
    Acceleration,
}

settings! {
    /// What a flyer can do, and what it will land on. Angles are in radians.
    PerchProfile {
        /// The fastest slot that it will land on, in m/s. Keep it well under `max_speed`.
        max_platform_linear_speed @0, with_max_platform_linear_speed, "maxPlatformLinearSpeed": f32
            = 2.0 => non_negative, scaled;
        /// The fastest turning support that it will land on, in rad/s.
        max_platform_angular_speed @1, with_max_platform_angular_speed, "maxPlatformAngularSpeed": f32
            = FRAC_PI_6 => non_negative;
        /// The hardest accelerating slot that it will land on, in m/s². Keep it well under
        /// `max_acceleration`.
        max_platform_acceleration @2, with_max_platform_acceleration, "maxPlatformAcceleration": f32
            = 3.0 => non_negative, scaled;
        /// A slot that moves farther than this in one tick, in m, has teleported.
        teleport_distance @3, with_teleport_distance, "teleportDistance": f32 = 0.5 => positive, scaled;
        /// A slot that turns farther than this in one tick has teleported.
        teleport_angle @4, with_teleport_angle, "teleportAngle": f32 = FRAC_PI_6 => positive;
        /// The flyer's top speed, in m/s. Low makes the approach long.
        max_speed @5, with_max_speed, "maxSpeed": f32 = 8.0 => positive, scaled;
        /// The flyer's greatest acceleration, in m/s². Low makes wide turns; high looks weightless.
        max_acceleration @6, with_max_acceleration, "maxAcceleration": f32 = 12.0 => positive, scaled;
        /// How fast the flyer turns, in rad/s. Low delays the touchdown.
        max_turn_speed @7, with_max_turn_speed, "maxTurnSpeed": f32 = 6.0 => positive;
        /// How long the touchdown lasts before the flyer counts as perched, in s.
        touchdown_time @8, with_touchdown_time, "touchdownTime": f32 = 0.25 => non_negative;
        /// How long a take-off lasts before the game has the flyer back, in s.
        take_off_time @9, with_take_off_time, "takeOffTime": f32 = 0.25 => non_negative;
        /// How long the flyer veers away after an abort, in s.
        recovery_time @10, with_recovery_time, "recoveryTime": f32 = 0.5 => non_negative;
    }
}

impl PerchProfile {
    /// Checks every setting.
    ///
    /// # Errors
    /// Names the first setting that is out of range.
    pub fn validate(&self) -> Result<(), Error> {
        self.check()
    }

    /// Returns the same flyer for a world with `length_unit` units to the metre, such as pixels.
    #[must_use]
    pub fn scaled(self, length_unit: f32) -> Self {
        Lengths::scaled(self, length_unit)
    }
}
