//! Starting at rest on a deck, and not at rest in the world, after a spawn or a teleport.

use rapier3d::math::Vector;

use super::velocity_transfer::velocity_under;
use crate::controller::context::TickContext;
use crate::controller::state::{State, Velocity};
use crate::input::Locomotion;
use crate::motor::{Motor, find_ground};

/// Says whether the character has been put where it is since the last tick, and given no velocity.
/// One that got there by itself has a velocity, or has moved in the last tick.
#[inline]
pub fn is_newly_placed(state: &State) -> bool {
    state.mode.is_air()
        && state.velocity == Velocity::default()
        && state.previous_posture.base == state.posture.base
}

/// Gives a character that has been put just over a moving deck the velocity of that deck. The deck
/// would otherwise slide from under it while it drops.
#[inline(never)]
pub fn match_ground(tick: &TickContext, motor: &mut Motor, velocity: &mut Velocity) {
    if tick.locomotion != Locomotion::Walk || tick.gravity.dot(tick.up) >= 0.0 {
        return;
    }
    motor.near.gather_for_move(Vector::ZERO, Vector::ZERO);
    let depth = motor.near.capsule().snap_distance;
    if let Some(ground) = find_ground(motor, Vector::ZERO, depth)
        && tick.config.follow_platform
        && motor.near.collider(ground.collider).surface.followed
    {
        velocity.frame = velocity_under(&motor.near, &ground, true).velocity;
    }
}
