//! What happened during a step, and what was touched.

use serde::{Deserialize, Serialize};

use super::handle::{ColliderHandle, RigidBodyHandle};
use super::math::Vector;
use super::part::Part;
use crate::move_id::MoveId;
use crate::snapshot::Mode;

/// Something that happened in the last step. Match variants with fields using `{ .. }`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Event {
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
        /// The platform before the step.
        from: Option<RigidBodyHandle>,
        /// The platform after the step.
        to: Option<RigidBodyHandle>,
    },
    /// The character took hold of a wall, ledge, ladder or seat, or changed or left its hold.
    #[non_exhaustive]
    HoldChanged {
        /// The mode before the step.
        from: Mode,
        /// The mode after the step.
        to: Mode,
    },
    /// A ceiling cut the character's rise short.
    #[non_exhaustive]
    HitCeiling {
        /// The ceiling.
        collider: ColliderHandle,
    },
    /// The character stopped fitting. Sent once; `is_crushed` stays true while it lasts.
    #[non_exhaustive]
    Crushed {
        /// The collider that presses deepest: the moving one, if only one moves.
        crusher: ColliderHandle,
        /// The collider that the character is pressed against.
        against: ColliderHandle,
        /// How much room is missing.
        depth: f32,
    },
    /// The platform jumped to a new pose instead of moving there.
    #[non_exhaustive]
    PlatformTeleported {
        /// The platform.
        body: RigidBodyHandle,
    },
    /// While riding, the step's `dt` differed from the world's. The ride stays exact, but jumps
    /// drift, because the character and the platform live at different rates.
    #[non_exhaustive]
    TimestepMismatch {
        /// The `dt` given to the step.
        dt: f32,
        /// The `dt` in the world's integration parameters.
        world_dt: f32,
    },
    /// The move met more surfaces than one tick solves, so the character stopped short.
    ContactLimitReached,
    /// The character is near a custom shape that is neither a support map nor a composite shape.
    /// Such a shape cannot be solid. The event is sent by each step that moves near it.
    #[non_exhaustive]
    UnsupportedShape {
        /// The collider that has the shape.
        collider: ColliderHandle,
    },
    /// The character's [own body](super::CharacterController::attach_body) passed right through a
    /// sensor within the step. Rapier looks only at the two ends of a step, and so reports nothing.
    #[non_exhaustive]
    CrossedSensor {
        /// The sensor.
        collider: ColliderHandle,
    },
    /// A move [to a target](super::LayeredMove::to) has ended there.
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
        /// What was in the way. There is none if the target's body has gone, or if a rope or a locked axis
        /// has held the character back.
        collider: Option<ColliderHandle>,
    },
}

/// A surface that held or stopped the character in the last step.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Contact {
    /// The collider touched.
    pub collider: ColliderHandle,
    /// The collider's body, if it has one.
    pub body: Option<RigidBodyHandle>,
    /// The point on the collider, in the world.
    pub point: Vector,
    /// The unit normal, from the collider towards the character.
    pub normal: Vector,
    /// The collider's velocity at that point.
    pub velocity: Vector,
    /// The part touched, if the collider has several.
    pub part: Option<Part>,
}
