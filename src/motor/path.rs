//! The description of a move that the motor is asked to make.

use crate::math::Vec3A;

/// Where and when a move starts.
#[derive(Clone, Copy)]
pub(crate) enum Start {
    /// The move starts as the tick does, and the colliders make their own moves during it. A tick's
    /// first move is of this kind.
    TickStart,
    /// The move starts at this position, and the colliders are already at their end poses.
    At(Vec3A),
}

impl Start {
    /// Returns the starting position. Where the capsule is as the tick starts depends on whose
    /// frame it is seen from, so the caller gives that as `at_tick_start`.
    #[inline]
    pub fn position(self, at_tick_start: Vec3A) -> Vec3A {
        match self {
            Self::TickStart => at_tick_start,
            Self::At(position) => position,
        }
    }
}

/// Where a move prefers to go when a wall or a steep slope turns it aside.
#[derive(Clone, Copy)]
pub(crate) enum SlideConstraint {
    /// The move goes to the nearest free position.
    Free,
    /// The move stays on the plane with this normal, so that a steep slope does not lift a walker
    /// and a sloping roof does not press it down.
    OnPlane(Vec3A),
    /// The move rises no higher than it would have unhindered, so that a steep slope cannot be
    /// climbed from the air.
    NoClimbing,
}

/// A straight move.
#[derive(Clone, Copy)]
pub(crate) struct Path {
    pub from: Start,
    pub to: Vec3A,
    pub constraint: SlideConstraint,
}

/// A path, and the limits on where the plane solver may put its end.
#[derive(Clone, Copy)]
pub(super) struct Goal {
    pub path: Path,
    /// Where the base would be without this move.
    pub unmoved: Vec3A,
    /// Whether that is where the tick carries it. A plane that only blocks may take the carry back.
    pub is_at_carry: bool,
    /// How far from the path's end the solution may lie, apart from any push.
    pub max_deviation: f32,
    /// The number that marks each piece which has a contact plane.
    pub search: u32,
}
