//! Steering the character's own velocity on the ground, in the air and in water.

use super::controls::Intent;
use super::grip::{Braking, Grip};
use crate::config::CharacterConfig;
use crate::error::LARGEST;
use crate::math::{Bound, Vec3A, move_towards, planar_direction, reject, shear_onto_plane};

/// A slide that is slower than this, in capsule radii a second, is stopped. Decay alone never
/// reaches zero, so the character would creep for ever and never sleep.
const STOP_SPEED: f32 = 1.0e-3;
/// A squared speed of more than this many times the top one came from a knock or a landing. Without
/// the margin, rounding would brake a character that runs at its top speed.
const OVERSPEED_SQUARED: f32 = 1.001;
/// The decay in one tick below which the distance gained against drag is taken from its series. The
/// exact quotient is mostly rounding there.
const SLIGHT_DRAG: f32 = 0.03;

/// A velocity at the end of a tick, and the distance covered on the way.
#[derive(Clone, Copy)]
pub(crate) struct Steered {
    pub velocity: Vec3A,
    pub travel: Vec3A,
}

impl Steered {
    pub fn steady(velocity: Vec3A, dt: f32) -> Self {
        Self { velocity, travel: velocity * dt }
    }

    /// Speeds `velocity` up by `acceleration` while it decays at `drag` per second. It is
    /// integrated exactly, so the result is the same at any tick rate.
    pub fn against_drag(velocity: Vec3A, acceleration: Vec3A, drag: f32, dt: f32) -> Self {
        let (decay, gain) = (drag * dt, acceleration * dt);
        let Braking { kept, mean } = Braking::exponential(decay);
        let mean_gain = if decay > SLIGHT_DRAG { (1.0 - mean) / decay } else { 0.5 - decay / 6.0 };
        Self {
            velocity: (velocity * kept + gain * mean).clamp_length_max(LARGEST),
            travel: (velocity * mean + gain * mean_gain) * dt,
        }
    }
}

/// Steers on the ground. The velocities are perpendicular to the up axis, and their lengths are
/// speeds along the surface.
#[inline(always)]
pub(crate) fn on_ground(
    velocity: Vec3A,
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
    if intent.is_crouch_sliding {
        return crouch_slide(velocity, Vec3A::ZERO, config, dt);
    }
    if wish == Vec3A::ZERO {
        if velocity.length_squared() < (STOP_SPEED * config.capsule_radius).powi(2) {
            return Steered::steady(Vec3A::ZERO, dt);
        }
        let braking = grip.braking(config, is_knocked, dt);
        return Steered {
            velocity: velocity * braking.kept,
            travel: velocity * (braking.mean * dt),
        };
    }
    let mut velocity = velocity;
    // Speed from a knock or a landing is lost as it would be with the stick released.
    let top = config.max_run_vel.at_least(config.max_walk_vel);
    if velocity.length_squared() > OVERSPEED_SQUARED * wish.length_squared().at_least(top * top) {
        let own = velocity.clamp_length_max(wish.length());
        velocity = own.lerp(velocity, grip.braking(config, is_knocked, dt).kept);
    }
    Steered::steady(
        move_towards(velocity, wish, config.movement.acceleration * grip.factor * dt),
        dt,
    )
}

/// Slides on from `velocity`, on ground that adds the acceleration `downhill`.
#[inline(never)]
pub(crate) fn crouch_slide(
    velocity: Vec3A,
    downhill: Vec3A,
    config: &CharacterConfig,
    dt: f32,
) -> Steered {
    let free = velocity + downhill * dt;
    let slower = (free.length() - config.crouch.slide_deceleration * dt).at_most(LARGEST);
    let end = free.clamp_length_max(slower.at_least(config.crouch.speed));
    Steered { velocity: end, travel: (velocity + end) * (0.5 * dt) }
}

/// Says whether a crouched character that has this `velocity` over the ground is in a slide.
#[inline]
pub(crate) fn is_sliding_speed(velocity: Vec3A, config: &CharacterConfig) -> bool {
    config.crouch.slide_deceleration > 0.0
        && velocity.length_squared() > OVERSPEED_SQUARED * config.crouch.speed.powi(2)
}

/// Steers a jump or a fall. `steep_slope` is the normal of a slope that the character slides down.
/// `lift` acts beside `gravity`, and `extra` does while the character falls.
#[inline(always)]
pub(crate) fn in_air(
    velocity: Vec3A,
    intent: &Intent,
    steep_slope: Option<Vec3A>,
    [gravity, extra, lift]: [Vec3A; 3],
    up: Vec3A,
    config: &CharacterConfig,
    dt: f32,
) -> Steered {
    let planar = reject(velocity, up);
    let mut change = air_control(planar, intent, config, dt) - planar;
    // Steering into the slope would hold the character up on it.
    if let Some(downhill) = steep_slope.and_then(|normal| planar_direction(normal, up)) {
        change -= downhill * change.dot(downhill).at_most(0.0);
    }
    let start = velocity + change;
    // The part of the tick that comes after the apex has the falling gravity. To give a whole tick
    // one or the other would let rounding decide where a jump lands.
    let pull = start.dot(gravity);
    let falling = match extra == Vec3A::ZERO || pull >= 0.0 {
        true => dt,
        false => (dt + pull / (gravity + lift).dot(gravity).at_least(0.0)).at_least(0.0),
    };
    let mut end = start + gravity * dt + extra * falling;
    end += lift * dt;
    let fastest = config.air.max_fall_speed.at_least(-start.dot(up));
    end += up * (-end.dot(up) - fastest).at_least(0.0);
    end = end.clamp_length_max(LARGEST);
    // The mean velocity is exact under steady gravity, so a jump is as high at any tick rate.
    let travel = (start + end) * (0.5 * dt) - extra * (0.5 * falling * (dt - falling));
    Steered { velocity: end, travel }
}

/// Returns how much higher and faster a jump that `rises` at this speed ends a tick, for the lighter
/// gravity at its top. `pull` is the usual gravity. Both are exact, so a jump is the same at any rate.
pub(crate) fn apex_gain(rises: f32, pull: f32, config: &CharacterConfig, dt: f32) -> [f32; 2] {
    let (edge, falling) = (config.jump.apex_speed, pull * config.falling_gravity_scale);
    let [light, usual] = [config.jump.apex_gravity_scale, 1.0].map(|scale| {
        let (mut height, mut speed, mut left) = (0.0, rises, dt);
        let bands =
            [(edge, pull), (0.0, pull * scale), (-edge, falling * scale), (f32::MIN, falling)];
        for (slowest, loss) in bands {
            let time = if speed > slowest { left.at_most((speed - slowest) / loss) } else { 0.0 };
            height += (speed - 0.5 * loss * time) * time;
            (speed, left) = (speed - loss * time, left - time);
        }
        [height, speed]
    });
    [light[0] - usual[0], light[1] - usual[1]]
}

#[inline(always)]
fn air_control(planar: Vec3A, intent: &Intent, config: &CharacterConfig, dt: f32) -> Vec3A {
    if intent.is_direct {
        return intent.planar;
    }
    let Some(direction) = intent.planar.try_normalize() else {
        return planar * Braking::exponential(config.air.drag * dt).kept;
    };
    // Holding the stick the way that a launch goes must not brake it.
    let speed = intent.planar.length().at_least(planar.dot(direction));
    move_towards(planar, direction * speed, config.air.acceleration * dt)
}

/// Returns the upward speed, besides `jump_vel`, with which a character that runs at `velocity`
/// clears a slope with this `normal` by the height of a jump on the flat.
///
/// The run's own rise is not enough. On a slope the set speed is measured along the surface, and in
/// the air it is level, so air control gains speed towards the hill during the jump.
pub(crate) fn uphill_jump_rise(
    velocity: Vec3A,
    intent: &Intent,
    normal: Vec3A,
    gravity: Vec3A,
    up: Vec3A,
    config: &CharacterConfig,
) -> f32 {
    let rise = velocity.dot(up);
    let Some(heading) = planar_direction(velocity, up).filter(|_| rise > 0.0 && normal != up)
    else {
        return 0.0;
    };
    let (speed, launch, g) = (velocity.dot(heading), config.jump_vel, -gravity.dot(up));
    let (grade, gain) =
        (rise / speed, intent.planar.dot(heading).at_most(velocity.length()) - speed);
    if gain <= 0.0 || g <= 0.0 {
        return rise;
    }
    if intent.is_direct {
        return rise + grade * gain;
    }
    // Seen from the slope, air control adds to gravity for as long as it gains speed.
    let acceleration = config.air.acceleration;
    let (pull, gaining_time) = (g + grade * acceleration, gain / acceleration);
    let if_gaining_to_apex = launch * (pull / g).sqrt();
    let needed = match gaining_time * pull < if_gaining_to_apex {
        true => {
            grade * gain + (launch * launch - g * grade * gain * gaining_time).at_least(0.0).sqrt()
        }
        false => if_gaining_to_apex,
    };
    rise + needed - launch
}

pub(crate) fn flying(
    velocity: Vec3A,
    intent: &Intent,
    up: Vec3A,
    config: &CharacterConfig,
    dt: f32,
) -> Steered {
    let wish = intent.velocity(up);
    let step = if intent.is_direct { f32::INFINITY } else { config.flight.acceleration * dt };
    Steered::steady(move_towards(velocity, wish, step), dt)
}

/// Tips `flat` up or down onto the plane with this `normal`, keeping its heading and its length.
#[inline(always)]
pub(crate) fn tilt_onto_plane(flat: Vec3A, normal: Vec3A, up: Vec3A) -> Vec3A {
    if normal == up {
        return flat;
    }
    with_length_of(shear_onto_plane(flat, normal, up), flat)
}

/// Undoes [`tilt_onto_plane`].
#[inline(always)]
pub(crate) fn flatten(sloped: Vec3A, up: Vec3A) -> Vec3A {
    if sloped.dot(up) == 0.0 { sloped } else { with_length_of(reject(sloped, up), sloped) }
}

#[inline(always)]
fn with_length_of(direction: Vec3A, other: Vec3A) -> Vec3A {
    let scale = (other.length_squared() / direction.length_squared()).sqrt();
    if scale.is_finite() { direction * scale } else { Vec3A::ZERO }
}
