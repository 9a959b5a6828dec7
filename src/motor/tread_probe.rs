//! Probing for treads and floors with a tiny sphere, where the capsule is too blunt to find them.

use parry3d::bounding_volume::Aabb;
use parry3d::math::Vector;

use super::capsule::Capsule;
use super::down_cast::{DownCast, cast_down, floor_contact};
use super::surface_contact::SurfaceContact;
use super::surroundings::{Gathered, Surroundings};
use crate::geometry::{CastShape, time_of_impact};

/// How far in from an edge to probe for its tread, as fractions of the step run or of the padded
/// radius, whichever is longer. With only the first, bevels, rounded noses and short steep slopes
/// would not count as steps.
const TREAD_OFFSETS: [f32; 4] = [0.02, 0.2, 0.5, 1.0];
/// How far above the highest wanted floor a probe starts, in slops. The probe's radius is one slop,
/// and a probe that starts in contact with a floor does not find it.
const PROBE_MARGIN: f32 = 2.0;

/// Finds walkable ground a little way `inward` of `point`, from `above` the point to `below` it.
pub(super) fn find_tread(
    near: &mut Surroundings,
    point: Vector,
    inward: Vector,
    above: f32,
    below: f32,
) -> Option<SurfaceContact> {
    let Capsule { up, skin, slop, step_run, padded_radius, .. } = *near.capsule();
    let over = point + up * (above + PROBE_MARGIN * slop);
    for fraction in TREAD_OFFSETS {
        let offset = inward * (fraction * step_run.max(padded_radius));
        // A floor that lies behind a taller wall is not this edge's tread.
        if !is_clear(near, over - inward * skin, over + offset) {
            return None;
        }
        if let Some(tread) = probe_floor(near, point + offset, above, below) {
            return Some(tread);
        }
    }
    None
}

/// Finds walkable ground on the vertical line through `point`, from `above` the point to `below`
/// it.
pub(super) fn probe_floor(
    near: &mut Surroundings,
    point: Vector,
    above: f32,
    below: f32,
) -> Option<SurfaceContact> {
    let Capsule { up, slop, tolerance, .. } = *near.capsule();
    let margin = PROBE_MARGIN * slop;
    let (from, depth) = (point + up * (above + margin), above + below + margin);
    let mut gathered = gathered_along(near, from, from - up * depth);
    let sphere = CastShape { core: Vector::ZERO, radius: slop, tolerance };
    let DownCast { floor, steep } = cast_down(&mut gathered, from, depth, sphere);
    let floor = floor.filter(|floor| steep.is_none() && floor.depth > 0.0)?;
    let contact = floor_contact(&gathered, from, &floor);
    // A top face that is buried in another collider is not a floor.
    let just_above = contact.point + up * margin;
    is_clear(near, just_above, just_above).then_some(contact)
}

/// Says whether the straight line from `from` to `to` meets nothing.
fn is_clear(near: &mut Surroundings, from: Vector, to: Vector) -> bool {
    let tolerance = near.capsule().tolerance;
    let ray = CastShape { core: Vector::ZERO, radius: tolerance, tolerance };
    let pieces = gathered_along(near, from, to).pieces;
    pieces.iter_mut().all(|piece| time_of_impact(piece, from, to, ray).is_none())
}

fn gathered_along<'a>(near: &'a mut Surroundings, from: Vector, to: Vector) -> Gathered<'a> {
    let margin = PROBE_MARGIN * near.capsule().slop;
    near.gathered_within(Aabb::new(from.min(to) - margin, from.max(to) + margin))
}
