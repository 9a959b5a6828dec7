//! Decomposing any shape of `rapier3d` into convex pieces.

use parry3d::bounding_volume::Aabb;
use parry3d::shape::{HeightField, Shape, ShapeType, SharedShape, TriMesh, TypedShape};
use rapier3d::prelude::{Collider, ColliderHandle};

use super::bvh::for_each_leaf_within;
use super::voxels::for_each_voxel_within;
use crate::backend::pieces::{PieceSink, PlainShape, mesh_vertices};
use crate::geometry::{
    Bounds, ConvexSolid, PartIndex, Primitive, ShapeFrame, TriangleBatch, vertices_of,
};
use crate::math::{Vec3A, Vector};
use crate::part::Part;

/// The shapes that have room for a ball of their thickness at their middle.
pub(super) const STOUT: &[ShapeType] =
    &[ShapeType::Ball, ShapeType::Cuboid, ShapeType::Capsule, ShapeType::Cylinder];

/// Every collider in three dimensions is in its set.
#[inline(always)]
pub(super) fn unlisted_collider(_: ColliderHandle) -> Option<&'static Collider> {
    None
}

#[inline(always)]
pub(super) fn plain_shape(shape: &dyn Shape) -> Option<PlainShape<'_>> {
    match shape.as_typed_shape() {
        TypedShape::Cuboid(cuboid) => Some(PlainShape::Box(cuboid.half_extents.into())),
        TypedShape::ConvexPolyhedron(hull) => Some(PlainShape::Hull(hull)),
        TypedShape::TriMesh(mesh) => Some(PlainShape::Mesh(mesh)),
        _ => None,
    }
}

#[inline(always)]
pub(super) fn mesh(shape: &dyn Shape) -> Option<&TriMesh> {
    let TypedShape::TriMesh(mesh) = shape.as_typed_shape() else { return None };
    Some(mesh)
}

pub(super) fn visit_cells(
    field: &HeightField,
    local: &Aabb,
    visit: &mut dyn FnMut(u32, &[Vector]),
) {
    visit(field.nrows() as u32, &[]);
    field.map_elements_in_local_aabb(local, &mut |index, cell| visit(index, cell.vertices()));
}

/// Returns `shape` with no negative size, if it is a cylinder.
#[cfg(feature = "hosted")]
pub(super) fn unmirrored(shape: &dyn Shape) -> Option<SharedShape> {
    shape.as_cylinder().map(|it| SharedShape::cylinder(it.half_height.abs(), it.radius.abs()))
}

#[inline(always)]
pub(super) fn add_pieces(
    shape: &SharedShape,
    frame: &ShapeFrame,
    bounds: &Bounds,
    sink: &mut PieceSink,
) {
    match shape.as_typed_shape() {
        TypedShape::Cuboid(cuboid) => {
            sink.add_cuboid(cuboid.half_extents.into(), frame, &frame.local_bounds(bounds))
        }
        _ => decompose_shape(shape, frame, bounds, sink),
    }
}

#[inline(never)]
fn decompose_shape(shape: &SharedShape, frame: &ShapeFrame, bounds: &Bounds, sink: &mut PieceSink) {
    let local = frame.local_bounds(bounds);
    match shape.as_typed_shape() {
        TypedShape::Cuboid(cuboid) => sink.add_cuboid(cuboid.half_extents.into(), frame, &local),
        TypedShape::TriMesh(mesh) => TriangleBatch::run(frame, sink.triangles(), |batch| {
            for_each_leaf_within(mesh.bvh(), &local, |index| {
                let vertices = mesh_vertices(mesh, index);
                if Bounds::of_triangle(&vertices).overlaps(&local) {
                    batch.add(vertices, PartIndex(index));
                }
            });
        }),
        TypedShape::HeightField(field) => TriangleBatch::run(frame, sink.triangles(), |batch| {
            field.map_elements_in_local_aabb(&local.into(), &mut |index, triangle| {
                batch.add(vertices_of(triangle), PartIndex(index))
            });
        }),
        TypedShape::Polyline(line) => {
            for_each_leaf_within(line.bvh(), &local, |index| {
                sink.add_part(index, |sink| sink.add(frame.segment(&line.segment(index)), 0.0));
            });
        }
        TypedShape::Voxels(voxels) => for_each_voxel_within(voxels, &local.into(), |voxel| {
            let cube = frame.cuboid(voxel.center.into(), Vec3A::from(0.5 * voxels.voxel_size()));
            sink.add_part(voxel.linear_id.flat_id() as u32, |sink| sink.add(cube, 0.0));
        }),
        TypedShape::Compound(compound) => {
            for_each_leaf_within(compound.bvh(), &local, |index| {
                let (pose, part) = &compound.shapes()[index as usize];
                sink.add_part(index, |sink| {
                    decompose_shape(part, &frame.child(pose), bounds, sink)
                });
            });
        }
        TypedShape::HalfSpace(half) => sink.add(frame.half_space(half.normal.into()), 0.0),
        TypedShape::Custom(custom) if custom.as_support_map().is_none() => {
            decompose_custom(custom, frame, bounds, sink);
        }
        _ => {
            let shape_bounds = Bounds::from(shape.compute_local_aabb());
            if shape_bounds.size().is_finite() && shape_bounds.overlaps(&local) {
                let (primitive, border) = convex_primitive(shape, frame);
                sink.add(primitive, border);
            }
        }
    }
}

pub(super) fn name_part(shape: &dyn Shape, PartIndex(index): PartIndex) -> Option<Part> {
    match shape.as_typed_shape() {
        TypedShape::TriMesh(_) => Some(Part::Triangle(index)),
        TypedShape::Polyline(_) => Some(Part::Segment(index)),
        TypedShape::HeightField(field) => {
            // Parry numbers the first triangle of every cell, column by column, and then the
            // second.
            let (rows, columns) = (field.nrows() as u32, field.ncols() as u32);
            Some(Part::Cell { row: index % rows, column: index / rows % columns })
        }
        TypedShape::Voxels(voxels) => voxels.voxel_at_flat_id(index).map(Part::Voxel),
        _ => Some(Part::Child(index)),
    }
}

/// Returns the primitive and the border of a shape that is convex already.
fn convex_primitive(shape: &SharedShape, frame: &ShapeFrame) -> (Primitive, f32) {
    let support_mapped = || frame.convex(ConvexSolid::support_mapped(shape));
    match shape.as_typed_shape() {
        TypedShape::Ball(ball) => (frame.ball(ball.radius), 0.0),
        TypedShape::Capsule(capsule) => (frame.segment(&capsule.segment), capsule.radius),
        TypedShape::Segment(segment) => (frame.segment(segment), 0.0),
        TypedShape::Triangle(triangle) => (frame.triangle(triangle), 0.0),
        TypedShape::Cylinder(cylinder) => (frame.convex(ConvexSolid::Cylinder(*cylinder)), 0.0),
        TypedShape::Cone(cone) => (frame.convex(ConvexSolid::Cone(*cone)), 0.0),
        TypedShape::RoundCuboid(round) => (
            frame.cuboid(Vec3A::ZERO, round.inner_shape.half_extents.into()).into(),
            round.border_radius,
        ),
        TypedShape::RoundTriangle(round) => {
            (frame.triangle(&round.inner_shape), round.border_radius)
        }
        TypedShape::RoundCylinder(round) => {
            (frame.convex(ConvexSolid::Cylinder(round.inner_shape)), round.border_radius)
        }
        TypedShape::RoundCone(round) => {
            (frame.convex(ConvexSolid::Cone(round.inner_shape)), round.border_radius)
        }
        TypedShape::RoundConvexPolyhedron(round) => (support_mapped(), round.border_radius),
        _ => (support_mapped(), 0.0),
    }
}

/// Decomposes a game's own composite shape. Such a shape only lends its parts, so each part is
/// copied, which allocates.
fn decompose_custom(shape: &dyn Shape, frame: &ShapeFrame, bounds: &Bounds, sink: &mut PieceSink) {
    let Some(composite) = shape.as_composite_shape() else {
        sink.has_unsupported_shape = true;
        return;
    };
    for_each_leaf_within(composite.bvh(), &frame.local_bounds(bounds), |index| {
        composite.map_part_at(index, &mut |pose, part, _| {
            let frame = pose.map_or(*frame, |pose| frame.child(pose));
            let part = SharedShape(part.clone_dyn().into());
            sink.add_part(index, |sink| decompose_shape(&part, &frame, bounds, sink));
        });
    });
}
