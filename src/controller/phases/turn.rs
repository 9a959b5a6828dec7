//! Turning the character's facing.

use rapier3d::math::Vector;

use crate::controller::context::{NextMode, Outcome, TickContext};
use crate::controller::mode::MovementMode;
use crate::locomotion::facing::turn_towards;
use crate::math::planar_direction;

/// Turns `facing` towards `forward` if the facing is locked to that, or else towards the wall that
/// is held, or else the way that the character steers.
#[inline]
pub fn turn_facing(
    tick: &TickContext,
    facing: &mut Vector,
    mode: &MovementMode,
    outcome: &Outcome,
    forward: Vector,
) {
    let (up, movement) = (tick.up, &tick.config.movement);
    let wanted = match (&outcome.next, mode) {
        _ if movement.lock_facing => Some(forward),
        (NextMode::New(MovementMode::Holding(_, wall)), _) => planar_direction(-wall.normal, up),
        (NextMode::Same, MovementMode::Holding(_, wall)) => planar_direction(-wall.normal, up),
        _ => planar_direction(tick.intent.planar, up),
    };
    if let Some(wanted) = wanted {
        *facing = turn_towards(*facing, wanted, up, movement.turn_speed * tick.dt);
    }
}
