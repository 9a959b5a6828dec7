//! Scanning triangles, four at a time, for the floors under a move and for anything in its way.

use super::cast_shape::CastShape;
use super::triangle_batch::FourTriangles;
use super::triangle_x4::PlaneX4;
use super::vector_x4::{VectorX4, min_lane};
use crate::math::{Vec3A, Vec4};

/// A straight move of a capsule to the origin, where floors may raise or lower it a little.
pub(crate) struct Glide {
    pub from: Vec3A,
    /// The capsule. Its core lies along `up`, and it rests at its radius from a floor.
    pub shape: CastShape,
    pub up: Vec3A,
    /// The least cosine between `up` and the plane of a floor.
    pub min_cos: f32,
    /// The most by which the end may be raised or lowered.
    pub max_lift: f32,
    /// How far in front of a floor's plane the move must start.
    pub floor_clearance: f32,
}

/// What the triangles that have been scanned so far make of a [`Glide`].
pub(crate) struct FloorScan<'a> {
    glide: &'a Glide,
    /// The greatest lift that a floor in each lane has asked for.
    lifts: Vec4,
    /// The bits of that floor's index, and the normal of its face.
    floors: Vec4,
    normals: VectorX4,
    is_blocked: bool,
}

impl<'a> FloorScan<'a> {
    #[inline(always)]
    pub fn new(glide: &'a Glide) -> Self {
        let (floors, normals) = (Vec4::ZERO, VectorX4::splat(Vec3A::ZERO));
        Self { glide, lifts: Vec4::NEG_INFINITY, floors, normals, is_blocked: false }
    }

    #[inline(always)]
    pub fn add(&mut self, four: &FourTriangles) {
        let &Glide { from, shape, up, min_cos, floor_clearance, .. } = self.glide;
        let planes = four.lanes.separating_planes(VectorX4::splat(Vec3A::ZERO));
        let cos = planes.normals.dot(VectorX4::splat(up));
        let (is_floor, lifts) =
            (cos.cmpge(Vec4::splat(min_cos)), (shape.radius + planes.offsets) / cos);
        let is_higher = is_floor & lifts.cmpgt(self.lifts);
        let bits = |lane: usize| f32::from_bits(four.parts[lane].0);
        let higher = Vec4::select(is_higher, lifts, self.lifts);
        self.normals = VectorX4::if_less(self.lifts, higher, four.lanes.normals, self.normals);
        self.lifts = higher;
        self.floors =
            Vec4::select(is_higher, Vec4::new(bits(0), bits(1), bits(2), bits(3)), self.floors);
        let over_floor = is_floor & planes.clearances(from).cmpge(Vec4::splat(floor_clearance));
        let is_clear = over_floor | self.room(&planes).cmpge(Vec4::ZERO);
        if !is_clear.all() {
            // A plane that faces the base leans into the capsule if its triangle is higher up.
            let faces = four.lanes.face_planes(VectorX4::splat(Vec3A::ZERO));
            self.is_blocked |= !(is_clear | self.room(&faces).cmpge(Vec4::ZERO)).all();
        }
    }

    /// Returns the least room that the capsule has in front of each plane, whatever the lift.
    #[inline(always)]
    fn room(&self, planes: &PlaneX4) -> Vec4 {
        let &Glide { from, shape, up, max_lift, .. } = self.glide;
        let cos = planes.normals.dot(VectorX4::splat(up));
        let at_base = planes.clearances(from).min(-planes.offsets - cos.abs() * max_lift);
        at_base + (cos * shape.core.dot(up)).min(Vec4::ZERO) - (shape.radius - shape.tolerance)
    }

    /// Returns the highest floor, its normal and its lift, unless any other triangle may be in the way.
    #[inline(always)]
    pub fn highest_floor(&self) -> Option<(u32, Vec3A, f32)> {
        let lane = min_lane(-self.lifts);
        let (floor, lift) = (self.floors[lane].to_bits(), self.lifts[lane]);
        (lift.is_finite() && !self.is_blocked).then_some((floor, self.normals.lane(lane), lift))
    }
}
