//! One stride, which is the only way in which a move ends on the ground.
//!
//! The capsule is put on the footing of the vertical line through its target. If a wall leaves it no
//! room there, the walls turn the target aside, and the same question is asked again.

use parry3d::math::Vector;

use super::capsule::Capsule;
use super::footing::{Passed, Stride};
use super::surface_contact::SurfaceContact;
use super::surroundings::Surroundings;
use super::trial::Trial;
use super::turn_aside::turn_aside;
use super::walls::{Walls, add_wall, measure_again};
use crate::math::{Bound, reject};

/// The most places that one stride tries. A flat wall takes one more and a curved one about three,
/// and the cap bounds the time that is spent where there is no room.
const MAX_ROUNDS: usize = 10;
/// A stride that keeps less than this fraction of its move beside a kerb is caught on that kerb, and
/// climbs it. A rising kerb in a narrow passage would otherwise block the way.
const PASSING_PROGRESS: f32 = 0.7;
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
    let passed = &mut Passed::default();
    let ending = search(near, stride, walls, passed);
    let progress = match &ending {
        Ending::Ground(ground) | Ending::Brushing(ground) => {
            (ground.position - stride.from).dot(stride.along)
        }
        Ending::Air | Ending::Blocked => 0.0,
    };
    if passed.has_kerb && progress < PASSING_PROGRESS * stride.along.length_squared() {
        walls.clear();
        return search(near, &Stride { climbs_kerbs: true, ..*stride }, walls, passed);
    }
    ending
}

/// Does the same in one try.
fn search(
    near: &mut Surroundings,
    stride: &Stride,
    walls: &mut Walls,
    passed: &mut Passed,
) -> Ending {
    let (capsule, from) = (*near.capsule(), stride.from);
    let Capsule { up, tolerance, .. } = capsule;
    let (mut place, mut best) = (stride.target(), Ending::Blocked);
    let (mut reached, mut has_restarted) = (0.0, false);
    for _ in 0..MAX_ROUNDS {
        let open = if walls.is_empty() { None } else { Trial::on_open_ground(near, place) };
        let trial = open.unwrap_or_else(|| Trial::at(near, stride, place, passed));
        if trial.comes_down_on_slope(&capsule, stride)
            && let Some(ground) = trial.brush(near, stride)
        {
            return Ending::Brushing(ground);
        }
        let (tread, standing, count) = (trial.tread(stride), trial.standing(), walls.len());
        let have_moved =
            count > 0 && measure_again(near, walls, [from, trial.base], tread, standing.is_some());
        if let Some(wall) = trial.wall
            && add_wall(walls, wall, tread, up).is_none()
            && tread.piece.is_some()
        {
            break;
        }
        if walls.is_empty() || (standing.is_some() && !have_moved && !has_restarted) {
            return standing.map_or(Ending::Air, Ending::Ground);
        }
        let floor = Some(&tread).filter(|tread| tread.piece.is_some() || trial.is_walled);
        let next = turn_aside(&capsule, stride, walls, floor);
        // Planes that touch the walls far from the start may leave no room near it.
        let push = WALL_PUSH * (trial.base - from).dot(up).at_least(0.0);
        let reach = stride.along.length() + push + capsule.slop;
        let next = next.filter(|&next| reject(next - from, up).length() <= reach.at_least(reached));
        reached = reach;
        let is_settled = next.is_some_and(|next| reject(next - place, up).length() < tolerance);
        let is_over_drop = next.is_none() && trial.has_room && !has_restarted;
        let is_ahead = |place: Vector| (place - from).dot(stride.along) > 0.0;
        match standing {
            Some(ground) if is_settled => return Ending::Ground(ground),
            Some(ground) if is_ahead(ground.position) => best = Ending::Ground(ground),
            None if (is_settled && walls.len() == count) || is_over_drop => {
                let ending = trial.brush(near, stride).map(Ending::Brushing);
                return ending.or(trial.has_room.then_some(Ending::Air)).unwrap_or(best);
            }
            None if is_ahead(place) && matches!(best, Ending::Blocked) => {
                best = trial.brush(near, stride).map_or(best, Ending::Brushing);
            }
            _ => {}
        }
        if next.is_none() && std::mem::replace(&mut has_restarted, true) {
            break;
        }
        place = next.unwrap_or(from);
    }
    best
}
