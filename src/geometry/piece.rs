//! One convex piece of a shape, which caches the last separating plane that was found for it.

use super::bounds::Bounds;
use super::cast_shape::{CastShape, SweptShape};
use super::distance::triangle::Triangle;
use super::part_index::PartIndex;
use super::plane_solver::Plane;
use super::primitive::Primitive;
use super::separating_plane::SeparatingPlane;
use super::separation::Separation;
use super::triangle_batch::FourTriangles;
use super::vector_x4::VectorX4;
use crate::math::{Bound, Vec3A, Vec4};

/// A primitive with a rounded border.
pub(crate) struct Piece {
    primitive: Primitive,
    /// How far the piece extends beyond its primitive: a capsule's radius, or a rounded box's border.
    pub border: f32,
    /// The caller's index for the shape that the piece is part of.
    pub owner: usize,
    pub part: PartIndex,
    /// The caller's number for the last search that has finished with the piece, or 0.
    pub spent_by: u32,
    /// Most queries are answered by this plane, without measuring the primitive.
    pub(super) cached_plane: SeparatingPlane,
    /// A box that holds the piece, which may be far larger than it.
    bounds: Bounds,
}

impl Piece {
    /// Makes a piece whose first separating plane faces the point `target`.
    #[inline(always)]
    pub fn new(primitive: Primitive, border: f32, owner: usize, target: Vec3A) -> Self {
        let (normal, extent) = primitive.plane_facing(target);
        let (cached_plane, bounds) =
            (SeparatingPlane::new(normal, extent + border), Bounds::EVERYWHERE);
        let part = PartIndex::WHOLE;
        Self { primitive, border, owner, part, spent_by: 0, cached_plane, bounds }
    }

    /// Adds triangles to `list`, each with a separating plane that faces the `core` at `base`.
    #[inline(always)]
    pub fn add_triangles(
        list: &mut Vec<Self>,
        four: &FourTriangles,
        owner: usize,
        [base, core]: [Vec3A; 2],
    ) {
        let planes = four.lanes.planes_facing_core(base, core).split();
        let normals = four.lanes.normals();
        list.extend((0..four.count.min(4)).map(
            #[inline(always)]
            |lane| {
                let vertices @ &[a, b, c] = &four.vertices[lane];
                let triangle =
                    Triangle { vertices: VectorX4::new([a, b, c, a]), normal: normals[lane] };
                Self {
                    primitive: Primitive::Triangle(triangle),
                    border: 0.0,
                    owner,
                    part: four.parts[lane],
                    spent_by: 0,
                    cached_plane: planes[lane],
                    bounds: Bounds::of_triangle(vertices),
                }
            },
        ));
    }

    /// Makes a piece that is about to be measured, and so needs no separating plane yet.
    #[inline(always)]
    pub fn unbounded(primitive: Primitive, border: f32) -> Self {
        let (cached_plane, bounds) = (SeparatingPlane(Vec4::ZERO), Bounds::EVERYWHERE);
        Self {
            primitive,
            border,
            owner: 0,
            part: PartIndex::WHOLE,
            spent_by: 0,
            cached_plane,
            bounds,
        }
    }

    /// Grows the piece by `amount` on every side.
    pub fn thicken(&mut self, amount: f32) {
        self.border += amount;
        self.cached_plane.0.w += amount;
        self.bounds = self.bounds.loosened(amount);
    }

    /// Measures the exact separation from the core at `base`, and caches its plane.
    pub fn separation(&mut self, base: Vec3A, core: Vec3A) -> Separation {
        let found = self.measure(base, core);
        self.cached_plane = SeparatingPlane::new(found.normal, found.normal.dot(found.point));
        found
    }

    /// Measures the separation from `point`, and leaves the cached plane as it is.
    pub fn separation_from(&self, point: Vec3A) -> Separation {
        self.measure(point, Vec3A::ZERO)
    }

    #[inline(always)]
    fn measure(&self, base: Vec3A, core: Vec3A) -> Separation {
        let Separation { distance, normal, point } = self.primitive.separation(base, core);
        Separation { distance: distance - self.border, normal, point: point + normal * self.border }
    }

    /// Returns the separation from the core at `base`, if the distance is under `limit`.
    #[inline]
    pub fn separation_within(
        &mut self,
        base: Vec3A,
        core: Vec3A,
        limit: f32,
    ) -> Option<Separation> {
        if self.distance_bound(base, core) >= limit {
            return None;
        }
        Some(self.separation(base, core)).filter(|found| found.distance < limit)
    }

    /// Returns a lower bound on the distance to the core at `base`, from the cached plane.
    #[inline]
    pub fn distance_bound(&self, base: Vec3A, core: Vec3A) -> f32 {
        self.cached_plane.clearance(base, core)
    }

    /// Returns how deep the cached plane is in a sphere of this `radius` about `center`.
    #[inline(always)]
    pub fn depth_in_sphere(&self, center: Vec3A, radius: f32) -> f32 {
        radius + (self.cached_plane.0.w - self.cached_plane.normal_dot(center))
    }

    /// Returns how far each corner of a cast is in front of the cached plane.
    #[inline(always)]
    pub(super) fn corner_bounds(&self, swept: &SweptShape) -> Vec4 {
        self.cached_plane.clearances(swept.corners)
    }

    /// Says whether the cached plane alone proves that a cast keeps the core `distance` away.
    #[inline(always)]
    pub fn is_behind_plane(&self, swept: &SweptShape, distance: f32) -> bool {
        self.corner_bounds(swept).cmpge(Vec4::splat(distance)).all()
    }

    /// Says whether the piece is too near the way of a cast to be culled by its box, its cached plane
    /// or a triangle's own plane.
    #[inline(always)]
    pub fn may_touch(&self, swept: &SweptShape) -> bool {
        let radius = swept.shape.radius;
        (self.bounds.overlaps(&swept.bounds) & !self.is_behind_plane(swept, radius))
            && match &self.primitive {
                Primitive::Triangle(triangle) => {
                    triangle.is_plane_near(&swept.corners, radius + self.border)
                }
                _ => true,
            }
    }

    /// Does the same for a thin shape. The box alone culls nearly every piece for that, so it pays to
    /// branch on it.
    #[inline(always)]
    pub fn may_touch_thin(&self, swept: &SweptShape) -> bool {
        self.may_overlap(&swept.bounds) && self.may_touch(swept)
    }

    /// Says whether the piece's box overlaps `bounds`. This culls most triangles for a small shape
    /// that is far from where their planes were cached.
    #[inline(always)]
    pub fn may_overlap(&self, bounds: &Bounds) -> bool {
        self.bounds.overlaps(bounds)
    }

    /// Returns the cosine between the cached plane's normal and the unit vector `direction`.
    #[inline]
    pub fn cached_normal_cos(&self, direction: Vec3A) -> f32 {
        self.cached_plane.normal_dot(direction)
    }

    /// Returns the positions of the base at which `shape` is wholly beyond the piece along
    /// `normal`.
    pub fn bounding_plane(&self, normal: Vec3A, shape: CastShape) -> Plane {
        let extent = self.primitive.extent(normal) + self.border;
        Plane { normal, offset: extent + shape.radius - normal.dot(shape.core).at_most(0.0) }
    }

    /// Returns the normal of the flat face that points most nearly along `direction`, if any.
    #[inline]
    pub fn face_normal(&self, direction: Vec3A) -> Option<Vec3A> {
        self.primitive.face_normal(direction)
    }

    /// Returns that same normal if all of the piece lies in that face, as a bare triangle does.
    #[inline(always)]
    pub fn only_face(&self, direction: Vec3A) -> Option<Vec3A> {
        match &self.primitive {
            Primitive::Triangle(triangle) if self.border == 0.0 => triangle.face_normal(direction),
            _ => None,
        }
    }

    /// Does the same among the faces whose planes are within `slop` of `point`.
    #[inline(always)]
    pub fn face_normal_at(&self, point: Vec3A, direction: Vec3A, slop: f32) -> Option<Vec3A> {
        self.primitive.face_normal_at(point, direction, slop - self.border)
    }
}
