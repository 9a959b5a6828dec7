//! Segment against triangle, by edge-side tests. Barycentric routines err by metres on slivers.

use rapier3d::math::Vector;

use super::Gap;
use super::segment::{self, closest_pair, nearest_on};

/// A two-sided triangle.
#[derive(Clone, Copy)]
pub(in crate::collision) struct Triangle {
    corners: [Vector; 3],
    /// Zero when the triangle has no area: then it is only its edges.
    normal: Vector,
}

impl Triangle {
    pub fn new(corners: [Vector; 3]) -> Self {
        let [a, b, c] = corners;
        let (ab, bc, ca) = (b - a, c - b, a - c);
        // Crossing a sliver's two long edges would cancel away most of the digits.
        let area =
            if ab.length_squared() > bc.length_squared() { bc.cross(ca) } else { ca.cross(ab) };
        Self { corners, normal: area.normalize_or_zero() }
    }

    fn edges(&self) -> [(Vector, Vector); 3] {
        let [a, b, c] = self.corners;
        [(a, b), (b, c), (c, a)]
    }

    pub fn extent(&self, direction: Vector) -> f32 {
        let [a, b, c] = self.corners;
        direction.dot(a).max(direction.dot(b)).max(direction.dot(c))
    }

    pub fn face(&self, direction: Vector) -> Option<Vector> {
        (self.normal != Vector::ZERO).then(|| self.normal * self.normal.dot(direction).signum())
    }

    pub fn gap(&self, base: Vector, core: Vector) -> Gap {
        let lower = self.gap_to_point(base);
        if let Some(gap) = lower.filter(|gap| gap.grows_along(core)) {
            return gap;
        }
        if let Some(gap) = self.gap_to_point(base + core).filter(|gap| gap.grows_along(-core)) {
            return gap;
        }
        if lower.is_some() && !self.is_pierced_by(base, core) {
            let pairs = self.edges().map(|(a, b)| closest_pair(a, b, base, core));
            let length = |pair: &(Vector, Vector)| pair.0.distance_squared(pair.1);
            let shorter = |a, b| if length(&b) < length(&a) { b } else { a };
            let (on_core, on_edge) = shorter(shorter(pairs[0], pairs[1]), pairs[2]);
            if let Some(gap) = Gap::between(on_core, on_edge) {
                return gap;
            }
        }
        self.way_out(base, core)
    }

    fn gap_to_point(&self, point: Vector) -> Option<Gap> {
        let mut nearest: Option<(Vector, f32)> = None;
        for (a, b) in self.edges() {
            if !self.is_inside_edge(a, b, point) {
                let on_edge = nearest_on(a, b - a, point);
                let squared = on_edge.distance_squared(point);
                if nearest.is_none_or(|(_, best)| squared < best) {
                    nearest = Some((on_edge, squared));
                }
            }
        }
        if let Some((on_edge, _)) = nearest {
            return Gap::between(point, on_edge);
        }
        let height = self.normal.dot(point - self.corners[0]);
        (height != 0.0).then(|| Gap {
            distance: height.abs(),
            normal: self.normal * height.signum(),
            point: point - self.normal * height,
        })
    }

    fn is_inside_edge(&self, a: Vector, b: Vector, point: Vector) -> bool {
        (b - a).cross(point - a).dot(self.normal) > 0.0
    }

    fn is_pierced_by(&self, base: Vector, core: Vector) -> bool {
        let low = self.normal.dot(base - self.corners[0]);
        let high = low + self.normal.dot(core);
        if low * high > 0.0 || low == high {
            return false;
        }
        let crossing = base + core * (low / (low - high));
        self.edges().iter().all(|&(a, b)| self.is_inside_edge(a, b, crossing))
    }

    /// Out through the face: an edge would only lead into the neighbouring triangle.
    fn way_out(&self, base: Vector, core: Vector) -> Gap {
        if self.normal != Vector::ZERO {
            return Gap::way_out(base, core, [self.normal], |normal| self.extent(normal));
        }
        let longer = |p: (Vector, Vector), q: (Vector, Vector)| {
            if q.0.distance_squared(q.1) > p.0.distance_squared(p.1) { q } else { p }
        };
        let [first, second, third] = self.edges();
        let (a, b) = longer(longer(first, second), third);
        segment::gap(a, b, base, core)
    }
}
