//! Four triangles at once, one in each SIMD lane.

use super::distance::segment::closest_on_segment;
use super::separating_plane::SeparatingPlane;
use super::vector_x4::{VectorX4, clamped_ratio};
use crate::math::{Vec3A, Vec4};

/// A triangle whose corners are in line to within this sine has no face. Rounding alone would give it a
/// normal, and so could make a floor of any point on a wall.
const MIN_SINE: f32 = 1.0e-5;

/// Four planes, one in each SIMD lane.
pub(super) struct PlaneX4 {
    pub normals: VectorX4,
    pub offsets: Vec4,
}

impl PlaneX4 {
    /// Returns how far `point` is in front of each plane.
    #[inline(always)]
    pub fn clearances(&self, point: Vec3A) -> Vec4 {
        self.normals.dot(VectorX4::splat(point)) - self.offsets
    }

    #[inline(always)]
    pub fn split(&self) -> [SeparatingPlane; 4] {
        let [p, q, r, s] = self.normals.extend(self.offsets);
        [SeparatingPlane(p), SeparatingPlane(q), SeparatingPlane(r), SeparatingPlane(s)]
    }
}

pub(super) struct TriangleX4 {
    /// The first, second and third vertex of each triangle.
    vertices: [VectorX4; 3],
    /// Each triangle's unit normal, which comes out as zero if the triangle has no area.
    pub normals: VectorX4,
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
        let (across, none) = (shortest.cross(next), VectorX4::splat(Vec3A::ZERO));
        let least = shortest.dot(shortest) * next.dot(next) * (MIN_SINE * MIN_SINE);
        let normals =
            VectorX4::if_less(across.dot(across), least, none, across.normalize_or_zero());
        Self { vertices: [a, b, c], normals }
    }

    #[inline(always)]
    pub fn normals(&self) -> [Vec3A; 4] {
        self.normals.extend(Vec4::ZERO).map(Vec3A::from_vec4)
    }

    /// Returns, for each triangle, a plane that separates it from the core at `base`. It faces the
    /// first point of the core that the triangle is level with.
    #[inline(always)]
    pub fn planes_facing_core(&self, base: Vec3A, core: Vec3A) -> PlaneX4 {
        let ([a, b, c], base, core) = (self.vertices, VectorX4::splat(base), VectorX4::splat(core));
        let lowest = core.dot(a).min(core.dot(b)).min(core.dot(c)) - core.dot(base);
        self.separating_planes(base + core * clamped_ratio(lowest, core.dot(core)))
    }

    /// Returns, for each triangle, the separating plane that is farthest from `point`.
    #[inline(always)]
    pub fn separating_planes(&self, point: VectorX4) -> PlaneX4 {
        let [a, b, c] = self.vertices;
        let from_edge =
            |start: VectorX4, end: VectorX4| point - closest_on_segment(start, end - start, point);
        let shorter = |p: VectorX4, q: VectorX4| VectorX4::if_less(p.dot(p), q.dot(q), p, q);
        let from_rim = shorter(shorter(from_edge(a, b), from_edge(b, c)), from_edge(c, a));

        let side =
            |start: VectorX4, end: VectorX4| (end - start).cross(point - start).dot(self.normals);
        let inset = side(a, b).min(side(b, c)).min(side(c, a));
        let faces = self.faces_towards(point);
        self.bounded_along(VectorX4::if_less(
            Vec4::ZERO,
            inset,
            faces,
            from_rim.normalize_or_zero(),
        ))
    }

    /// Returns each triangle's own plane, facing `point`.
    #[inline(always)]
    pub fn face_planes(&self, point: VectorX4) -> PlaneX4 {
        self.bounded_along(self.faces_towards(point))
    }

    #[inline(always)]
    fn faces_towards(&self, point: VectorX4) -> VectorX4 {
        self.normals * Vec4::ONE.copysign(self.normals.dot(point - self.vertices[0]))
    }

    /// Returns the planes with these `normals` that the triangles lie just behind.
    #[inline(always)]
    fn bounded_along(&self, normals: VectorX4) -> PlaneX4 {
        let [a, b, c] = self.vertices;
        PlaneX4 { normals, offsets: normals.dot(a).max(normals.dot(b)).max(normals.dot(c)) }
    }
}
