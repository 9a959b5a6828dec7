//! The character's own velocity, on the ground, in the air and in water.

use rapier3d::math::Vector;

use super::controls::Intent;
use super::grip::{Braking, Grip};
use crate::config::CharacterConfig;
use crate::error::LARGEST;
use crate::math::{across, approach, heading};

/// A slide slower than this, in capsule radii a second, has stopped. Decay alone never would.
const STANDSTILL: f32 = 1.0e-3;
/// A squared speed this many times the wanted one is more than the stick's own doing.
const OVERSPEED: f32 = 1.001;

/// A velocity at the end of a tick, and the distance covered on the way.
#[derive(Clone, Copy)]
pub(crate) struct Steered {
    pub velocity: Vector,
    pub travel: Vector,
}

impl Steered {
    fn steady(velocity: Vector, dt: f32) -> Self {
        Self { velocity, travel: velocity * dt }
    }
}

/// Ground steering, in the plane across the up axis. The length is the speed along the surface.
#[inline]
pub(crate) fn on_ground(
    velocity: Vector,
    intent: &Intent,
    grip: &Grip,
    is_knocked: bool,
    config: &CharacterConfig,
    dt: f32,
) -> Steered {
    let wish = intent.planar;
    if intent.is_direct && !is_knocked {
        return Steered::steady(wish, dt);
    }
    if wish == Vector::ZERO {
        if velocity.length_squared() < (STANDSTILL * config.capsule_radius).powi(2) {
            return Steered::steady(Vector::ZERO, dt);
        }
        let braking = grip.braking(config, is_knocked, dt);
        return Steered {
            velocity: velocity * braking.kept,
            travel: velocity * (braking.mean * dt),
        };
    }
    let mut velocity = velocity;
    // Speed from a knock or a landing is lost as it would be with the stick released.
    let top = config.max_run_vel.max(config.max_walk_vel);
    if velocity.length_squared() > OVERSPEED * wish.length_squared().max(top * top) {
        let own = velocity.clamp_length_max(wish.length());
        velocity = own.lerp(velocity, grip.braking(config, is_knocked, dt).kept);
    }
    Steered::steady(approach(velocity, wish, config.movement.acceleration * grip.factor * dt), dt)
}

/// A jump or a fall. `bank` is the normal of a steep slope being slid down.
pub(crate) fn in_air(
    velocity: Vector,
    intent: &Intent,
    bank: Option<Vector>,
    gravity: Vector,
    up: Vector,
    config: &CharacterConfig,
    dt: f32,
) -> Steered {
    let planar = across(velocity, up);
    let mut change = air_control(planar, intent, config, dt) - planar;
    // Steering into the slope would hold the character up on it.
    if let Some(downhill) = bank.and_then(|normal| heading(normal, up)) {
        change -= downhill * change.dot(downhill).min(0.0);
    }
    let start = velocity + change;
    let is_falling = start.dot(gravity) > 0.0;
    let mut end =
        start + gravity * (dt * if is_falling { config.falling_gravity_scale } else { 1.0 });
    let fastest = config.air.max_fall_speed.max(-start.dot(up));
    end += up * (-end.dot(up) - fastest).max(0.0);
    end = end.clamp_length_max(LARGEST);
    // The mean of the two is exact under steady gravity, so a jump is as high at any tick rate.
    Steered { velocity: end, travel: (start + end) * (0.5 * dt) }
}

fn air_control(planar: Vector, intent: &Intent, config: &CharacterConfig, dt: f32) -> Vector {
    if intent.is_direct {
        return intent.planar;
    }
    let Some(direction) = intent.planar.try_normalize() else {
        return planar * Braking::exponential(config.air.drag * dt).kept;
    };
    // Holding the stick the way that a launch goes must not brake it.
    let speed = intent.planar.length().max(planar.dot(direction));
    approach(planar, direction * speed, config.air.acceleration * dt)
}

pub(crate) fn flying(
    velocity: Vector,
    intent: &Intent,
    up: Vector,
    config: &CharacterConfig,
    dt: f32,
) -> Steered {
    let wish = intent.planar + up * intent.rise;
    let step = if intent.is_direct { f32::INFINITY } else { config.flight.acceleration * dt };
    Steered::steady(approach(velocity, wish, step), dt)
}

pub(crate) fn swimming(
    velocity: Vector,
    intent: &Intent,
    gravity: Vector,
    up: Vector,
    config: &CharacterConfig,
    dt: f32,
) -> Steered {
    let (wish, water) = (intent.planar + up * intent.rise, &config.flight);
    if intent.is_direct {
        return Steered::steady(wish, dt);
    }
    let terminal = wish + gravity * ((1.0 - water.buoyancy) / water.water_drag);
    let drag = Braking::exponential(water.water_drag * dt);
    Steered {
        velocity: terminal.lerp(velocity, drag.kept),
        travel: terminal.lerp(velocity, drag.mean) * dt,
    }
}

/// `flat` tipped up or down onto the plane with this `normal`, keeping its heading and length.
#[inline]
pub(crate) fn incline(flat: Vector, normal: Vector, up: Vector) -> Vector {
    if normal == up {
        return flat;
    }
    with_length_of(flat - up * (normal.dot(flat) / normal.dot(up)), flat)
}

/// The reverse of [`incline`].
#[inline]
pub(crate) fn level(sloped: Vector, up: Vector) -> Vector {
    if sloped.dot(up) == 0.0 { sloped } else { with_length_of(across(sloped, up), sloped) }
}

fn with_length_of(direction: Vector, other: Vector) -> Vector {
    let scale = (other.length_squared() / direction.length_squared()).sqrt();
    if scale.is_finite() { direction * scale } else { Vector::ZERO }
}
