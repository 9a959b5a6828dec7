//! Turning any Rapier shape into the convex forms that lie within a box.

use glamx::Vec3A;
use rapier3d::parry::bounding_volume::BoundingVolume;
use rapier3d::parry::shape::{self, Shape, TypedShape};
use rapier3d::prelude::{Aabb, SharedShape, Vector};

use super::distance::{Form, Solid};
use super::piece::Piece;
use super::placement::{Corners, Placement, corners_of};
use crate::world::leaves_within;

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

    /// Adds the triangles of `mesh` that may lie within `local`, a box in its own frame.
    #[inline]
    fn add_mesh(&mut self, mesh: &shape::TriMesh, at: &Placement, local: &Aabb) {
        let (points, corners) = (mesh.vertices(), mesh.indices());
        let point = |index: u32| Vec3A::from(points[index as usize]);
        for index in leaves_within(mesh.bvh(), local) {
            let [a, b, c] = corners[index as usize];
            self.triangles.push([point(a), point(b), point(c)]);
        }
        self.add_triangles(at);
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
        TypedShape::TriMesh(mesh) => into.add_mesh(mesh, at, &local),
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
        TypedShape::HalfSpace(half) => into.add(at.half_space(half.normal), 0.0),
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
