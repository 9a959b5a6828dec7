//! Turning the character's facing.

use crate::locomotion::facing::turn_towards;
use crate::math::{Vec3A, planar_direction};
use crate::state::MovementMode;
use crate::tick::context::{NextMode, TickContext};

/// Turns `facing` towards `forward` if the facing is locked to that, or else towards the wall that
/// is held, or else the way that the character steers.
#[inline(always)]
pub fn turn_facing(
    tick: &TickContext,
    facing: &mut Vec3A,
    mode: &MovementMode,
    next: &NextMode,
    forward: Vec3A,
) {
    let wall = match (next, mode) {
        _ if tick.config.movement.lock_facing => None,
        (NextMode::New(MovementMode::Holding(_, wall)), _) => Some(wall.normal),
        (NextMode::Same, MovementMode::Holding(_, wall)) => Some(wall.normal),
        _ => None,
    };
    match wall {
        Some(normal) => turn(tick, facing, planar_direction(-normal, tick.up)),
        None if tick.intent.has_turned => {}
        None => face_steering(tick, facing, forward),
    }
}

/// Does the same for a character that holds no wall.
#[inline(always)]
pub fn face_steering(tick: &TickContext, facing: &mut Vec3A, forward: Vec3A) {
    let is_locked = tick.config.movement.lock_facing;
    turn(
        tick,
        facing,
        if is_locked { Some(forward) } else { planar_direction(tick.intent.planar, tick.up) },
    );
}

#[inline(always)]
fn turn(tick: &TickContext, facing: &mut Vec3A, wanted: Option<Vec3A>) {
    if let Some(wanted) = wanted {
        *facing = turn_towards(*facing, wanted, tick.up, tick.config.movement.turn_speed * tick.dt);
    }
}
