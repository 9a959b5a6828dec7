//! Measuring an obstacle that the capsule has run into: its foot, its top, and why it is no step.

use super::capsule::Capsule;
use super::down_cast::{DownHit, HitKind, cast_down, floor_contact};
use super::overlap::fits;
use super::surface_contact::SurfaceContact;
use super::surroundings::Surroundings;
use super::tread_probe::{PROBE_MARGIN, cast_rod, probe_floor, probe_offsets};
use crate::geometry::Piece;
use crate::math::{Bound, Vec3A, planar_direction, reject};
use crate::reason::Reason;

/// The farthest that a top is looked for, up or inward, in widths of the character. It bounds the
/// number of probes.
const FARTHEST_TOP: f32 = 16.0;
/// How far from an edge the first probes are, in padded radii. Evenly spaced ones would miss the narrow
/// strip of a round rail that is walkable.
const RAIL_OFFSETS: [f32; 3] = [0.02, 0.05, 0.125];

/// Returns the height of the floor under a capsule at `base` that touches a wall at `point`, if its feet
/// are at most `depth` over one. The edge of that wall, which has this `normal`, is no such floor.
pub(crate) fn foot_under(
    near: &mut Surroundings,
    base: Vec3A,
    (point, normal): (Vec3A, Vec3A),
    depth: f32,
) -> Option<f32> {
    let Capsule { up, padded_radius, skin, .. } = *near.capsule();
    let outside = planar_direction(normal, up)? * (padded_radius + skin);
    let from = base + reject(point + outside - base, up) + up * padded_radius;
    Some(lower_foot(near, from, depth + padded_radius + skin)?.point.dot(up))
}

/// Lowers the capsule's round foot `from` a place by at most `depth`, onto the first floor.
fn lower_foot(near: &mut Surroundings, from: Vec3A, depth: f32) -> Option<SurfaceContact> {
    let capsule @ Capsule { up, padded_radius, .. } = *near.capsule();
    let sphere = capsule.sphere(padded_radius);
    let mut gathered = near.gathered_within(sphere.swept_bounds(from, from - up * depth));
    let classify = |_: &Piece, hit: &DownHit| match hit.depth > 0.0 {
        true => HitKind::Floor,
        false => HitKind::Ignored,
    };
    let floor = cast_down(&mut gathered, from, depth, sphere, classify).floor?;
    Some(floor_contact(&gathered, from, &floor))
}

/// Finds the walkable top of an obstacle that is touched at `point` with this `normal`, if that top is
/// no higher than `highest` along the up axis. A shelf on the way up that `is_wanted` refuses is passed.
pub(crate) fn find_obstacle_top(
    near: &mut Surroundings,
    (point, normal): (Vec3A, Vec3A),
    highest: f32,
    mut is_wanted: impl FnMut(&mut Surroundings, Vec3A) -> bool,
) -> Option<SurfaceContact> {
    let capsule @ Capsule { up, padded_radius, slop, tolerance, step_run, .. } = *near.capsule();
    let (inward, farthest) = (planar_direction(-normal, up)?, FARTHEST_TOP * 2.0 * capsule.girth);
    let above = (highest - point.dot(up)).at_most(farthest) + 4.0 * tolerance;
    (above >= 0.0).then_some(())?;
    // A face that leans back has its top farther in.
    let run =
        step_run + (above * normal.dot(up).at_least(0.0) / -normal.dot(inward)).at_most(farthest);
    let taller = cast_rod(near, point + up * (above + PROBE_MARGIN * slop), inward, run, 0.0);
    let run = taller.map_or(run, |wall| wall.run);
    // A wall with no thickness is found only from right over it.
    let offsets = RAIL_OFFSETS
        .map(|offset| offset * padded_radius)
        .into_iter()
        .take_while(|&offset| offset <= run);
    let mut reached = point.dot(up) - slop;
    offsets.chain(probe_offsets(&capsule, run).skip(1)).chain([0.0]).find_map(|offset| {
        let top = probe_floor(near, point + inward * offset, above, slop)?;
        let height = top.point.dot(up);
        (reached - slop..=point.dot(up) + above).contains(&height).then_some(())?;
        reached = reached.at_least(height);
        is_wanted(near, top.point).then_some(top)
    })
}

/// Returns the highest place of a thin `top`, which may be round, that ends this far `across`.
pub(crate) fn find_crest(
    near: &mut Surroundings,
    top: SurfaceContact,
    across: Vec3A,
) -> SurfaceContact {
    let Capsule { up, padded_radius, step_height, slop, .. } = *near.capsule();
    let over = |point| point + up * (padded_radius + step_height);
    // The foot is wider than the top, so each touch is nearer to the crest than the last.
    let crest = lower_foot(near, over(top.point + 0.5 * across), step_height)
        .and_then(|first| lower_foot(near, over(first.point), step_height + slop));
    crest.filter(|crest| (crest.point - top.point).dot(up) > 0.5 * slop).unwrap_or(top)
}

/// Returns how far `inward` of its `edge` a top ends in a drop of over a step, if that is within `limit`.
pub(crate) fn depth_of_top(
    near: &mut Surroundings,
    edge: Vec3A,
    inward: Vec3A,
    limit: f32,
) -> Option<f32> {
    let capsule = *near.capsule();
    let drop = capsule.max_step_down();
    probe_offsets(&capsule, limit).find(|&depth| {
        probe_floor(near, edge + inward * depth, capsule.step_height, drop).is_none()
    })
}

/// Says why an obstacle that is touched at `point` with this `normal` is no step from a floor at the height
/// `foot`, unless it is only a wall or a slope.
pub(crate) fn why_no_step(
    near: &mut Surroundings,
    (point, normal): (Vec3A, Vec3A),
    foot: f32,
) -> Option<Reason> {
    let capsule @ Capsule {
        up, core, padded_radius, skin, slop, step_height, min_tread_depth, ..
    } = *near.capsule();
    let top = find_obstacle_top(
        near,
        (point, normal),
        foot + core.length() + 2.0 * padded_radius,
        |_, _| true,
    )?
    .point;
    (capsule.is_wall(normal) || (top - point).dot(up) < skin).then_some(())?;
    let (height, inward) = (top.dot(up) - foot, planar_direction(-normal, up)?);
    let (over, least) = (up * (PROBE_MARGIN * slop), PROBE_MARGIN * slop);
    let is_shallow = match height > step_height {
        // The capsule may have met a higher course before the first one.
        true => probe_offsets(&capsule, padded_radius).any(|out| {
            let at_foot = point - inward * out + up * (foot - point.dot(up));
            probe_floor(near, at_foot, step_height, 0.0)
                .is_some_and(|it| it.point.dot(up) > foot + least)
        }),
        false => cast_rod(near, top + over, inward, min_tread_depth, core.length()).is_some(),
    };
    if is_shallow {
        Some(Reason::ShallowTread { limit: min_tread_depth })
    } else if height > step_height {
        Some(Reason::TooHigh { height, limit: step_height })
    } else {
        (!fits(near, top + up * padded_radius, skin - slop))
            .then_some(Reason::NoHeadroom { height })
    }
}
