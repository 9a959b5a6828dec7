//! The result of a search for ground, a wall or a ledge.

use super::capsule::Capsule;
use crate::geometry::{PartIndex, Piece, Separation};
use crate::math::Vec3A;

/// How much a thin capsule prefers the top face at an edge, where any other has a preference of 1. Each
/// widened piece of a slope ends in a level top, which would otherwise be felt at every seam.
const THIN_TOP_BIAS: f32 = 0.25;

/// A place where the capsule can stand or hold on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SurfaceContact {
    /// Where the shape that found the surface rests against it. That is the capsule's base, except
    /// for a tread or a ledge, which are found with a small probe.
    pub position: Vec3A,
    /// The index of the surface's collider in the surroundings.
    pub collider: usize,
    pub part: PartIndex,
    pub point: Vec3A,
    /// The surface's normal. On the edge of a step it is the tread's, and on a ledge it is the
    /// wall's.
    pub normal: Vec3A,
}

impl SurfaceContact {
    /// Describes a walkable `contact` with `piece`, for a base that is at `position`. On an edge, the
    /// contact's own normal tilts as the capsule rolls over it, and would slow it at every ledge.
    /// The contact gets the normal of the piece's face instead, which may be a steep one.
    #[inline(always)]
    pub(super) fn on_floor(
        capsule: &Capsule,
        piece: &Piece,
        position: Vec3A,
        contact: &Separation,
    ) -> Self {
        let (point, bias) = (contact.point, if capsule.is_thin() { THIN_TOP_BIAS } else { 1.0 });
        let face = piece.face_normal_at(point, contact.normal + capsule.up * bias, capsule.slop);
        let normal = face.unwrap_or(contact.normal);
        Self { position, collider: piece.owner, part: piece.part, point, normal }
    }
}
