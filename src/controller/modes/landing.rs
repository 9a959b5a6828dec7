//! Deciding whether a move through the air or down a wall has ended on the ground.

use rapier3d::math::Vector;

use crate::controller::context::TickContext;
use crate::input::Locomotion;
use crate::motor::{Motor, SlideResult, SurfaceContact, find_ground};

/// A contact whose normal has a greater cosine than this with the up axis may be ground, or may
/// lead to ground. Without the margin, every tick along a plumb wall would search for ground.
const UPWARD_COS: f32 = 0.01;
/// How far below the end of a slide to look for ground, in slops. A slide can stop a little short
/// of a surface, so the depth is not zero, but a deeper search would snap a falling character down
/// early.
const LANDING_DEPTH: f32 = 2.0;

/// Says whether the slide has ended against anything that faces upwards.
pub(super) fn has_upward_contact(tick: &TickContext, motor: &Motor, slid: &SlideResult) -> bool {
    motor.contacts.planes(slid).iter().any(|contact| contact.normal().dot(tick.up) > UPWARD_COS)
}

/// Finds the ground that a slide has ended on, unless the character is leaving it. `velocity` is
/// the character's velocity in the world.
pub(super) fn find_landing(
    tick: &TickContext,
    motor: &mut Motor,
    slid: &SlideResult,
    velocity: Vector,
) -> Option<SurfaceContact> {
    if tick.gravity.dot(tick.up) > 0.0 || !has_upward_contact(tick, motor, slid) {
        return None;
    }
    let slop = motor.near.capsule().slop;
    let ground = find_ground(motor, slid.position, LANDING_DEPTH * slop)?;
    let relative = velocity - motor.near.velocity_at(ground.collider, ground.point);
    let is_taking_off = tick.locomotion != Locomotion::Walk && tick.intent.rise > 0.0;
    (relative.dot(ground.normal) * tick.dt < slop && !is_taking_off).then_some(ground)
}
