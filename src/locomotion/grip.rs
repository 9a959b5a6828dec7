//! How firmly the ground holds the feet.

use crate::config::CharacterConfig;
use crate::math::{exp, powf};

/// The grip factors are stated for ticks of this rate, and converted to any other.
const REFERENCE_RATE: f32 = 60.0;

/// The hold of one piece of ground.
#[derive(Clone, Copy)]
pub(crate) struct Grip {
    /// The collider's friction.
    pub friction: f32,
    /// The surface rule's multiplier.
    pub factor: f32,
    /// Whether the ground is a body that the character follows.
    pub is_platform: bool,
}

/// What braking leaves of a velocity over one tick.
#[derive(Clone, Copy)]
pub(crate) struct Braking {
    /// The share left at the end.
    pub kept: f32,
    /// The share left on average, which gives the distance.
    pub mean: f32,
}

impl Grip {
    /// The share of a change in the ground's velocity that is left as slip after `dt`.
    #[inline]
    pub fn slip(&self, config: &CharacterConfig, dt: f32) -> f32 {
        let grip = config.platform_grip_factor * self.factor;
        if grip >= 1.0 { 0.0 } else { powf(1.0 - grip, REFERENCE_RATE * dt) }
    }

    /// Braking for `dt`. A knock slides as far on a deck as on the floor, however well the deck
    /// otherwise holds its rider.
    pub fn braking(&self, config: &CharacterConfig, is_knocked: bool, dt: f32) -> Braking {
        let slip = self.slip(config, dt);
        let on_platform = Braking { kept: slip, mean: slip };
        if self.is_platform && !is_knocked {
            return on_platform;
        }
        let rate = REFERENCE_RATE * config.slide_grip_factor * self.friction.max(0.0) * self.factor;
        let sliding = Braking::exponential(rate * dt);
        if self.is_platform && slip > sliding.kept { on_platform } else { sliding }
    }
}

impl Braking {
    /// Decay by `e^-amount`, integrated exactly so that the distance is the same at any tick rate.
    pub fn exponential(amount: f32) -> Self {
        /// Below this the quotient for the mean is mostly rounding.
        const SLIGHT: f32 = 1.0e-3;
        let kept = exp(-amount);
        Self {
            kept,
            mean: if amount > SLIGHT { (1.0 - kept) / amount } else { 1.0 - 0.5 * amount },
        }
    }
}
