//! The character's opt-in body in the Rapier world.
//!
//! The body is kinematic, and is hidden from Rapier's solver, which would give it infinite mass.
//! Rays, sensors and collision events see it. Forces come from the `reaction` folder instead, with
//! the character's true mass, whether the character has a body or not.
//!
//! Its collider's contact skin is the character's skin. Rapier then reports all that the character
//! touches, where a bare capsule would rest just at the limit of what it reports.

use super::broad_phase::{Margins, all_colliders_near};
use super::collider::ColliderRef;
use super::manners::{Manners, Role};
use super::plain::BodyShape;
use super::roles::delay_role;
use super::world::{StepOrder, WorldMut, WorldView};
use crate::handle::{ColliderHandle, InteractionGroups, RigidBodyHandle};
use crate::math::Pose;

/// How far a resting body's quaternion may be from the character's, in each component. It is a turn
/// of about a tenth of a degree.
const TURN_SLACK: f32 = 1.0e-3;
/// How far the collider may lag the character, as a fraction of Rapier's prediction distance. Past
/// all of that distance, the ground of a sinking lift would stop touching it.
const HARMLESS_LAG: f32 = 0.25;

/// The size and the groups that the body's collider should have.
pub(crate) struct ColliderSpec {
    pub shape: BodyShape,
    pub skin: f32,
    pub groups: InteractionGroups,
    pub manners: Manners,
    pub role: Role,
    pub seat: Option<RigidBodyHandle>,
}

impl ColliderSpec {
    /// Says whether the character's `own` collider differs from this spec, or whether Rapier has missed one
    /// of the colliders that it has `touched`. Rapier processes every collider that has been borrowed
    /// mutably, so no other should be.
    pub fn is_stale(
        &self,
        world: &WorldView,
        own: ColliderRef,
        mut touched: impl Iterator<Item = ColliderHandle>,
    ) -> bool {
        let is_current = own.body_shape().is_none_or(|shape| shape == self.shape)
            && own.contact_skin() == self.skin
            && own.collision_groups() == self.groups
            && own.solver_groups() == self.manners.with_roles([self.role; 2]).to_groups()
            && self.seat.is_none_or(|seat| own.seat_index() == seat.into_raw_parts().0);
        // Rapier does not look again at a pair that was just out of range until it has moved by that
        // whole range, which a pair that comes to rest a millimetre apart never does.
        let is_missed = |other: ColliderHandle| {
            let is_heard = own.has_collision_events()
                || world.collider(other).is_some_and(|other| other.has_collision_events());
            is_heard && world.are_known_apart([own.handle(), other])
        };
        !is_current || touched.any(is_missed)
    }

    /// Changes a collider to match this spec, which also makes Rapier find its contacts afresh.
    pub fn apply(&self, world: &mut WorldMut, handle: ColliderHandle) {
        let view = world.view();
        let old_role = view.collider(handle).and_then(|own| view.role_of(own)).unwrap_or(self.role);
        if old_role != self.role {
            delay_role(world, handle);
        }
        let (world, manners) = (world.edit(), self.manners.with_roles([old_role, self.role]));
        if let Some(seat) = self.seat {
            world.set_force_event_threshold(handle, seat.into_raw_parts().0 as f32);
        }
        world.set_groups(handle, [self.groups, manners.to_groups()]);
        world.set_shape(handle, self.shape, self.skin);
    }
}

/// Returns the collider of a character's body. If the game has overwritten its mark, it is taken to
/// be the first one. Trying the `last` that was found spares two misses of the processor's cache.
#[inline]
pub(crate) fn own_collider<'a>(
    world: &WorldView<'a>,
    body: RigidBodyHandle,
    last: Option<ColliderHandle>,
) -> Option<ColliderRef<'a>> {
    let last = last.and_then(|last| world.collider(last));
    last.filter(|last| last.parent() == Some(body) && last.is_character()).or_else(|| {
        let body = world.present_body(body)?;
        world.own_collider_of(body).or_else(|| world.colliders_of(body).next())
    })
}

pub(crate) fn insert(world: &mut WorldMut, pose: Pose, spec: &ColliderSpec) -> RigidBodyHandle {
    let (body, collider) = world.edit().insert_body(&pose, spec.shape);
    world.edit().set_groups(collider, [spec.groups, spec.manners.to_groups()]);
    world.edit().set_shape(collider, spec.shape, spec.skin);
    body
}

/// Returns the pose that the body was last given, if it is some character's own body.
pub(crate) fn target(world: &WorldView, handle: RigidBodyHandle) -> Option<Pose> {
    world.mover(handle).filter(|body| body.is_character)?;
    Some(world.present_body(handle)?.next_pose())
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
pub(crate) fn set_target(world: &mut WorldMut, handle: RigidBodyHandle, target: Target) -> bool {
    let Some(body) = world.view().body(handle) else { return false };
    let (old, mut pose) = (body.next_pose(), target.pose);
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
            world.edit().allow_sleep(handle);
        }
    } else if old != pose {
        if target.order == StepOrder::AfterWorld {
            advance_collider(world, handle, &pose);
        }
        world.edit().set_next_pose(handle, &pose);
    }
    true
}

/// Puts the body's collider at `pose` ahead of the body. Rapier looks for contacts before it moves
/// kinematic bodies, and with `AfterWorld` all else has moved already. The body itself stays, since
/// other characters must not see it move.
fn advance_collider(world: &mut WorldMut, handle: RigidBodyHandle, pose: &Pose) -> Option<()> {
    let (has_soft_bodies, view) = (world.edit().has_soft_bodies(), &world.view());
    let lag = view.body(handle)?.pose().translation.distance(pose.translation);
    let prediction = view.params.prediction_distance;
    // Moving a collider wakes all that it touches, and a short lag loses no contact.
    (lag > HARMLESS_LAG * prediction).then_some(())?;
    let own = own_collider(view, handle, None)?;
    // A soft body would take the body's coming move for a second one, and be pushed by it.
    if has_soft_bodies {
        let margins = Margins { movers: lag + prediction, characters: 0.0 };
        all_colliders_near(view, &own.shape_bounds(pose), margins, |other| !other.is_soft())
            .then_some(())?;
    }
    let own = own.handle();
    world.edit().set_collider_pose(own, pose);
    Some(())
}

pub(crate) fn remove(world: &mut WorldMut, handle: RigidBodyHandle) {
    world.edit().remove_body(handle);
}
