//! Deciding whether a move through the air or down a wall has ended on the ground.

use crate::math::{Bound, Vec3A};
use crate::motor::{
    Capsule, Motor, SHEER_COS, SlideResult, SurfaceContact, find_ground, flat_foot_ground,
};
use crate::tick::context::TickContext;

/// How far from the end of a slide to look for ground, in slops. A slide that has smoothed over a
/// seam can stop two slops short of the edge itself, and would hover there with any less. A deeper
/// search would snap a falling character down early.
const LANDING_GAP: f32 = 3.0;

/// Says whether the slide has ended against anything that faces upwards.
pub(super) fn has_upward_contact(tick: &TickContext, motor: &Motor, slid: &SlideResult) -> bool {
    motor.contacts.planes(slid).iter().any(|contact| contact.normal().dot(tick.up) > SHEER_COS)
}

/// Finds the ground that a slide has ended on, unless the character is leaving it. `velocity` is
/// the character's velocity in the world.
pub(super) fn find_landing(
    tick: &TickContext,
    motor: &mut Motor,
    slid: &SlideResult,
    velocity: Vec3A,
) -> Option<SurfaceContact> {
    let &Capsule { slop, has_flat_foot, .. } = motor.near.capsule();
    let is_taking_off = !tick.locomotion.is_on_foot() && tick.intent.rise > 0.0;
    if is_taking_off || tick.gravity.dot(tick.up) > 0.0 {
        return None;
    }
    let on_edge = has_flat_foot.then(|| flat_foot_ground(&mut motor.near, slid.position, true));
    let ground = on_edge.flatten().or_else(|| ground_met(tick, motor, slid))?;
    let relative = velocity - motor.near.velocity_at(ground.collider, ground.point);
    (relative.dot(ground.normal) * tick.dt < slop).then_some(ground)
}

fn ground_met(tick: &TickContext, motor: &mut Motor, slid: &SlideResult) -> Option<SurfaceContact> {
    let slop = motor.near.capsule().slop;
    // A wall or a roof can push the capsule off a floor that has stopped its fall.
    let floors = motor.contacts.planes_met(slid).iter().filter(|contact| contact.is_walkable);
    let depths = floors.map(|floor| {
        (floor.clearance(slid.position).at_least(0.0) + LANDING_GAP * slop)
            / floor.normal().dot(tick.up)
    });
    let depth = depths.reduce(f32::at_most);
    let depth = depth.or(has_upward_contact(tick, motor, slid).then_some(LANDING_GAP * slop));
    find_ground(motor, slid.position, depth?)
}
