//! The plane that replaces a piece once a slide has hit it.

use parry3d::math::Vector;

use crate::geometry::{PartIndex, Piece, Plane};

/// The most contact planes in one slide. Without a cap, a heap of clutter would take unbounded time
/// and the solver's lists would have to allocate.
pub(super) const MAX_CONTACT_PLANES: usize = 24;

/// A piece that was in the way.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ContactPlane {
    /// The positions of the base that keep the skin clear of the piece.
    pub(super) plane: Plane,
    pub point: Vector,
    /// The index of the piece's collider in the surroundings.
    pub collider: usize,
    pub part: PartIndex,
    pub is_walkable: bool,
    /// Whether the piece started inside the skin and still closes in, as a pushed body does.
    pub(super) is_driven: bool,
    /// Whether the plane only leaves room for a move that another character might make. It limits
    /// this tick's move, but nothing is touched there.
    pub(super) is_precaution: bool,
}

impl ContactPlane {
    /// Makes a plane that only blocks: the capsule can neither stand on it nor step onto it.
    pub(super) fn wall(plane: Plane, point: Vector, piece: &Piece) -> Self {
        Self {
            plane,
            point,
            collider: piece.owner,
            part: piece.part,
            is_walkable: false,
            is_driven: false,
            is_precaution: false,
        }
    }

    pub(super) fn is_on_piece_of(&self, other: &Self) -> bool {
        (self.collider, self.part) == (other.collider, other.part)
    }

    #[inline]
    pub fn normal(&self) -> Vector {
        self.plane.normal
    }

    /// Returns how far the skin is from the plane when the base is at `base`.
    #[inline]
    pub fn clearance(&self, base: Vector) -> f32 {
        self.plane.clearance(base)
    }
}
