//! Steering that moves only along the facing, for a horse or a tank.

use crate::input::{Locomotion, Steering};
use crate::locomotion::facing::{turn_between, turn_towards};
use crate::math::{Bound, planar_direction, rotation_about};
use crate::state::State;
use crate::tick::context::{SupportMotion, TickContext};

/// Turns the facing, and points the tick's intent along it. Ground that makes `motion` turns the
/// velocity too, as far as it grips, so a tight turn neither skids nor loses speed.
#[inline(never)]
pub fn steer_along_facing(
    tick: &mut TickContext,
    state: &mut State,
    motion: Option<&SupportMotion>,
) {
    let TickContext { config, ref mut intent, up, dt, .. } = *tick;
    if tick.locomotion != Locomotion::Walk || tick.tuning.capsule.locked_axis.is_some() {
        return;
    }
    let (old, speed) = (state.posture.facing, intent.planar.length());
    let (most, stick) = (config.movement.turn_speed * dt, state.controls.input.stick());
    let is_tank = config.movement.steering == Steering::Tank && !intent.is_direct;
    if state.mode.is_holding() {
        if is_tank {
            intent.planar = (old * stick.y + old.cross(up) * stick.x).normalize_or_zero() * speed;
        }
        return;
    }
    let (facing, drive) = if is_tank {
        // Two keys ask for the whole speed and the whole turn, and so does a stick in a corner.
        let [turn, drive] =
            (stick / stick.abs().max_element().at_least(f32::MIN_POSITIVE)).to_array();
        let turned = rotation_about(up, -turn * stick.length() * most) * old;
        (planar_direction(turned, up).filter(|_| turn != 0.0).unwrap_or(old), drive * speed)
    } else if config.movement.lock_facing {
        let forward = state.controls.forward;
        (turn_towards(old, forward, up, most), intent.planar.dot(forward))
    } else {
        let wanted = planar_direction(intent.planar, up);
        (wanted.map_or(old, |wanted| turn_towards(old, wanted, up, most)), speed)
    };
    (state.posture.facing, intent.planar, intent.has_turned) = (facing, facing * drive, true);
    let grips = state.mode.is_ground() && !state.velocity.is_knocked && !intent.is_crouch_sliding;
    if let Some(ground) = motion.filter(|_| grips && facing != old) {
        let own = state.velocity.own;
        state.velocity.own =
            own.lerp(turn_between(old, facing, up) * own, ground.grip.factor.at_most(1.0));
    }
}
