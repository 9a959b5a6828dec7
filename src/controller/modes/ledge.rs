//! The two ledge modes: hanging from a ledge, and climbing over it.

use rapier3d::math::Vector;

use super::holding::{land, move_held, move_on_wall};
use crate::controller::context::{NextMode, Outcome, SupportMotion, TickContext};
use crate::controller::mode::MovementMode;
use crate::controller::state::Velocity;
use crate::math::{planar_direction, reject};
use crate::motor::{Capsule, Motor, SlideConstraint, Surroundings, find_ground, fits};
use crate::support::Support;

/// How far past the ledge's edge a climb ends, in padded radii. A climb that ended on the edge
/// itself would leave the round foot about to roll off.
const CLIMB_INSET: f32 = 0.5;
/// A climb whose way is shortened by less than this fraction of its move in a tick is blocked, and
/// ends. It would otherwise push against an obstacle, or slide to and fro under one, for ever.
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

/// Says whether a capsule at `base` has room to rise beside `ledge`, and to stand on it. The ledge
/// is given as a point on its top.
pub fn has_room_to_climb(near: &mut Surroundings, base: Vector, ledge: Vector) -> bool {
    let Capsule { up, padded_radius, skin, slop, .. } = *near.capsule();
    let over = ledge + up * (padded_radius + slop);
    let beside = base + up * (over - base).dot(up);
    // A top that slopes up is in the way at the ledge's own height, so a higher place is tried too.
    let places = [over, over + up * (CLIMB_INSET * padded_radius)];
    fits(near, beside, skin - slop)
        && places.into_iter().any(|place| fits(near, place, skin - slop))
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
    let capsule = *motor.near.capsule();
    let Capsule { up, padded_radius, slop, .. } = capsule;
    let inward = planar_direction(-ledge.normal, up).unwrap_or(Vector::ZERO);
    let remaining =
        ledge.offset + inward * (CLIMB_INSET * padded_radius) + up * (padded_radius + slop);
    let legs = |way: Vector| (way.dot(up).max(0.0), capsule.apply_axis_lock(reject(way, up)));
    let (rise, forward) = legs(remaining);
    // What the rise leaves of the tick's travel goes forward. On a ledge that keeps tipping, there
    // is a little more to rise in every tick, and a climb that waited for it would never end.
    let travel = tick.config.climb.speed * tick.dt;
    let step = up * rise.min(travel) + forward.clamp_length_max((travel - rise).max(0.0));
    let constraint =
        if rise > travel { SlideConstraint::Free } else { SlideConstraint::OnPlane(up) };
    let slid = move_held(tick, motor, motion, velocity, step / tick.dt, constraint);

    let (rise_left, forward_left) = legs(remaining - (slid.position - motion.carry));
    let progress = rise - rise_left + forward.length() - forward_left.length();
    if progress > MIN_CLIMB_PROGRESS * travel && rise + forward.length() > travel {
        return Outcome::new(slid, NextMode::Same);
    }
    velocity.own = Vector::ZERO;
    let ground = find_ground(motor, slid.position, padded_radius);
    Outcome::new(slid, NextMode::ground_or_air(ground))
}
