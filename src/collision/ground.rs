//! Finding what the capsule stands on.

use rapier3d::math::Vector;

use super::capsule::Capsule;
use super::distance::Gap;
use super::piece::Probe;
use super::scene::{Scene, Scratch};
use super::slide::Path;
use super::solver::{Plane, closest};
use super::source::{Kind, Source};
use super::squeeze::{Guide, Planes};
use crate::math::{across, heading};

/// A surface whose normal has a smaller upward part than this is a wall that a fall slides past.
const SHEER: f32 = 1.0e-3;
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
pub(super) struct Touch {
    pub depth: f32,
    gap: Gap,
    piece: usize,
}

/// The highest walkable touch, and a steep one if that comes before it.
pub(super) struct Below {
    pub floor: Option<Touch>,
    pub steep: Option<Touch>,
}

impl Scene<'_> {
    /// The ground within `depth` below `base`, which has just been reached by `stride`.
    pub fn find_ground(&mut self, base: Vector, depth: f32, stride: Vector) -> Option<Footing> {
        let up = self.capsule.up;
        self.cover(self.capsule.swept_bounds(base, base - up * depth));
        let below = self.lower(base, depth, self.probe(self.capsule.reach));
        let floor = below.floor.map(|touch| self.footing_on_floor(base, &touch));
        let Some(steep) = below.steep else { return floor };
        self.footing_on_edge(base, &steep, stride)
            .or_else(|| self.footing_in_crease(base - up * steep.depth))
            .or_else(|| self.footing_below_bank(base, below.floor?.depth, stride))
            .or_else(|| self.footing_below_bank(base, depth, stride))
    }

    /// The footing at `base`, if it still rests on the face with this `normal` that it set out on.
    /// Most strides end so, and need no search.
    #[inline]
    pub(super) fn same_ground(&mut self, base: Vector, normal: Vector) -> Option<Footing> {
        let Capsule { up, core, reach, tolerance, .. } = self.capsule;
        let Scratch { sources, pieces, .. } = &mut *self.scratch;
        for piece in pieces {
            let source = &sources[piece.source];
            if !piece.is_fenced_along(normal)
                || self.stood_on != Some(source.collider)
                || !source.resists(normal)
            {
                continue;
            }
            if let Some(Gap { distance, normal, point }) =
                piece.gap_within(base, core, reach + tolerance)
                && distance > reach - tolerance
                && piece.face(normal) == Some(normal)
                && self.capsule.is_walkable(normal)
            {
                return Some(Footing {
                    position: base,
                    source: piece.source,
                    point,
                    normal,
                    height: point.dot(up),
                });
            }
        }
        None
    }

    pub(super) fn lower(&mut self, from: Vector, depth: f32, probe: Probe) -> Below {
        let capsule = self.capsule;
        let Scratch { sources, pieces, .. } = &mut *self.scratch;
        let mut below = Below { floor: None, steep: None };
        let (mut limit, mut best) = (depth + probe.tolerance, f32::INFINITY);
        // The nearest piece is most likely the floor, and once that is found the rest cost little.
        let mut nearest = (0, f32::INFINITY);
        for (index, piece) in pieces.iter().enumerate() {
            let bound = piece.at_least(from, probe.core);
            nearest = if bound < nearest.1 && piece.is_below(capsule.up) {
                (index, bound)
            } else {
                nearest
            };
        }
        for index in (nearest.0..pieces.len()).chain(0..nearest.0) {
            let (piece, to) = (&mut pieces[index], from - capsule.up * limit);
            if piece.is_fenced_off(from, to, probe) {
                continue;
            }
            let Some((share, gap)) = piece.cast(from, to, probe) else { continue };
            let source = &sources[piece.source];
            if !holds(source, &gap, probe.reach - capsule.slop)
                || gap.normal.dot(capsule.up) < SHEER
            {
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
                    if is_present && touch.depth == 0.0 {
                        break;
                    }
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

    pub(super) fn footing_on_floor(&self, from: Vector, touch: &Touch) -> Footing {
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
        let (tread, normal) = match piece.top_at(point, &capsule) {
            Some(normal) => (point, normal),
            None => self
                .find_tread(point, -outward, capsule.step_height, capsule.step_height)
                .map(|t| (t.point, t.normal))?,
        };
        let height = tread.dot(capsule.up).max(point.dot(capsule.up));
        let drop =
            capsule.step_height.max(capsule.snap_distance) - (height - point.dot(capsule.up));
        let holds = stride.dot(outward) < 0.0
            || FLOOR_OFFSETS.iter().any(|share| {
                let beside = point + outward * (share * capsule.reach);
                self.feel_for_floor(beside, 0.25 * capsule.reach, drop).is_some()
            });
        let position = from - capsule.up * touch.depth;
        holds.then_some(Footing { position, source, point, normal, height })
    }

    /// Slides back down a steep surface that a stride has run a little way up.
    fn footing_below_bank(&mut self, from: Vector, depth: f32, stride: Vector) -> Option<Footing> {
        let capsule = self.capsule;
        let to = from - capsule.up * (depth + capsule.slop);
        let slide = self.slide(Path { from: Some(from), to, guide: Guide::Free });
        let aside = across(slide.position - from, capsule.up);
        // It may take back some of the stride, but must not add to it.
        let allowed = if aside.dot(stride) < 0.0 { stride.length() } else { 0.0 };
        let is_near = aside.length() <= allowed + capsule.slop && slide.crush.is_none();
        let cradle = is_near.then(|| self.cradle(slide.position))??;
        capsule.is_walkable(cradle.normal).then_some(cradle)
    }

    /// Steep surfaces hold if the crease or pit that they make together is walkable. Without this a
    /// character wedged between two banks would fall for ever.
    fn footing_in_crease(&mut self, base: Vector) -> Option<Footing> {
        // A floor just below must not count, or it would hold the capsule a little way up any bank.
        let capsule = self.capsule;
        self.cradle_of(base, |normal| !capsule.is_walkable(normal))
            .filter(|crease| capsule.is_walkable(crease.normal))
    }

    /// All that the capsule touches at `base`, taken as one surface: its normal is the direction in
    /// which they resist a fall together, and its point is the lowest of theirs.
    pub fn cradle(&mut self, base: Vector) -> Option<Footing> {
        self.cradle_of(base, |_| true)
    }

    /// The cradle of those contacts whose normals pass `counts`.
    fn cradle_of(&mut self, base: Vector, counts: impl Fn(Vector) -> bool) -> Option<Footing> {
        let capsule = self.capsule;
        let Scratch { sources, pieces, .. } = &mut *self.scratch;
        // A slide that smooths over a seam can stop this far from the edge itself.
        let touching = capsule.reach + 2.0 * capsule.slop;
        let (mut planes, mut lowest) = (Planes::new(), None::<(Gap, usize)>);
        planes.extend(
            capsule
                .locked_axis
                .iter()
                .flat_map(|&axis| Plane::through(Vector::ZERO, axis).both_sides()),
        );
        for piece in pieces {
            let source = &sources[piece.source];
            if let Some(gap) = piece.gap_within(base, capsule.core, touching)
                && holds(source, &gap, capsule.reach - capsule.slop)
                && counts(gap.normal)
                && planes.try_push(Plane::through(Vector::ZERO, gap.normal)).is_ok()
                && lowest.is_none_or(|(low, _)| (gap.normal - low.normal).dot(capsule.up) > 0.0)
            {
                lowest = Some((gap, piece.source));
            }
        }
        let resisted = closest(-capsule.up, &planes, SHEER * SHEER)? + capsule.up;
        let normal = (resisted.length() > SHEER).then(|| resisted.normalize())?;
        let (Gap { point, .. }, source) = lowest?;
        Some(Footing { position: base, source, point, normal, height: point.dot(capsule.up) })
    }
}

/// Whether a contact can bear weight. A one-way deck does only while the core is `clear` of it.
fn holds(source: &Source, gap: &Gap, clear: f32) -> bool {
    let is_passing = source.solid_face.is_some() && gap.distance < clear;
    source.kind != Kind::Character
        && source.resists(gap.normal)
        && !is_passing
        && gap.distance > 0.0
}
