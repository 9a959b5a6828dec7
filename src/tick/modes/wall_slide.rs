//! The wall slide mode.

use super::holding::{is_firm, land, move_on_wall, up_along};
use crate::locomotion::Intent;
use crate::math::Vec3A;
use crate::motor::{Motor, Path, SlideConstraint, Start, enter_gap, find_wall};
use crate::state::{Hold, MovementMode, Velocity};
use crate::support::Support;
use crate::tick::context::{NextMode, Outcome, SupportMotion, TickContext};

/// The least cosine, that of 70°, between the stick and a wall's normal for the stick to point into
/// or away from the wall. Steering along the wall would otherwise cling and let go by turns.
const STEERING_COS: f32 = 0.34;

/// Says whether the character steers clearly along `direction`. Steering so into a wall starts a
/// slide, and steering so away from the wall ends it.
pub fn steers_towards(intent: &Intent, direction: Vec3A) -> bool {
    intent.planar.normalize_or_zero().dot(direction) > STEERING_COS
}

/// Falls along the wall at no more than the slide speed, until the wall ends or the ground comes.
#[inline(never)]
pub(super) fn slide_down(
    tick: &TickContext,
    motor: &mut Motor,
    wall: &Support,
    motion: &SupportMotion,
    velocity: &mut Velocity,
) -> Outcome {
    let upward = up_along(wall, tick.up);
    let rise = (velocity.own + tick.gravity * tick.dt).dot(upward);
    let wanted = upward * rise.clamp(-tick.config.wall.slide_speed, 0.0);
    if motor.near.capsule().is_thin() && steers_towards(&tick.intent, -wall.normal) {
        let to = motion.carry + wanted * tick.dt - wall.normal * motor.near.capsule().slop;
        motor.near.gather_for_move(motion.carry, to);
        let path = Path { from: Start::TickStart, to, constraint: SlideConstraint::NoClimbing };
        if let Some(slid) = enter_gap(motor, path) {
            return Outcome::new(slid, NextMode::New(MovementMode::Air));
        }
    }
    let slid = move_on_wall(tick, motor, motion, velocity, wanted);
    let next = land(tick, motor, &slid, velocity).unwrap_or_else(|| {
        let skin = motor.near.capsule().skin;
        NextMode::New(match find_wall(&mut motor.near, slid.position, skin, is_firm) {
            Some(wall) => MovementMode::Holding(Hold::WallSlide, wall),
            None => MovementMode::Air,
        })
    });
    Outcome::new(slid, next)
}
