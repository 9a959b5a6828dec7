//! The result of a search for ground, a wall or a ledge.

use parry3d::math::Vector;

use crate::geometry::PartIndex;

/// A place where the capsule can stand or hold on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SurfaceContact {
    /// Where the shape that found the surface rests against it. That is the capsule's base, except
    /// for a tread or a ledge, which are found with a small probe.
    pub position: Vector,
    /// The index of the surface's collider in the surroundings.
    pub collider: usize,
    pub part: PartIndex,
    pub point: Vector,
    /// The surface's normal. On the edge of a step it is the tread's, and on a ledge it is the
    /// wall's.
    pub normal: Vector,
}
