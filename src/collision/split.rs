//! Turning any Rapier shape into the convex forms that lie within a box.

use glamx::{DPose3, DVec3, Mat3, Vec3A};
use rapier3d::parry::bounding_volume::BoundingVolume;
use rapier3d::parry::shape::{self, Shape, TypedShape};
use rapier3d::prelude::{Aabb, Collider, Pose, SharedShape, Vector};

use super::distance::{Convex, Cuboid, Form, Lanes, Quartet, Solid};
use super::piece::Piece;
use crate::math::widen;
use crate::world::leaves_within;

/// A triangle in its shape's frame, laid out for SIMD.
pub(super) type Corners = [Vec3A; 3];

#[inline]
fn corners_of(triangle: &shape::Triangle) -> Corners {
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
    fn child(&self, pose: &Pose) -> Self {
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
    fn local_bounds(&self, bounds: &Aabb) -> Aabb {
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
    fn quartet(&self, [p, q, r, s]: [&Corners; 4]) -> Quartet {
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

    fn triangle(&self, triangle: &shape::Triangle) -> Form {
        Form::Triangle(self.quartet([&corners_of(triangle); 4]).triangles()[0])
    }

    fn segment(&self, segment: &shape::Segment) -> Form {
        Form::Segment(self.point(segment.a), self.point(segment.b))
    }

    #[inline]
    fn cuboid(&self, center: Vector, half: Vector) -> Form {
        let (low, high) = (self.offset_of(center - half), self.offset_of(center + half));
        Form::Cuboid(Cuboid { axes: self.axes, low, high })
    }

    fn convex(&self, solid: Solid) -> Form {
        Form::Convex(Convex { axes: self.axes, eye: self.eye.as_vec3(), solid })
    }
}

/// Where the pieces of one collider go.
pub(super) struct Pieces<'a> {
    pub list: &'a mut Vec<Piece>,
    /// The triangles that are yet to become pieces.
    pub triangles: &'a mut Vec<Corners>,
    pub source: usize,
    pub up: Vector,
    /// Where the base is heading.
    pub target: Vector,
}

impl Pieces<'_> {
    #[inline(always)]
    fn add(&mut self, form: Form, border: f32) {
        self.list.push(Piece::new(form, border, self.source, self.up));
    }

    /// Adds the waiting triangles, four at a time. Each fence faces the target, so only those
    /// that the capsule comes to touch need measuring.
    fn add_triangles(&mut self, at: &Placement) {
        for group in self.triangles.chunks(4) {
            let member = |lane: usize| &group[lane.min(group.len() - 1)];
            let quartet = at.quartet([member(0), member(1), member(2), member(3)]);
            let (triangles, fences) = (quartet.triangles(), quartet.fences_towards(self.target));
            let fenced = triangles[..group.len()].iter().zip(&fences);
            self.list.extend(fenced.map(|(triangle, fence)| {
                Piece::fenced(Form::Triangle(*triangle), 0.0, self.source, *fence)
            }));
        }
        self.triangles.clear();
    }
}

/// Adds each convex part of `shape` that may lie within `bounds`.
pub(super) fn split(shape: &SharedShape, at: &Placement, bounds: &Aabb, into: &mut Pieces) {
    let local = at.local_bounds(bounds);
    match shape.as_typed_shape() {
        TypedShape::Cuboid(cuboid) => {
            if Aabb::new(-cuboid.half_extents, cuboid.half_extents).intersects(&local) {
                into.add(at.cuboid(Vector::ZERO, cuboid.half_extents), 0.0);
            }
        }
        TypedShape::TriMesh(mesh) => {
            let (points, corners) = (mesh.vertices(), mesh.indices());
            for index in leaves_within(mesh.bvh(), &local) {
                let [a, b, c] = corners[index as usize];
                let point = |index: u32| Vec3A::from(points[index as usize]);
                into.triangles.push([point(a), point(b), point(c)]);
            }
            into.add_triangles(at);
        }
        TypedShape::HeightField(field) => {
            field.map_elements_in_local_aabb(&local, &mut |_, part| {
                into.triangles.push(corners_of(part))
            });
            into.add_triangles(at);
        }
        TypedShape::Polyline(line) => {
            for index in leaves_within(line.bvh(), &local) {
                into.add(at.segment(&line.segment(index)), 0.0);
            }
        }
        TypedShape::Voxels(voxels) => {
            let filled = voxels.voxels_intersecting_local_aabb(&local);
            for voxel in filled.filter(|voxel| !voxel.state.is_empty()) {
                into.add(at.cuboid(voxel.center, 0.5 * voxels.voxel_size()), 0.0);
            }
        }
        TypedShape::Compound(compound) => {
            for index in leaves_within(compound.bvh(), &local) {
                let (pose, part) = &compound.shapes()[index as usize];
                split(part, &at.child(pose), bounds, into);
            }
        }
        TypedShape::HalfSpace(half) => {
            let extent = -at.eye.dot(half.normal.as_dvec3()) as f32;
            into.add(Form::HalfSpace { normal: at.axes * half.normal, extent }, 0.0);
        }
        TypedShape::Custom(custom) if custom.as_support_map().is_none() => {
            split_custom(custom, at, bounds, into);
        }
        _ => {
            let outline = shape.compute_local_aabb();
            if outline.extents().is_finite() && outline.intersects(&local) {
                let (form, border) = whole(shape, at);
                into.add(form, border);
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
fn split_custom(shape: &dyn Shape, at: &Placement, bounds: &Aabb, into: &mut Pieces) {
    let Some(composite) = shape.as_composite_shape() else { return };
    for index in leaves_within(composite.bvh(), &at.local_bounds(bounds)) {
        composite.map_part_at(index, &mut |pose, part, _| {
            let at = pose.map_or(*at, |pose| at.child(pose));
            split(&SharedShape(part.clone_dyn().into()), &at, bounds, into);
        });
    }
}
