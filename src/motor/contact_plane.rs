//! The plane that replaces a piece once a slide has hit it.

use crate::geometry::{PartIndex, Piece, Plane};
use crate::math::Vec3A;

/// The most contact planes in one slide. Without a cap, a heap of clutter would take unbounded time
/// and the solver's lists would have to allocate.
pub(super) const MAX_CONTACT_PLANES: usize = 24;

/// The order in which planes give way when they leave the capsule no room, from first to last.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(super) enum Priority {
    /// The plane lets the capsule through.
    Passable,
    /// The plane first stops pushing, and lets the capsule through once the skin is used up.
    Yielding,
    /// The plane pushes the capsule as far as it can go, and then overlaps it.
    Crushing,
    /// The plane is never entered.
    Fixed,
}

/// How a plane and the capsule give way to each other. It is all that the solver knows of a collider.
#[derive(Clone, Copy, Debug)]
pub(super) struct Firmness {
    pub priority: Priority,
    /// How deep the plane may enter the skin before it pushes. It is infinite if the plane only
    /// blocks.
    pub allowance: f32,
    /// Whether the capsule takes on the speed at which the surface closes in.
    pub imparts_velocity: bool,
    /// How far the surface moves in this tick, apart from what carries the capsule.
    pub travel: f32,
}

impl Firmness {
    pub fn only_blocks(&self) -> bool {
        self.allowance == f32::INFINITY
    }
}

/// A piece that was in the way.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ContactPlane {
    /// The positions of the base that keep the skin clear of the piece.
    pub(super) plane: Plane,
    pub point: Vec3A,
    /// The index of the piece's collider in the surroundings.
    pub collider: usize,
    pub part: PartIndex,
    pub is_walkable: bool,
    pub(super) firmness: Firmness,
    /// Whether the plane only leaves room for a move that another character might make. It limits
    /// this tick's move, but nothing is touched there.
    pub(super) is_precaution: bool,
}

impl ContactPlane {
    /// Makes a plane that the capsule can neither stand on nor step onto.
    pub(super) fn wall(plane: Plane, point: Vec3A, piece: &Piece, firmness: Firmness) -> Self {
        Self {
            plane,
            point,
            collider: piece.owner,
            part: piece.part,
            is_walkable: false,
            firmness,
            is_precaution: false,
        }
    }

    pub(super) fn is_on_piece_of(&self, other: &Self) -> bool {
        (self.collider, self.part) == (other.collider, other.part)
    }

    #[inline]
    pub fn normal(&self) -> Vec3A {
        self.plane.normal
    }

    /// Returns how far the skin is from the plane when the base is at `base`.
    #[inline]
    pub fn clearance(&self, base: Vec3A) -> f32 {
        self.plane.clearance(base)
    }
}
