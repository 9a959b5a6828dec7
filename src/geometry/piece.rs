//! One convex piece of a shape, which caches the last separating plane that was found for it.

use glamx::Vec3A;
use parry3d::bounding_volume::Aabb;
use parry3d::math::Vector;

use super::plane_solver::Plane;
use super::primitive::Primitive;
use super::separating_plane::SeparatingPlane;
use super::separation::{Separation, nearer_end};
use crate::math::Bound;

/// A capsule to cast. With a zero `core` it is a sphere.
#[derive(Clone, Copy)]
pub(crate) struct CastShape {
    pub core: Vector,
    pub radius: f32,
    /// How far short of touching a cast may stop.
    pub tolerance: f32,
}

impl CastShape {
    /// Returns the space that the shape takes up on its way from `from` to `to`.
    #[inline]
    pub fn swept_bounds(&self, from: Vector, to: Vector) -> Aabb {
        let (from, to, core) = (Vec3A::from(from), Vec3A::from(to), Vec3A::from(self.core));
        let margin = self.radius + self.tolerance;
        let low = from.min(to) + core.min(Vec3A::ZERO) - margin;
        Aabb::new(low.into(), (from.max(to) + core.max(Vec3A::ZERO) + margin).into())
    }
}

/// The caller's number for one part of a shape that has several, such as a triangle of a mesh.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct PartIndex(pub u32);

impl PartIndex {
    /// The index of a piece that is its whole shape.
    pub const WHOLE: Self = Self(u32::MAX);
}

/// A primitive with a rounded border.
pub(crate) struct Piece {
    primitive: Primitive,
    /// How far the piece extends beyond its primitive: a ball's radius, or a rounded box's border.
    pub border: f32,
    /// The caller's index for the shape that the piece is part of.
    pub owner: usize,
    pub part: PartIndex,
    /// A flag for the caller, which marks a piece that its present search should pass over.
    pub is_skipped: bool,
    /// Most queries are answered by this plane, without measuring the primitive.
    cached_plane: SeparatingPlane,
}

impl Piece {
    /// Makes a piece whose first separating plane is the face that points most nearly `towards`.
    #[inline(always)]
    pub fn new(primitive: Primitive, border: f32, owner: usize, towards: Vector) -> Self {
        let normal = primitive.face_normal(towards).unwrap_or(Vector::Y);
        let plane = SeparatingPlane::new(normal, primitive.extent(normal) + border);
        Self::behind(plane, primitive, border, owner, PartIndex::WHOLE)
    }

    /// Makes a piece that is already known to lie behind `plane`.
    #[inline(always)]
    pub fn behind(
        plane: SeparatingPlane,
        primitive: Primitive,
        border: f32,
        owner: usize,
        part: PartIndex,
    ) -> Self {
        Self { primitive, border, owner, part, is_skipped: false, cached_plane: plane }
    }

    /// Grows the piece by `amount` on every side.
    pub fn thicken(&mut self, amount: f32) {
        self.border += amount;
        self.cached_plane.0.w += amount;
    }

    /// Measures the exact separation from the core at `base`, and caches its plane.
    pub fn separation(&mut self, base: Vector, core: Vector) -> Separation {
        let mut found = self.primitive.separation(base, core);
        found.distance -= self.border;
        found.point += found.normal * self.border;
        let offset = found.normal.dot(nearer_end(base, core, found.normal)) - found.distance;
        self.cached_plane = SeparatingPlane::new(found.normal, offset);
        found
    }

    /// Measures the distance to `point`, and leaves the cached plane as it is.
    pub fn distance_to(&self, point: Vector) -> f32 {
        self.primitive.separation(point, Vector::ZERO).distance - self.border
    }

    /// Returns the separation from the core at `base`, if the distance is under `limit`.
    #[inline]
    pub fn separation_within(
        &mut self,
        base: Vector,
        core: Vector,
        limit: f32,
    ) -> Option<Separation> {
        if self.distance_bound(base, core) >= limit {
            return None;
        }
        Some(self.separation(base, core)).filter(|found| found.distance < limit)
    }

    /// Returns a lower bound on the distance to the core at `base`, from the cached plane.
    #[inline]
    pub fn distance_bound(&self, base: Vector, core: Vector) -> f32 {
        self.cached_plane.clearance(base, core)
    }

    /// Says whether the cached plane alone proves that `shape` can move from `from` to `to`.
    #[inline]
    pub fn is_culled(&self, from: Vector, to: Vector, shape: CastShape) -> bool {
        self.distance_bound(to, shape.core) >= shape.radius
            && self.distance_bound(from, shape.core) >= shape.radius
    }

    /// Says whether the piece is plainly outside `bounds`. This culls most triangles for a small
    /// shape that is far from where their planes were cached.
    #[inline]
    pub fn is_outside(&self, bounds: &Aabb) -> bool {
        let Primitive::Triangle(triangle) = &self.primitive else { return false };
        self.border == 0.0 && triangle.vertices.is_beyond(bounds)
    }

    /// Returns the cosine between the cached plane's normal and the unit vector `direction`.
    #[inline]
    pub fn cached_normal_cos(&self, direction: Vector) -> f32 {
        self.cached_plane.normal_dot(direction)
    }

    /// Returns the positions of the base at which `shape` is wholly beyond the piece along
    /// `normal`.
    pub fn bounding_plane(&self, normal: Vector, shape: CastShape) -> Plane {
        let extent = self.primitive.extent(normal) + self.border;
        Plane { normal, offset: extent + shape.radius - normal.dot(shape.core).at_most(0.0) }
    }

    /// Returns the normal of the flat face that points most nearly along `direction`, if any.
    #[inline]
    pub fn face_normal(&self, direction: Vector) -> Option<Vector> {
        self.primitive.face_normal(direction)
    }

    /// Returns that same normal, but only if `point` is within `slop` of the face's plane.
    #[inline]
    pub fn face_normal_at(&self, point: Vector, direction: Vector, slop: f32) -> Option<Vector> {
        self.face_normal(direction)
            .filter(|&face| self.primitive.extent(face) + self.border - face.dot(point) < slop)
    }
}
