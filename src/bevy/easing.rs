//! Drawing the bodies between two fixed ticks, which `bevy_rapier` does not do.
//!
//! A rider is drawn on its deck, so it can move smoothly only if the deck does. A `Transform` is
//! eased after a frame's ticks and put back before the next frame's, so the physics never sees it.

use super::physics::prelude::RigidBody;
use bevy::ecs::entity::{EntityHashMap, EntityHashSet};
use bevy::prelude::*;

use super::character::Character;
use super::clock::Clocks;

/// The entities whose `Transform` changed in the last fixed tick.
#[derive(Resource, Default)]
pub(super) struct Easings(EntityHashMap<Easing>);

struct Easing {
    start: Transform,
    end: Transform,
    /// The value that the entity was last given. Any other is the game's.
    drawn: Transform,
    /// Whether it is drawn at `start` for the whole frame.
    is_held: bool,
}

impl Easings {
    /// Has an entity that is really at `now` drawn at the place and the rotation of `shown` in this frame.
    #[cfg(feature = "replicon")]
    pub fn draw_at(&mut self, entity: Entity, now: Transform, shown: Transform) {
        let depth = if super::dim::IS_PLANAR { now.translation.z } else { shown.translation.z };
        let start =
            now.with_translation(shown.translation.with_z(depth)).with_rotation(shown.rotation);
        self.0.insert(entity, Easing { start, end: now, drawn: now, is_held: true });
    }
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
            && easings
                .0
                .insert(entity, Easing { start, end: start, drawn: start, is_held: false })
                .is_none()
        {
            next = child_of.map(ChildOf::parent);
        }
    }
}

/// Keeps the entities that have moved. One that has outrun Rapier's top speed has teleported, and
/// is not drawn on its way.
pub(super) fn end_tick(
    transforms: Query<&Transform>,
    clocks: Res<Clocks>,
    mut easings: ResMut<Easings>,
) {
    let longest_move = clocks.longest_move();
    easings.0.retain(|&entity, Easing { start, end, .. }| {
        *end = transforms.get(entity).copied().unwrap_or(*start);
        end != start && end.translation.distance(start.translation) <= longest_move
    });
}

pub(super) fn ease(
    mut transforms: Query<&mut Transform>,
    mut easings: ResMut<Easings>,
    time: Res<Time<Fixed>>,
) {
    for (&entity, Easing { start, end, drawn, is_held }) in &mut easings.0 {
        let alpha = if *is_held { 0.0 } else { time.overstep_fraction() };
        let blend = |start: Vec3, end: Vec3| start + (end - start) * alpha;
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

/// Puts each `Transform` back at the end of the last tick, with the game's edits since then.
pub(super) fn restore(
    mut transforms: Query<&mut Transform>,
    mut easings: ResMut<Easings>,
    mut edited: Local<EntityHashSet>,
) {
    edited.retain(|entity| easings.0.contains_key(entity));
    for (&entity, easing) in &mut easings.0 {
        let Ok(mut now) = transforms.get_mut(entity) else { continue };
        if *now == easing.drawn {
            edited.remove(&entity);
        } else if edited.insert(entity) {
            easing.put_at(*now);
        } else {
            easing.move_along(*now);
        }
        now.set_if_neq(easing.end);
    }
}

impl Easing {
    /// Takes a single edit at its word. Each value that the game has changed is the true one.
    fn put_at(&mut self, now: Transform) {
        let drawn = self.drawn;
        let merge = |now: Vec3, drawn: Vec3, own: Vec3| Vec3::select(now.cmpeq(drawn), own, now);
        for end in [&mut self.start, &mut self.end] {
            end.translation = merge(now.translation, drawn.translation, end.translation);
            end.scale = merge(now.scale, drawn.scale, end.scale);
            end.rotation = if now.rotation == drawn.rotation { end.rotation } else { now.rotation };
        }
    }

    /// Adds an edit that comes in every frame to the true pose. The drawn pose is behind that one,
    /// so to take each edit at its word would slow the body down.
    fn move_along(&mut self, now: Transform) {
        let drawn = self.drawn;
        for end in [&mut self.start, &mut self.end] {
            end.translation += now.translation - drawn.translation;
            end.scale += now.scale - drawn.scale;
            if now.rotation != drawn.rotation {
                end.rotation = (now.rotation * drawn.rotation.inverse() * end.rotation).normalize();
            }
        }
    }
}
