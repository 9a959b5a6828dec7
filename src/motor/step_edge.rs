//! The rule that says whether an edge or a steep face is a step, and so can bear the capsule.
//!
//! It is a step if, from some ground at its *foot*, it rises by no more than a step's height before
//! it ends or has a *tread* of the least depth. The rule looks at the level alone, and not at how
//! the capsule came there. So climbing, standing still and coming down all agree.

use super::capsule::Capsule;
use super::down_cast::{DownHit, HitKind, cast_down_among, is_on_seam};
use super::nearby_collider::ColliderKind;
use super::surface_contact::SurfaceContact;
use super::surroundings::{Gathered, Surroundings};
use super::tread_probe::{
    PROBE_MARGIN, WallHit, cast_rod, first_possible_floor, probe_floor, probe_offsets,
};
use crate::geometry::{Bounds, PartIndex, Piece, Separation};
use crate::math::{Bound, Vec3A, planar_direction, shear_onto_plane};

/// How much taller than the step height a step may be, in tolerances. Without it, rounding would
/// decide whether a step of exactly that height is climbed.
pub(super) const STEP_HEIGHT_SLACK: f32 = 4.0;
/// How far out from an edge its foot may be, in padded radii. With less, the capsule would lose its
/// footing over a gap that is too narrow to fall into.
const FARTHEST_FOOT: f32 = 2.0;
/// Two normals whose cosine is over this, that of 2.5°, belong to one slope if they also share a
/// plane. A looser test would take a rounded nose and the riser behind it for one slope.
const SAME_SLOPE_COS: f32 = 0.999;
/// The most seams that the search for a foot sinks through, which bounds its time on a fine mesh.
const MAX_SEAMS: usize = 4;
/// A body that tips faster than this, in radians a second, rolls. With less, a boat that rocks would
/// lose its rounded steps.
const ROLLING_SPEED: f32 = 1.5;

/// A place where the capsule's lower sphere touches something that is not plainly a floor.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    /// Where the base is when it touches.
    pub base: Vec3A,
    pub point: Vec3A,
    pub normal: Vec3A,
    pub collider: usize,
    pub part: PartIndex,
    /// The normal of a walkable top face, if the point is on the rim of one.
    pub top: Option<Vec3A>,
}

impl Edge {
    /// Describes a `hit` of a cast down that started at `from`.
    pub fn of(gathered: &Gathered, from: Vec3A, hit: &DownHit) -> Self {
        let (piece, up) = (&gathered.pieces[hit.piece], gathered.viewpoint.capsule.up);
        let (point, normal) = (hit.separation.point, hit.separation.normal);
        let (base, top) = (from - up * hit.depth, gathered.top_at(point, normal + up));
        Self { base, point, normal, collider: piece.owner, part: piece.part, top }
    }

    /// Returns the edge as ground that has this `normal`.
    pub fn as_ground(&self, normal: Vec3A) -> SurfaceContact {
        let Self { base: position, collider, part, point, .. } = *self;
        SurfaceContact { position, collider, part, point, normal }
    }

    /// Returns the floor that the capsule would rest on if the edge were not there, and if it were
    /// lowered by a little over `depth`. The floor's normal comes with it.
    fn floor_below(&self, near: &mut Surroundings, depth: f32) -> Option<(DownHit, Vec3A)> {
        let (capsule, Self { point, normal, .. }) = (*near.capsule(), *self);
        let (up, depth) = (capsule.up, depth + capsule.padded_radius);
        let base = point + (planar_direction(normal, up)? + up) * capsule.padded_radius;
        let sphere = capsule.sphere(capsule.padded_radius);
        // A seam in a steep slope is no floor, though a sphere that sinks through would rest on it.
        let floor_normal = |piece: &Piece, at: &Separation| {
            let face = piece.face_normal_at(at.point, at.normal + up, capsule.slop);
            let is_floor =
                capsule.is_walkable(at.normal) && at.point.distance(point) > capsule.slop;
            Some(face.unwrap_or(at.normal)).filter(|&face| is_floor && capsule.is_walkable(face))
        };
        let may_be_floor =
            |piece: &Piece| piece.only_face(up).is_none_or(|face| capsule.is_walkable(face));
        let search = Some(near.begin_search());
        let mut gathered = near.gathered_within(sphere.swept_bounds(base, base - up * depth));
        let mut passed = f32::NEG_INFINITY;
        for _ in 0..MAX_SEAMS {
            let classify = |piece: &Piece, hit: &DownHit| {
                let floor = floor_normal(piece, &hit.separation).filter(|_| hit.depth > passed);
                floor.map_or(HitKind::Ignored, |_| HitKind::Floor)
            };
            let below = cast_down_among(
                &mut gathered,
                (base, depth),
                sphere,
                (search, may_be_floor),
                classify,
            );
            let hit = below.floor?;
            if !is_on_seam(&gathered, base, &hit) {
                return Some((hit, floor_normal(&gathered.pieces[hit.piece], &hit.separation)?));
            }
            passed = hit.depth + capsule.slop;
        }
        None
    }

    /// Returns the height of that floor. On a ramp it takes the ramp's height under the edge itself.
    fn foot_below(&self, near: &mut Surroundings, depth: f32) -> Option<f32> {
        let (hit, normal) = self.floor_below(near, depth)?;
        let (capsule @ Capsule { up, .. }, point) = (*near.capsule(), self.point);
        let (floor, height) = (hit.separation.point, hit.separation.point.dot(up));
        let under_edge = floor + shear_onto_plane(point - floor, normal, up);
        if under_edge.dot(up) <= height + capsule.tolerance {
            return Some(height);
        }
        // The ramp may be made of several pieces, and may end before the edge.
        let is_ramp = |piece: &Piece| {
            let face = piece.face_normal_at(floor, normal, capsule.slop);
            face.is_some_and(|face| face.dot(normal) > SAME_SLOPE_COS)
        };
        let (over, gathered) = (under_edge + up * capsule.slop, near.gathered());
        let mut nearest = gathered.pieces[hit.piece].separation_from(over);
        for piece in gathered.pieces.iter() {
            if piece.may_overlap(&Bounds::around(over).loosened(nearest.distance)) && is_ramp(piece)
            {
                let found = piece.separation_from(over);
                nearest = if found.distance < nearest.distance { found } else { nearest };
            }
        }
        Some(nearest.point.dot(up).clamp(height, under_edge.dot(up)))
    }
}

/// How high a step may be.
#[derive(Clone, Copy)]
pub(super) struct StepLimit {
    /// The greatest height of the tread above the step's foot.
    pub height: f32,
    /// A height along the up axis that is already known to be within that of some foot.
    pub known: Option<f32>,
    /// The height up to which another floor may be the foot, if any may.
    pub highest_foot: Option<f32>,
}

impl StepLimit {
    pub fn any_foot(height: f32) -> Self {
        Self { height, known: None, highest_foot: Some(f32::INFINITY) }
    }
}

/// Returns `edge` as ground, with its tread's normal, if it belongs to a step within `limit`.
pub(super) fn step_ground(
    near: &mut Surroundings,
    edge: &Edge,
    limit: StepLimit,
) -> Option<SurfaceContact> {
    let Capsule { up, tolerance, .. } = *near.capsule();
    may_bear(near, edge).then_some(())?;
    let step = Step { edge, inward: planar_direction(-edge.normal, up)? };
    let (height, max_rise) = (edge.point.dot(up), limit.height + STEP_HEIGHT_SLACK * tolerance);
    // Each try is given the room between the edge and the highest tread that its foot allows.
    let mut least_untried = 0.0;
    let mut try_up_to = |near: &mut Surroundings, highest: Option<f32>| {
        let spare =
            Some((highest? - height).at_most(max_rise)).filter(|&new| new >= least_untried)?;
        least_untried = spare + tolerance;
        step.tread_normal(near, spare)
    };
    let normal = try_up_to(near, limit.known).or_else(|| {
        let highest_foot = limit.highest_foot?;
        let above = |foot: Option<f32>| Some(foot.filter(|&foot| foot <= highest_foot)? + max_rise);
        (edge.top.is_some() || step.may_have_tread(near, max_rise)).then_some(())?;
        let below = edge.foot_below(near, max_rise);
        try_up_to(near, above(below)).or_else(|| {
            let possible = step.first_possible_foot(near, max_rise)?;
            let in_front = step.foot_in_front(near, possible, max_rise);
            try_up_to(near, above(in_front))
        })
    })?;
    Some(edge.as_ground(normal))
}

/// Says whether `edge` is on something that can have steps. A head has none. Nor has a loose body
/// that rolls: its flank would keep lifting the character, whose weight would keep it rolling.
fn may_bear(near: &Surroundings, edge: &Edge) -> bool {
    let (collider, world) = (near.collider(edge.collider), near.query().world);
    let is_rolling = edge.top.is_none()
        && near.tipping_of(edge.collider) > ROLLING_SPEED
        && world.dynamic_body(collider.body).is_some();
    collider.kind != ColliderKind::Character && !is_rolling
}

/// An edge that may be a step, and the level direction that leads onto it.
struct Step<'a> {
    edge: &'a Edge,
    inward: Vec3A,
}

impl Step<'_> {
    /// Returns how far in front of the edge there first is anything that may be its foot.
    fn first_possible_foot(&self, near: &mut Surroundings, max_rise: f32) -> Option<f32> {
        let (line, range) = ((self.edge.point, -self.inward), foot_range(near.capsule()));
        first_possible_floor(near, line, range, max_rise, max_rise)
    }

    /// Returns the height of the nearest floor that reaches a tread's depth in front of the edge,
    /// where none is nearer than `possible`. This finds treads that are too short for the capsule to
    /// rest on, and the far side of a gap.
    fn foot_in_front(&self, near: &mut Surroundings, possible: f32, max_rise: f32) -> Option<f32> {
        let capsule = *near.capsule();
        let (Capsule { up, padded_radius, .. }, [least, farthest]) =
            (capsule, foot_range(&capsule));
        let mut floor_at = |out: f32| {
            // Within the capsule's own width, a floor that is over the edge is part of the step.
            let above = if out > padded_radius { max_rise } else { 0.0 };
            probe_floor(near, self.edge.point - self.inward * out, above, max_rise)
        };
        let mut offsets = probe_offsets(&capsule, farthest);
        let first = offsets.next()?;
        let floor = [least]
            .into_iter()
            .chain(offsets.filter(|&out| out > least))
            .filter(|&out| out >= possible)
            .find_map(&mut floor_at)?;
        // A ramp is higher at the step itself.
        let nearest = (floor.normal != up).then(|| floor_at(first)).flatten();
        let nearest = nearest.filter(|nearest| is_on_plane_of(&capsule, nearest, &floor));
        Some(
            nearest
                .map_or(floor.point.dot(up), |at| at.point.dot(up).at_least(floor.point.dot(up))),
        )
    }

    /// Says whether there is room for a tread at most `spare` above the edge. A wall fails this one
    /// cast, and is spared the search for a foot.
    fn may_have_tread(&self, near: &mut Surroundings, spare: f32) -> bool {
        let Capsule { min_tread_depth, slop, .. } = *near.capsule();
        self.wall_behind(near, spare, min_tread_depth)
            .is_none_or(|wall| wall.run + slop >= min_tread_depth)
    }

    /// Returns the tread's normal if the step ends, or has a tread, at most `spare` above the edge.
    fn tread_normal(&self, near: &mut Surroundings, spare: f32) -> Option<Vec3A> {
        let (capsule, Edge { point, top, .. }) = (*near.capsule(), *self.edge);
        let Capsule { step_run, min_tread_depth, step_height, .. } = capsule;
        let wall = self.wall_behind(near, spare, step_run + min_tread_depth);
        let tread_at = |near: &mut Surroundings, offset: f32| {
            probe_floor(near, point + self.inward * offset, spare, step_height)
        };
        let mut offsets = probe_offsets(&capsule, wall.map_or(step_run, |wall| wall.run));
        let Some(WallHit { separation: behind, .. }) = wall else {
            // Nothing rises too high, so even a rail with no tread at all can be crossed.
            let probed = || Some(tread_at(near, offsets.next()?)?.normal);
            return top.or_else(probed).or(Some(capsule.up));
        };
        // A slope that goes on in one plane has no tread, and is spared the probes.
        if behind.normal.dot(self.edge.normal) > SAME_SLOPE_COS
            && (behind.point - point).dot(behind.normal).abs() < capsule.slop
        {
            return None;
        }
        if let Some(normal) = top.filter(|&top| self.missing_depth(near, point, top) <= 0.0) {
            return Some(normal);
        }
        offsets.find_map(|offset| {
            let tread = tread_at(near, offset)?;
            // A probe that lands near the back of a tread must find the rest of it in front.
            let missing = self.missing_depth(near, tread.point, tread.normal);
            let is_same_tread = |front| is_on_plane_of(&capsule, &front, &tread);
            let is_deep = missing <= 0.0
                || (missing < offset
                    && tread_at(near, offset - missing).is_some_and(is_same_tread));
            is_deep.then_some(tread.normal)
        })
    }

    /// Finds a wall, up to `length` inward, that rises over `spare` above the edge.
    fn wall_behind(&self, near: &mut Surroundings, spare: f32, length: f32) -> Option<WallHit> {
        let Capsule { up, slop, tolerance, .. } = *near.capsule();
        let (over, height) = (spare + slop + tolerance, headroom(near.capsule()) - spare);
        cast_rod(near, self.edge.point + up * over, self.inward, length, height.at_least(0.0))
    }

    /// Returns by how much the tread with this `normal` is too shallow, from `point` to the wall
    /// behind it.
    fn missing_depth(&self, near: &mut Surroundings, point: Vec3A, normal: Vec3A) -> f32 {
        let Capsule { up, slop, min_tread_depth, .. } = *near.capsule();
        let (over, along) =
            (point + up * (PROBE_MARGIN * slop), shear_onto_plane(self.inward, normal, up));
        let wall = cast_rod(near, over, along, min_tread_depth, headroom(near.capsule()));
        wall.map_or(0.0, |wall| min_tread_depth - slop - wall.run)
    }
}

/// Returns the least and the greatest distance from an edge to a foot in front of it.
pub(super) fn foot_range(capsule: &Capsule) -> [f32; 2] {
    [capsule.min_tread_depth - PROBE_MARGIN * capsule.slop, FARTHEST_FOOT * capsule.padded_radius]
}

fn is_on_plane_of(capsule: &Capsule, probed: &SurfaceContact, floor: &SurfaceContact) -> bool {
    (probed.point - floor.point).dot(floor.normal).abs() < PROBE_MARGIN * capsule.slop
}

/// Returns how far above a tread a wall counts, which is up to the centre of the capsule's upper
/// sphere. A lower search would pass between the rungs of a ladder.
fn headroom(capsule: &Capsule) -> f32 {
    capsule.padded_radius + capsule.core.dot(capsule.up)
}
