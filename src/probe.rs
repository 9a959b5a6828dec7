//! The answers to questions about a move that has not been made.

use serde::{Deserialize, Serialize};

use super::handle::{ColliderHandle, RigidBodyHandle};
use super::math::Vector;
use super::part::Part;

/// How a walk would end, as told by [`probe_move`](super::CharacterController::probe_move).
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct MoveProbe {
    /// The character's centre at the end.
    pub position: Vector,
    /// Whether the character would end on walkable ground.
    pub is_on_ground: bool,
    /// Whether anything would stop the character or turn it aside. A step or a slope that it can
    /// climb does not count.
    pub is_blocked: bool,
    /// Whether the character would be in the air at any time, as after walking off a drop.
    pub leaves_ground: bool,
}

/// The first thing in the character's way, as told by [`cast`](super::CharacterController::cast).
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CastHit {
    /// The character's centre when its skin touches.
    pub position: Vector,
    /// How far the character has gone by then.
    pub distance: f32,
    /// The collider touched.
    pub collider: ColliderHandle,
    /// The collider's body, if it has one.
    pub body: Option<RigidBodyHandle>,
    /// The part touched, if the collider has several.
    pub part: Option<Part>,
    /// The point on the collider, in the world.
    pub point: Vector,
    /// The unit normal, from the collider towards the character.
    pub normal: Vector,
}
