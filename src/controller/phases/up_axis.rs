//! Turning the capsule's up axis to follow gravity.

use std::f32::consts::TAU;

use rapier3d::math::Vector;

use crate::config::CharacterConfig;
use crate::controller::state::State;
use crate::locomotion::facing::tilt_towards;
use crate::math::planar_direction;

/// The farthest that a turn may move an end of the capsule in one tick, in capsule radii. The turn
/// is not swept, so a larger one could carry the core through a wall.
const MAX_END_TRAVEL: f32 = 0.5;

/// Turns the up axis towards the opposite of `gravity`, and every stored direction along with it.
#[inline]
pub fn follow_gravity(state: &mut State, gravity: Vector, config: &CharacterConfig, dt: f32) {
    let is_first_tick = !std::mem::replace(&mut state.has_started, true);
    let posture = &mut state.posture;
    if gravity.cross(posture.up) == Vector::ZERO && gravity.dot(posture.up) <= 0.0 {
        return;
    }
    let Some(wanted) = (-gravity).try_normalize().filter(|&wanted| wanted != posture.up) else {
        return;
    };
    let safe_angle = MAX_END_TRAVEL * config.capsule_radius / config.capsule_half_height;
    let max_angle =
        if is_first_tick { TAU } else { (config.movement.up_turn_speed * dt).min(safe_angle) };
    let (rotation, up) = tilt_towards(posture.up, wanted, posture.facing, max_angle);
    let center = posture.center(config);
    let turn_level = |direction: Vector| {
        planar_direction(rotation * direction, up).unwrap_or(up.any_orthonormal_vector())
    };

    (posture.up, posture.facing) = (up, turn_level(posture.facing));
    state.controls.forward = turn_level(state.controls.forward);
    if !state.controls.look_is_new {
        state.controls.look = (rotation * state.controls.look).normalize();
    }
    // A walker on a planet turns about its base, to keep its feet down. Any other turn is about the
    // capsule's centre.
    if state.mode.is_ground() && up == wanted {
        state.velocity.own = rotation * state.velocity.own;
    } else {
        posture.set_center(center, config);
    }
    if is_first_tick {
        state.previous_posture = state.posture;
    }
    state.reanchor();
}
