//! The character's opt-in body in the Rapier world.
//!
//! It is kinematic, and hidden from Rapier's solver, which would give it infinite mass. Rays,
//! sensors and collision events see it; forces go through [`Shove`](super::Shove) and
//! [`Load`](super::Load), with the character's true mass, whether it has a body or not.

use rapier3d::prelude::*;

use crate::world::{CHARACTER_MARK, View, WorldSets};

/// What the body's collider should be like.
pub(crate) struct Outline {
    pub half_height: f32,
    pub radius: f32,
    pub groups: InteractionGroups,
}

impl Outline {
    /// The collider of `body`, if it differs. Rapier looks again at any that is borrowed mutably,
    /// so this is asked first.
    pub fn stale_collider(&self, world: &View, body: RigidBodyHandle) -> Option<ColliderHandle> {
        let handle = *world.bodies.get(body)?.colliders().first()?;
        let (collider, wanted) = (world.colliders.get(handle)?, self.capsule());
        let differs = |now: &Capsule| (now.segment, now.radius) != (wanted.segment, wanted.radius);
        let is_resized = collider.shape().as_capsule().is_some_and(differs);
        (is_resized || collider.collision_groups() != self.groups).then_some(handle)
    }

    pub fn reshape(&self, world: &mut WorldSets, handle: ColliderHandle) {
        let Some(collider) = world.colliders.get_mut(handle) else { return };
        collider.set_collision_groups(self.groups);
        if let Some(capsule) = collider.shape_mut().as_capsule_mut() {
            *capsule = self.capsule();
        }
    }

    fn capsule(&self) -> Capsule {
        Capsule::new_y(self.half_height, self.radius)
    }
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

pub(crate) fn remove(world: &mut WorldSets, handle: RigidBodyHandle) {
    let WorldSets {
        bodies, islands, colliders, impulse_joints, multibody_joints, soft_bodies, ..
    } = world;
    bodies.remove(handle, islands, colliders, impulse_joints, multibody_joints, soft_bodies, true);
}
