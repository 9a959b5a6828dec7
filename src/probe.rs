//! The answers to questions about a move that has not been made, or that has been stopped.

use std::fmt;
use std::ops::Deref;

use serde::{Deserialize, Serialize};

use super::event::Contact;
use super::handle::{ColliderHandle, RigidBodyHandle};
use super::math::Vector;
use super::part::Part;
use crate::reason::Reason;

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

/// The first thing in the character's way, as told by [`cast`](super::CharacterController::cast) or
/// [`cast_ball`](super::CharacterController::cast_ball).
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CastHit {
    /// The character's centre when its skin touches, or the ball's when it does.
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

/// The character at one moment of a [`Trajectory`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TrajectorySample {
    /// The seconds from now.
    pub time: f32,
    /// The character's centre, in the world.
    pub position: Vector,
    /// The unit direction that it faces.
    pub facing: Vector,
    /// Whether it stands on walkable ground.
    pub is_on_ground: bool,
}

/// Where the present input leads, as told by [`trajectory`](super::CharacterController::trajectory). It
/// dereferences to its samples.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Trajectory {
    /// The samples, at even intervals. The last is at the end of the time that was asked for.
    pub samples: Vec<TrajectorySample>,
    /// The first landing, if the character makes one in that time.
    pub landing: Option<TrajectorySample>,
    /// The moment from which the character is at rest on its ground or its hold, if it ends so.
    pub stop: Option<TrajectorySample>,
}

impl Deref for Trajectory {
    type Target = [TrajectorySample];

    fn deref(&self) -> &[TrajectorySample] {
        &self.samples
    }
}

/// Something that has held the character back, as told by
/// [`blockers`](super::CharacterController::blockers). It displays as a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Blocker {
    /// Why the character could not go on.
    pub reason: Reason,
    /// What it touched. A ledge and a crush have no contact of their own.
    pub contact: Option<Contact>,
}

impl fmt::Display for Blocker {
    fn fmt(&self, to: &mut fmt::Formatter) -> fmt::Result {
        self.reason.fmt(to)
    }
}
