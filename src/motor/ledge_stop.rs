//! Stopping a walk at the edge of a drop, and sliding along that edge as along a wall.

use parry3d::math::Vector;

use super::capsule::Capsule;
use super::context::{Motor, SlideResult};
use super::flat_foot::overhang;
use super::ground_start::GroundStart;
use super::step_slide::step_slide;
use super::surface_contact::SurfaceContact;
use super::surroundings::Surroundings;
use super::tread_probe::{probe_floor, probe_offsets};
use crate::math::{planar_direction, reject, shear_onto_plane};

/// How far past an edge the capsule's axis stops, in padded radii. With less, the edge could not be
/// told from the face. With more, the round foot would sink by over half a millimetre.
const MAX_OVERHANG: f32 = 0.05;
/// The most times that a move is cut back and tried again. A corner between a drop and a wall needs
/// several, and past the cap the character stands still.
const MAX_TRIES: usize = 5;

/// Does what [`step_slide`] does, less the part of `displacement` that would lead over a drop
/// deeper than the snap distance. The direction to such a drop is left in `ledge`.
#[inline(never)]
pub(crate) fn step_slide_to_ledge(
    motor: &mut Motor,
    start: &GroundStart,
    mut displacement: Vector,
    ledge: &mut Option<Vector>,
) -> (SlideResult, Option<SurfaceContact>) {
    let capsule = *motor.near.capsule();
    let Capsule { up, padded_radius, tolerance, .. } = capsule;
    let from = start.from.position(motor.near.viewpoint.carry);
    // A character that has landed farther out may stay there.
    let allowed = overhang(&capsule, from, start.point, start.normal).length();
    let allowed = allowed.max(MAX_OVERHANG * padded_radius);
    let heading = reject(displacement, up).try_normalize();
    for _ in 0..MAX_TRIES {
        let (slid, found) = step_slide(motor, start, displacement);
        let (outward, excess) = if let Some(ground) = found {
            let (outward, excess) = excess_of(&capsule, start, from, &ground, allowed);
            if excess <= 0.0 || has_floor_beyond(&mut motor.near, ground.point, outward) {
                return (slid, found);
            }
            (outward, excess)
        } else {
            // The ground is lost the way that the capsule leans out over it.
            let leaning = planar_direction(from - start.point, up);
            let Some(outward) = leaning.filter(|outward| outward.dot(displacement) > 0.0) else {
                displacement *= 0.5;
                continue;
            };
            (outward, outward.dot(displacement))
        };
        *ledge = Some(outward);
        displacement -= shear_onto_plane(outward, start.normal, up) * (excess + tolerance);
    }
    *ledge = heading;
    step_slide(motor, start, Vector::ZERO)
}

/// Returns the direction in which a drop may lie beyond `ground`, and how much of the move from
/// `from` would have to be taken back for it. A rounded edge shows only by growing steeper.
fn excess_of(
    capsule: &Capsule,
    start: &GroundStart,
    from: Vector,
    ground: &SurfaceContact,
    allowed_overhang: f32,
) -> (Vector, f32) {
    let (out, up) = (overhang(capsule, ground.position, ground.point, ground.normal), capsule.up);
    let (outward, most) = match out.length() - allowed_overhang {
        excess if excess > 0.0 => (out.normalize(), excess),
        _ if ground.normal.dot(up) < start.normal.dot(up) => {
            (planar_direction(ground.normal, up).unwrap_or(Vector::ZERO), f32::INFINITY)
        }
        _ => return (Vector::ZERO, 0.0),
    };
    (outward, most.min((ground.position - from).dot(outward)))
}

/// Says whether the edge at `point` has a floor within the snap distance below it, or the far side
/// of a narrow gap.
fn has_floor_beyond(near: &mut Surroundings, point: Vector, outward: Vector) -> bool {
    let capsule = *near.capsule();
    let Capsule { padded_radius, step_height, snap_distance, .. } = capsule;
    probe_offsets(&capsule, padded_radius)
        .any(|out| probe_floor(near, point + outward * out, step_height, snap_distance).is_some())
}
