//! Putting each character's `Transform` where each part of a frame needs it.
//!
//! The physics needs it at the body's target, a game's fixed systems need it at the end of the last
//! tick, and the renderer needs it between two ticks, on the deck as that is drawn.

use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use bevy_rapier3d::prelude::RigidBodyDisabled;
use rapier3d::prelude::Pose;

use super::character::Character;
use super::hierarchy::{Hierarchy, pose_of};
use super::warnings::{Warning, Warnings};
use super::world::{CharacterWorld, CharacterWorlds};
use crate::math::{look_rotation, planar_direction};
use crate::snapshot::Mode;

#[derive(QueryData)]
#[query_data(mutable)]
pub(super) struct Placed {
    name: NameOrEntity,
    character: &'static mut Character,
    transform: &'static mut Transform,
    child_of: Option<&'static ChildOf>,
    is_disabled: Has<RigidBodyDisabled>,
}

impl PlacedItem<'_, '_> {
    fn take_edits(&mut self, hierarchy: &Hierarchy) {
        let Character { controller, host } = &mut *self.character;
        let parent = hierarchy.parent(self.child_of);
        if let Err(error) = host.placement.take_edits(controller, *self.transform, parent) {
            log::error!("Character {} ignores its Transform, because {error}.", self.name);
        }
    }

    fn write(&mut self, hierarchy: &Hierarchy, pose: Pose) {
        let parent = hierarchy.parent(self.child_of);
        self.character.host.placement.write(&mut self.transform, parent, pose);
    }

    /// Puts the `Transform` where the character is to be drawn. Returns the pose of its deck there.
    fn draw(
        &mut self,
        scene: &Hierarchy,
        worlds: &CharacterWorlds,
        time: &Time<Fixed>,
    ) -> Option<Pose> {
        let context = self.character.host.body?.context;
        let world = worlds.of_context(context)?;
        self.take_edits(scene);
        let alpha = if self.is_disabled { 1.0 } else { worlds.clocks.alpha(context, time) };
        let deck = DeckPoses::find(&self.character, &world, scene);
        let pose = drawn_pose(&mut self.character, &world, deck.as_ref(), alpha);
        self.write(scene, pose);
        deck.map(|deck| deck.drawn)
    }
}

/// Runs before the physics reads the `Transform`s, which then tell it nothing new.
pub(super) fn place_at_targets(characters: Query<Placed>, hierarchy: Hierarchy) {
    for mut placed in characters {
        placed.take_edits(&hierarchy);
        let target = placed.character.host.body.map(|body| body.target);
        placed.write(&hierarchy, target.unwrap_or_else(|| placed.character.body_pose()));
    }
}

/// Runs after a tick. The physics has overwritten the `Transform`s, which is no edit of the game's.
pub(super) fn place_after_tick(characters: Query<Placed>, hierarchy: Hierarchy) {
    for mut placed in characters {
        if !placed.character.host.placement.is_new() {
            placed.write(&hierarchy, placed.character.body_pose());
        }
    }
}

/// Runs before a frame's fixed ticks.
pub(super) fn place_before_ticks(characters: Query<Placed>, hierarchy: Hierarchy) {
    for mut placed in characters {
        if !placed.character.host.placement.is_new() {
            placed.take_edits(&hierarchy);
            placed.write(&hierarchy, placed.character.body_pose());
        }
    }
}

/// Runs after a frame's fixed ticks, so that a camera in `Update` follows this frame's pose.
pub(super) fn draw_after_ticks(
    characters: Query<Placed>,
    (hierarchy, worlds, time): (Hierarchy, CharacterWorlds, Res<Time<Fixed>>),
) {
    for mut placed in characters {
        let deck = placed.draw(&hierarchy, &worlds, &time);
        placed.character.host.deck.observe_after_ticks(deck);
    }
}

/// Runs once everything else has moved in this frame.
pub(super) fn draw(
    characters: Query<Placed>,
    (hierarchy, worlds, time): (Hierarchy, CharacterWorlds, Res<Time<Fixed>>),
    mut warnings: ResMut<Warnings>,
) {
    for mut placed in characters {
        let drawn = placed.draw(&hierarchy, &worlds, &time);
        let Character { controller, host } = &mut *placed.character;
        host.deck.observe_drawn(drawn);
        if host.deck.is_moved_between_ticks()
            && controller.config().platform.velocity_smoothing == 0.0
        {
            warnings.give(Warning::PlatformMovesBetweenTicks, placed.name);
        }
    }
}

/// The poses of whatever carries a character.
struct DeckPoses {
    /// The poses that the physics gave it at both ends of the last tick.
    ticks: [Pose; 2],
    /// The pose that it is going to be drawn at.
    drawn: Pose,
}

impl DeckPoses {
    fn find(character: &Character, world: &CharacterWorld, scene: &Hierarchy) -> Option<Self> {
        let (body, ticks) = character.carrier()?;
        let body = world.body_entity(body)?;
        let drawn = pose_of(&scene.global(body)?);
        let within_body = character.host.deck.within_body().and_then(|(collider, [start, end])| {
            let drawn = drawn * scene.pose_within(body, collider)?;
            Some(Self { ticks: [ticks[0] * start, ticks[1] * end], drawn })
        });
        within_body.or(Some(Self { ticks, drawn }))
    }
}

/// Blends the last tick in the deck's own frame, and puts the result on the deck as it is drawn. A
/// character that has jumped off keeps the lead that this gave it, so that it does not jerk back.
fn drawn_pose(
    character: &mut Character,
    world: &CharacterWorld,
    deck: Option<&DeckPoses>,
    alpha: f32,
) -> Pose {
    let Character { controller, host } = character;
    let (blended, mode) =
        (controller.render_pose(world.bodies(), alpha), controller.snapshot().mode);
    host.placement.alpha = alpha;
    let Some(DeckPoses { ticks, drawn }) = deck else {
        if mode != Mode::Air {
            host.placement.lead = Vec3::ZERO;
        }
        return Pose::from_parts(blended.translation + host.placement.lead, blended.rotation);
    };
    let offsets = controller.center_offsets();
    let [start, end] = [0, 1].map(|end| {
        let center = controller.render_pose(world.bodies(), end as f32).translation;
        ticks[end].inverse_transform_point(center - offsets[end])
    });
    let (base, offset) = (*drawn * start.lerp(end, alpha), offsets[0].lerp(offsets[1], alpha));
    let turn =
        (drawn.rotation * ticks[0].rotation.slerp(ticks[1].rotation, alpha).inverse()).normalize();
    let (up, facing) = (blended.rotation * Vec3::Y, turn * blended.rotation * Vec3::NEG_Z);
    let pose = match planar_direction(facing, up) {
        _ if mode == Mode::Mounted => {
            Pose::from_parts(base + turn * offset, turn * blended.rotation)
        }
        Some(facing) if controller.config().platform.turn_with_platform => {
            Pose::from_parts(base + offset, look_rotation(facing, up))
        }
        _ => Pose::from_parts(base + offset, blended.rotation),
    };
    host.placement.lead = pose.translation - blended.translation;
    pose
}
