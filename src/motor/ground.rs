//! Ground detection: finding what the capsule stands on, and the position to snap down to.
//! Jolt calls the snap `StickToFloor`, and Quake calls the search `PM_GroundTrace`.

use parry3d::math::Vector;

use super::capsule::Capsule;
use super::context::Motor;
use super::down_cast::{DownHit, cast_down, floor_contact};
use super::net_contact::net_contact;
use super::path::{Path, SlideConstraint, Start};
use super::slide::slide;
use super::surface_contact::SurfaceContact;
use super::surroundings::{Gathered, Surroundings};
use super::tread_probe::{find_tread, probe_floor};
use crate::geometry::Separation;
use crate::math::{planar_direction, reject};

/// Two unit normals whose cosine is above this are the same one, rounded. An exact comparison would
/// fail to recognise the face that the capsule already stands on.
const SAME_NORMAL_COS: f32 = 1.0 - 8.0 * f32::EPSILON;
/// How far out from an edge to probe for a floor below it, in padded radii. Without the last
/// offset, the capsule would lose its footing over a gap that is too narrow to fall into.
const FLOOR_OFFSETS: [f32; 3] = [0.02, 0.7, 1.8];
/// How far above an edge those probes start, in padded radii. Starting level with the edge would
/// miss a floor that is a little higher on the far side of a gap.
const FLOOR_PROBE_HEIGHT: f32 = 0.25;

/// Finds the ground within `depth` below `base`. `last_move` is the walk that has just led there.
pub(crate) fn find_ground(
    motor: &mut Motor,
    base: Vector,
    depth: f32,
    last_move: Vector,
) -> Option<SurfaceContact> {
    let capsule = motor.near.capsule();
    let (up, shape) = (capsule.up, capsule.cast_shape(capsule.padded_radius));
    let mut gathered = motor.near.gathered_within(capsule.swept_bounds(base, base - up * depth));
    let below = cast_down(&mut gathered, base, depth, shape);
    let floor = below.floor.map(|hit| floor_contact(&gathered, base, &hit));
    let Some(steep) = below.steep else { return floor };
    ground_on_edge(&mut motor.near, base, &steep, last_move)
        .or_else(|| ground_in_crease(&mut motor.near, base - up * steep.depth))
        .or_else(|| ground_below_steep_slope(motor, base, below.floor?.depth, last_move))
        .or_else(|| ground_below_steep_slope(motor, base, depth, last_move))
}

/// Returns the ground at `base` if the capsule still rests on the face that it set out on, which
/// has this `normal`. Most moves end like that, and need no cast.
#[inline]
pub(super) fn unchanged_ground(
    gathered: Gathered,
    base: Vector,
    normal: Vector,
) -> Option<SurfaceContact> {
    let Gathered { viewpoint, colliders, pieces } = gathered;
    let Capsule { up, core, padded_radius, tolerance, .. } = viewpoint.capsule;
    for piece in pieces {
        let collider = &colliders[piece.owner];
        let has_same_normal = piece.cached_normal_cos(normal) > SAME_NORMAL_COS;
        if !has_same_normal || viewpoint.ground != Some(collider.handle) || !collider.blocks(normal)
        {
            continue;
        }
        if let Some(Separation { distance, normal, point }) =
            piece.separation_within(base, core, padded_radius + tolerance)
            && distance > padded_radius - tolerance
            && piece.face_normal(normal) == Some(normal)
            && viewpoint.capsule.is_walkable(normal)
        {
            let (collider, height) = (piece.owner, point.dot(up));
            return Some(SurfaceContact { position: base, collider, point, normal, height });
        }
    }
    None
}

/// Accepts a steep `hit` as ground if it is the edge of a step. The edge must have a tread, and
/// must either be being climbed or have a floor not far below it. The edge of a cliff is not
/// ground.
fn ground_on_edge(
    near: &mut Surroundings,
    from: Vector,
    hit: &DownHit,
    last_move: Vector,
) -> Option<SurfaceContact> {
    let (capsule, point) = (*near.capsule(), hit.separation.point);
    let Capsule { up, step_height, snap_distance, padded_radius, .. } = capsule;
    let outward = planar_direction(hit.separation.normal, up)?;
    let piece = &near.gathered().pieces[hit.piece];
    let collider = piece.owner;
    let (tread_point, normal) = match capsule.walkable_top(piece, point) {
        Some(normal) => (point, normal),
        None => find_tread(near, point, -outward, step_height, step_height)
            .map(|tread| (tread.point, tread.normal))?,
    };
    let height = tread_point.dot(up).max(point.dot(up));
    let max_drop = step_height.max(snap_distance) - (height - point.dot(up));
    let is_step = last_move.dot(outward) < 0.0
        || FLOOR_OFFSETS.iter().any(|offset| {
            let beside = point + outward * (offset * padded_radius);
            probe_floor(near, beside, FLOOR_PROBE_HEIGHT * padded_radius, max_drop).is_some()
        });
    let position = from - up * hit.depth;
    is_step.then_some(SurfaceContact { position, collider, point, normal, height })
}

/// Accepts steep surfaces as ground if the crease or the pit that they make together is walkable.
/// Without this, a capsule that is wedged between two steep slopes would fall for ever.
fn ground_in_crease(near: &mut Surroundings, base: Vector) -> Option<SurfaceContact> {
    // A floor just below is left out, or it would hold the capsule a little way up any steep slope.
    let capsule = *near.capsule();
    net_contact(near, base, |normal| !capsule.is_walkable(normal))
        .filter(|crease| capsule.is_walkable(crease.normal))
}

/// Slides back down a steep slope that `last_move` has run a little way up, to the ground at its
/// foot.
fn ground_below_steep_slope(
    motor: &mut Motor,
    from: Vector,
    depth: f32,
    last_move: Vector,
) -> Option<SurfaceContact> {
    let Capsule { up, slop, .. } = *motor.near.capsule();
    let to = from - up * (depth + slop);
    let slid = slide(motor, Path { from: Start::At(from), to, constraint: SlideConstraint::Free });
    let aside = reject(slid.position - from, up);
    // The slide may take back some of the last move, but must not add to it.
    let allowed = if aside.dot(last_move) < 0.0 { last_move.length() } else { 0.0 };
    let is_near = aside.length() <= allowed + slop && slid.crush.is_none();
    let ground = is_near.then(|| net_contact(&mut motor.near, slid.position, |_| true))??;
    motor.near.capsule().is_walkable(ground.normal).then_some(ground)
}
