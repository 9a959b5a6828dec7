//! Clipping a velocity against the surfaces that a slide ended on.
//!
//! The slop and the solver's tolerance are lengths. Here they serve as speeds of that length a
//! second, which is well under anything that can be seen.

use super::constraints::{
    MAX_WEDGE_GAIN, Planes, add_axis_lock, add_slide_constraint, keep_falling, solve,
};
use super::contact_plane::{ContactPlane, Priority};
use super::context::{Motor, SlideResult};
use super::path::SlideConstraint;
use crate::geometry::Plane;
use crate::math::{Bound, Vec3A};

/// Returns the velocity nearest to `velocity` that does not run into what `slide` touches. Walkable
/// surfaces are left to the search for ground.
///
/// All the velocities are relative to `frame`. `carried` is the one that the capsule would have
/// with no effort of the character's own.
#[inline(always)]
pub(crate) fn clip_velocity(
    motor: &Motor,
    slide: &SlideResult,
    velocity: Vec3A,
    frame: Vec3A,
    carried: Vec3A,
    constraint: SlideConstraint,
) -> Vec3A {
    match motor.contacts.planes(slide) {
        [] => velocity,
        touched => clip_against(motor, touched, velocity, frame, carried, constraint),
    }
}

fn clip_against(
    motor: &Motor,
    touched: &[ContactPlane],
    velocity: Vec3A,
    frame: Vec3A,
    carried: Vec3A,
    constraint: SlideConstraint,
) -> Vec3A {
    let (near, capsule) = (&motor.near, motor.near.capsule());
    let (mut planes, mut fastest_surface) = (Planes::new(), 0.0_f32);
    let is_pushing = |contact: &ContactPlane| {
        let surface = near.velocity_at(contact.collider, contact.point) - frame;
        contact.firmness.priority == Priority::Crushing
            && contact.normal().dot(surface - carried) > capsule.slop
    };
    let contacts = touched.iter().filter(|contact| !contact.is_walkable);
    for contact in contacts.clone() {
        let normal = contact.normal();
        let surface = near.velocity_at(contact.collider, contact.point) - frame;
        fastest_surface = fastest_surface.at_least(surface.distance(carried));
        let closing_speed = normal.dot(surface);
        let is_newly_hit = contact.clearance(near.viewpoint.carry) > capsule.slop;
        let offset = match contact.firmness {
            firmness if firmness.imparts_velocity => closing_speed,
            // The other side is about to make room for a capsule that is pushed.
            firmness if firmness.only_blocks() && contacts.clone().any(is_pushing) => continue,
            firmness if firmness.only_blocks() => {
                closing_speed.at_most(normal.dot(carried).at_least(0.0))
            }
            // An impulse is about to knock the surface out of the way.
            firmness if firmness.allowance > 0.0 && is_newly_hit => continue,
            // The surface may stop the capsule, but gives it speed only through an impulse.
            _ => closing_speed.at_most(normal.dot(velocity).at_least(normal.dot(carried))),
        };
        planes.push(Plane { normal, offset });
    }
    if planes.is_empty() {
        return velocity;
    }
    let push = planes.iter().fold(0.0, |most, plane| (-plane.clearance(carried)).at_least(most));
    let farthest =
        velocity.distance(carried) + fastest_surface + MAX_WEDGE_GAIN * push + capsule.slop;
    add_axis_lock(&mut planes, capsule, velocity);
    let hard_planes = planes.len();
    let velocity = keep_falling(capsule, constraint, [carried, velocity], &planes);
    add_slide_constraint(&mut planes, constraint, [carried, velocity], capsule.up);
    let solve_near = |planes| {
        solve(capsule, velocity, planes).filter(|found| found.distance(velocity) <= farthest)
    };
    solve_near(&planes).or_else(|| solve_near(&planes[..hard_planes])).unwrap_or(carried)
}
