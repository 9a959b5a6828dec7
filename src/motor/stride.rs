//! One stride, which is the only way in which a move ends on the ground.
//!
//! The capsule is put on the footing of the vertical line through its target. If a wall leaves it no
//! room there, the walls turn the target aside, and the same question is asked again.

use super::capsule::Capsule;
use super::footing::{Passed, Stride};
use super::surface_contact::SurfaceContact;
use super::surroundings::Surroundings;
use super::trial::Trial;
use super::turn_aside::turn_aside;
use super::walls::{Walls, add_wall, deepest_wall, measure_again};
use crate::math::{Bound, Vec3A, reject, shear_onto_plane};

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
    /// There is room at the stride's end, and nothing to stand on. The capsule leaves the ground along
    /// the plane with this normal.
    Air(Vec3A),
    /// No place with room has been found.
    Blocked,
}

impl Ending {
    /// Returns how far the capsule gets `from` its start along a `level` move, times that move's length.
    fn progress(&self, from: Vec3A, level: Vec3A) -> f32 {
        match self {
            Self::Ground(at) | Self::Brushing(at) => (at.position - from).dot(level),
            Self::Air(_) | Self::Blocked => 0.0,
        }
    }
}

/// Finds how `stride` ends, and leaves what was in its way in `walls`.
pub(super) fn take_stride(near: &mut Surroundings, stride: &Stride, walls: &mut Walls) -> Ending {
    let (Capsule { up, tolerance, .. }, &Stride { from, along, .. }) = (*near.capsule(), stride);
    let (level, passed) = (reject(along, up), &mut Passed::default());
    let mut ending = search(near, stride, walls, passed);
    if passed.has_kerb && ending.progress(from, level) < PASSING_PROGRESS * level.length_squared() {
        walls.clear();
        ending = search(near, &Stride { climbs_kerbs: true, ..*stride }, walls, passed);
    }
    let is_stopped = !matches!(ending, Ending::Air(_))
        && ending.progress(from, level) <= tolerance * level.length();
    if !(is_stopped && passed.leaves_slope) {
        return ending;
    }
    // A slope may leave no place to stand, but cannot hold back a capsule that walks out over it.
    let is_free = |&normal: &Vec3A| {
        deepest_wall(near, from, from + shear_onto_plane(along, normal, up)).is_none()
    };
    [stride.start.normal, up].into_iter().find(is_free).map_or(ending, Ending::Air)
}

/// Does the same in one try.
fn search(
    near: &mut Surroundings,
    stride: &Stride,
    walls: &mut Walls,
    passed: &mut Passed,
) -> Ending {
    let (capsule @ Capsule { up, tolerance, .. }, from) = (*near.capsule(), stride.from);
    let (mut place, mut best) = (stride.target(), Ending::Blocked);
    let (mut reached, mut has_restarted, air) = (0.0, false, Ending::Air(stride.start.normal));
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
        if let Some(wall) = &trial.wall
            && add_wall(walls, wall, tread, up).is_none()
            && tread.piece.is_some()
        {
            break;
        }
        if walls.is_empty() || (standing.is_some() && !have_moved && !has_restarted) {
            return standing.map_or(air, Ending::Ground);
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
        let is_ahead = |place: Vec3A| (place - from).dot(reject(stride.along, up)) > 0.0;
        match standing {
            Some(ground) if is_settled => return Ending::Ground(ground),
            Some(ground) if is_ahead(ground.position) => best = Ending::Ground(ground),
            None if (is_settled && walls.len() == count) || is_over_drop => {
                let ending = trial.brush(near, stride).map(Ending::Brushing);
                return ending.or(trial.has_room.then_some(air)).unwrap_or(best);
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
