//! Depenetration: the nearest place at which a capsule that is embedded in geometry has room.
//!
//! A convex piece is left through one of a few planes. The search picks a plane for each piece that
//! it finds in the way, and the solver gives the nearest place in front of those planes. Trying each
//! choice, nearest first, is a branch and bound over the whole neighbourhood.

use arrayvec::ArrayVec;

use super::capsule::Capsule;
use super::constraints::{MAX_WEDGE_GAIN, Planes, add_axis_lock, solve};
use super::nearby_collider::{ColliderKind, NearbyCollider};
use super::surroundings::{Gathered, Surroundings};
use crate::backend::{find_terrain_over, is_over_nothing};
use crate::geometry::{Piece, Plane, time_of_impact};
use crate::math::{Bound, Vec3A, reject};

/// The most places that one search tries, which bounds its time deep inside a heap of pieces.
const MAX_TRIALS: usize = 2048;
/// The same for a search that the game has asked for, which no tick waits on.
const THOROUGH_TRIALS: usize = 8 * MAX_TRIALS;
/// The most slides with which such a search closes in from one place, and how much nearer they are taken
/// to bring it, in capsule radii. With more of that, the search would try far more places.
const MAX_SLIDES: usize = 12;
const ROUNDING_GAIN: f32 = 1.0;
/// How far from a buried capsule a place may be, in doublings of its padded radius. This many make
/// 330 m for the default capsule.
const MAX_DOUBLINGS: u32 = 10;
/// A way up, or one that passes through nothing else, is taken unless it is this many times as long as the
/// nearest way out. A capsule that is up to its chest in a floor would otherwise drop through it.
const DETOUR: f32 = 2.0;
/// How far a character that has been put inside another goes to get clear, in padded radii. It is enough
/// to pass through one that is twice as wide.
const FARTHEST_ASIDE: f32 = 6.0;

/// Finds the nearest place to `base` that has room, for a capsule that is `depth` deep in a piece.
/// Only if it `may_cross` is its core taken through any surface.
pub(super) fn find_free_place(
    near: &mut Surroundings,
    base: Vec3A,
    depth: f32,
    may_cross: bool,
) -> Option<Vec3A> {
    find(near, base, depth, may_cross, None)
}

/// Finds the nearest place to `base` that has room, and that no fixed surface parts from the point
/// `anchor`.
pub(crate) fn find_place_beside(
    near: &mut Surroundings,
    base: Vec3A,
    anchor: Vec3A,
) -> Option<Vec3A> {
    find(near, base, 0.0, true, Some(anchor))
}

/// Finds the nearest place to the start, at most `within` away, that is clear of every solid collider and
/// is not underground.
pub(crate) fn find_nearest_place(near: &mut Surroundings, within: f32) -> Option<Vec3A> {
    let (capsule, base) = (*near.capsule(), Vec3A::ZERO);
    let (shortest, longest) = (2.0 * capsule.padded_girth(), within + 2.0 * capsule.tolerance);
    let next = |&range: &f32| (range < longest).then(|| (2.0 * range).at_most(longest));
    std::iter::successors(Some(shortest.at_most(longest)), next).find_map(|within| {
        let search = Search { is_thorough: true, ..Search::new(base, within) };
        search.run(near, &[], THOROUGH_TRIALS)
    })
}

/// Finds the shortest level move from `base` to a place that is clear of other characters too.
pub(super) fn find_way_aside(near: &mut Surroundings, base: Vec3A) -> Option<Vec3A> {
    let capsule @ Capsule { up, core, slop, .. } = *near.capsule();
    let search = Search::new(base, FARTHEST_ASIDE * capsule.padded_girth());
    let search = Search { anchor: Some(base + 0.5 * core), avoids_characters: true, ..search };
    let level = [Plane::through(base, up), Plane::through(base + up * slop, -up)];
    Some(reject(search.run(near, &level, MAX_TRIALS)? - base, up))
}

fn find(
    near: &mut Surroundings,
    base: Vec3A,
    depth: f32,
    may_cross: bool,
    anchor: Option<Vec3A>,
) -> Option<Vec3A> {
    let Capsule { up, core, padded_radius, slop, .. } = *near.capsule();
    let search = |near: &mut Surroundings, within: f32, anchor, floor: Option<Plane>| {
        let search = Search { may_cross, anchor, ..Search::new(base, within) };
        search.run(near, floor.as_slice(), MAX_TRIALS)
    };
    if !may_cross {
        // Any surface on a shorter way would be nearer to one of its ends than that end has room for.
        let uncrossed = 2.0 * padded_radius - depth;
        return search(near, uncrossed.at_most(MAX_WEDGE_GAIN * depth), anchor, None);
    }
    let mut ranges = (1..=MAX_DOUBLINGS).map(|power| padded_radius * (1 << power) as f32);
    let mut nearest = ranges.find_map(|within| search(near, within, anchor, None))?;
    let (middle, height) = (base + 0.5 * core, core.length() + 2.0 * padded_radius);
    if anchor.is_none() {
        // The nearest way out of a tower may be through the floor that it stands on.
        let within = DETOUR * nearest.distance(base) + height;
        nearest = search(near, within, Some(middle), None).unwrap_or(nearest);
    }
    if (nearest - base).dot(up) > -slop {
        return Some(nearest);
    }
    // With nothing to land on, the way down leads out of the world.
    let (point, range) =
        (near.to_world(nearest).as_vec3a(), padded_radius * (1 << MAX_DOUBLINGS) as f32);
    let is_lost = is_over_nothing(near.query(), point, up, range);
    let within = (DETOUR * nearest.distance(base)).at_least(if is_lost { height } else { 0.0 });
    let crown = anchor.unwrap_or(middle + up * (0.5 * height));
    let above = search(near, within, Some(crown), Some(Plane::through(base, up)));
    // Otherwise only a floor is come up through, and no wall.
    let is_on_top = |place: &Vec3A| near.capsule().is_walkable((place - base).normalize_or(up));
    above.filter(|place| is_lost || is_on_top(place)).or(Some(nearest))
}

struct Search {
    base: Vec3A,
    may_cross: bool,
    anchor: Option<Vec3A>,
    /// Whether loose bodies, characters and the space under a terrain are avoided too.
    is_thorough: bool,
    /// Whether characters are avoided, as they are by a thorough search.
    avoids_characters: bool,
    /// The distance of the best place so far, or the range of the search.
    within: f32,
}

/// The best place so far, and how many more may be tried.
struct Progress {
    best: Option<Vec3A>,
    trials: usize,
}

impl Search {
    fn new(base: Vec3A, within: f32) -> Self {
        let (is_thorough, avoids_characters) = (false, false);
        Self { base, may_cross: true, anchor: None, is_thorough, avoids_characters, within }
    }

    /// Tries at most this many places, all of which are in front of the `limits`.
    fn run(mut self, near: &mut Surroundings, limits: &[Plane], trials: usize) -> Option<Vec3A> {
        let (mut planes, mut progress) =
            (Planes::from_iter(limits.iter().copied()), Progress { best: None, trials });
        add_axis_lock(&mut planes, near.capsule(), Vec3A::ZERO);
        self.leave_from(near, &mut planes, self.base, &mut progress);
        progress.best
    }

    /// Goes on from `place`, which is the nearest one in front of the `planes`.
    fn leave_from(
        &mut self,
        near: &mut Surroundings,
        planes: &mut Planes,
        place: Vec3A,
        progress: &mut Progress,
    ) {
        let mut exits = self.exits_at(near, place);
        if exits.is_empty() && self.is_thorough {
            exits.extend(exits_from_underground(near, place).into_iter().flatten());
        }
        if exits.is_empty() {
            let place = if self.is_thorough { self.close_in(near, place) } else { place };
            if place.distance(self.base) <= self.within {
                (progress.best, self.within) = (Some(place), place.distance(self.base));
            }
            return;
        }
        let mut branches = ArrayVec::<_, 7>::new();
        for exit in exits {
            if planes.try_push(exit).is_ok() {
                let next = solve(near.capsule(), self.base, planes);
                branches.extend(next.map(|next| (next.distance(self.base), exit, next)));
                planes.pop();
            }
        }
        branches.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        let Capsule { girth, tolerance, .. } = *near.capsule();
        let slack = if self.is_thorough { ROUNDING_GAIN * girth } else { -tolerance };
        for (distance, exit, next) in branches {
            if distance < self.within + slack && progress.trials > 0 {
                progress.trials -= 1;
                planes.push(exit);
                self.leave_from(near, planes, next, progress);
                planes.pop();
            }
        }
    }

    /// Brings a free `place` as near to the start as it can slide. The planes that have led to it touch a
    /// round piece, or the corner of any, at some other point.
    fn close_in(&self, near: &mut Surroundings, mut place: Vec3A) -> Vec3A {
        let capsule @ Capsule { core, padded_radius, slop, .. } = *near.capsule();
        let reach = capsule.padded_girth();
        for _ in 0..MAX_SLIDES {
            let mut planes = Planes::new();
            add_axis_lock(&mut planes, &capsule, Vec3A::ZERO);
            let Gathered { colliders, pieces, .. } =
                near.gathered_within(capsule.bounds_at(place).loosened(reach));
            let solid = pieces.iter_mut().filter(|piece| colliders[piece.owner].is_solid());
            let mut found: Vec<_> = solid
                .filter_map(|piece| piece.separation_within(place, core, padded_radius + reach))
                .collect();
            found.sort_by(|a, b| a.distance.total_cmp(&b.distance));
            let tangents = found.iter().map(|at| {
                Plane::through(place + at.normal * (padded_radius - at.distance), at.normal)
            });
            planes.extend(tangents.take(planes.remaining_capacity()));
            let next = solve(&capsule, self.base, &planes)
                .map(|next| place + (next - place).clamp_length_max(reach));
            let is_nearer =
                |next: &Vec3A| next.distance(self.base) < place.distance(self.base) - slop;
            match next.filter(is_nearer) {
                Some(next)
                    if self.exits_at(near, next).is_empty()
                        && exits_from_underground(near, next).is_none() =>
                {
                    place = next
                }
                _ => break,
            }
        }
        place
    }

    /// Lists the planes through which the piece that is deepest in the skin at `place` may be left.
    /// One-way decks are never in the way.
    fn exits_at(&self, near: &mut Surroundings, place: Vec3A) -> ArrayVec<Plane, 7> {
        let capsule = *near.capsule();
        let (bounds, thin) = (capsule.bounds_at(place), capsule.sphere(capsule.tolerance));
        let sight = self.anchor.map(|anchor| thin.swept(anchor, place + 0.5 * capsule.core));
        let bounds = sight.as_ref().map_or(bounds, |sight| bounds.merged(&sight.bounds));
        let Gathered { colliders, pieces, .. } = near.gathered_within(bounds);
        // What the anchor is buried in parts it from nothing.
        let may_part = |piece: &Piece| {
            let is_outside = |at| piece.separation_from(at).distance > 2.0 * capsule.tolerance;
            colliders[piece.owner].is_fixed_solid() && self.anchor.is_some_and(is_outside)
        };
        let least = capsule.padded_radius - capsule.tolerance;
        let counts = |it: &NearbyCollider| {
            let is_avoided = self.avoids_characters && it.kind == ColliderKind::Character;
            it.is_hard() || ((self.is_thorough || is_avoided) && it.is_solid())
        };
        let hard = pieces.iter_mut().enumerate().filter(|(_, it)| counts(&colliders[it.owner]));
        let overlaps = hard
            .filter_map(|(at, it)| Some((it.separation_within(place, capsule.core, least)?, at)));
        let deepest = overlaps.min_by(|a, b| a.0.distance.total_cmp(&b.0.distance));
        let in_the_way = deepest.or_else(|| {
            let (sight, all) = (sight.as_ref()?, pieces.iter_mut().enumerate());
            let mut fixed = all.filter(|(_, piece)| piece.may_touch(sight) && may_part(piece));
            fixed.find_map(|(at, piece)| Some((time_of_impact(piece, sight)?.separation, at)))
        });
        let mut exits = ArrayVec::<Plane, 7>::new();
        let Some((found, piece)) = in_the_way.map(|(found, at)| (found, &mut pieces[at])) else {
            return exits;
        };
        // A capsule that may cross nothing leaves each piece on the side where it started.
        let nearest = match self.may_cross || found.distance > 0.0 {
            true => found.normal,
            false => piece.separation(self.base, capsule.core).normal,
        };
        if let Some(anchor) = self.anchor.filter(|_| may_part(piece)) {
            let towards = piece.separation_from(anchor).normal;
            let is_in_sight =
                |&face: &Vec3A| piece.bounding_plane(face, thin).clearance(anchor) > 0.0;
            let normal = piece.face_normal(towards).filter(is_in_sight).unwrap_or(towards);
            exits.push(piece.bounding_plane(normal, capsule.cast_shape(capsule.padded_radius)));
            return exits;
        }
        let (across, along) = capsule.up.any_orthonormal_pair();
        let sides = [capsule.up, across, along].into_iter().flat_map(|axis| [axis, -axis]);
        let faces = sides.filter(|_| self.may_cross).map(|to| piece.face_normal(to).unwrap_or(to));
        for normal in faces.chain([nearest]) {
            if exits.iter().all(|exit| exit.normal != normal) {
                exits.push(piece.bounding_plane(normal, capsule.cast_shape(capsule.padded_radius)));
            }
        }
        exits
    }
}

/// Returns the planes through which `place` may be left, if it is under a terrain. One leads to the
/// nearest point of the surface, and the other straight up.
fn exits_from_underground(near: &Surroundings, place: Vec3A) -> Option<[Plane; 2]> {
    let Capsule { up, core, padded_radius, .. } = *near.capsule();
    let (point, range) = (
        near.to_world(place).as_vec3a(),
        near.capsule().padded_girth() * (1 << MAX_DOUBLINGS) as f32,
    );
    Some(find_terrain_over(near.query(), point, up, range)?.map(|surface| {
        let normal = (surface - point).normalize_or(up);
        let clear = padded_radius - core.dot(normal).at_most(0.0);
        Plane::through(place + (surface - point) + normal * clear, normal)
    }))
}
