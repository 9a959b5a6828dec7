//! The convex shapes that distances are measured to.

use super::distance::ball::Ball;
use super::distance::convex::Convex;
use super::distance::cuboid::Cuboid;
#[cfg(feature = "dim2")]
use super::distance::prism::Prism;
use super::distance::segment;
use super::distance::triangle::Triangle;
use super::separation::Separation;
use crate::math::{Bound, Vec3A};

/// A convex shape, in the query's frame.
#[derive(Clone)]
pub(crate) enum Primitive {
    Triangle(Triangle),
    Cuboid(Cuboid),
    Ball(Ball),
    /// A segment from one end to the other. It also serves as a capsule's core.
    Segment(Vec3A, Vec3A),
    /// All the points with `normal · p ≤ extent`.
    HalfSpace {
        normal: Vec3A,
        extent: f32,
    },
    Convex(Convex),
    #[cfg(feature = "dim2")]
    Prism(Prism),
}

impl From<Cuboid> for Primitive {
    #[inline(always)]
    fn from(cuboid: Cuboid) -> Self {
        Self::Cuboid(cuboid)
    }
}

impl Primitive {
    /// Measures the separation from the segment between `base` and `base + core`.
    #[inline]
    pub(super) fn separation(&self, base: Vec3A, core: Vec3A) -> Separation {
        match self {
            Self::Triangle(triangle) => triangle.separation(base, core),
            Self::Cuboid(cuboid) => cuboid.separation(base, core),
            Self::Ball(ball) => ball.separation(base, core),
            Self::Segment(a, b) => segment::separation(*a, *b, base, core),
            Self::HalfSpace { normal, extent } => {
                Separation::from_plane(base, core, *normal, *extent)
            }
            Self::Convex(convex) => convex.separation(base, core),
            #[cfg(feature = "dim2")]
            Self::Prism(prism) => prism.separation(base, core),
        }
    }

    /// Returns the normal and the offset of a plane that the shape lies behind. It is as far from
    /// `target` as a cheap search can put it.
    #[inline(always)]
    pub(super) fn plane_facing(&self, target: Vec3A) -> (Vec3A, f32) {
        match self {
            Self::Cuboid(cuboid) => cuboid.plane_facing(target),
            Self::Convex(convex) => convex.plane_facing(target),
            &Self::HalfSpace { normal, extent } => (normal, extent),
            _ => {
                let Separation { normal, .. } = self.separation(target, Vec3A::ZERO);
                (normal, self.extent(normal))
            }
        }
    }

    /// Returns the greatest `direction · p` over the shape, which is its support function.
    #[inline(always)]
    pub(super) fn extent(&self, direction: Vec3A) -> f32 {
        match self {
            Self::Triangle(triangle) => triangle.extent(direction),
            Self::Cuboid(cuboid) => cuboid.extent(direction),
            Self::Ball(ball) => ball.extent(direction),
            Self::Segment(a, b) => direction.dot(*a).at_least(direction.dot(*b)),
            Self::HalfSpace { normal, extent } if *normal == direction => *extent,
            Self::HalfSpace { .. } => f32::INFINITY,
            Self::Convex(convex) => convex.extent(direction),
            #[cfg(feature = "dim2")]
            Self::Prism(prism) => prism.extent(direction),
        }
    }

    /// Returns the normal of the flat face that points most nearly along `direction`, if any.
    #[inline(always)]
    pub(super) fn face_normal(&self, direction: Vec3A) -> Option<Vec3A> {
        match self {
            Self::Triangle(triangle) => triangle.face_normal(direction),
            Self::Cuboid(cuboid) => Some(cuboid.face_normal(direction)),
            Self::Ball(_) | Self::Segment(..) => None,
            Self::HalfSpace { normal, .. } => Some(*normal),
            Self::Convex(convex) => convex.face_normal(direction),
            #[cfg(feature = "dim2")]
            Self::Prism(prism) => prism.face_normal_at(Vec3A::ZERO, direction, f32::INFINITY),
        }
    }

    /// Does the same among the faces whose planes are under `slack` beyond `point`.
    #[inline(always)]
    pub(super) fn face_normal_at(
        &self,
        point: Vec3A,
        direction: Vec3A,
        slack: f32,
    ) -> Option<Vec3A> {
        match self {
            Self::Cuboid(cuboid) => cuboid.face_normal_at(point, direction, slack),
            #[cfg(feature = "dim2")]
            Self::Prism(prism) => prism.face_normal_at(point, direction, slack),
            Self::Convex(convex) if convex.is_hull() => {
                convex.hull_face_at(point, direction, slack)
            }
            _ => {
                let face = self.face_normal(direction)?;
                (self.extent(face) - face.dot(point) < slack).then_some(face)
            }
        }
    }
}
