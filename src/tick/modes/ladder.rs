//! The ladder mode.

use super::holding::{is_ladder, land, move_on_wall, up_along};
use super::ledge::has_room_to_climb;
use crate::math::Vector;
use crate::motor::{Motor, SurfaceContact, Surroundings, find_ledge, find_wall};
use crate::state::{Hold, MovementMode, Velocity};
use crate::support::Support;
use crate::tick::context::{NextMode, Outcome, SupportMotion, TickContext};

/// Climbs up or down at the speed that the input asks for.
#[inline(never)]
pub(super) fn climb(
    tick: &TickContext,
    motor: &mut Motor,
    ladder: &Support,
    motion: &SupportMotion,
    velocity: &mut Velocity,
) -> Outcome {
    let wanted = up_along(ladder, tick.up) * tick.intent.climb;
    let slid = move_on_wall(tick, motor, motion, velocity, wanted);
    let next = land(tick, motor, &slid, velocity)
        .filter(|_| tick.intent.climb <= 0.0)
        .unwrap_or_else(|| NextMode::New(hold_at(tick, &mut motor.near, slid.position)));
    Outcome::new(slid, next)
}

/// Finds the ladder again at `base`. A character that climbs up to its top goes on over the ledge,
/// if there is room.
fn hold_at(
    tick: &TickContext,
    near: &mut Surroundings,
    base: Vector,
) -> MovementMode<SurfaceContact> {
    let Some(ladder) = find_wall(near, base, tick.config.climb.reach, is_ladder) else {
        return MovementMode::Air;
    };
    let radius = near.capsule().padded_radius;
    let top = (tick.intent.climb > 0.0).then(|| find_ledge(near, &ladder, base, -radius, radius));
    match top.flatten().filter(|top| has_room_to_climb(near, base, top.point)) {
        Some(top) => MovementMode::Holding(Hold::LedgeClimb, top),
        None => MovementMode::Holding(Hold::Ladder, ladder),
    }
}
