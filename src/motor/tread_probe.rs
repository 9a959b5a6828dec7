//! Probing for treads and floors with thin shapes, where the capsule is too blunt to find them.

use super::capsule::Capsule;
use super::down_cast::{DownCast, HitKind, cast_down_among, floor_contact};
use super::nearby_collider::ColliderKind;
use super::surface_contact::SurfaceContact;
use super::surroundings::{Gathered, Surroundings};
use crate::geometry::{CastShape, Impact, Piece, Separation, time_of_impact};
use crate::math::{Bound, Vec3A};

/// How far from an edge the first probe is, in padded radii. One that was nearer would touch the
/// edge itself.
const FIRST_OFFSET: f32 = 0.02;
/// The least and the greatest spacing of the probes, in padded radii. Between the two it is the
/// least depth of a tread, so that no tread is missed. The least bounds the number of probes.
const SPACING: [f32; 2] = [0.125, 0.25];
/// How far above the highest wanted floor a probe starts, in slops. The probe's radius is one slop,
/// and a probe that starts in contact with a floor does not find it.
pub(super) const PROBE_MARGIN: f32 = 2.0;

/// Where a rod that is moved along a tread meets a wall.
#[derive(Clone, Copy)]
pub(super) struct WallHit {
    /// How far the rod's front has got.
    pub run: f32,
    pub separation: Separation,
}

/// Returns the distances from an edge at which to probe, of which the last is `farthest`.
pub(super) fn probe_offsets(capsule: &Capsule, farthest: f32) -> impl Iterator<Item = f32> + use<> {
    let [least, greatest] = SPACING.map(|spacing| spacing * capsule.padded_radius);
    let (first, spacing) =
        (FIRST_OFFSET * capsule.padded_radius, capsule.min_tread_depth.clamp(least, greatest));
    let next =
        move |&offset: &f32| (offset < farthest).then(|| (offset + spacing).at_most(farthest));
    std::iter::successors((first <= farthest).then_some(first), next)
}

/// Finds walkable ground a little way `inward` of `point`, from the point up to `above` it.
pub(super) fn find_top(
    near: &mut Surroundings,
    point: Vec3A,
    inward: Vec3A,
    above: f32,
) -> Option<SurfaceContact> {
    let capsule = *near.capsule();
    let over = point + capsule.up * (above + PROBE_MARGIN * capsule.slop);
    // A floor that lies behind a taller wall is not this edge's top.
    let wall = cast_rod(near, over, inward, capsule.step_run, 0.0);
    probe_offsets(&capsule, wall.map_or(capsule.step_run, |wall| wall.run))
        .find_map(|offset| probe_floor(near, point + inward * offset, above, 0.0))
}

/// Finds walkable ground on the vertical line through `point`, from `above` the point to `below`
/// it.
pub(super) fn probe_floor(
    near: &mut Surroundings,
    point: Vec3A,
    above: f32,
    below: f32,
) -> Option<SurfaceContact> {
    let Capsule { up, slop, tolerance, .. } = *near.capsule();
    let margin = PROBE_MARGIN * slop;
    let (from, depth) = (point + up * (above + margin), above + below + margin);
    let sphere = near.capsule().sphere(slop);
    let line = sphere.swept_bounds(from, from - up * (depth + tolerance));
    let mut gathered = near.gathered_within(line);
    let is_on_line = |piece: &Piece| piece.may_overlap(&line);
    let DownCast { floor, obstacle } =
        cast_down_among(&mut gathered, (from, depth), sphere, (None, is_on_line), |_, _| {
            HitKind::Any
        });
    let floor = floor.filter(|floor| obstacle.is_none() && floor.depth > 0.0)?;
    let contact = floor_contact(&gathered, from, &floor);
    // A top face that is buried in another collider is not a floor.
    let just_above = contact.point + up * margin;
    let bounds = sphere.swept_bounds(just_above, just_above);
    let mut pieces = gathered.pieces.iter_mut().filter(|piece| piece.may_overlap(&bounds));
    let is_buried =
        pieces.any(|piece| piece.separation_within(just_above, Vec3A::ZERO, tolerance).is_some());
    (!is_buried).then_some(contact)
}

/// Returns how far from `point` along the level `direction` a [`probe_floor`] may first touch
/// anything, if it may between the two distances of `range`. One cast spares all the probes before.
pub(super) fn first_possible_floor(
    near: &mut Surroundings,
    (point, direction): (Vec3A, Vec3A),
    [least, most]: [f32; 2],
    above: f32,
    below: f32,
) -> Option<f32> {
    let Capsule { up, slop, tolerance, .. } = *near.capsule();
    let (core, bottom) = (up * (below + above + PROBE_MARGIN * slop), point - up * below);
    let rod = CastShape { core, radius: slop + 2.0 * tolerance, tolerance };
    let start = bottom + direction * least;
    let swept = rod.swept(start, bottom + direction * most);
    let pieces = near.gathered_within(swept.bounds).pieces.iter_mut();
    let mut fractions = pieces.filter(|piece| piece.may_touch_thin(&swept)).filter_map(|piece| {
        // A cast does not report a piece that it starts in and leaves.
        let at_start = piece.separation_within(start, core, rod.radius).map(|_| 0.0);
        at_start.or_else(|| Some(time_of_impact(piece, &swept)?.fraction))
    });
    let mut first = fractions.next()?;
    while first > 0.0
        && let Some(next) = fractions.next()
    {
        first = first.at_most(next);
    }
    Some(least + (most - least) * first)
}

/// Moves a thin upright rod of this `height` from `point` along `direction`, by `length` times that
/// vector. Returns the wall that stops it, if one does. A walkable slope is no wall.
pub(super) fn cast_rod(
    near: &mut Surroundings,
    point: Vec3A,
    direction: Vec3A,
    length: f32,
    height: f32,
) -> Option<WallHit> {
    let capsule = *near.capsule();
    let Capsule { up, skin, slop, tolerance, .. } = capsule;
    // Starting a little way back finds a wall that the point is already on.
    let (from, to) = (point - direction * skin, point + direction * length);
    let rod = CastShape { core: up * height, radius: slop, tolerance };
    let swept = rod.swept(from, to);
    let Gathered { colliders, pieces, .. } = near.gathered_within(swept.bounds);
    let (mut first, mut before) = (None::<Impact>, swept);
    for piece in pieces {
        let collider = &colliders[piece.owner];
        if piece.may_touch_thin(&before)
            && (collider.is_solid() && collider.kind != ColliderKind::Character)
            && let Some(impact) = time_of_impact(piece, &swept)
            && first.is_none_or(|first| impact.fraction < first.fraction)
        {
            (first, before) = (Some(impact), rod.swept(from, from.lerp(to, impact.fraction)));
        }
    }
    let first = first?;
    let is_wall = first.fraction == 0.0 || !capsule.is_walkable(first.separation.normal);
    let run = first.fraction * (length + skin) - skin + slop;
    is_wall.then_some(WallHit { run, separation: first.separation })
}
