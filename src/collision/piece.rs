//! One convex part of a collider, and casting the capsule at it.

use rapier3d::math::Vector;

use super::capsule::Capsule;
use super::distance::{Fence, Form, Gap, nearer_end};
use super::solver::Plane;

/// The most steps in one cast. Only a tangent graze needs more than five; it then counts as a hit.
const CAST_STEPS: usize = 16;

/// The segment that is cast, and how close it may come.
#[derive(Clone, Copy)]
pub(super) struct Probe {
    pub core: Vector,
    pub reach: f32,
    pub tolerance: f32,
}

pub(super) struct Piece {
    form: Form,
    /// How much the form is fattened: a ball's radius, or a rounded box's border.
    pub border: f32,
    /// The index of its collider in the scene.
    pub source: usize,
    /// Whether the slide under way already has a plane for it.
    pub barred: bool,
    /// Most questions are answered by this alone.
    fence: Fence,
}

impl Piece {
    /// `towards` guesses which way the character is, for the first fence.
    #[inline(always)]
    pub fn new(form: Form, border: f32, source: usize, towards: Vector) -> Self {
        let normal = form.face(towards).unwrap_or(Vector::Y);
        let fence = Fence::new(normal, form.extent(normal) + border);
        Self::fenced(form, border, source, fence)
    }

    /// A piece that is known to lie behind `fence`.
    #[inline(always)]
    pub fn fenced(form: Form, border: f32, source: usize, fence: Fence) -> Self {
        Self { form, border, source, barred: false, fence }
    }

    /// The exact gap to the core at `base`. It also moves the fence there.
    pub fn measure(&mut self, base: Vector, core: Vector) -> Gap {
        let mut gap = self.form.gap(base, core);
        gap.distance -= self.border;
        gap.point += gap.normal * self.border;
        let nearest = nearer_end(base, core, gap.normal);
        self.fence = Fence::new(gap.normal, gap.normal.dot(nearest) - gap.distance);
        gap
    }

    /// A distance that the core at `base` is sure to keep from the piece.
    #[inline]
    pub fn at_least(&self, base: Vector, core: Vector) -> f32 {
        self.fence.clearance(base, core)
    }

    /// Whether the fence faces almost exactly along `normal`.
    #[inline]
    pub fn is_fenced_along(&self, normal: Vector) -> bool {
        self.fence.facing(normal) > 1.0 - 8.0 * f32::EPSILON
    }

    /// Whether the fence faces more up than down.
    #[inline]
    pub fn is_below(&self, up: Vector) -> bool {
        self.fence.facing(up) > 0.5
    }

    /// The gap to the core at `base`, if it is under `limit`.
    #[inline]
    pub fn gap_within(&mut self, base: Vector, core: Vector, limit: f32) -> Option<Gap> {
        if self.at_least(base, core) >= limit {
            return None;
        }
        Some(self.measure(base, core)).filter(|gap| gap.distance < limit)
    }

    /// The positions of the base that keep `probe` clear of the piece's outline along `normal`.
    pub fn barrier(&self, normal: Vector, probe: Probe) -> Plane {
        let outline = self.form.extent(normal) + self.border;
        Plane { normal, offset: outline + probe.reach - normal.dot(probe.core).min(0.0) }
    }

    /// The normal of the flat face that looks most nearly along `direction`.
    #[inline]
    pub fn face(&self, direction: Vector) -> Option<Vector> {
        self.form.face(direction)
    }

    /// That face, if `point` lies on it.
    #[inline]
    pub fn face_at(&self, point: Vector, direction: Vector, slop: f32) -> Option<Vector> {
        self.face(direction)
            .filter(|&face| self.form.extent(face) + self.border - face.dot(point) < slop)
    }

    /// The normal of a walkable top that `point` is on the edge of.
    pub fn top_at(&self, point: Vector, capsule: &Capsule) -> Option<Vector> {
        self.face_at(point, capsule.up, capsule.slop).filter(|&top| capsule.is_walkable(top))
    }

    /// Whether the fence alone shows the way from `from` to `to` to be clear.
    #[inline]
    pub fn is_fenced_off(&self, from: Vector, to: Vector, probe: Probe) -> bool {
        self.at_least(to, probe.core) >= probe.reach
            && self.at_least(from, probe.core) >= probe.reach
    }

    /// The share of the way from `from` to `to` at which the probe first touches, and the gap there.
    ///
    /// Each step advances to the fence and measures again. The piece is convex, so the fence is
    /// never beyond it and nothing is passed through at any speed.
    pub fn cast(&mut self, from: Vector, to: Vector, probe: Probe) -> Option<(f32, Gap)> {
        let (mut share, mut last) = (0.0, None);
        for _ in 0..CAST_STEPS {
            let here = self.at_least(from + (to - from) * share, probe.core) - probe.reach;
            if here >= 0.0 {
                let there = self.at_least(to, probe.core) - probe.reach;
                if there >= 0.0 {
                    return None;
                }
                share += (1.0 - share) * here / (here - there);
            }
            let gap = self.measure(from + (to - from) * share, probe.core);
            if !gap.distance.is_finite() || self.at_least(to, probe.core) >= probe.reach {
                return None;
            }
            last = Some((share, gap));
            if gap.distance <= probe.reach + probe.tolerance {
                break;
            }
        }
        last
    }
}
