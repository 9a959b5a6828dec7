//! The character's opt-in body in the Rapier world.
//!
//! The body is kinematic, and is hidden from Rapier's solver, which would give it infinite mass.
//! Rays, sensors and collision events see it. Forces come from the `reaction` folder instead, with
//! the character's true mass, whether the character has a body or not.

use rapier3d::prelude::{
    ActiveCollisionTypes, Capsule, ColliderBuilder, ColliderHandle, InteractionGroups, Pose,
    RigidBodyBuilder, RigidBodyHandle,
};

use super::manners::Manners;
use super::world::{WorldSets, WorldView};

/// The size and the groups that the body's collider should have.
pub(crate) struct ColliderSpec {
    pub half_height: f32,
    pub radius: f32,
    pub skin: f32,
    pub groups: InteractionGroups,
    pub manners: Manners,
}

impl ColliderSpec {
    /// Returns the collider of `body` if it differs from this spec. Rapier processes every collider
    /// that has been borrowed mutably, so only one that differs should be.
    pub fn stale_collider(
        &self,
        world: &WorldView,
        body: RigidBodyHandle,
    ) -> Option<ColliderHandle> {
        let handle = *world.bodies.get(body)?.colliders().first()?;
        let (collider, wanted) = (world.colliders.get(handle)?, self.capsule());
        let differs = |now: &Capsule| (now.segment, now.radius) != (wanted.segment, wanted.radius);
        let is_resized = collider.shape().as_capsule().is_some_and(differs);
        let is_current = !is_resized
            && collider.contact_skin() == self.skin
            && collider.collision_groups() == self.groups
            && collider.solver_groups() == self.manners.to_groups();
        (!is_current).then_some(handle)
    }

    /// Changes a collider to match this spec.
    pub fn apply(&self, world: &mut WorldSets, handle: ColliderHandle) {
        let Some(collider) = world.colliders.get_mut(handle) else { return };
        collider.set_collision_groups(self.groups);
        collider.set_solver_groups(self.manners.to_groups());
        collider.set_contact_skin(self.skin);
        if let Some(capsule) = collider.shape_mut().as_capsule_mut() {
            *capsule = self.capsule();
        }
    }

    fn capsule(&self) -> Capsule {
        Capsule::new_y(self.half_height, self.radius)
    }
}

pub(crate) fn insert(world: &mut WorldSets, pose: Pose, spec: &ColliderSpec) -> RigidBodyHandle {
    let body = world.bodies.insert(RigidBodyBuilder::kinematic_position_based().pose(pose));
    let collider = ColliderBuilder::capsule_y(spec.half_height, spec.radius)
        .collision_groups(spec.groups)
        .solver_groups(spec.manners.to_groups())
        .contact_skin(spec.skin)
        .active_collision_types(ActiveCollisionTypes::all());
    world.colliders.insert_with_parent(collider, body, world.bodies);
    body
}

/// Makes `pose` the body's kinematic target. Returns false if the game has removed the body.
pub(crate) fn set_target(world: &mut WorldSets, handle: RigidBodyHandle, pose: Pose) -> bool {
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
