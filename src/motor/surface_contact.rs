//! The result of a search for ground, a wall or a ledge.

use parry3d::math::Vector;

/// A place where the capsule can stand or hold on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SurfaceContact {
    /// Where the base is when the capsule rests against the surface.
    pub position: Vector,
    /// The index of the surface's collider in the surroundings.
    pub collider: usize,
    pub point: Vector,
    /// The normal to walk along. On the edge of a step it is the tread's, not the contact's.
    pub normal: Vector,
    /// The height, along the up axis, of the tread that the point belongs to.
    pub height: f32,
}
