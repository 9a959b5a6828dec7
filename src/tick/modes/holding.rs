//! What the modes that hold a wall have in common. Each is carried by the same anchor as standing.

use super::landing::find_landing;
use crate::math::{Vec3A, planar_direction};
use crate::motor::{
    Motor, NearbyCollider, Path, SlideConstraint, SlideResult, Start, clip_velocity, slide,
};
use crate::state::{MovementMode, Velocity};
use crate::support::Support;
use crate::tick::context::{NextMode, SupportMotion, TickContext};

/// Says whether a collider can take the character's weight as a wall or a ledge.
pub fn is_firm(collider: &NearbyCollider) -> bool {
    !collider.kind.is_light()
}

/// Returns the direction up along a `wall`, which may lean.
pub(super) fn up_along(wall: &Support, up: Vec3A) -> Vec3A {
    planar_direction(up, wall.normal).unwrap_or(up)
}

/// Rides the body that is held, and moves over it at the velocity `wanted`.
pub(super) fn move_on_wall(
    tick: &TickContext,
    motor: &mut Motor,
    motion: &SupportMotion,
    velocity: &mut Velocity,
    wanted: Vec3A,
) -> SlideResult {
    move_held(tick, motor, motion, velocity, wanted, SlideConstraint::Free)
}

/// Does the same, and turns aside from obstacles by `constraint`.
pub(super) fn move_held(
    tick: &TickContext,
    motor: &mut Motor,
    motion: &SupportMotion,
    velocity: &mut Velocity,
    wanted: Vec3A,
    constraint: SlideConstraint,
) -> SlideResult {
    let wanted = motor.near.capsule().apply_axis_lock(wanted);
    let to = motion.carry + wanted * tick.dt;
    motor.near.gather_for_move(motion.carry, to);
    let slid = slide(motor, Path { from: Start::TickStart, to, constraint });
    velocity.frame = motion.velocity;
    velocity.own = clip_velocity(motor, &slid, wanted, motion.velocity, Vec3A::ZERO, constraint);
    slid
}

/// Returns the ground mode if a move down a wall has reached the ground.
pub(super) fn land(
    tick: &TickContext,
    motor: &mut Motor,
    slid: &SlideResult,
    velocity: &Velocity,
) -> Option<NextMode> {
    let ground = find_landing(tick, motor, slid, velocity.in_world())?;
    Some(NextMode::New(MovementMode::Ground(ground)))
}
