//! Finding a ladder, which need be neither plumb nor solid.

use super::capsule::Capsule;
use super::nearby_collider::{ColliderKind, NearbyCollider, Solidity};
use super::surface_contact::SurfaceContact;
use super::surroundings::{Gathered, Surroundings};
use crate::geometry::{Piece, Separation};
use crate::math::{Bound, Vec3A};

/// The sine of the most that a ladder may overhang, which is 45°. Without a limit, a climbable ceiling
/// could be held.
const MAX_OVERHANG_SINE: f32 = 0.71;

#[derive(Clone, Copy)]
pub(crate) struct Ladder {
    pub contact: SurfaceContact,
    /// How far the skin is from the plane of the ladder's face.
    pub gap: f32,
    /// The height of the ladder's top along the up axis, as far as it is near.
    pub top: f32,
    /// The height of the bottom of the part that is held, and how far that part reaches behind its face.
    pub bottom: f32,
    pub depth: f32,
    pub is_solid: bool,
}

/// Finds the nearest ladder within `reach` of the skin at `base`, whose top is at most `legs` below the
/// base. A capsule that is inside one that is not solid holds it along its `facing`.
pub(crate) fn find_ladder(
    near: &mut Surroundings,
    base: Vec3A,
    [reach, legs]: [f32; 2],
    facing: Vec3A,
) -> Option<Ladder> {
    let query = near.viewpoint.query;
    query.surfaces?;
    let capsule @ Capsule { up, core, padded_radius, slop, .. } = *near.capsule();
    let (feet, limit) = (base - up * legs, padded_radius + reach + slop);
    let bounds = capsule.swept_bounds(feet, base).loosened(reach + slop);
    near.gathered_within(bounds);
    let search = |Gathered { colliders, pieces, .. }: Gathered| {
        let is_rung = |piece: &&mut Piece| is_ladder(&colliders[piece.owner]);
        let tops = pieces.iter_mut().filter(is_rung).filter_map(|piece| {
            piece.separation_within(feet, core + up * legs, limit)?;
            Some(piece.bounding_plane(up, capsule.sphere(0.0)).offset)
        });
        let top = tops.reduce(Bound::at_least).filter(|top| base.dot(up) - top <= legs)?;
        // From above, the top's edge would give a normal that tips the climb over it.
        let level = base - up * (base.dot(up) - top + slop).at_least(0.0);
        let found = pieces.iter_mut().filter(is_rung).filter_map(|piece| {
            let is_solid = colliders[piece.owner].is_solid();
            let mut at = piece.separation_within(level, core, limit)?;
            if !is_solid && at.distance < slop {
                (at.normal, at.point) = (-facing, base + facing * padded_radius);
            }
            let Separation { distance, normal, point } = at;
            let gap = (base - point).dot(normal) + core.dot(normal).at_most(0.0) - padded_radius;
            let is_face = !capsule.is_walkable(normal) && normal.dot(up) > -MAX_OVERHANG_SINE;
            let (collider, part) = (piece.owner, piece.part);
            let contact = SurfaceContact { position: base, collider, part, point, normal };
            (is_face && (-padded_radius..=reach + slop).contains(&gap)).then_some(())?;
            let extent = |way: Vec3A| piece.bounding_plane(way, capsule.sphere(0.0)).offset;
            let (bottom, depth) = (-extent(-up), extent(-normal) + point.dot(normal));
            Some((distance, Ladder { contact, gap, top, bottom, depth, is_solid }))
        });
        found.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, ladder)| ladder)
    };
    near.with_passable(bounds, |collider| query.surface(collider).climbable, search)
}

fn is_ladder(collider: &NearbyCollider) -> bool {
    collider.surface.climbable
        && collider.kind != ColliderKind::Character
        && matches!(collider.solidity, Solidity::Solid | Solidity::Passable)
}
