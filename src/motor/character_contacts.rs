//! Contacts with other characters. All of them move in the same tick, in no set order, and each one
//! sees the others where they started that tick.

use rapier3d::prelude::{RigidBodyHandle, Vector};

use super::contact_plane::ContactPlane;
use super::nearby_collider::{ColliderKind, NearbyCollider};
use super::surroundings::Gathered;
use super::viewpoint::Viewpoint;
use crate::geometry::{Piece, Plane, Separation};
use crate::math::{planar_direction, rotation_about};

/// The golden angle, in radians. Its multiples are spread as evenly as can be, so characters that
/// spawn at one point do not all leave it along one line.
const GOLDEN_ANGLE: f32 = 2.399_963;
/// A contact whose normal has a greater cosine than this with the up axis is on the other's head.
/// Such a contact is ignored, or a character that fell on a group would lodge there.
const HEAD_CONTACT_COS: f32 = 0.1;
/// The overlap that two characters leave alone, in slops. Correcting a smaller one would make
/// neighbours at rest jitter.
const ALLOWED_OVERLAP: f32 = 0.25;

/// Returns the plane that keeps the capsule to its half of the gap to another character, if a move
/// to `to` would cross it. The two characters then cannot both enter the same space.
pub(super) fn character_plane(
    viewpoint: &Viewpoint,
    other: &NearbyCollider,
    piece: &mut Piece,
    to: Vector,
    depenetration: Vector,
) -> Option<ContactPlane> {
    let (Separation { normal, point, .. }, room) = room_beside(viewpoint, other, piece);
    // Leaving one character may lead into another, which then makes room in its own turn.
    if normal.dot(depenetration) < 0.0 || normal.dot(viewpoint.capsule.up) > HEAD_CONTACT_COS {
        return None;
    }
    let plane = Plane::through(viewpoint.carry - normal * room.max(0.0), normal);
    (plane.clearance(to) < -viewpoint.capsule.tolerance)
        .then_some(ContactPlane::wall(plane, point, piece))
}

/// Returns the level move that takes the capsule out of the characters that it overlaps.
pub(super) fn depenetrate_characters(gathered: Gathered) -> Vector {
    let Gathered { viewpoint, colliders, pieces } = gathered;
    let (capsule, mut total) = (&viewpoint.capsule, Vector::ZERO);
    for piece in pieces {
        let other = &colliders[piece.owner];
        if other.kind != ColliderKind::Character {
            continue;
        }
        let (separation, room) = room_beside(viewpoint, other, piece);
        if room < -ALLOWED_OVERLAP * capsule.slop {
            let away = planar_direction(separation.normal, capsule.up);
            total -= away.unwrap_or_else(|| tie_break(viewpoint, other)) * room;
        }
    }
    capsule.apply_axis_lock(total).clamp_length_max(capsule.padded_radius)
}

/// Returns the separation from another character, and this capsule's part of the gap. That part is
/// negative when the two overlap.
fn room_beside(
    viewpoint: &Viewpoint,
    other: &NearbyCollider,
    piece: &mut Piece,
) -> (Separation, f32) {
    let capsule = &viewpoint.capsule;
    let mut separation = piece.separation(viewpoint.carry, capsule.core);
    if separation.distance < capsule.tolerance - piece.border {
        separation.normal = tie_break(viewpoint, other);
    }
    // A character with no body is invisible to the other one, so it must do all the avoiding.
    let own_part = if viewpoint.query.own_body.is_some() { 0.5 } else { 1.0 };
    (separation, own_part * (separation.distance - capsule.padded_radius))
}

/// Picks a level direction for two characters whose cores coincide. The other gets its opposite.
fn tie_break(viewpoint: &Viewpoint, other: &NearbyCollider) -> Vector {
    let rank = |body: Option<RigidBodyHandle>| body.map_or(0, |body| body.into_raw_parts().0 + 1);
    let (mine, theirs, up) =
        (rank(viewpoint.query.own_body), rank(other.body), viewpoint.capsule.up);
    let angle = GOLDEN_ANGLE * f32::from(mine.wrapping_add(theirs) as u8);
    let unlocked = viewpoint.capsule.locked_axis.and_then(|axis| axis.cross(up).try_normalize());
    let direction = unlocked.unwrap_or(rotation_about(up, angle) * up.any_orthonormal_vector());
    if mine < theirs { direction } else { -direction }
}
