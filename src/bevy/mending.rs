//! Mending the colliders that Rapier would get wrong after a change of their `Transform`s.

use super::physics::prelude::{
    Collider, RapierColliderHandle, RapierContextColliders, RapierContextEntityLink,
};
use bevy::ecs::entity::EntityHashSet;
use bevy::prelude::*;

use super::character::Character;
use super::dim::hosted;
use super::world::ContextMut;

type Built<'a> = (&'a Collider, &'a RapierContextEntityLink, &'a RapierColliderHandle);
type IsNew = Or<(Changed<Collider>, Changed<RapierColliderHandle>)>;

/// Keeps the colliders under a mirroring `Transform` solid.
pub(super) fn unmirror_shapes(
    colliders: Query<Built, IsNew>,
    mut sets: Query<&mut RapierContextColliders>,
) {
    for (_, link, handle) in colliders.iter().filter(|it| it.0.scale().min_element() < 0.0) {
        if let Ok(mut set) = sets.get_mut(link.0)
            && let Some(collider) = set.colliders.get_mut(handle.0)
            && let Some(shape) = hosted::unmirrored(collider.shared_shape())
        {
            collider.set_shape(shape);
        }
    }
}

/// Keeps the dynamic bodies from hopping when the origin has shifted.
pub(super) fn forget_shifted_contacts(
    characters: Query<&Character>,
    mut contexts: Query<ContextMut>,
) {
    let shifted = characters.iter().filter(|character| character.kernel().has_unseen_shift());
    let shifted: EntityHashSet = shifted.filter_map(|it| Some(it.host.body?.context)).collect();
    for context in shifted {
        if let Ok(mut context) = contexts.get_mut(context) {
            hosted::forget_contacts(&mut context.sets(None));
        }
    }
}
