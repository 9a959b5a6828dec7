//! The character's opt-in body in the Rapier world.
//!
//! It is kinematic, and hidden from Rapier's solver, which would give it infinite mass. Rays,
//! sensors and collision events see it; forces go through [`Shove`](super::Shove) and
//! [`Load`](super::Load), with the character's true mass, whether it has a body or not.

use rapier3d::prelude::*;

use crate::world::{CHARACTER_MARK, WorldSets};

/// What the body's collider should be like.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Outline {
    pub half_height: f32,
    pub radius: f32,
    pub groups: InteractionGroups,
}

pub(crate) fn insert(world: &mut WorldSets, pose: Pose, outline: &Outline) -> RigidBodyHandle {
    let body = world.bodies.insert(RigidBodyBuilder::kinematic_position_based().pose(pose));
    let collider = ColliderBuilder::capsule_y(outline.half_height, outline.radius)
        .collision_groups(outline.groups)
        .solver_groups(CHARACTER_MARK)
        .active_collision_types(ActiveCollisionTypes::all());
    world.colliders.insert_with_parent(collider, body, world.bodies);
    body
}

/// Sends the body to `pose`. Returns false if the game has removed it.
pub(crate) fn place(world: &mut WorldSets, handle: RigidBodyHandle, pose: Pose) -> bool {
    let Some(body) = world.bodies.get(handle) else { return false };
    if *body.next_position() != pose {
        world.bodies[handle].set_next_kinematic_position(pose);
    }
    true
}

pub(crate) fn reshape(world: &mut WorldSets, handle: RigidBodyHandle, outline: &Outline) {
    let first = world.bodies.get(handle).and_then(|body| body.colliders().first().copied());
    let wanted = Capsule::new_y(outline.half_height, outline.radius);
    let is_stale = |collider: &Collider| {
        let capsule = collider.shape().as_capsule();
        capsule.is_some_and(|now| (now.segment, now.radius) != (wanted.segment, wanted.radius))
            || collider.collision_groups() != outline.groups
    };
    // Borrowing a collider mutably makes Rapier look at it again, so check first.
    if let Some(handle) = first.filter(|&first| world.colliders.get(first).is_some_and(is_stale)) {
        let collider = &mut world.colliders[handle];
        collider.set_collision_groups(outline.groups);
        if let Some(capsule) = collider.shape_mut().as_capsule_mut() {
            *capsule = wanted;
        }
    }
}

pub(crate) fn remove(world: &mut WorldSets, handle: RigidBodyHandle) {
    let WorldSets {
        bodies, islands, colliders, impulse_joints, multibody_joints, soft_bodies, ..
    } = world;
    bodies.remove(handle, islands, colliders, impulse_joints, multibody_joints, soft_bodies, true);
}
