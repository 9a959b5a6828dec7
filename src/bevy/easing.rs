//! Drawing the bodies between two fixed ticks, which `bevy_rapier3d` does not do.
//!
//! A rider is drawn on its deck, so it can move smoothly only if the deck does. A `Transform` is
//! eased after a frame's ticks and put back before the next frame's, so the physics never sees it.

use bevy::ecs::entity::EntityHashMap;
use bevy::prelude::*;
use bevy_rapier3d::prelude::RigidBody;

use super::character::Character;

/// The entities whose `Transform` changed in the last fixed tick.
#[derive(Resource, Default)]
pub(super) struct Easings(EntityHashMap<Easing>);

struct Easing {
    start: Transform,
    end: Transform,
    /// The value that the entity was last given. Any other is the game's.
    drawn: Transform,
}

/// Notes where each body that can move starts the tick. Its ancestors are noted too, since one of
/// them may be what the game moves.
pub(super) fn begin_tick(
    kinds: Query<(Entity, &RigidBody), Without<Character>>,
    nodes: Query<(&Transform, Option<&ChildOf>), Without<Character>>,
    mut easings: ResMut<Easings>,
) {
    easings.0.clear();
    for (body, _) in kinds.iter().filter(|(_, kind)| **kind != RigidBody::Fixed) {
        let mut next = Some(body);
        while let Some(entity) = next
            && let Ok((&start, child_of)) = nodes.get(entity)
            && easings.0.insert(entity, Easing { start, end: start, drawn: start }).is_none()
        {
            next = child_of.map(ChildOf::parent);
        }
    }
}

pub(super) fn end_tick(transforms: Query<&Transform>, mut easings: ResMut<Easings>) {
    easings.0.retain(|&entity, easing| {
        easing.end = transforms.get(entity).copied().unwrap_or(easing.start);
        easing.end != easing.start
    });
}

pub(super) fn ease(
    mut transforms: Query<&mut Transform>,
    mut easings: ResMut<Easings>,
    time: Res<Time<Fixed>>,
) {
    let alpha = time.overstep_fraction();
    let blend = |start: Vec3, end: Vec3| start + (end - start) * alpha;
    for (&entity, Easing { start, end, drawn }) in &mut easings.0 {
        let Ok(mut transform) = transforms.get_mut(entity) else { continue };
        let is_turning = start.rotation != end.rotation;
        *drawn = Transform {
            translation: blend(start.translation, end.translation),
            rotation: if is_turning {
                start.rotation.slerp(end.rotation, alpha)
            } else {
                end.rotation
            },
            scale: blend(start.scale, end.scale),
        };
        transform.set_if_neq(*drawn);
    }
}

/// Puts each `Transform` back at the end of the last tick, apart from what the game has written.
pub(super) fn restore(mut transforms: Query<&mut Transform>, mut easings: ResMut<Easings>) {
    fn keep_edit<T: Copy + PartialEq>(now: T, drawn: T, start: &mut T, end: &mut T) {
        if now != drawn {
            (*start, *end) = (now, now);
        }
    }
    for (&entity, Easing { start, end, drawn }) in &mut easings.0 {
        let Ok(mut now) = transforms.get_mut(entity) else { continue };
        keep_edit(now.translation, drawn.translation, &mut start.translation, &mut end.translation);
        keep_edit(now.rotation, drawn.rotation, &mut start.rotation, &mut end.rotation);
        keep_edit(now.scale, drawn.scale, &mut start.scale, &mut end.scale);
        now.set_if_neq(*end);
    }
}
