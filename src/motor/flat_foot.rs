//! The flat foot: standing at full height beyond the edge of a drop, where the capsule's round foot
//! would sink and roll off.

use super::capsule::Capsule;
use super::nearby_collider::ColliderKind;
use super::overlap::fits;
use super::surface_contact::SurfaceContact;
use super::surroundings::{Gathered, Surroundings};
use super::tread_probe::{PROBE_MARGIN, cast_rod, probe_floor};
use crate::geometry::Separation;
use crate::math::{Bound, Vec3A, reject, shear_onto_plane};

/// How much narrower than the skin the sole is, in slops. A sole of the full width would stand on
/// each seam of a wall that the capsule slides down.
const SOLE_INSET: f32 = 2.0;
/// How far beyond an edge the ground is probed for going on, in slops. Nearer than this, the probe
/// would touch the edge itself.
const CREST_OFFSET: f32 = 4.0;
/// How far down that probe looks, for each unit of its offset. It must reach the steepest ground
/// that is usual, or the sole would hover past every crest of a hill.
const CREST_GRADE: f32 = 2.0;

/// Finds the edge on which the sole rests at `base`, or through which it has fallen in this tick if
/// it `is_landing`. Finds nothing over plain ground, which the round foot stands on as well.
#[inline(never)]
pub(crate) fn flat_foot_ground(
    near: &mut Surroundings,
    base: Vec3A,
    is_landing: bool,
) -> Option<SurfaceContact> {
    let capsule = *near.capsule();
    let Capsule { up, slop, tolerance, min_tread_depth, .. } = capsule;
    let rim = highest_rim(near, base, is_landing)?;
    let overhang = overhang(&capsule, rim.position, rim.point, rim.normal);
    let outward = (overhang.length() > tolerance).then(|| overhang.normalize())?;

    let (offset, margin) = (CREST_OFFSET * slop, PROBE_MARGIN * slop);
    let reach = CREST_GRADE * offset;
    let is_crest = probe_floor(near, rim.point + outward * offset, reach, reach).is_some();
    let inward = shear_onto_plane(-outward, rim.normal, up);
    let is_tread = cast_rod(near, rim.point + up * margin, inward, min_tread_depth, margin)
        .is_none_or(|wall| wall.run + slop >= min_tread_depth);
    (!is_crest && is_tread && fits(near, rim.position, 0.0)).then_some(rim)
}

/// Returns the level vector by which a capsule at `base` stands out beyond the `point` that bears
/// it, on ground with this `normal`. It is zero on a face.
pub(super) fn overhang(capsule: &Capsule, base: Vec3A, point: Vec3A, normal: Vec3A) -> Vec3A {
    reject(base - normal * capsule.padded_radius - point, capsule.up)
}

/// Finds the highest walkable top under the sole. Of several at one height it takes the nearest.
fn highest_rim(near: &mut Surroundings, base: Vec3A, is_landing: bool) -> Option<SurfaceContact> {
    let capsule = *near.capsule();
    let Capsule { up, padded_radius, slop, tolerance, .. } = capsule;
    let bounds = capsule.swept_bounds(base, base - up * padded_radius);
    let Gathered { colliders, pieces, .. } = near.gathered_within(bounds);
    let mut best: Option<(SurfaceContact, f32, f32)> = None;
    for piece in pieces {
        let collider = &colliders[piece.owner];
        let fallen = if is_landing { (collider.start - base).dot(up).at_least(0.0) } else { 0.0 };
        let over_sole = base + up * (fallen + PROBE_MARGIN * slop - padded_radius);
        let farthest = fallen + 2.0 * padded_radius;
        let Some(found) = piece.separation_within(over_sole, Vec3A::ZERO, farthest) else {
            continue;
        };
        let (point, Some(normal)) = (found.point, capsule.walkable_top(piece, found.point)) else {
            continue;
        };
        let rise = (padded_radius - (base - point).dot(normal)) / normal.dot(up);
        let position = base + up * if rise.abs() > tolerance { rise } else { 0.0 };
        let out = overhang(&capsule, position, point, normal).length();
        let is_better = best.is_none_or(|(_, best_rise, best_out)| {
            if (rise - best_rise).abs() > slop { rise > best_rise } else { out < best_out }
        });
        if is_better
            && collider.kind != ColliderKind::Character
            && (-slop..=fallen + slop).contains(&rise)
            && out < padded_radius - SOLE_INSET * slop
            && collider.bears_weight(&Separation { normal, ..found }, 0.0)
        {
            let (collider, part) = (piece.owner, piece.part);
            best = Some((SurfaceContact { position, collider, part, point, normal }, rise, out));
        }
    }
    best.map(|(rim, ..)| rim)
}
