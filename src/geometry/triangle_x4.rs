//! Four triangles at once, one in each SIMD lane.

use glamx::{Vec3A, Vec4};

use super::distance::segment::closest_on_segment;
use super::separating_plane::SeparatingPlane;
use super::vector_x4::VectorX4;

pub(crate) struct TriangleX4 {
    /// The first, second and third vertex of each triangle.
    vertices: [VectorX4; 3],
    /// Each triangle's unit normal, which comes out as zero if the triangle has no area.
    normals: VectorX4,
}

impl TriangleX4 {
    #[inline(always)]
    pub(super) fn new([a, b, c]: [VectorX4; 3]) -> Self {
        let (ab, bc, ca) = (b - a, c - b, a - c);
        // Crossing a sliver's two long edges would cancel away most of the digits.
        let (ab_squared, bc_squared, ca_squared) = (ab.dot(ab), bc.dot(bc), ca.dot(ca));
        let by_shortest = |if_ab, if_bc, if_ca| {
            let if_other = VectorX4::if_less(ca_squared, bc_squared, if_ca, if_bc);
            VectorX4::if_less(bc_squared.min(ca_squared), ab_squared, if_other, if_ab)
        };
        let (shortest, next) = (by_shortest(ab, bc, ca), by_shortest(bc, ca, ab));
        Self { vertices: [a, b, c], normals: shortest.cross(next).normalize_or_zero() }
    }

    #[inline(always)]
    pub fn normals(&self) -> [Vec3A; 4] {
        self.normals.extend(Vec4::ZERO).map(Vec3A::from_vec4)
    }

    /// Returns, for each triangle, the separating plane that is farthest from `point`.
    #[inline(always)]
    pub fn separating_planes(&self, point: VectorX4) -> [SeparatingPlane; 4] {
        let [a, b, c] = self.vertices;
        let from_edge =
            |start: VectorX4, end: VectorX4| point - closest_on_segment(start, end - start, point);
        let shorter = |p: VectorX4, q: VectorX4| VectorX4::if_less(p.dot(p), q.dot(q), p, q);
        let from_rim = shorter(shorter(from_edge(a, b), from_edge(b, c)), from_edge(c, a));

        let side =
            |start: VectorX4, end: VectorX4| (end - start).cross(point - start).dot(self.normals);
        let inset = side(a, b).min(side(b, c)).min(side(c, a));
        let faces = self.normals * Vec4::ONE.copysign(self.normals.dot(point - a));

        let directions = VectorX4::if_less(Vec4::ZERO, inset, faces, from_rim.normalize_or_zero());
        let extents = directions.dot(a).max(directions.dot(b)).max(directions.dot(c));
        let [p, q, r, s] = directions.extend(extents);
        [SeparatingPlane(p), SeparatingPlane(q), SeparatingPlane(r), SeparatingPlane(s)]
    }
}
