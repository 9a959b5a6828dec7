//! What must be put right in a world that an engine steps, such as Bevy, in either dimension.

use super::parry::shape::RoundCuboid;
use super::rapier::prelude::{
    BroadPhaseBvh, ColliderHandle, ColliderSet, Cuboid, IntegrationParameters, RigidBodyHandle,
    RigidBodyPosition, RigidBodySet, RigidBodyType, SharedShape, TypedShape,
};

pub(crate) use super::collider::body_shape;
use super::sets::WorldSets;
pub(crate) use super::sets::shared_shape;
use super::shapes;
use super::space::{IS_PLANAR, lift, lift_spin, lower, negated};
use crate::math::{Pose, Vec3A, Vector};

/// Rapier's velocity for a body is kept if it is within this fraction of the true one. Replacing it
/// makes Rapier find the body's contacts afresh.
const CLOSE_VELOCITY: f32 = 0.01;

/// The move that a position-based kinematic body is about to make.
#[derive(Clone, Copy, Debug)]
pub(crate) struct KinematicMove {
    body: RigidBodyHandle,
    poses: RigidBodyPosition,
}

impl KinematicMove {
    /// Returns the move that `handle` will make in the next step, if any. Its target is first given
    /// the nearer of its two quaternions, since Rapier takes a change of sign for a whole turn.
    pub fn pending(bodies: &mut RigidBodySet, handle: RigidBodyHandle) -> Option<Self> {
        let body = bodies.get(handle)?;
        let (position, mut next_position) = (*body.position(), *body.next_position());
        (body.body_type() == RigidBodyType::KinematicPositionBased).then_some(())?;
        if !IS_PLANAR && position.rotation.dot(next_position.rotation) < 0.0 {
            next_position.rotation = negated(next_position.rotation);
            bodies[handle].set_next_kinematic_position(next_position);
        }
        let poses = RigidBodyPosition { position, next_position };
        (position != next_position).then_some(Self { body: handle, poses })
    }

    /// Gives the body the velocity of a move that has taken `dt`. Rapier makes the whole move in
    /// the first of several steps, and then reports that the body is still.
    pub fn restore_velocity(&self, bodies: &mut RigidBodySet, dt: f32) {
        let Some(body) = bodies.get(self.body) else { return };
        let velocity = self.poses.interpolate_velocity(1.0 / dt, body.local_center_of_mass());
        let is_close =
            |read: Vector, real: Vector| read.distance(real) <= CLOSE_VELOCITY * real.length();
        if body.body_type() == RigidBodyType::KinematicPositionBased
            && !(is_close(lift(body.linvel()), lift(velocity.linvel))
                && is_close(lift_spin(body.angvel()), lift_spin(velocity.angvel)))
        {
            // Rapier ignores a velocity that is given to a position-based body.
            let body = &mut bodies[self.body];
            body.set_body_type(RigidBodyType::KinematicVelocityBased, false);
            body.set_vels(velocity, false);
            body.set_body_type(RigidBodyType::KinematicPositionBased, false);
        }
    }
}

/// Returns a body's linear and angular velocity.
pub(crate) fn velocities(bodies: &RigidBodySet, body: RigidBodyHandle) -> Option<[Vec3A; 2]> {
    let body = bodies.get(body)?;
    Some([lift(body.linvel()), lift_spin(body.angvel())].map(Vec3A::from))
}

/// Returns the pose that a kinematic body will have after the next step.
pub(crate) fn target(bodies: &RigidBodySet, body: RigidBodyHandle) -> Option<Pose> {
    Some(lift(*bodies.get(body)?.next_position()))
}

/// Sets that pose. A body that has it already is left alone, so that it can sleep.
pub(crate) fn set_target(bodies: &mut RigidBodySet, body: RigidBodyHandle, pose: Pose) {
    if bodies.get(body).is_some_and(|old| *old.next_position() != lower(pose)) {
        bodies[body].set_next_kinematic_position(lower(pose));
    }
}

/// Puts a body at `pose`, with no move to get there.
pub(crate) fn place(bodies: &mut RigidBodySet, body: RigidBodyHandle, pose: Pose) {
    if let Some(body) = bodies.get_mut(body) {
        body.set_position(lower(pose), true);
    }
}

/// Gives a collider to a new kinematic `body`, which then moves to its pose from `start`.
pub(crate) fn attach(
    world: &mut WorldSets,
    collider: ColliderHandle,
    body: RigidBodyHandle,
    start: Pose,
) -> Option<()> {
    let end = target(world.bodies, body)?;
    world.colliders.set_parent(collider, Some(body), world.bodies);
    world.colliders.get_mut(collider)?.set_position_wrt_parent(lower(Pose::IDENTITY));
    place(world.bodies, body, start);
    set_target(world.bodies, body, end);
    Some(())
}

/// Returns `shape` with no negative size, if a mirroring scale has given it one. Rapier finds no bounds
/// for such a shape, so everything would pass through it.
pub(crate) fn unmirrored(shape: &SharedShape) -> Option<SharedShape> {
    match shape.as_typed_shape() {
        TypedShape::Cuboid(it) => Some(SharedShape::new(Cuboid::new(it.half_extents.abs()))),
        TypedShape::RoundCuboid(it) => {
            let inner_shape = Cuboid::new(it.inner_shape.half_extents.abs());
            Some(SharedShape::new(RoundCuboid { inner_shape, ..*it }))
        }
        TypedShape::Compound(it) => {
            let part = |(pose, part): &(_, SharedShape)| {
                (*pose, unmirrored(part).unwrap_or_else(|| part.clone()))
            };
            Some(SharedShape::compound(it.shapes().iter().map(part).collect()))
        }
        _ => shapes::unmirrored(&**shape),
    }
}

/// Makes Rapier find the contacts of every dynamic body afresh. It reuses points in the world for as
/// long as two colliders keep their places beside each other.
pub(crate) fn forget_contacts(world: &mut WorldSets) {
    let dynamic = world.bodies.iter().filter(|(_, body)| body.is_dynamic());
    for &handle in dynamic.flat_map(|(_, body)| body.colliders()) {
        if let Some(collider) = world.colliders.get_mut(handle) {
            collider.set_shape(collider.shared_shape().clone());
        }
    }
}

/// Tells the broad phase where a collider has been put since the last step. A ray would otherwise
/// miss a character that has moved by more than the margin of its box.
pub(crate) fn show_to_queries(
    broad_phase: &mut BroadPhaseBvh,
    params: &IntegrationParameters,
    (bodies, colliders): (&RigidBodySet, &ColliderSet),
    handle: ColliderHandle,
) {
    if let Some(collider) = colliders.get(handle).filter(|collider| collider.is_enabled()) {
        broad_phase.set_aabb(params, handle, collider.compute_broad_phase_aabb(params, bodies));
    }
}
