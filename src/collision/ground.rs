//! Finding what the capsule stands on.

use rapier3d::prelude::{Aabb, Vector};

use super::distance::Gap;
use super::piece::Probe;
use super::scene::{Scene, Scratch};
use super::slide::Path;
use super::source::Kind;
use super::squeeze::Guide;
use crate::math::heading;

/// A surface whose normal has a smaller upward part than this is a wall that a fall slides past.
const SHEER: f32 = 1.0e-3;
/// How far in from an edge to feel for its tread, as shares of the reach. The longer ones get
/// past bevels and rounded noses.
const TREAD_OFFSETS: [f32; 3] = [0.02, 0.2, 0.5];
/// How far out from an edge to feel for a floor below it. The last one spans a gap too narrow to
/// fall into.
const FLOOR_OFFSETS: [f32; 3] = [0.02, 0.7, 1.8];

/// A place to stand.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Footing {
    /// The base, at rest there.
    pub position: Vector,
    pub source: usize,
    pub point: Vector,
    /// The normal to walk along. On an edge it is the tread's, not the contact's.
    pub normal: Vector,
    /// The height, along the up axis, of the tread that the point belongs to.
    pub height: f32,
}

/// Where a probe that is lowered first touches a piece.
#[derive(Clone, Copy)]
struct Touch {
    depth: f32,
    gap: Gap,
    piece: usize,
}

/// The highest walkable touch, and a steep one if that comes before it.
struct Below {
    floor: Option<Touch>,
    steep: Option<Touch>,
}

impl Scene<'_> {
    /// The ground within `depth` below `base`, which has just been reached by `stride`.
    pub fn find_ground(&mut self, base: Vector, depth: f32, stride: Vector) -> Option<Footing> {
        let up = self.capsule.up;
        self.cover(self.capsule.swept_bounds(base, base - up * depth));
        let below = self.lower(base, depth, self.probe(self.capsule.reach));
        let floor = below.floor.map(|touch| self.footing_on_floor(base, &touch));
        let Some(steep) = below.steep else { return floor };
        self.footing_on_edge(base, &steep, stride).or_else(|| {
            let depth = below.floor.map_or(depth, |floor| floor.depth);
            self.footing_in_crease(base, depth + 2.0 * self.capsule.slop, stride)
        })
    }

    fn lower(&mut self, from: Vector, depth: f32, probe: Probe) -> Below {
        let capsule = self.capsule;
        let Scratch { sources, pieces } = &mut *self.scratch;
        let mut below = Below { floor: None, steep: None };
        let (mut limit, mut best) = (depth + probe.tolerance, f32::INFINITY);
        for (index, piece) in pieces.iter_mut().enumerate() {
            let to = from - capsule.up * limit;
            if piece.is_fenced_off(from, to, probe) {
                continue;
            }
            let Some((share, gap)) = piece.cast(from, to, probe) else { continue };
            let source = &sources[piece.source];
            let is_passing =
                source.solid_face.is_some() && gap.distance < probe.reach - capsule.slop;
            let holds = source.kind != Kind::Character && source.resists(gap.normal) && !is_passing;
            if !holds || gap.distance <= 0.0 || gap.normal.dot(capsule.up) < SHEER {
                continue;
            }
            let depth = share * limit;
            let touch = Touch {
                depth: if depth > probe.tolerance { depth } else { 0.0 },
                gap,
                piece: index,
            };
            if capsule.is_walkable(gap.normal) {
                // On a tie the present ground wins, so that a flush seam does not flicker.
                let is_present = self.stood_on == Some(source.collider);
                let rank = touch.depth - if is_present { probe.tolerance } else { 0.0 };
                if rank < best {
                    (best, below.floor) = (rank, Some(touch));
                    limit = limit.min(touch.depth + 2.0 * probe.tolerance);
                }
            } else if below.steep.is_none_or(|steep| touch.depth < steep.depth) {
                below.steep = Some(touch);
            }
        }
        if let (Some(floor), Some(steep)) = (below.floor, below.steep) {
            let grazed_by = (floor.depth - steep.depth) * steep.gap.normal.dot(capsule.up);
            below.steep = below.steep.filter(|_| grazed_by > probe.tolerance);
        }
        below
    }

    fn footing_on_floor(&self, from: Vector, touch: &Touch) -> Footing {
        let (piece, capsule, gap) = (&self.scratch.pieces[touch.piece], &self.capsule, &touch.gap);
        // On an edge the contact's normal tilts with the capsule. Walking along that would slow
        // down at every ledge, so take the face's.
        let normal = match piece.face_at(gap.point, gap.normal + capsule.up, capsule.slop) {
            Some(face) if capsule.is_walkable(face) => face,
            Some(_) => capsule.up,
            None => gap.normal,
        };
        let (position, height) = (from - capsule.up * touch.depth, gap.point.dot(capsule.up));
        Footing { position, source: piece.source, point: gap.point, normal, height }
    }

    /// A steep contact holds if it is the edge of a step: it has a tread, and is either being
    /// climbed or has a floor not far below. The edge of a cliff does not.
    fn footing_on_edge(&mut self, from: Vector, touch: &Touch, stride: Vector) -> Option<Footing> {
        let (capsule, point) = (self.capsule, touch.gap.point);
        let outward = heading(touch.gap.normal, capsule.up)?;
        let piece = &self.scratch.pieces[touch.piece];
        let source = piece.source;
        let top =
            piece.face_at(point, capsule.up, capsule.slop).filter(|&top| capsule.is_walkable(top));
        let (tread, normal) = match top {
            Some(normal) => (point, normal),
            None => self
                .find_tread(point, -outward, capsule.step_height, 0.5 * capsule.reach)
                .map(|t| (t.point, t.normal))?,
        };
        let drop = capsule.step_height.max(capsule.snap_distance);
        let holds = stride.dot(outward) < 0.0
            || FLOOR_OFFSETS.iter().any(|share| {
                let beside = point + outward * (share * capsule.reach);
                self.feel_for_floor(beside, 0.25 * capsule.reach, drop).is_some()
            });
        let position = from - capsule.up * touch.depth;
        let height = tread.dot(capsule.up).max(point.dot(capsule.up));
        holds.then_some(Footing { position, source, point, normal, height })
    }

    /// Slides down a steep surface to the floor at its foot, or into a crease that holds.
    fn footing_in_crease(&mut self, from: Vector, depth: f32, stride: Vector) -> Option<Footing> {
        let capsule = self.capsule;
        let to = from - capsule.up * depth;
        let slide = self.slide(Path { from: Some(from), to, guide: Guide::Free });
        let aside = crate::math::across(slide.position - from, capsule.up);
        // It may take back some of the stride, but must not add to it.
        let allowed = if aside.dot(stride) < 0.0 { stride.length() } else { 0.0 };
        if aside.length() > allowed + capsule.slop || slide.crush.is_some() {
            return None;
        }
        let upward = |barrier: &&super::slide::Barrier| barrier.normal().dot(capsule.up);
        let lowest = slide.barriers.iter().max_by(|a, b| upward(a).total_cmp(&upward(b)))?;
        let normal = if lowest.is_floor { lowest.normal() } else { self.cradle(&slide)? };
        let (source, point) = (lowest.source, lowest.point);
        let is_level = slide.position.distance(from) < capsule.tolerance;
        let position = if is_level { from } else { slide.position };
        Some(Footing { position, source, point, normal, height: point.dot(capsule.up) })
    }

    /// Walkable ground a little way `inward` of `point`, from `above` it to `below` it.
    pub(super) fn find_tread(
        &mut self,
        point: Vector,
        inward: Vector,
        above: f32,
        below: f32,
    ) -> Option<Footing> {
        let reach = self.capsule.reach;
        TREAD_OFFSETS
            .iter()
            .find_map(|share| self.feel_for_floor(point + inward * (share * reach), above, below))
    }

    /// Lowers a thin probe from `above` the point to `below` it.
    fn feel_for_floor(&mut self, point: Vector, above: f32, below: f32) -> Option<Footing> {
        let capsule = self.capsule;
        let probe = Probe { core: Vector::ZERO, reach: capsule.slop, tolerance: capsule.tolerance };
        let margin = 2.0 * capsule.slop;
        let (from, depth) = (point + capsule.up * (above + margin), above + below + margin);
        let to = from - capsule.up * depth;
        self.cover(Aabb::new(from.min(to) - margin, from.max(to) + margin));
        let Below { floor, steep } = self.lower(from, depth, probe);
        let floor = floor.filter(|floor| steep.is_none() && floor.depth > 0.0)?;
        let footing = self.footing_on_floor(from, &floor);
        // A top that is buried in another collider is no floor.
        let air = footing.point + capsule.up * margin;
        let is_open = |piece: &mut super::piece::Piece| {
            piece.gap_within(air, Vector::ZERO, f32::MIN_POSITIVE).is_none()
        };
        self.scratch.pieces.iter_mut().all(is_open).then_some(footing)
    }
}
