//! The character's own body.
//!
//! `bevy_rapier` makes and removes the body from ordinary components, so its rays, filters and
//! events all know the entity. The controller adopts that body, and alone decides where it goes.

use super::dim::lift;
use super::physics::prelude::{
    Collider, RapierColliderHandle, RapierContextEntityLink, RapierRigidBodyHandle, RigidBody,
};
use crate::backend::Write;
use bevy::prelude::*;

use super::character::{Character, OwnBody, default_capsule};
use super::dim::hosted;
use super::world::ContextMut;

/// Keeps the components that the body is made from true to the controller.
pub(super) fn describe_bodies(
    characters: Query<(NameOrEntity, &Character, &mut RigidBody, &mut Collider)>,
    mut has_warned: Local<bool>,
) {
    let size = |shape: &Collider| hosted::body_shape(&*shape.raw);
    for (name, character, mut body, mut collider) in characters {
        let mut is_replaced = body.set_if_neq(RigidBody::KinematicPositionBased);
        let shape = character.kernel().body_shape();
        if size(&collider) != Some(shape) {
            is_replaced |= collider.is_added() && size(&collider) != size(&default_capsule());
            *collider = hosted::shared_shape(shape).into();
        }
        if is_replaced && !std::mem::replace(&mut *has_warned, true) {
            log::warn!(
                "Character {name} has a RigidBody or a Collider of its own, which has been replaced. \
                 A Character brings its own RigidBody and Collider; set their size in its \
                 CharacterConfig."
            );
        }
    }
}

/// Has the colliders of a character that is about to get its body built afresh. `bevy_rapier`
/// does not attach those that exist already, and they would then push the character.
pub(super) fn rebuild_loose_colliders(
    characters: Query<Entity, (With<Character>, Without<RapierRigidBodyHandle>)>,
    (children, built): (Query<&Children>, Query<(), With<RapierColliderHandle>>),
    mut commands: Commands,
) {
    for character in characters {
        let parts = children.iter_descendants(character).chain([character]);
        for part in parts.filter(|&part| built.contains(part)) {
            commands.entity(part).try_remove::<RapierColliderHandle>();
        }
    }
}

type Handles<'a> =
    (&'a RapierContextEntityLink, &'a RapierRigidBodyHandle, &'a RapierColliderHandle);

/// Gives each controller its body before the world steps. It also undoes what the body's pose has
/// just suffered on its way through the `Transform`: rounding, a parent's skew or a scale of zero.
pub(super) fn adopt_bodies(
    characters: Query<(&mut Character, Option<Handles>)>,
    mut contexts: Query<ContextMut>,
) {
    for (mut character, handles) in characters {
        let old = character.host.body.take();
        let Some((link, body, capsule)) = handles else { continue };
        let Ok(mut context) = contexts.get_mut(link.0) else { continue };
        if old.is_some_and(|old| old.context != link.0) {
            forget_handles(&mut character);
        }
        let old = old.filter(|old| (old.context, old.handle) == (link.0, body.0));
        let target = old.map_or_else(|| character.kernel().body_pose(), |old| old.target);
        character.kernel_mut().adopt_body(
            &mut context.sets(None).sets(),
            lift(body.0),
            lift(capsule.0),
        );
        match old {
            Some(_) => hosted::set_target(context.bodies(), body.0, target),
            None => hosted::place(context.bodies(), body.0, target),
        }
        character.host.body =
            Some(OwnBody { context: link.0, handle: body.0, capsule: capsule.0, target });
    }
}

/// Lets go of everything in the context that the character has left, where the same handles mean
/// other things. The character keeps its place and its velocity.
fn forget_handles(character: &mut Character) {
    let (position, velocity) = (character.position(), character.velocity());
    // Neither call can refuse a value that the controller holds already.
    character.teleport(position).and(character.set_velocity(velocity)).ok();
    character.set_reference_body(None);
    let groups = character.filter().groups;
    character.set_filter(groups);
    character.host.had_seat = false;
}
