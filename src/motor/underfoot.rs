//! Finding a surface that the round foot rests on or nearly does, besides the ground that was found.

use super::nearby_collider::{ColliderKind, NearbyCollider};
use super::surface_contact::SurfaceContact;
use super::surroundings::{Gathered, Surroundings};
use crate::math::{Bound, Vec3A};

/// A contact whose normal has a smaller cosine than this with the up axis, that of 72°, is beside
/// the foot and not under it.
const UNDERFOOT_COS: f32 = 0.3;
/// A contact whose normal is within this cosine of its face's, that of 2.5°, is on that face and not
/// on its edge.
const ON_FACE_COS: f32 = 0.999;

/// A surface under the foot.
#[derive(Clone, Copy)]
pub(crate) struct Underfoot {
    /// The contact. Its normal is that of the surface's top.
    pub contact: SurfaceContact,
    /// How far the capsule could be lowered before it rested on the surface.
    pub drop: f32,
    pub is_on_edge: bool,
}

/// Finds the highest walkable surface that passes `is_wanted`, and is within `max_drop` of holding a
/// capsule at `base`. It looks only among the pieces that have been gathered.
pub(crate) fn find_underfoot(
    near: &mut Surroundings,
    base: Vec3A,
    max_drop: f32,
    is_wanted: impl Fn(&NearbyCollider) -> bool,
) -> Option<Underfoot> {
    let Gathered { viewpoint, colliders, pieces } = near.gathered();
    let capsule = &viewpoint.capsule;
    let (mut owner, mut counts) = (usize::MAX, false);
    let found = pieces.iter_mut().filter_map(|piece| {
        let collider = &colliders[piece.owner];
        if owner != piece.owner {
            (owner, counts) =
                (piece.owner, collider.kind != ColliderKind::Character && is_wanted(collider));
        }
        counts.then_some(())?;
        let at = piece.separation_within(base, capsule.core, capsule.padded_radius + max_drop)?;
        let cos = at.normal.dot(capsule.up);
        (cos > UNDERFOOT_COS && collider.bears_weight(&at, capsule.padded_radius - capsule.slop))
            .then_some(())?;
        let top = capsule.walkable_top(piece, at.point);
        let normal = top.or(capsule.is_walkable(at.normal).then_some(at.normal))?;
        let (collider, part, point) = (piece.owner, piece.part, at.point);
        Some(Underfoot {
            contact: SurfaceContact { position: base, collider, part, point, normal },
            drop: (at.distance - capsule.padded_radius).at_least(0.0) / cos,
            is_on_edge: normal.dot(at.normal) < ON_FACE_COS,
        })
    });
    found.filter(|found| found.drop < max_drop).min_by(|a, b| a.drop.total_cmp(&b.drop))
}
