//! Collide and slide.
//!
//! Sweep straight to the target. Each piece that is hit becomes a plane, the solver picks a new
//! target in front of all the planes, and the sweep is tried again from the start. A plane
//! separates its whole convex piece from the path, so each piece is met once, and the path that
//! is finally taken is known to be clear.

use std::ops::Range;

use rapier3d::math::Vector;

use super::distance::Gap;
use super::piece::{Piece, Probe};
use super::scene::{Scene, Scratch};
use super::solver::Plane;
use super::source::Kind;
use super::squeeze::{Crush, Goal, Guide};

/// The most planes in one slide. It bounds the work in a heap of clutter.
pub(super) const MAX_BARRIERS: usize = 24;

/// A move to make.
#[derive(Clone, Copy)]
pub(crate) struct Path {
    /// `None` is the start of the tick, so the colliders make their own moves meanwhile. After
    /// that one move, time is up and they stand still.
    pub from: Option<Vector>,
    pub to: Vector,
    pub guide: Guide,
}

/// A piece that was in the way.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Barrier {
    /// The positions of the base that keep the skin clear of it.
    pub(super) plane: Plane,
    pub point: Vector,
    pub source: usize,
    /// Whether it can be stood on.
    pub is_floor: bool,
    /// Whether it was met on the edge of a walkable top.
    pub(super) has_top: bool,
    /// Whether the core started inside it.
    pub(super) is_deep: bool,
    /// Whether it started inside the skin and still closes in, as a body that is pushed does.
    pub(super) is_driven: bool,
    /// For a piece that the capsule starts in: the way out over its top.
    pub(super) exit: Option<Plane>,
}

impl Barrier {
    pub(super) fn wall(plane: Plane, point: Vector, source: usize) -> Self {
        Self {
            plane,
            point,
            source,
            is_floor: false,
            has_top: false,
            is_deep: false,
            is_driven: false,
            exit: None,
        }
    }

    pub fn normal(&self) -> Vector {
        self.plane.normal
    }

    /// How far the skin at `base` is from it.
    pub fn clearance(&self, base: Vector) -> f32 {
        self.plane.clearance(base)
    }
}

/// Where a move ended.
pub(crate) struct Slide {
    pub position: Vector,
    /// Where in the scene's list its barriers are. In the end they are what it touches.
    barriers: Range<usize>,
    /// How much of the skin was given up to fit.
    pub(super) skin_given: f32,
    /// Whether something had to give way for the capsule to fit.
    pub is_squeezed: bool,
    pub crush: Option<Crush>,
    /// Whether a crusher that runs through the core was ignored.
    pub is_pinned: bool,
}

impl Slide {
    pub fn is_crushed(&self) -> bool {
        self.is_pinned || self.crush.is_some()
    }
}

/// The first piece on a path.
struct Hit {
    /// The share of the path before it. For a piece that the path starts in, its negative depth.
    order: f32,
    piece: usize,
    barrier: Barrier,
}

/// What one sweep found.
#[derive(Default)]
struct Sweep {
    hit: Option<Hit>,
    /// The share of the path that is clear of fixed colliders, if not all of it is.
    clear_of_fixed: Option<f32>,
    /// Whether the path's end may be slightly inside the skin.
    grazes: bool,
}

impl Scene<'_> {
    /// Moves the capsule as near to `path.to` as it can go.
    pub fn slide(&mut self, mut path: Path) -> Slide {
        if path.from.is_none()
            && self.scratch.sources.iter().any(|source| source.kind == Kind::Character)
        {
            path.to += self.make_room();
        }
        let (start, mut slide) = (path.from.unwrap_or(self.drift), self.unhindered(path.to));
        let goal = Goal { path, start, leeway: path.to.distance(start) };
        // Seams and grazes are ignored on the way, so that they take no speed from the move, and
        // are then left by the shortest way.
        if self.advance(&mut slide, &goal, self.capsule.slop) && slide.crush.is_none() {
            let here = Path { from: Some(slide.position), to: slide.position, ..path };
            self.advance(&mut slide, &Goal { path: here, ..goal }, self.capsule.tolerance);
        }
        if !slide.barriers.is_empty() {
            self.scratch.pieces.iter_mut().for_each(|piece| piece.barred = false);
            let position = slide.position;
            self.keep_touching(&mut slide, position);
        }
        slide
    }

    /// A slide that has met nothing on its way to `position`.
    #[inline]
    pub(super) fn unhindered(&self, position: Vector) -> Slide {
        let first = self.scratch.barriers.len();
        Slide {
            position,
            barriers: first..first,
            skin_given: 0.0,
            is_squeezed: false,
            crush: None,
            is_pinned: false,
        }
    }

    /// What the capsule touches at the end of `slide`.
    #[inline]
    pub fn barriers(&self, slide: &Slide) -> &[Barrier] {
        &self.scratch.barriers[slide.barriers.clone()]
    }

    /// Drops the slide's barriers that a capsule at `base` does not touch.
    pub(super) fn keep_touching(&mut self, slide: &mut Slide, base: Vector) {
        let (barriers, mut kept) = (&mut self.scratch.barriers, slide.barriers.start);
        for index in slide.barriers.clone() {
            if barriers[index].clearance(base) < self.capsule.slop {
                barriers.swap(kept, index);
                kept += 1;
            }
        }
        slide.barriers.end = kept;
    }

    /// Adds barriers until nothing reaches more than `depth` into the skin. Says whether
    /// something may still graze it.
    fn advance(&mut self, slide: &mut Slide, goal: &Goal, depth: f32) -> bool {
        let from = goal.path.from;
        loop {
            let capsule = self.capsule;
            let reach = capsule.reach - slide.skin_given - depth;
            let probe = self.probe(reach.max(capsule.radius - 2.0 * capsule.tolerance));
            self.cover(capsule.swept_bounds(from.unwrap_or(self.drift), slide.position));
            let sweep = self.sweep(from, slide, probe);
            let Some(hit) = sweep.hit else { return sweep.grazes };
            if slide.barriers.len() == MAX_BARRIERS {
                let from = from.unwrap_or(Vector::ZERO);
                slide.position = from.lerp(slide.position, sweep.clear_of_fixed.unwrap_or(1.0));
                self.limit_reached = true;
                return false;
            }
            self.scratch.barriers.push(hit.barrier);
            slide.barriers.end += 1;
            self.scratch.pieces[hit.piece].barred = true;
            self.resolve(slide, goal);
        }
    }

    #[inline]
    fn sweep(&mut self, from: Option<Vector>, slide: &Slide, probe: Probe) -> Sweep {
        let mut sweep = Sweep::default();
        let (to, resting) = (slide.position, self.capsule.reach - self.capsule.tolerance);
        for index in 0..self.scratch.pieces.len() {
            let Scratch { sources, pieces, .. } = &mut *self.scratch;
            let piece = &mut pieces[index];
            if piece.barred {
                continue;
            }
            let source = &sources[piece.source];
            if source.kind != Kind::Character {
                // Measured at the path's end, the fence also serves the search for ground.
                sweep.grazes |= piece.gap_within(to, probe.core, resting).is_some();
                if piece.is_fenced_off(*from.as_ref().unwrap_or(&source.start), to, probe) {
                    continue;
                }
            }
            self.sweep_piece(index, from, slide, probe, &mut sweep);
        }
        sweep
    }

    #[inline(never)]
    fn sweep_piece(
        &mut self,
        index: usize,
        from: Option<Vector>,
        slide: &Slide,
        probe: Probe,
        sweep: &mut Sweep,
    ) {
        let (source, to) = (self.scratch.pieces[index].source, slide.position);
        let (kind, from) = (self.source(source).kind, from.unwrap_or(self.source(source).start));
        // A crusher overlaps the capsule anyway, so one plane from it is enough.
        if kind != Kind::Fixed
            && slide.crush.is_some()
            && self.barriers(slide).iter().any(|barrier| barrier.source == source)
        {
            return;
        }
        let hit = match kind {
            Kind::Character => self.meet_character(index, to).map(|barrier| Hit {
                order: 0.0,
                piece: index,
                barrier,
            }),
            _ => self.scratch.pieces[index]
                .cast(from, to, probe)
                .filter(|(_, gap)| self.source(source).resists(gap.normal))
                .map(|(share, gap)| self.hit(index, [from, to], share, &gap)),
        };
        let Some(hit) = hit else { return };
        if kind == Kind::Fixed {
            sweep.clear_of_fixed =
                Some(sweep.clear_of_fixed.unwrap_or(1.0).min(hit.order.max(0.0)));
        }
        if sweep.hit.as_ref().is_none_or(|first| hit.order < first.order) {
            sweep.hit = Some(hit);
        }
    }

    fn hit(&self, index: usize, [from, to]: [Vector; 2], share: f32, gap: &Gap) -> Hit {
        let (piece, capsule) = (&self.scratch.pieces[index], &self.capsule);
        let probe = self.probe(capsule.reach);
        let at = from + (to - from) * share;
        let exact = Plane::through(at + gap.normal * (capsule.reach - gap.distance), gap.normal);
        let plane = if from == to { exact } else { self.smoothed(piece, exact, from) };
        let starts_inside = share == 0.0 && gap.distance < capsule.radius;
        let exit = starts_inside.then(|| piece.barrier(capsule.up, probe));
        let barrier = Barrier {
            plane,
            point: gap.point,
            source: piece.source,
            is_floor: capsule.is_walkable(plane.normal),
            has_top: piece.top_at(gap.point, capsule).is_some(),
            is_deep: starts_inside && gap.distance <= 0.0,
            is_driven: share == 0.0
                && gap.distance < capsule.reach - capsule.slop
                && (from - self.drift).dot(gap.normal) > capsule.slop,
            exit: exit.filter(|plane| plane.offset.is_finite()),
        };
        let order = if share > 0.0 { share } else { (gap.distance - capsule.reach).min(0.0) };
        Hit { order, piece: index, barrier }
    }

    /// The plane of a face, in place of its edge's, when the path starts level with that face.
    /// An edge's tilted normal at each seam of a wall would take a little speed.
    fn smoothed(&self, piece: &Piece, exact: Plane, from: Vector) -> Plane {
        let slop = self.capsule.slop;
        // An edge that juts out by the slop tilts its normal by this much at most.
        let alike = 1.0 - 2.0 * slop / self.capsule.reach;
        piece
            .face(exact.normal)
            .filter(|face| face.dot(exact.normal) > alike)
            .map(|face| piece.barrier(face, self.probe(self.capsule.reach)))
            .filter(|face| face.clearance(from).abs() < slop && exact.clearance(from) > -slop)
            .unwrap_or(exact)
    }
}
