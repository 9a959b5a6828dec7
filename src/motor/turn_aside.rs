//! Choosing the place nearest to a stride's target that its walls allow.

use super::capsule::Capsule;
use super::constraints::{Planes, add_axis_lock, solve};
use super::down_cast::SHEER_COS;
use super::footing::Stride;
use super::walls::{Tread, Wall};
use crate::geometry::Plane;
use crate::math::{Bound, Vec3A, planar_direction, reject, shear_onto_plane};

/// The fastest that a steep slope moves the capsule aside, as a fraction of its own speed. The slope
/// holds the capsule meanwhile. A faster push would throw back one that walks straight at it.
const MAX_EASING: f32 = 0.45;

/// Returns the place to try next. It is on the `floor`, or up a crease between two of the `walls`.
/// With no floor it is on the plane that the stride sets out on.
#[inline(always)]
pub(super) fn turn_aside(
    capsule: &Capsule,
    stride: &Stride,
    walls: &[Wall],
    floor: Option<&Tread>,
) -> Option<Vec3A> {
    let (up, from) = (capsule.up, stride.from);
    let mut lines = Planes::new();
    walls.iter().for_each(|wall| lines.push(limit_push(capsule, stride, wall)));
    add_axis_lock(&mut lines, capsule, Vec3A::ZERO);
    let aims = walls.iter().filter_map(|wall| aim_past(wall, stride, up));
    let turn = |aim: &Vec3A| aim.distance_squared(stride.target());
    let aim = aims.max_by(|a, b| turn(a).total_cmp(&turn(b))).unwrap_or(stride.target());
    let beside = solve(capsule, aim, &lines).and_then(|found| {
        let found = within_reach(capsule, stride, found, || solve(capsule, from, &lines))?;
        Some(from + shear_onto_plane(found - from, stride.start.normal, up))
    });
    if walls.iter().all(|wall| wall.contact.normal().dot(up) < SHEER_COS) {
        return beside;
    }
    let shortfall = |place: &Vec3A| reject(stride.target() - *place, up).length();
    let is_better = |crease: &Vec3A| {
        let beside = beside.filter(|_| floor.is_some());
        beside.is_none_or(|beside| shortfall(crease) < shortfall(&beside) - capsule.tolerance)
    };
    along_crease(capsule, stride, walls, floor).filter(is_better).or(beside)
}

/// Returns the line of a `wall`, moved back if the wall is a slope that would push too fast.
fn limit_push(capsule: &Capsule, stride: &Stride, Wall { contact, line, .. }: &Wall) -> Plane {
    let own = line.normal.dot(stride.along).at_least(0.0);
    let length = stride.along.length();
    let most = line.normal.dot(stride.from) + (own + MAX_EASING * length).at_most(length);
    let is_slope = contact.normal().dot(capsule.up) > SHEER_COS;
    Plane { offset: if is_slope { line.offset.at_most(most) } else { line.offset }, ..*line }
}

/// Returns where to aim if a leaning `wall` is in the way on a step's edge.
///
/// The edge is so steep that their line runs almost across the move, and the nearest place would
/// lose most of the speed. So the move is turned to follow that line as it would follow the wall on
/// the step's top. A roof has no direction to follow, and turns the move the less the flatter it is.
fn aim_past(wall: &Wall, stride: &Stride, up: Vec3A) -> Option<Vec3A> {
    let (Wall { line, tread, .. }, normal) = (wall, wall.contact.normal());
    let [at_start, at_end] = [stride.from, stride.target()].map(|end| line.clearance(end));
    (tread.tangent != tread.normal && at_end < 0.0).then_some(())?;
    let on_top = planar_direction(Tread::across(normal, tread.normal, up), up)?;
    let rest = reject(stride.along, up) * (at_end / (at_end - at_start.at_least(0.0)));
    let turned = up.cross(line.normal) * up.cross(on_top).dot(rest)
        + line.normal * on_top.dot(rest).at_most(0.0);
    Some(stride.target() + (turned - rest) * reject(normal, up).length_squared())
}

/// Returns the place nearest to `found`, on the way there from the `nearest` allowed place, that is
/// no farther off than the stride is long.
fn within_reach(
    capsule: &Capsule,
    stride: &Stride,
    found: Vec3A,
    nearest: impl FnOnce() -> Option<Vec3A>,
) -> Option<Vec3A> {
    let level = |place: Vec3A| reject(place - stride.from, capsule.up);
    let reach = stride.along.length();
    if level(found).length() <= reach + capsule.tolerance {
        return Some(found);
    }
    let nearest = nearest()?;
    let (start, way) = (level(nearest), level(found) - level(nearest));
    let (a, b, c) = (way.length_squared(), start.dot(way), start.length_squared() - reach * reach);
    Some(if c < 0.0 { nearest.lerp(found, ((b * b - a * c).sqrt() - b) / a) } else { nearest })
}

/// Returns the place nearest to the target in any walkable crease that two walls make, or that one
/// makes with a locked axis.
fn along_crease(
    capsule: &Capsule,
    stride: &Stride,
    walls: &[Wall],
    floor: Option<&Tread>,
) -> Option<Vec3A> {
    let (up, target) = (capsule.up, stride.target());
    let mut sides = Planes::new();
    walls.iter().for_each(|wall| sides.push(wall.contact.plane));
    add_axis_lock(&mut sides, capsule, Vec3A::ZERO);
    let in_crease = |first: &Plane, second: &Plane| {
        let line = first.normal.cross(second.normal).try_normalize()?;
        let normal = planar_direction(up, line).filter(|&normal| capsule.is_walkable(normal))?;
        let is_cradled = first.normal.cross(normal).dot(line) > 0.0
            && normal.cross(second.normal).dot(line) > 0.0;
        let both = [first.both_sides(), second.both_sides()];
        let nearest = is_cradled.then(|| solve(capsule, stride.from, both.as_flattened()))??;
        // Along the crease, the other planes each leave one end of a range.
        let others = sides.iter().copied();
        let others = others.chain(floor.map(|floor| Plane::through(floor.base, floor.tangent)));
        let mut run = shear_onto_plane(target - nearest, normal, up).dot(line);
        for plane in others.filter(|plane| plane.normal.dot(line).abs() > SHEER_COS) {
            run -= plane.clearance(nearest + line * run).at_most(0.0) / plane.normal.dot(line);
        }
        let found = within_reach(capsule, stride, nearest + line * run, || Some(nearest))?;
        let travel = reject(found - stride.from, up).length();
        // A crease between two walls may lead away from the plane that a locked axis leaves.
        let is_in_plane = capsule.apply_axis_lock(found).distance(found) < capsule.tolerance;
        (is_in_plane && travel <= stride.along.length() + capsule.slop).then_some(found)
    };
    let pairs = (1..sides.len()).flat_map(|second| (0..second).map(move |first| (first, second)));
    let shortfall = |place: &Vec3A| reject(target - *place, up).length_squared();
    pairs
        .filter_map(|(first, second)| in_crease(&sides[first], &sides[second]))
        .min_by(|a, b| shortfall(a).total_cmp(&shortfall(b)))
}
