//! Segment against triangle, by edge-side tests. Barycentric routines err by metres on slivers.

use glamx::{Vec3A, Vec4};
use rapier3d::math::Vector;

use super::Gap;
use super::lanes::{Lanes, least_lane};
use super::segment::{self, closest_pair, nearest_on};

/// A two-sided triangle.
#[derive(Clone, Copy)]
pub(in crate::collision) struct Triangle {
    /// The fourth lane repeats the first, so it changes no least or most.
    pub(super) corners: Lanes,
    /// Zero when the triangle has no area: then it is only its edges.
    pub(super) normal: Vec3A,
}

impl Triangle {
    #[inline]
    fn normal(&self) -> Vector {
        self.normal.into()
    }

    #[inline]
    fn edges(&self) -> Lanes {
        self.corners.next() - self.corners
    }

    #[inline]
    pub fn extent(&self, direction: Vector) -> f32 {
        self.corners.dot(Lanes::splat(direction)).max_element()
    }

    #[inline]
    pub fn face(&self, direction: Vector) -> Option<Vector> {
        (self.normal() != Vector::ZERO)
            .then(|| self.normal() * 1.0_f32.copysign(self.normal().dot(direction)))
    }

    #[inline]
    pub fn gap(&self, base: Vector, core: Vector) -> Gap {
        match self.gap_to_point(base) {
            Some(gap) if gap.grows_along(core) => gap,
            lower => self.gap_above_base(base, core, lower.is_some()),
        }
    }

    fn gap_above_base(&self, base: Vector, core: Vector, is_base_clear: bool) -> Gap {
        if let Some(gap) = self.gap_to_point(base + core).filter(|gap| gap.grows_along(-core)) {
            return gap;
        }
        if is_base_clear && !self.is_pierced_by(base, core) {
            let (on_core, on_edge) = closest_pair(self.corners, self.edges(), base, core);
            if let Some(gap) = Gap::between(on_core, on_edge) {
                return gap;
            }
        }
        self.way_out(base, core)
    }

    #[inline(always)]
    fn gap_to_point(&self, point: Vector) -> Option<Gap> {
        if self.is_over_face(point) {
            let height = self.normal().dot(point - self.corners.lane(0));
            let (normal, point) =
                (self.normal() * 1.0_f32.copysign(height), point - self.normal() * height);
            return (height != 0.0).then_some(Gap { distance: height.abs(), normal, point });
        }
        let on_edges = nearest_on(self.corners, self.edges(), Lanes::splat(point));
        let offsets = on_edges - Lanes::splat(point);
        Gap::between(point, on_edges.lane(least_lane(offsets.dot(offsets))))
    }

    #[inline(always)]
    fn is_over_face(&self, point: Vector) -> bool {
        let sides = self.edges().cross(Lanes::splat(point) - self.corners);
        sides.dot(Lanes::splat(self.normal())).cmpgt(Vec4::ZERO).all()
    }

    fn is_pierced_by(&self, base: Vector, core: Vector) -> bool {
        let low = self.normal().dot(base - self.corners.lane(0));
        let high = low + self.normal().dot(core);
        low * high <= 0.0 && low != high && self.is_over_face(base + core * (low / (low - high)))
    }

    /// Out through the face: an edge would only lead into the neighbouring triangle.
    #[cold]
    fn way_out(&self, base: Vector, core: Vector) -> Gap {
        if self.normal() != Vector::ZERO {
            return Gap::way_out(base, core, [self.normal()], |normal| self.extent(normal));
        }
        let longest = least_lane(-self.edges().dot(self.edges()));
        segment::gap(self.corners.lane(longest), self.corners.next().lane(longest), base, core)
    }
}
