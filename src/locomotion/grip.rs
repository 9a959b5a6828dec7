//! How firmly the ground holds the feet.

use crate::config::CharacterConfig;
use crate::math::{Bound, Vec3A, exp, powf, reject};

/// The tick rate, in Hz, for which the grip factors are stated. They are converted from it, so that
/// a slide is as long at any other rate.
const REFERENCE_RATE: f32 = 60.0;
/// The exponent of decay below which the mean is taken from its series. The exact quotient is
/// mostly rounding there, and is undefined at zero.
const SLIGHT_DECAY: f32 = 1.0e-3;
/// The sliding rate of plain ground with the default settings, per second. It counts as a friction
/// coefficient of 1, so that such ground holds on every slope up to 45°.
const PLAIN_RATE: f32 = 15.0;

/// The grip of one piece of ground.
#[derive(Clone, Copy)]
pub(crate) struct Grip {
    /// The collider's friction.
    pub friction: f32,
    /// The multiplier from the collider's surface rule.
    pub factor: f32,
    /// Whether the ground is a body that the character follows.
    pub is_platform: bool,
}

/// What braking leaves of a velocity over one tick.
#[derive(Clone, Copy)]
pub(super) struct Braking {
    /// The fraction that is left at the end of the tick.
    pub kept: f32,
    /// The fraction that is left on average over the tick, which gives the distance.
    pub mean: f32,
}

/// Returns the fraction of a change in the ground's velocity that is left as slip after `dt`.
/// `grip_factor` is the multiplier from the ground's surface rule.
#[inline]
pub(crate) fn slip_fraction(grip_factor: f32, config: &CharacterConfig, dt: f32) -> f32 {
    let grip = config.platform_grip_factor * grip_factor;
    if grip >= 1.0 { 0.0 } else { powf(1.0 - grip, REFERENCE_RATE * dt) }
}

impl Grip {
    /// Returns how fast a slide over this ground decays, per second.
    #[inline]
    pub fn sliding_rate(&self, config: &CharacterConfig) -> f32 {
        REFERENCE_RATE * config.slide_grip_factor * self.friction.at_least(0.0) * self.factor
    }

    /// Returns the acceleration with which a character slips down ground with this `normal`. It is
    /// level, and its length is measured along the surface.
    pub fn slip_acceleration(
        &self,
        config: &CharacterConfig,
        normal: Vec3A,
        gravity: Vec3A,
        up: Vec3A,
    ) -> Vec3A {
        let (downhill, friction) = (reject(normal, up), self.sliding_rate(config) / PLAIN_RATE);
        let excess = (downhill.length() - friction * normal.dot(up)).at_least(0.0);
        downhill.normalize_or_zero() * (excess * -gravity.dot(up).at_most(0.0))
    }

    /// Returns the braking over `dt`. A knock-back slides as far on a deck as on the floor, however
    /// well the deck otherwise holds its rider.
    pub(super) fn braking(&self, config: &CharacterConfig, is_knocked: bool, dt: f32) -> Braking {
        let slip = slip_fraction(self.factor, config, dt);
        let on_platform = Braking { kept: slip, mean: slip };
        if self.is_platform && !is_knocked {
            return on_platform;
        }
        let sliding = Braking::exponential(self.sliding_rate(config) * dt);
        if self.is_platform && slip > sliding.kept { on_platform } else { sliding }
    }
}

impl Braking {
    /// Returns a decay by `e^-exponent`. It is integrated exactly, so that the distance covered is
    /// the same at any tick rate.
    pub fn exponential(exponent: f32) -> Self {
        let kept = exp(-exponent);
        let mean =
            if exponent > SLIGHT_DECAY { (1.0 - kept) / exponent } else { 1.0 - 0.5 * exponent };
        Self { kept, mean }
    }
}
