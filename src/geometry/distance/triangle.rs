//! The distance from a segment to a triangle. It uses edge-side tests, because barycentric
//! coordinates err by metres on long slivers.

use super::segment::{self, closest_on_segment, closest_pair};
use crate::geometry::separation::Separation;
use crate::geometry::triangle_x4::TriangleX4;
use crate::geometry::vector_x4::{VectorX4, min_lane};
use crate::math::{Bound, Vec3A, Vec4, Vec4Swizzles};

/// The nearest edge is believed up to this multiple of the distance of the core's nearer end. It
/// can be no farther than that end, and the margin is for rounding.
const EDGE_MARGIN: f32 = 2.0;

/// A two-sided triangle.
#[derive(Clone, Copy)]
pub(crate) struct Triangle {
    /// The three vertices. The fourth lane repeats the first, so it changes no minimum or maximum.
    pub vertices: VectorX4,
    /// The unit normal. It is zero if the triangle has no area, and then only the edges count.
    pub normal: Vec3A,
}

impl Triangle {
    #[inline(always)]
    pub fn new(&[a, b, c]: &[Vec3A; 3]) -> Self {
        let lanes = [VectorX4::splat(a), VectorX4::splat(b), VectorX4::splat(c)];
        Self { vertices: VectorX4::new([a, b, c, a]), normal: TriangleX4::new(lanes).normals()[0] }
    }

    /// Says whether the figure with these four `corners` comes within `distance` of the triangle's
    /// plane.
    #[inline]
    pub fn is_plane_near(&self, corners: &VectorX4, distance: f32) -> bool {
        let normal = VectorX4::splat_xyz(self.normal.extend(0.0));
        let (own, heights) = (self.vertices.dot(normal), corners.dot(normal));
        // Each corner is compared with each vertex, as rounding tilts a sliver's normal.
        let (top, bottom) =
            (own.max(own.yzxy()).max(own.zxyz()), own.min(own.yzxy()).min(own.zxyz()));
        !(heights.cmpge(top + distance).all() | heights.cmple(bottom - distance).all())
    }

    #[inline]
    fn normal(&self) -> Vec3A {
        self.normal
    }

    #[inline]
    fn edges(&self) -> VectorX4 {
        self.vertices.next() - self.vertices
    }

    #[inline]
    pub fn extent(&self, direction: Vec3A) -> f32 {
        self.vertices.dot(VectorX4::splat(direction)).max_element()
    }

    #[inline]
    pub fn face_normal(&self, direction: Vec3A) -> Option<Vec3A> {
        (self.normal() != Vec3A::ZERO)
            .then(|| self.normal() * 1.0_f32.copysign(self.normal().dot(direction)))
    }

    #[inline]
    pub fn separation(&self, base: Vec3A, core: Vec3A) -> Separation {
        match self.separation_from_point(base) {
            Some(found) if core == Vec3A::ZERO || found.grows_along(core) => found,
            lower => self.separation_beyond_base(base, core, lower),
        }
    }

    /// Measures a core whose base, which has the `lower` separation, is not its closest point.
    fn separation_beyond_base(
        &self,
        base: Vec3A,
        core: Vec3A,
        lower: Option<Separation>,
    ) -> Separation {
        let upper = self.separation_from_point(base + core);
        if let Some(found) = upper.filter(|found| found.grows_along(-core)) {
            return found;
        }
        if let Some((lower, upper)) = lower.zip(upper)
            && !self.is_pierced_by(base, core)
        {
            let (on_core, on_edge) = closest_pair(self.vertices, self.edges(), base, core);
            // An end that lies in the face can be rounded to one side here and to the other in the
            // test for piercing. It is then far nearer than any edge.
            let nearer_end = lower.distance.at_most(upper.distance);
            let found = Separation::between(on_core, on_edge);
            if let Some(found) = found.filter(|found| found.distance <= EDGE_MARGIN * nearer_end) {
                return found;
            }
        }
        self.least_penetration(base, core)
    }

    #[inline(always)]
    fn separation_from_point(&self, point: Vec3A) -> Option<Separation> {
        if self.is_over_face(point) {
            let height = self.normal().dot(point - self.vertices.lane(0));
            let (normal, point) =
                (self.normal() * 1.0_f32.copysign(height), point - self.normal() * height);
            return (height != 0.0).then_some(Separation { distance: height.abs(), normal, point });
        }
        let on_edges = closest_on_segment(self.vertices, self.edges(), VectorX4::splat(point));
        let offsets = on_edges - VectorX4::splat(point);
        Separation::between(point, on_edges.lane(min_lane(offsets.dot(offsets))))
    }

    #[inline(always)]
    fn is_over_face(&self, point: Vec3A) -> bool {
        let sides = self.edges().cross(VectorX4::splat(point) - self.vertices);
        sides.dot(VectorX4::splat(self.normal())).cmpgt(Vec4::ZERO).all()
    }

    fn is_pierced_by(&self, base: Vec3A, core: Vec3A) -> bool {
        let low = self.normal().dot(base - self.vertices.lane(0));
        let high = low + self.normal().dot(core);
        low * high <= 0.0 && low != high && self.is_over_face(base + core * (low / (low - high)))
    }

    /// Leaves through the face, because the way past an edge would lead into the next triangle.
    #[cold]
    fn least_penetration(&self, base: Vec3A, core: Vec3A) -> Separation {
        if self.normal() != Vec3A::ZERO {
            return Separation::least_penetration(base, core, [self.normal()], |normal| {
                self.extent(normal)
            });
        }
        let longest = min_lane(-self.edges().dot(self.edges()));
        segment::separation(
            self.vertices.lane(longest),
            self.vertices.next().lane(longest),
            base,
            core,
        )
    }
}
