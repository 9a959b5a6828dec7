//! The controller's events, with entities in place of Rapier's handles.

use bevy::prelude::*;

use super::dim::Event;
use super::world::CharacterWorld;
use crate::move_id::MoveId;
use crate::snapshot::Mode;

/// Something that happened to a character in a tick. Read it with a `MessageReader`, or observe it
/// on the character's entity.
#[derive(Message, EntityEvent, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CharacterEvent {
    /// The character.
    pub entity: Entity,
    /// What happened.
    pub kind: CharacterEventKind,
}

/// An [`Event`](enum@Event) that names entities. Match variants with fields using `{ .. }`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum CharacterEventKind {
    /// The character came down on walkable ground.
    #[non_exhaustive]
    Landed {
        /// The character's speed into the ground, relative to the ground.
        impact_speed: f32,
    },
    /// The character jumped, from the ground, a wall, a ladder or the air.
    Jumped,
    /// The character stopped standing on the ground, for any reason.
    LeftGround,
    /// The platform that the character stands on changed. `None` is fixed ground or the air.
    #[non_exhaustive]
    PlatformChanged {
        /// The platform before the tick, which may have been despawned.
        from: Option<Entity>,
        /// The platform after the tick.
        to: Option<Entity>,
    },
    /// The character took hold of a wall, ledge, ladder or seat, or changed or left its hold.
    #[non_exhaustive]
    HoldChanged {
        /// The mode before the tick.
        from: Mode,
        /// The mode after the tick.
        to: Mode,
    },
    /// A ceiling cut the character's rise short.
    #[non_exhaustive]
    HitCeiling {
        /// The ceiling.
        collider: Entity,
    },
    /// The bare capsule stopped fitting. Sent once; `is_crushed` stays true while it lasts.
    #[non_exhaustive]
    Crushed {
        /// The collider that presses deepest: the moving one, if only one moves.
        crusher: Entity,
        /// The collider that the character is pressed against.
        against: Entity,
        /// How much room is missing.
        depth: f32,
    },
    /// The platform jumped to a new pose instead of moving there.
    #[non_exhaustive]
    PlatformTeleported {
        /// The platform.
        body: Entity,
    },
    /// The move met more surfaces than one tick solves, so the character stopped short.
    ContactLimitReached,
    /// The character moved near a custom shape that cannot be solid.
    #[non_exhaustive]
    UnsupportedShape {
        /// The collider that has the shape.
        collider: Entity,
    },
    /// The character passed right through a sensor within the tick, so no `CollisionEvent` is sent.
    #[non_exhaustive]
    CrossedSensor {
        /// The sensor.
        collider: Entity,
    },
    /// A move to a target has ended there.
    #[non_exhaustive]
    Arrived {
        /// The move.
        id: MoveId,
    },
    /// A move to a target has ended short of it.
    #[non_exhaustive]
    MoveBlocked {
        /// The move.
        id: MoveId,
        /// What was in the way, if anything was.
        collider: Option<Entity>,
    },
}

impl CharacterEventKind {
    /// Converts an event, unless it names something that has no entity. `platform` is the entity
    /// that the last change of platform led to.
    pub(super) fn new(
        event: Event,
        world: &CharacterWorld,
        platform: &mut Option<Entity>,
    ) -> Option<Self> {
        Some(match event {
            Event::Landed { impact_speed } => Self::Landed { impact_speed },
            Event::Jumped => Self::Jumped,
            Event::LeftGround => Self::LeftGround,
            Event::PlatformChanged { to, .. } => {
                let to = to.and_then(|body| world.body_entity(body));
                Self::PlatformChanged { from: std::mem::replace(platform, to), to }
            }
            Event::HoldChanged { from, to } => Self::HoldChanged { from, to },
            Event::HitCeiling { collider } => {
                Self::HitCeiling { collider: world.collider_entity(collider)? }
            }
            Event::Crushed { crusher, against, depth } => Self::Crushed {
                crusher: world.collider_entity(crusher)?,
                against: world.collider_entity(against)?,
                depth,
            },
            Event::PlatformTeleported { body } => {
                Self::PlatformTeleported { body: world.body_entity(body)? }
            }
            Event::ContactLimitReached => Self::ContactLimitReached,
            Event::UnsupportedShape { collider } => {
                Self::UnsupportedShape { collider: world.collider_entity(collider)? }
            }
            Event::CrossedSensor { collider } => {
                Self::CrossedSensor { collider: world.collider_entity(collider)? }
            }
            Event::Arrived { id } => Self::Arrived { id },
            Event::MoveBlocked { id, collider } => Self::MoveBlocked {
                id,
                collider: collider.and_then(|it| world.collider_entity(it)),
            },
            // The plugin always steps a character by its world's own time.
            Event::TimestepMismatch { .. } => return None,
        })
    }
}
