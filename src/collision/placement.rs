//! Bringing a shape from its own frame to the character's.

use glamx::{DPose3, DVec3, Mat3, Vec3A};
use rapier3d::parry::shape;
use rapier3d::prelude::{Aabb, Collider, Pose, Vector};

use super::distance::{Convex, Cuboid, Form, Lanes, Quartet, Solid};
use crate::math::widen;

/// A triangle in its shape's frame, laid out for SIMD.
pub(super) type Corners = [Vec3A; 3];

#[inline]
pub(super) fn corners_of(triangle: &shape::Triangle) -> Corners {
    [triangle.a.into(), triangle.b.into(), triangle.c.into()]
}

/// A shape's frame, as the character sees it.
#[derive(Clone, Copy)]
pub(super) struct Placement {
    axes: Mat3,
    /// False when the axes are the world's, which spares most levels a rotation.
    is_turned: bool,
    /// The character's place in the shape's frame. Subtracting it in double precision is what
    /// keeps a level exact kilometres from the origin.
    eye: DVec3,
}

impl Placement {
    /// A collider's frame, seen from the world position `eye`. `pose` is its body's, if it has one.
    #[inline(always)]
    pub fn of(collider: &Collider, pose: &Pose, eye: DVec3) -> Self {
        let outer = Self { axes: Mat3::IDENTITY, is_turned: false, eye }.child(pose);
        collider.position_wrt_parent().map_or(outer, |within_body| outer.child(within_body))
    }

    /// The eye's height over a face of a box with these half extents, and that face's normal,
    /// unless it is beside an edge or inside.
    #[inline]
    pub fn over_face(&self, half: Vector) -> Option<(f32, Vector)> {
        let outside = (self.eye.abs() - half.as_dvec3()).as_vec3();
        let (height, side, axis) = match outside.cmpgt(Vector::ZERO).bitmask() {
            0b001 => (outside.x, self.eye.x, self.axes.x_axis),
            0b010 => (outside.y, self.eye.y, self.axes.y_axis),
            0b100 => (outside.z, self.eye.z, self.axes.z_axis),
            _ => return None,
        };
        Some((height, if side < 0.0 { -axis } else { axis }))
    }

    /// The frame at `pose` within this one.
    #[inline(always)]
    pub fn child(&self, pose: &Pose) -> Self {
        if pose.rotation.xyz() == Vector::ZERO {
            return Self { eye: self.eye - pose.translation.as_dvec3(), ..*self };
        }
        let pose: DPose3 = widen(pose);
        let own = Mat3::from_quat(pose.rotation.as_quat());
        let axes = if self.is_turned { self.axes * own } else { own };
        Self { axes, is_turned: true, eye: pose.inverse_transform_point(self.eye) }
    }

    #[inline]
    fn offset_of(&self, local: Vector) -> Vector {
        (local.as_dvec3() - self.eye).as_vec3()
    }

    fn point(&self, local: Vector) -> Vector {
        self.axes * self.offset_of(local)
    }

    /// A box in the shape's frame that holds the character-relative `bounds`.
    #[inline]
    pub fn local_bounds(&self, bounds: &Aabb) -> Aabb {
        let (mut center, mut half) =
            (0.5 * (bounds.maxs + bounds.mins), 0.5 * (bounds.maxs - bounds.mins));
        if self.is_turned {
            (center, half) =
                (self.axes.mul_transpose_vec3(center), self.axes.abs().mul_transpose_vec3(half));
        }
        center += self.eye.as_vec3();
        half += center.abs() * (2.0 * f32::EPSILON);
        Aabb::new(center - half, center + half)
    }

    #[inline(always)]
    pub fn quartet(&self, [p, q, r, s]: [&Corners; 4]) -> Quartet {
        // Taking the eye off in two parts loses nothing for the corners that are near it.
        let coarse = self.eye.as_vec3();
        let fine = (self.eye - coarse.as_dvec3()).as_vec3();
        let (coarse, fine) = (Lanes::splat(coarse), Lanes::splat(fine));
        let place = |i: usize| Lanes::new([p[i], q[i], r[i], s[i]]) - coarse - fine;
        let mut corners = [place(0), place(1), place(2)];
        if self.is_turned {
            corners.iter_mut().for_each(|corner| *corner = corner.turned(&self.axes));
        }
        Quartet::new(corners)
    }

    pub fn triangle(&self, triangle: &shape::Triangle) -> Form {
        Form::Triangle(self.quartet([&corners_of(triangle); 4]).triangles()[0])
    }

    pub fn segment(&self, segment: &shape::Segment) -> Form {
        Form::Segment(self.point(segment.a), self.point(segment.b))
    }

    #[inline]
    pub fn cuboid(&self, center: Vector, half: Vector) -> Form {
        let (low, high) = (self.offset_of(center - half), self.offset_of(center + half));
        Form::Cuboid(Cuboid { axes: self.axes, low, high })
    }

    pub fn convex(&self, solid: Solid) -> Form {
        Form::Convex(Convex { axes: self.axes, eye: self.eye.as_vec3(), solid })
    }

    pub fn half_space(&self, normal: Vector) -> Form {
        Form::HalfSpace {
            normal: self.axes * normal,
            extent: -self.eye.dot(normal.as_dvec3()) as f32,
        }
    }
}
