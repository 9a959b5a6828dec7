//! One stride, which is the only way in which a move ends on the ground.
//!
//! The capsule is put on the footing of the vertical line through its target. If a wall leaves it no
//! room there, the walls turn the target aside, and the same question is asked again.

use parry3d::math::Vector;

use super::capsule::Capsule;
use super::footing::{Footing, Stride, find_footing};
use super::surface_contact::SurfaceContact;
use super::surroundings::Surroundings;
use super::turn_aside::turn_aside;
use super::walls::{Tread, Walls, add_wall, deepest_wall, measure_again};
use crate::math::{Bound, reject};

/// The most places that one stride tries. A flat wall takes one more and a curved one about three,
/// and the cap bounds the time that is spent where there is no room.
const MAX_ROUNDS: usize = 10;
/// A stride that keeps less than this fraction of its move beside a kerb is caught on that kerb, and
/// climbs it. A rising kerb in a narrow passage would otherwise block the way.
const PASSING_PROGRESS: f32 = 0.7;
/// A level move whose cosine with a steep slope's normal is over this leads out over that slope.
const LEAVING_COS: f32 = 0.25;
/// How far a wall may push the capsule aside for each unit that it rises, which is the tangent of
/// 20°. A step that is taller than the round foot is taken at once, and so is that push.
const WALL_PUSH: f32 = 0.36;

/// How a stride ends.
pub(super) enum Ending {
    Ground(SurfaceContact),
    /// A steep slope holds the capsule on its way down to ground that is near below.
    Brushing(SurfaceContact),
    /// There is room at the stride's end, and nothing to stand on.
    Air,
    /// No place with room has been found.
    Blocked,
}

/// Finds how `stride` ends, and leaves what was in its way in `walls`.
pub(super) fn take_stride(near: &mut Surroundings, stride: &Stride, walls: &mut Walls) -> Ending {
    let (ending, has_kerb) = search(near, stride, walls);
    let progress = match &ending {
        Ending::Ground(ground) | Ending::Brushing(ground) => {
            (ground.position - stride.from).dot(stride.along)
        }
        Ending::Air | Ending::Blocked => 0.0,
    };
    if has_kerb && progress < PASSING_PROGRESS * stride.along.length_squared() {
        walls.clear();
        return search(near, &Stride { climbs_kerbs: true, ..*stride }, walls).0;
    }
    ending
}

/// Does the same in one try, and also says whether it has kept off a kerb.
fn search(near: &mut Surroundings, stride: &Stride, walls: &mut Walls) -> (Ending, bool) {
    let (capsule, [from, target]) = (*near.capsule(), [stride.from, stride.target()]);
    let Capsule { up, tolerance, .. } = capsule;
    let (mut place, mut best, mut has_kerb) = (target, Ending::Blocked, false);
    let (mut reached, mut has_restarted) = (0.0, false);
    for _ in 0..MAX_ROUNDS {
        let normal = stride.start.normal;
        let unchanged = Tread { base: place, tangent: normal, normal, piece: None };
        let at_place = deepest_wall(near, from, place);
        let is_walled = at_place.is_some_and(|(_, is_tall)| is_tall);
        let footing =
            if is_walled { Footing::default() } else { find_footing(near, stride, place) };
        has_kerb |= footing.has_kerb;
        let brushed = |near: &mut Surroundings| brush(near, stride, &footing, place);
        if comes_down_on_slope(&capsule, stride, &footing, place)
            && let Some(ground) = brushed(near)
        {
            return (Ending::Brushing(ground), has_kerb);
        }
        let floor = footing.ground.map(|(ground, tangent)| Tread {
            base: ground.position,
            tangent,
            normal: ground.normal,
            piece: Some((ground.collider, ground.part)),
        });
        // The far side of a crease shows a little way into the slope that was met.
        let sunk = footing.slope.map(|slope| {
            let depth = stride.along.length().at_least(capsule.slop);
            place + up * ((slope.base - place).dot(up) - depth).at_most(0.0)
        });
        let is_over_floor = |base: &Vector| floor.is_none_or(|it| (base - it.base).dot(up) > 0.0);
        let bases = sunk.filter(is_over_floor).into_iter().chain(floor.map(|floor| floor.base));
        let (mut base, mut wall) = (place, at_place);
        for next in bases {
            let is_at_place = next.distance_squared(place) < tolerance * tolerance;
            (base, wall) = (next, if is_at_place { at_place } else { deepest_wall(near, from, next) });
            if wall.is_some() {
                break;
            }
        }
        let (tread, ground) = (floor.unwrap_or(unchanged), footing.ground.map(|it| it.0));
        measure_again(near, walls, [from, base], tread);
        let count = walls.len();
        if let Some((wall, _)) = wall
            && add_wall(walls, wall, tread, up).is_none()
            && floor.is_some()
        {
            break;
        }
        let standing = ground.filter(|_| wall.is_none());
        if walls.is_empty() {
            return (standing.map_or(Ending::Air, Ending::Ground), has_kerb);
        }
        let floor = floor.or(is_walled.then_some(unchanged));
        let next = turn_aside(&capsule, stride, walls, floor.as_ref());
        // Planes that touch the walls far from the start may leave no room near it.
        let push = WALL_PUSH * (base - from).dot(up).at_least(0.0);
        let reach = stride.along.length() + push + capsule.slop;
        let next = next.filter(|&next| reject(next - from, up).length() <= reach.at_least(reached));
        reached = reach;
        let is_settled = next.is_some_and(|next| reject(next - place, up).length() < tolerance);
        let is_over_drop = next.is_none() && at_place.is_none() && !has_restarted;
        match standing {
            Some(ground) if is_settled => return (Ending::Ground(ground), has_kerb),
            Some(ground) if (ground.position - from).dot(stride.along) > 0.0 => {
                best = Ending::Ground(ground);
            }
            None if (is_settled && walls.len() == count) || is_over_drop => {
                let ending = brushed(near).map(Ending::Brushing);
                let ending = ending.or(at_place.is_none().then_some(Ending::Air));
                return (ending.unwrap_or(best), has_kerb);
            }
            None if matches!(best, Ending::Blocked) && (place - from).dot(stride.along) > 0.0 => {
                best = brushed(near).map_or(best, Ending::Brushing);
            }
            _ => {}
        }
        if next.is_none() && std::mem::replace(&mut has_restarted, true) {
            break;
        }
        place = next.unwrap_or(from);
    }
    (best, has_kerb)
}

/// Says whether the capsule only comes down on the slope of `footing`, which is then not in the way
/// of its move. A slope that it already touches turns it aside, unless that would hold it back.
fn comes_down_on_slope(capsule: &Capsule, stride: &Stride, footing: &Footing, place: Vector) -> bool {
    let (Some(slope), Some((_, tangent))) = (footing.slope, footing.ground) else { return false };
    let holds_back = Tread::across(slope.normal, tangent, capsule.up).dot(stride.along) < 0.0
        && slope.normal.dot(stride.along) > 0.0;
    (slope.base - place).dot(capsule.up) < 0.0
        && (holds_back || (stride.from - slope.base).dot(slope.normal) > capsule.slop)
}

/// Returns a steep slope as ground if real ground is near below. The slope holds the capsule for the
/// few strides in which it eases off, so that it neither lurches nor leaves the ground.
fn brush(
    near: &mut Surroundings,
    stride: &Stride,
    footing: &Footing,
    place: Vector,
) -> Option<SurfaceContact> {
    let (capsule, slope, (ground, _)) = (*near.capsule(), footing.slope?, footing.ground?);
    let (up, forward) = (capsule.up, reject(stride.along, capsule.up));
    let is_leaving = slope.normal.dot(forward) > LEAVING_COS * forward.length();
    let is_low = (slope.point - ground.point).dot(up) <= capsule.max_step_down();
    let holds = (is_low || !is_leaving || capsule.is_wall(slope.normal))
        && forward != Vector::ZERO
        && (slope.base - place).dot(up) < stride.along.length() + capsule.slop
        && deepest_wall(near, stride.from, slope.base).is_none();
    holds.then(|| slope.as_ground(up))
}
