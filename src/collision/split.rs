//! Turning any Rapier shape into the convex forms that lie within a box.

use glamx::{DPose3, DVec3, Mat3};
use rapier3d::parry::bounding_volume::BoundingVolume;
use rapier3d::parry::shape::{self, Shape, TypedShape};
use rapier3d::prelude::{Aabb, Pose, SharedShape, Vector};

use super::distance::{Convex, Cuboid, Form, Solid, Triangle};
use crate::math::widen;

/// A shape's frame, as the character sees it.
#[derive(Clone, Copy)]
pub(super) struct Placement {
    pub axes: Mat3,
    /// The character's place in the shape's frame. Subtracting it in double precision is what
    /// keeps a level exact kilometres from the origin.
    eye: DVec3,
}

impl Placement {
    /// The frame at `pose`, seen from the world position `eye`.
    pub fn new(pose: &Pose, eye: DVec3) -> Self {
        Self { axes: Mat3::IDENTITY, eye }.child(pose)
    }

    /// The frame at `pose` within this one.
    pub fn child(&self, pose: &Pose) -> Self {
        if pose.rotation.xyz() == Vector::ZERO {
            return Self { axes: self.axes, eye: self.eye - pose.translation.as_dvec3() };
        }
        let pose: DPose3 = widen(pose);
        let axes = self.axes * Mat3::from_quat(pose.rotation.as_quat());
        Self { axes, eye: pose.inverse_transform_point(self.eye) }
    }

    fn offset_of(&self, local: Vector) -> Vector {
        (local.as_dvec3() - self.eye).as_vec3()
    }

    fn point(&self, local: Vector) -> Vector {
        self.axes * self.offset_of(local)
    }

    /// A box in the shape's frame that holds the character-relative `bounds`.
    fn local_bounds(&self, bounds: &Aabb) -> Aabb {
        let center = self.eye.as_vec3() + self.axes.mul_transpose_vec3(bounds.center());
        let half = self.axes.abs().mul_transpose_vec3(bounds.half_extents());
        Aabb::from_half_extents(center, half + center.abs() * (2.0 * f32::EPSILON))
    }

    fn triangle(&self, triangle: &shape::Triangle) -> Form {
        Form::Triangle(Triangle::new([triangle.a, triangle.b, triangle.c].map(|p| self.point(p))))
    }

    fn segment(&self, segment: &shape::Segment) -> Form {
        Form::Segment(self.point(segment.a), self.point(segment.b))
    }

    fn cuboid(&self, center: Vector, half: Vector) -> Form {
        let (low, high) = (self.offset_of(center - half), self.offset_of(center + half));
        Form::Cuboid(Cuboid { axes: self.axes, low, high })
    }

    fn convex(&self, solid: Solid) -> Form {
        Form::Convex(Convex { axes: self.axes, eye: self.eye.as_vec3(), solid })
    }
}

/// Calls `emit` with each convex form of `shape` that may lie within `bounds`, and its border.
pub(super) fn split(
    shape: &SharedShape,
    at: &Placement,
    bounds: &Aabb,
    emit: &mut impl FnMut(Form, f32),
) {
    let local = at.local_bounds(bounds);
    match shape.as_typed_shape() {
        TypedShape::Cuboid(cuboid) => {
            if cuboid.local_aabb().intersects(&local) {
                emit(at.cuboid(Vector::ZERO, cuboid.half_extents), 0.0);
            }
        }
        TypedShape::TriMesh(mesh) => {
            for index in mesh.bvh().intersect_aabb(&local) {
                emit(at.triangle(&mesh.triangle(index)), 0.0);
            }
        }
        TypedShape::HeightField(field) => {
            field.map_elements_in_local_aabb(&local, &mut |_, part| emit(at.triangle(part), 0.0));
        }
        TypedShape::Polyline(line) => {
            for index in line.bvh().intersect_aabb(&local) {
                emit(at.segment(&line.segment(index)), 0.0);
            }
        }
        TypedShape::Voxels(voxels) => {
            let filled = voxels.voxels_intersecting_local_aabb(&local);
            for voxel in filled.filter(|voxel| !voxel.state.is_empty()) {
                emit(at.cuboid(voxel.center, 0.5 * voxels.voxel_size()), 0.0);
            }
        }
        TypedShape::Compound(compound) => {
            for index in compound.bvh().intersect_aabb(&local) {
                let (pose, part) = &compound.shapes()[index as usize];
                split(part, &at.child(pose), bounds, emit);
            }
        }
        TypedShape::HalfSpace(half) => {
            let extent = -at.eye.dot(half.normal.as_dvec3()) as f32;
            emit(Form::HalfSpace { normal: at.axes * half.normal, extent }, 0.0);
        }
        TypedShape::Custom(custom) if custom.as_support_map().is_none() => {
            split_custom(custom, at, bounds, emit);
        }
        _ => {
            let outline = shape.compute_local_aabb();
            if outline.extents().is_finite() && outline.intersects(&local) {
                let (form, border) = whole(shape, at);
                emit(form, border);
            }
        }
    }
}

/// A shape that is one convex form already.
fn whole(shape: &SharedShape, at: &Placement) -> (Form, f32) {
    let mapped = || at.convex(Solid::Mapped(shape.clone()));
    match shape.as_typed_shape() {
        TypedShape::Ball(ball) => {
            (at.segment(&shape::Segment::new(Vector::ZERO, Vector::ZERO)), ball.radius)
        }
        TypedShape::Capsule(capsule) => (at.segment(&capsule.segment), capsule.radius),
        TypedShape::Segment(segment) => (at.segment(segment), 0.0),
        TypedShape::Triangle(triangle) => (at.triangle(triangle), 0.0),
        TypedShape::Cylinder(cylinder) => (at.convex(Solid::Cylinder(*cylinder)), 0.0),
        TypedShape::Cone(cone) => (at.convex(Solid::Cone(*cone)), 0.0),
        TypedShape::RoundCuboid(round) => {
            (at.cuboid(Vector::ZERO, round.inner_shape.half_extents), round.border_radius)
        }
        TypedShape::RoundTriangle(round) => (at.triangle(&round.inner_shape), round.border_radius),
        TypedShape::RoundCylinder(round) => {
            (at.convex(Solid::Cylinder(round.inner_shape)), round.border_radius)
        }
        TypedShape::RoundCone(round) => {
            (at.convex(Solid::Cone(round.inner_shape)), round.border_radius)
        }
        TypedShape::RoundConvexPolyhedron(round) => (mapped(), round.border_radius),
        _ => (mapped(), 0.0),
    }
}

/// A user's own composite shape. It only lends its parts, so each is copied, which allocates.
fn split_custom(
    shape: &dyn Shape,
    at: &Placement,
    bounds: &Aabb,
    emit: &mut impl FnMut(Form, f32),
) {
    let Some(composite) = shape.as_composite_shape() else { return };
    for index in composite.bvh().intersect_aabb(&at.local_bounds(bounds)) {
        composite.map_part_at(index, &mut |pose, part, _| {
            let at = pose.map_or(*at, |pose| at.child(pose));
            split(&SharedShape(part.clone_dyn().into()), &at, bounds, emit);
        });
    }
}
