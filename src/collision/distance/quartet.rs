//! Four triangles side by side, one to a SIMD lane.

use glamx::{Vec3A, Vec4};
use rapier3d::math::Vector;

use super::Fence;
use super::lanes::Lanes;
use super::segment::nearest_on;
use super::triangle::Triangle;

pub(in crate::collision) struct Quartet {
    /// The first, second and third corner of each.
    corners: [Lanes; 3],
    /// Zero for a triangle with no area.
    normals: Lanes,
}

impl Quartet {
    #[inline(always)]
    pub fn new([a, b, c]: [Lanes; 3]) -> Self {
        let (ab, bc, ca) = (b - a, c - b, a - c);
        // Crossing a sliver's two long edges would cancel away most of the digits.
        let (ab_squared, bc_squared, ca_squared) = (ab.dot(ab), bc.dot(bc), ca.dot(ca));
        let by_shortest = |if_ab, if_bc, if_ca| {
            let if_other = Lanes::if_less(ca_squared, bc_squared, if_ca, if_bc);
            Lanes::if_less(bc_squared.min(ca_squared), ab_squared, if_other, if_ab)
        };
        let (shortest, next) = (by_shortest(ab, bc, ca), by_shortest(bc, ca, ab));
        Self { corners: [a, b, c], normals: shortest.cross(next).normalize_or_zero() }
    }

    #[inline(always)]
    pub fn triangles(&self) -> [Triangle; 4] {
        let [a, b, c] = self.corners;
        let corners = Lanes::transpose([a, b, c, a]);
        let normals = self.normals.extend(Vec4::ZERO);
        let triangle = |lane: usize| Triangle {
            corners: corners[lane],
            normal: Vec3A::from_vec4(normals[lane]),
        };
        [triangle(0), triangle(1), triangle(2), triangle(3)]
    }

    /// For each triangle, the fence that is farthest from `point`.
    #[inline(always)]
    pub fn fences_towards(&self, point: Vector) -> [Fence; 4] {
        let ([a, b, c], point) = (self.corners, Lanes::splat(point));
        let from_edge = |start: Lanes, end: Lanes| point - nearest_on(start, end - start, point);
        let shorter = |p: Lanes, q: Lanes| Lanes::if_less(p.dot(p), q.dot(q), p, q);
        let from_rim = shorter(shorter(from_edge(a, b), from_edge(b, c)), from_edge(c, a));

        let side = |start: Lanes, end: Lanes| (end - start).cross(point - start).dot(self.normals);
        let inset = side(a, b).min(side(b, c)).min(side(c, a));
        let faces = self.normals * Vec4::ONE.copysign(self.normals.dot(point - a));

        let directions = Lanes::if_less(Vec4::ZERO, inset, faces, from_rim.normalize_or_zero());
        let extents = directions.dot(a).max(directions.dot(b)).max(directions.dot(c));
        let [p, q, r, s] = directions.extend(extents);
        [Fence(p), Fence(q), Fence(r), Fence(s)]
    }
}
