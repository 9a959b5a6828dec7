//! Swimming, under water and at its surface.

use super::controls::Intent;
use super::steering::Steered;
use crate::config::CharacterConfig;
use crate::math::{Bound, Vec3A};

/// The fastest that treading water lifts a swimmer, as a fraction of its swimming speed. At 1 it
/// could not dive, and near 0 it would take long to come up.
const TREADING_SPEED: f32 = 0.5;
/// How fast a swimmer closes on the surface, per second, as a fraction of the water's drag. More
/// would overshoot and bob.
const SURFACING_RATE: f32 = 0.5;

/// Fits the wanted rise of a swimmer whose shoulders are `depth` below the surface. It never
/// strokes up out of the water, and it treads water while the surface is within its own height.
pub(crate) fn keep_to_surface(intent: &mut Intent, depth: f32, config: &CharacterConfig) {
    let water = &config.flight;
    let surfacing = SURFACING_RATE * water.water_drag * depth.at_least(0.0);
    let height = 2.0 * (config.capsule_half_height + config.capsule_radius);
    if !intent.is_direct && depth < height && water.buoyancy >= 1.0 {
        intent.rise += surfacing.at_most(TREADING_SPEED * water.swim_speed);
    }
    intent.rise = intent.rise.at_most(surfacing);
    // A given velocity acts at once, which would hold the swimmer up in the air.
    intent.is_direct &= depth > -config.skin;
}

/// Returns how much of the water's lift and drag acts on a swimmer whose shoulders are at `depth`.
/// It is 1 up to the shoulders, and 0 once the feet are out.
pub(crate) fn immersion(depth: f32, config: &CharacterConfig) -> f32 {
    (1.0 + depth / (2.0 * config.capsule_half_height + config.capsule_radius)).clamp(0.0, 1.0)
}

/// Returns how much of the surface's rise and fall carries a swimmer whose shoulders are at `depth`.
/// It is 1 at the surface, and fades out over the swimmer's own height below that.
pub(crate) fn share_of_waves(depth: f32, config: &CharacterConfig) -> f32 {
    let height = 2.0 * (config.capsule_half_height + config.capsule_radius);
    immersion(depth, config) * (1.0 - (depth - config.capsule_radius) / height).clamp(0.0, 1.0)
}

pub(crate) fn swim(
    velocity: Vec3A,
    intent: &Intent,
    immersion: f32,
    gravity: Vec3A,
    up: Vec3A,
    config: &CharacterConfig,
    dt: f32,
) -> Steered {
    let (wish, water) = (intent.velocity(up), &config.flight);
    if intent.is_direct {
        return Steered::steady(wish, dt);
    }
    let (drag, weight) = (water.water_drag * immersion, 1.0 - water.buoyancy * immersion);
    Steered::against_drag(velocity, wish * drag + gravity * weight, drag, dt)
}
