//! Finding which floor holds a sphere highest, from the floors' separating planes alone.

use super::piece::Piece;
use super::triangle_x4::PlaneX4;
use super::vector_x4::{VectorX4, min_lane};
use crate::math::{Vec3A, Vec4};

/// The highest of the floors that have been added so far, which are taken four at a time.
pub(crate) struct HighestFloor {
    up: Vec3A,
    radius: f32,
    /// The least cosine between `up` and the plane of a floor.
    pub(super) min_cos: f32,
    /// The greatest lift that a floor in each lane has asked for.
    lifts: Vec4,
    /// The bits of that floor's index.
    floors: Vec4,
}

impl HighestFloor {
    #[inline(always)]
    pub fn new(up: Vec3A, radius: f32, min_cos: f32) -> Self {
        Self { up, radius, min_cos, lifts: Vec4::NEG_INFINITY, floors: Vec4::ZERO }
    }

    /// Adds four `planes` for a sphere at the origin, and returns their cosines with the up axis.
    #[inline(always)]
    pub(super) fn add(&mut self, planes: &PlaneX4, indices: [u32; 4]) -> Vec4 {
        let cos = planes.normals.dot(VectorX4::splat(self.up));
        let is_floor = cos.cmpge(Vec4::splat(self.min_cos));
        let lifts = (self.radius + planes.offsets) / cos;
        let is_higher = is_floor & lifts.cmpgt(self.lifts);
        let [p, q, r, s] = indices;
        let bits =
            Vec4::new(f32::from_bits(p), f32::from_bits(q), f32::from_bits(r), f32::from_bits(s));
        self.lifts = Vec4::select(is_higher, lifts, self.lifts);
        self.floors = Vec4::select(is_higher, bits, self.floors);
        cos
    }

    /// Adds the cached planes of `pieces`, whose indices begin at `first`, for a sphere at `center`.
    #[inline(always)]
    pub fn add_pieces(&mut self, pieces: &[Piece], first: usize, center: Vec3A) {
        let mut start = 0;
        while let Some(piece) = pieces.get(start) {
            if piece.cached_normal_cos(self.up) < self.min_cos {
                start += 1;
                continue;
            }
            let lane = |lane: usize| (start + lane).min(pieces.len() - 1);
            let plane = |at: usize| pieces[lane(at)].cached_plane.0;
            let [p, q, r, s] = [plane(0), plane(1), plane(2), plane(3)];
            let normal = Vec3A::from_vec4;
            let normals = VectorX4::new([normal(p), normal(q), normal(r), normal(s)]);
            let offsets = Vec4::new(p.w, q.w, r.w, s.w) - normals.dot(VectorX4::splat(center));
            let index = |at: usize| (first + lane(at)) as u32;
            self.add(&PlaneX4 { normals, offsets }, [index(0), index(1), index(2), index(3)]);
            start += 4;
        }
    }

    /// Returns the index of the highest floor, and the lift that clears the planes of all of them.
    #[inline(always)]
    pub fn found(&self) -> Option<(u32, f32)> {
        let lane = min_lane(-self.lifts);
        let (floor, lift) = (self.floors[lane].to_bits(), self.lifts[lane]);
        lift.is_finite().then_some((floor, lift))
    }
}
