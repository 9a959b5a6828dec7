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
    /// The normal of the piece's walkable top face, if the point is on the rim of one.
    pub(super) top: Option<Vector>,
    /// Whether the piece is a wall that goes on up for more than a step above the point.
    pub(super) is_tall: bool,
    /// Whether the core itself started inside the piece.
    pub(super) contains_core: bool,
    /// Whether the piece started inside the skin and still closes in, as a pushed body does.
    pub(super) is_driven: bool,
    /// Whether the plane only leaves room for a move that another character might make. It limits
    /// this tick's move, but nothing is touched there.
    pub(super) is_precaution: bool,
    /// If the capsule started inside the piece, the positions of the base that are above it.
    pub(super) top_exit: Option<Plane>,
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
            top: None,
            is_tall: true,
            contains_core: false,
            is_driven: false,
            is_precaution: false,
            top_exit: None,
        }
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
