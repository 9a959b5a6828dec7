//! The two ledge modes: hanging from a ledge, and climbing over it.

use rapier3d::math::Vector;

use super::holding::{land, move_on_wall};
use crate::controller::context::{NextMode, Outcome, SupportMotion, TickContext};
use crate::controller::mode::MovementMode;
use crate::controller::state::Velocity;
use crate::math::{planar_direction, reject};
use crate::motor::{Capsule, Motor, find_ground};
use crate::support::Support;

/// How far past the ledge's edge a climb ends, in padded radii. A climb that ended on the edge
/// itself would leave the round foot about to roll off.
const CLIMB_INSET: f32 = 0.5;
/// A climb that makes less than this fraction of its move in a tick is blocked, and ends. It would
/// otherwise push against an obstacle for ever.
const MIN_CLIMB_PROGRESS: f32 = 0.1;

/// Hangs still, until the wall tips over or something pushes the character off it.
#[inline(never)]
pub(super) fn hang(
    tick: &TickContext,
    motor: &mut Motor,
    ledge: &Support,
    motion: &SupportMotion,
    velocity: &mut Velocity,
) -> Outcome {
    let slid = move_on_wall(tick, motor, motion, velocity, Vector::ZERO);
    let capsule = motor.near.capsule();
    let is_tipped = capsule.is_walkable(ledge.normal) || capsule.is_walkable(-ledge.normal);
    let is_pushed_off = slid.position.distance(motion.carry) > capsule.skin;
    let unless_landed =
        if is_tipped || is_pushed_off { NextMode::New(MovementMode::Air) } else { NextMode::Same };
    let next = land(tick, motor, &slid, velocity).unwrap_or(unless_landed);
    Outcome::new(slid, next)
}

/// Climbs straight up until the feet clear the ledge, and then forward onto it.
#[inline(never)]
pub(super) fn climb_over(
    tick: &TickContext,
    motor: &mut Motor,
    ledge: &Support,
    motion: &SupportMotion,
    velocity: &mut Velocity,
) -> Outcome {
    let capsule = motor.near.capsule();
    let Capsule { up, padded_radius, slop, .. } = *capsule;
    let inward = planar_direction(-ledge.normal, up).unwrap_or(Vector::ZERO);
    let remaining =
        ledge.offset + inward * (CLIMB_INSET * padded_radius) + up * (padded_radius + slop);
    let is_rising = remaining.dot(up) > slop;
    let leg = if is_rising {
        up * remaining.dot(up)
    } else {
        capsule.apply_axis_lock(reject(remaining, up))
    };
    let step = leg.clamp_length_max(tick.config.climb.speed * tick.dt);
    let slid = move_on_wall(tick, motor, motion, velocity, step / tick.dt);

    let is_blocked =
        (slid.position - motion.carry).dot(step) <= MIN_CLIMB_PROGRESS * step.length_squared();
    if !is_blocked && (is_rising || step != leg) {
        return Outcome::new(slid, NextMode::Same);
    }
    velocity.own = Vector::ZERO;
    let ground = find_ground(motor, slid.position, padded_radius);
    Outcome::new(slid, NextMode::ground_or_air(ground))
}
