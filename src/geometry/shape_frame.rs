//! Transforming shapes from their own frames to the frame of a query.

use parry3d::shape;

use super::bounds::Bounds;
use super::distance::ball::Ball;
use super::distance::convex::{Convex, ConvexSolid};
use super::distance::cuboid::Cuboid;
use super::distance::hull;
use super::distance::triangle::Triangle;
use super::primitive::Primitive;
use super::vector_x4::VectorX4;
use crate::math::{
    COORDINATE_ROUNDING, DPose3, DVec3, Mat3A, Pose, Vec2, Vec3A, axis_part, into_frame, to_f64,
};

/// A triangle's vertices in its shape's frame.
pub(crate) type Vertices = [Vec3A; 3];

#[inline]
pub(crate) fn vertices_of(triangle: &shape::Triangle) -> Vertices {
    [triangle.a.into(), triangle.b.into(), triangle.c.into()]
}

/// The transform from a shape's frame to the query's, which has the world's axes and has its origin
/// close to the segment that is measured from.
#[derive(Clone, Copy)]
pub(crate) struct ShapeFrame {
    axes: Mat3A,
    /// This is false when the shape has the world's axes, which spares most levels a rotation.
    is_rotated: bool,
    /// The query's origin in the shape's frame. It is subtracted in double precision, which keeps a
    /// level exact kilometres from the world's origin.
    query_origin: DVec3,
}

impl ShapeFrame {
    /// Returns the world's own frame, for a query whose origin is at `query_origin`.
    #[inline(always)]
    pub fn world(query_origin: DVec3) -> Self {
        Self { axes: Mat3A::IDENTITY, is_rotated: false, query_origin }
    }

    #[inline(always)]
    pub fn is_rotated(&self) -> bool {
        self.is_rotated
    }

    /// Returns the frame that is at `pose` within this one.
    #[inline(always)]
    pub fn child(&self, pose: &Pose) -> Self {
        if axis_part(pose.rotation) == Vec3A::ZERO {
            return Self { query_origin: self.query_origin - pose.translation.as_dvec3(), ..*self };
        }
        let pose: DPose3 = to_f64(pose);
        let own = Mat3A::from_quat(pose.rotation.as_quat());
        Self {
            axes: if self.is_rotated { self.axes * own } else { own },
            is_rotated: true,
            query_origin: into_frame(&pose, self.query_origin),
        }
    }

    /// Returns the frame that has these `axes`, for a query at `query_origin` within it.
    #[inline(always)]
    pub fn turned(axes: Mat3A, is_rotated: bool, query_origin: DVec3) -> Self {
        Self { axes, is_rotated, query_origin }
    }

    /// Returns the height of the query's origin over a face of a box with these half extents, and
    /// that face's normal. There is no such face if the origin is beyond an edge or inside the box.
    /// The faces are first moved out by `margins`.
    #[inline(always)]
    pub fn height_over_box_face(
        &self,
        half_extents: Vec3A,
        margins: Vec3A,
    ) -> Option<(f32, Vec3A)> {
        let origin = self.query_origin;
        let outside = (origin.abs() - half_extents.as_dvec3()).as_vec3a() - margins;
        let (height, side, axis) = match outside.cmpgt(Vec3A::ZERO).bitmask() {
            0b001 => (outside.x, origin.x, self.axes.x_axis),
            0b010 => (outside.y, origin.y, self.axes.y_axis),
            0b100 => (outside.z, origin.z, self.axes.z_axis),
            _ => return None,
        };
        Some((height, if side < 0.0 { -axis } else { axis }))
    }

    /// Does the same for a `hull`.
    pub fn height_over_hull_face(&self, hull: &shape::ConvexPolyhedron) -> Option<(f32, Vec3A)> {
        let (height, normal) = hull::height_over_face(hull, self.query_origin.as_vec3a())?;
        Some((height, self.axes * normal))
    }

    /// Does the same for a convex polygon whose `corners` go anticlockwise, and a side that faces `up`.
    #[inline(always)]
    pub fn height_over_side(
        &self,
        corners: &[Vec2],
        up: Vec3A,
        margin: f32,
    ) -> Option<(f32, Vec3A)> {
        let (origin, up) = (self.query_origin.truncate(), self.local_direction(up).truncate());
        let mut before = *corners.last()?;
        for &end in corners {
            let start = std::mem::replace(&mut before, end);
            if (end - start).perp_dot(up) < 0.0 {
                let (way, length) = (end - start).normalize_and_length();
                let (normal, offset) = (-way.perp(), (origin - start.as_dvec2()).as_vec2());
                if (-margin..length + margin).contains(&offset.dot(way)) {
                    let outer = self.axes * Vec3A::from(normal.extend(0.0));
                    return Some((normal.dot(offset) - margin, outer));
                }
            }
        }
        None
    }

    /// Returns the same frame for a query whose origin is at `offset` from this one's.
    #[inline(always)]
    pub fn seen_from(&self, offset: Vec3A) -> Self {
        Self { query_origin: self.query_origin + self.local_direction(offset).as_dvec3(), ..*self }
    }

    /// Returns how far a shape reaches from the query's origin along `direction`. `local_extent` says how far
    /// it reaches from its own origin along a direction in its own frame.
    #[inline(always)]
    pub fn extent(&self, direction: Vec3A, local_extent: impl FnOnce(Vec3A) -> f32) -> f32 {
        let local = if self.is_rotated { self.local_direction(direction) } else { direction };
        (f64::from(local_extent(local)) - self.query_origin.dot(local.as_dvec3())) as f32
    }

    /// Returns a box in the shape's frame that contains `bounds`, which is in the query's.
    #[inline(always)]
    pub fn local_bounds(&self, bounds: &Bounds) -> Bounds {
        let (mut center, mut half) = (0.5 * (bounds.maxs + bounds.mins), 0.5 * bounds.size());
        if self.is_rotated {
            let to_local = self.axes.transpose();
            (center, half) = (to_local * center, to_local.abs() * half);
        }
        center += self.query_origin.as_vec3a();
        Bounds::new(center, center).grown(half + center.abs() * COORDINATE_ROUNDING)
    }

    /// Turns a `direction` from the query's axes to the shape's.
    #[inline]
    pub fn local_direction(&self, direction: Vec3A) -> Vec3A {
        self.axes.transpose() * direction
    }

    /// Prepares to make pieces of many triangles.
    #[inline(always)]
    pub(super) fn triangle_placer(&self) -> TrianglePlacer {
        let coarse = self.query_origin.as_vec3a();
        TrianglePlacer {
            origin: [coarse, (self.query_origin - coarse.as_dvec3()).as_vec3a()],
            axes: self.is_rotated.then_some(self.axes),
        }
    }

    #[inline(always)]
    pub fn triangle(&self, triangle: &shape::Triangle) -> Primitive {
        let vertices = self.triangle_placer().place(&vertices_of(triangle));
        Primitive::Triangle(Triangle::new(&vertices))
    }

    /// Does the same for a triangle whose `normal` in the query's frame is known.
    #[inline(always)]
    pub fn known_triangle(&self, triangle: &shape::Triangle, normal: Vec3A) -> Primitive {
        let [a, b, c] = self.triangle_placer().place(&vertices_of(triangle));
        Primitive::Triangle(Triangle { vertices: VectorX4::new([a, b, c, a]), normal })
    }

    pub fn ball(&self, radius: f32) -> Primitive {
        // The axes are rounded, and must not change the distance to the centre.
        let direction = (self.axes.as_dmat3() * -self.query_origin).normalize_or_zero();
        let center = direction * self.query_origin.length();
        Primitive::Ball(Ball { center, radius: radius.into() })
    }

    pub fn segment(&self, segment: &shape::Segment) -> Primitive {
        let [a, b] = [segment.a, segment.b].map(|end| self.axes * self.offset_to(end));
        Primitive::Segment(a, b)
    }

    #[inline]
    pub fn cuboid(&self, center: Vec3A, half_extents: Vec3A) -> Cuboid {
        let (low, high) =
            (self.offset_to(center - half_extents), self.offset_to(center + half_extents));
        Cuboid { axes: self.axes, is_rotated: self.is_rotated, low, high }
    }

    pub fn convex(&self, solid: ConvexSolid) -> Primitive {
        let query_origin = self.query_origin.as_vec3a();
        Primitive::Convex(Convex { axes: self.axes, query_origin, solid })
    }

    pub fn half_space(&self, normal: Vec3A) -> Primitive {
        Primitive::HalfSpace {
            normal: self.axes * normal,
            extent: -self.query_origin.dot(normal.as_dvec3()) as f32,
        }
    }

    /// Returns the vector from the query's origin to a point of the shape, along the shape's axes.
    #[inline]
    fn offset_to(&self, local: impl Into<Vec3A>) -> Vec3A {
        (local.into().as_dvec3() - self.query_origin).as_vec3a()
    }
}

/// The shapes of a plane, which have no end along z.
#[cfg(feature = "dim2")]
impl ShapeFrame {
    /// Takes a point from the shape's frame to the query's.
    #[inline]
    pub fn point(&self, local: Vec3A) -> Vec3A {
        let offset = self.offset_to(local);
        if self.is_rotated { self.axes * offset } else { offset }
    }

    /// Returns a ball that is level with the query's origin.
    pub fn disc(&self, radius: f32) -> Primitive {
        Self { query_origin: self.query_origin.with_z(0.0), ..*self }.ball(radius)
    }

    /// Returns a box whose faces are moved out by `margins`, without the rounding of its own frame.
    #[inline(always)]
    pub fn wide_cuboid(&self, center: Vec3A, half_extents: Vec3A, margins: Vec3A) -> Cuboid {
        let [low, high] =
            [center - half_extents, center + half_extents].map(|at| self.offset_to(at));
        let (low, high) = (low - margins, high + margins);
        Cuboid { axes: self.axes, is_rotated: self.is_rotated, low, high }
    }
}

/// Takes the triangles of one shape to the query's frame.
pub(super) struct TrianglePlacer {
    /// The query's origin as the sum of two `f32` parts. Subtracting them in turn is exact for the
    /// vertices near it.
    origin: [Vec3A; 2],
    axes: Option<Mat3A>,
}

impl TrianglePlacer {
    #[inline(always)]
    pub(super) fn place(&self, [a, b, c]: &Vertices) -> Vertices {
        let [coarse, fine] = self.origin;
        let [a, b, c] = [a - coarse - fine, b - coarse - fine, c - coarse - fine];
        match &self.axes {
            None => [a, b, c],
            Some(axes) => [axes * a, axes * b, axes * c],
        }
    }
}
