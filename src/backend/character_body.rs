//! The character's opt-in body in the Rapier world.
//!
//! The body is kinematic, and is hidden from Rapier's solver, which would give it infinite mass.
//! Rays, sensors and collision events see it. Forces come from the `reaction` folder instead, with
//! the character's true mass, whether the character has a body or not.
//!
//! Its collider's contact skin is the character's skin. Rapier then reports all that the character
//! touches, where a bare capsule would rest just at the limit of what it reports.

use rapier3d::prelude::{
    ActiveCollisionTypes, ActiveEvents, Capsule, Collider, ColliderBuilder, InteractionGroups,
    RigidBodyBuilder,
};

use super::broad_phase::{Margins, all_colliders_near};
use super::collider::ColliderRef;
use super::manners::{Manners, Role};
use super::roles::delay_role;
use super::world::sealed::Read;
use super::world::{StepOrder, WorldSets, WorldView};
use crate::handle::{ColliderHandle, RigidBodyHandle};
use crate::math::Pose;

/// How far a resting body's quaternion may be from the character's, in each component. It is a turn
/// of about a tenth of a degree.
const TURN_SLACK: f32 = 1.0e-3;
/// How far the collider may lag the character, as a fraction of Rapier's prediction distance. Past
/// all of that distance, the ground of a sinking lift would stop touching it.
const HARMLESS_LAG: f32 = 0.25;

/// The size and the groups that the body's collider should have.
pub(crate) struct ColliderSpec {
    pub half_height: f32,
    pub radius: f32,
    pub skin: f32,
    pub groups: InteractionGroups,
    pub manners: Manners,
    pub role: Role,
    pub seat: Option<RigidBodyHandle>,
}

impl ColliderSpec {
    /// Returns the collider of `body` if it differs from this spec, or if Rapier has missed one of the
    /// colliders that the character has `touched`. Rapier processes every collider that has been
    /// borrowed mutably, so no other should be.
    pub fn stale_collider(
        &self,
        world: &WorldView,
        body: RigidBodyHandle,
        mut touched: impl Iterator<Item = ColliderHandle>,
    ) -> Option<ColliderHandle> {
        let handle = own_collider(world, body)?;
        let (collider, wanted) = (world.colliders.get(handle)?, self.capsule());
        let differs = |now: &Capsule| (now.segment, now.radius) != (wanted.segment, wanted.radius);
        let is_resized = collider.shape().as_capsule().is_some_and(differs);
        let is_current = !is_resized
            && collider.contact_skin() == self.skin
            && collider.collision_groups() == self.groups
            && collider.solver_groups() == self.manners.with_roles([self.role; 2]).to_groups()
            && self.seat.is_none_or(|seat| {
                ColliderRef::new(handle, collider).seat_index() == seat.into_raw_parts().0
            });
        // Rapier does not look again at a pair that was just out of range until it has moved by that
        // whole range, which a pair that comes to rest a millimetre apart never does.
        let is_missed = |other: ColliderHandle| {
            let events =
                world.colliders.get(other).map_or(ActiveEvents::empty(), Collider::active_events);
            (events | collider.active_events()).contains(ActiveEvents::COLLISION_EVENTS)
                && world
                    .narrow_phase
                    .contact_pair(handle, other)
                    .is_some_and(|pair| !pair.has_any_active_contact())
        };
        (!is_current || touched.any(is_missed)).then_some(handle)
    }

    /// Changes a collider to match this spec, which also makes Rapier find its contacts afresh.
    pub fn apply(&self, world: &mut WorldSets, handle: ColliderHandle) {
        let view = world.view();
        let old_role = view.collider(handle).and_then(|own| view.role_of(own)).unwrap_or(self.role);
        if old_role != self.role {
            delay_role(world, handle);
        }
        let Some(collider) = world.colliders.get_mut(handle) else { return };
        if let Some(seat) = self.seat {
            collider.set_contact_force_event_threshold(seat.into_raw_parts().0 as f32);
        }
        collider.set_collision_groups(self.groups);
        collider.set_solver_groups(self.manners.with_roles([old_role, self.role]).to_groups());
        collider.set_contact_skin(self.skin);
        if let Some(capsule) = collider.shape_mut().as_capsule_mut() {
            *capsule = self.capsule();
        }
    }

    fn capsule(&self) -> Capsule {
        Capsule::new_y(self.half_height, self.radius)
    }
}

/// Returns the capsule of a character's body. If the game has overwritten its mark, it is taken to
/// be the first collider.
fn own_collider(world: &WorldView, body: RigidBodyHandle) -> Option<ColliderHandle> {
    let colliders = world.bodies.get(body)?.colliders();
    world.capsule_of(colliders).or(colliders.first().copied())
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

/// Returns the pose that the body was last given, if it is some character's own body.
pub(crate) fn target(world: &WorldView, handle: RigidBodyHandle) -> Option<Pose> {
    world.mover(handle).filter(|body| body.is_character)?;
    Some(*world.bodies.get(handle)?.next_position())
}

/// Where the body should be after the world's next step.
pub(crate) struct Target {
    pub pose: Pose,
    pub order: StepOrder,
    /// How far off the body may stay, if the character rests on dynamic ground. Such ground trembles,
    /// and a kinematic body that followed it exactly would keep it awake for ever.
    pub slack: Option<f32>,
}

/// Moves the body to `target`. Returns false if the game has removed the body.
pub(crate) fn set_target(world: &mut WorldSets, handle: RigidBodyHandle, target: Target) -> bool {
    let Some(body) = world.bodies.get(handle) else { return false };
    let (old, mut pose) = (*body.next_position(), target.pose);
    // Rapier takes a change in the quaternion's sign for a whole turn.
    if pose.rotation.dot(old.rotation) < 0.0 {
        pose.rotation = -pose.rotation;
    }
    let is_near = |slack: f32| {
        old.translation.distance(pose.translation) < slack
            && old.rotation.abs_diff_eq(pose.rotation, TURN_SLACK)
    };
    if target.slack.is_some_and(is_near) {
        // The ground alone decides when the two fall asleep.
        if !body.is_sleeping() {
            let activation = world.bodies[handle].activation_mut();
            activation.time_since_can_sleep = activation.time_until_sleep;
        }
    } else if old != pose {
        if target.order == StepOrder::AfterWorld {
            advance_collider(world, handle, &pose);
        }
        world.bodies[handle].set_next_kinematic_position(pose);
    }
    true
}

/// Puts the body's collider at `pose` ahead of the body. Rapier looks for contacts before it moves
/// kinematic bodies, and with `AfterWorld` all else has moved already. The body itself stays, since
/// other characters must not see it move.
fn advance_collider(world: &mut WorldSets, handle: RigidBodyHandle, pose: &Pose) -> Option<()> {
    let (body, prediction) =
        (world.bodies.get(handle)?, world.integration_parameters.prediction_distance());
    let lag = body.translation().distance(pose.translation);
    // Moving a collider wakes all that it touches, and a short lag loses no contact.
    (lag > HARMLESS_LAG * prediction).then_some(())?;
    let own = own_collider(&world.view(), handle)?;
    // A soft body would take the body's coming move for a second one, and be pushed by it.
    if !world.soft_bodies.is_empty() {
        let bounds = world.colliders.get(own)?.shape().compute_aabb(pose).into();
        let margins = Margins { movers: lag + prediction, characters: 0.0 };
        all_colliders_near(&world.view(), &bounds, margins, |other| !other.is_soft())
            .then_some(())?;
    }
    world.colliders.get_mut(own)?.set_position(*pose);
    Some(())
}

pub(crate) fn remove(world: &mut WorldSets, handle: RigidBodyHandle) {
    let WorldSets {
        bodies, islands, colliders, impulse_joints, multibody_joints, soft_bodies, ..
    } = world;
    bodies.remove(handle, islands, colliders, impulse_joints, multibody_joints, soft_bodies, true);
}
