//! Reading the velocity that a surface gives a character.

use crate::math::{Vec3A, Vector};
use crate::motor::{ColliderKind, SurfaceContact, Surroundings};
use crate::support::{CarryRule, Rider, conveyor_velocity};

/// The velocity that a support gives a character, and how firmly it gives it.
pub struct SurfaceVelocity {
    pub velocity: Vec3A,
    pub normal: Vec3A,
    pub walking_normal: Vec3A,
    pub grip_factor: f32,
    pub is_followed: bool,
}

/// Reads the velocity that the collider at `contact` gives a character that rests on it.
#[inline(always)]
pub fn velocity_under(
    near: &Surroundings,
    contact: &SurfaceContact,
    is_followed: bool,
    rider: Rider,
) -> SurfaceVelocity {
    let (nearby, capsule) = (near.collider(contact.collider), near.capsule());
    let (world, normal) = (near.query().world, contact.normal);
    let mut velocity = Vec3A::ZERO;
    if nearby.kind != ColliderKind::Fixed
        && let Some(body) = nearby.body.and_then(|body| world.body(body))
    {
        let (rule, base) =
            (CarryRule::of(body, is_followed, Some(rider)), near.to_world(contact.position));
        velocity = rule.velocity(&nearby.motion, base, normal, capsule.up);
    }
    if nearby.surface.velocity != Vector::ZERO
        && let Some(collider) = world.collider(nearby.handle)
    {
        let pose = collider.pose(Some(nearby.motion.end));
        velocity += conveyor_velocity(&nearby.surface, &pose, normal);
    }
    let velocity = capsule.apply_axis_lock(velocity);
    let (walking_normal, grip_factor) = (capsule.walking_normal(normal), nearby.surface.grip);
    SurfaceVelocity { velocity, normal, walking_normal, grip_factor, is_followed }
}
