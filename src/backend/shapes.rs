//! Decomposing any Rapier shape into the convex pieces that lie within a box.

use glamx::Vec3A;
use parry3d::bounding_volume::{Aabb, BoundingVolume};
use parry3d::math::Vector;
use parry3d::shape::{Segment, Shape, SharedShape, TriMesh, TypedShape};

use super::bvh::leaves_within;
use super::collider::ColliderRef;
use crate::geometry::{
    ConvexSolid, PartIndex, Piece, Primitive, ShapeFrame, Vertices, vertices_of,
};
use crate::part::Part;

/// The level of the cache that a prefetch fills.
const INTO_L1: i32 = 0;

/// Where the pieces of one collider go.
pub(crate) struct PieceSink<'a> {
    pub pieces: &'a mut Vec<Piece>,
    /// An empty buffer, in which triangles wait to be converted four at a time.
    pub triangles: &'a mut Vec<(Vertices, PartIndex)>,
    /// The index that each piece gets as its owner.
    pub owner: usize,
    /// The direction that the first separating plane of any piece but a triangle should face.
    pub up: Vector,
    /// The point that a triangle's first separating plane should face: where the capsule is
    /// heading.
    pub target: Vector,
}

impl PieceSink<'_> {
    #[inline(always)]
    fn add(&mut self, primitive: Primitive, border: f32) {
        self.pieces.push(Piece::new(primitive, border, self.owner, self.up));
    }

    /// Adds whatever `add` does, as the part of the collider that has this `index`.
    #[inline(always)]
    fn add_part(&mut self, index: u32, add: impl FnOnce(&mut Self)) {
        let first = self.pieces.len();
        add(self);
        self.pieces[first..].iter_mut().for_each(|piece| piece.part = PartIndex(index));
    }

    /// Adds the triangles of `mesh` that may lie within `local`, which is a box in the mesh's
    /// frame.
    #[inline]
    fn add_mesh(&mut self, mesh: &TriMesh, frame: &ShapeFrame, local: &Aabb) {
        let (vertices, indices) = (mesh.vertices(), mesh.indices());
        let vertex = |index: u32| Vec3A::from(vertices[index as usize]);
        // The vertices are read after the search, so that their cache misses overlap.
        for index in leaves_within(mesh.bvh(), local) {
            branches::prefetch_read_data::<_, INTO_L1>(
                indices.as_ptr().wrapping_add(index as usize),
            );
            self.triangles.push((Vertices::default(), PartIndex(index)));
        }
        for (corners, PartIndex(index)) in self.triangles.iter_mut() {
            let [a, b, c] = indices[*index as usize];
            *corners = [vertex(a), vertex(b), vertex(c)];
        }
        self.flush_triangles(frame);
    }

    /// Adds the waiting triangles, four at a time. Each one's separating plane faces the target, so
    /// only the triangles that the capsule comes to touch are ever measured.
    fn flush_triangles(&mut self, frame: &ShapeFrame) {
        for group in self.triangles.chunks(4) {
            let member = |lane: usize| &group[lane.min(group.len() - 1)].0;
            let four = frame.triangle_x4([member(0), member(1), member(2), member(3)]);
            let (triangles, planes) = (four.triangles(), four.separating_planes(self.target));
            let (pairs, owner) = (triangles[..group.len()].iter().zip(&planes), self.owner);
            self.pieces.extend(pairs.zip(group).map(|((triangle, plane), &(_, part))| {
                Piece::behind(*plane, Primitive::Triangle(*triangle), 0.0, owner, part)
            }));
        }
        self.triangles.clear();
    }
}

/// Adds each convex piece of `collider` that may lie within `bounds`, a box in the query's frame.
/// The pieces are thicker than the shape by `skin`.
#[inline]
pub(crate) fn decompose(
    collider: ColliderRef,
    frame: &ShapeFrame,
    bounds: &Aabb,
    skin: f32,
    sink: &mut PieceSink,
) {
    let first = sink.pieces.len();
    let bounds = Aabb::new(bounds.mins - skin, bounds.maxs + skin);
    decompose_shape(collider.inner.shared_shape(), frame, &bounds, sink);
    if skin > 0.0 {
        sink.pieces[first..].iter_mut().for_each(|piece| piece.thicken(skin));
    }
}

fn decompose_shape(shape: &SharedShape, frame: &ShapeFrame, bounds: &Aabb, sink: &mut PieceSink) {
    let local = frame.local_bounds(bounds);
    match shape.as_typed_shape() {
        TypedShape::Cuboid(cuboid) => {
            if Aabb::new(-cuboid.half_extents, cuboid.half_extents).intersects(&local) {
                sink.add(frame.cuboid(Vector::ZERO, cuboid.half_extents), 0.0);
            }
        }
        TypedShape::TriMesh(mesh) => sink.add_mesh(mesh, frame, &local),
        TypedShape::HeightField(field) => {
            field.map_elements_in_local_aabb(&local, &mut |index, triangle| {
                sink.triangles.push((vertices_of(triangle), PartIndex(index)))
            });
            sink.flush_triangles(frame);
        }
        TypedShape::Polyline(line) => {
            for index in leaves_within(line.bvh(), &local) {
                sink.add_part(index, |sink| sink.add(frame.segment(&line.segment(index)), 0.0));
            }
        }
        TypedShape::Voxels(voxels) => {
            let within = voxels.voxels_intersecting_local_aabb(&local);
            for voxel in within.filter(|voxel| !voxel.state.is_empty()) {
                let cube = frame.cuboid(voxel.center, 0.5 * voxels.voxel_size());
                sink.add_part(voxel.linear_id.flat_id() as u32, |sink| sink.add(cube, 0.0));
            }
        }
        TypedShape::Compound(compound) => {
            for index in leaves_within(compound.bvh(), &local) {
                let (pose, part) = &compound.shapes()[index as usize];
                sink.add_part(index, |sink| {
                    decompose_shape(part, &frame.child(pose), bounds, sink)
                });
            }
        }
        TypedShape::HalfSpace(half) => sink.add(frame.half_space(half.normal), 0.0),
        TypedShape::Custom(custom) if custom.as_support_map().is_none() => {
            decompose_custom(custom, frame, bounds, sink);
        }
        _ => {
            let shape_bounds = shape.compute_local_aabb();
            if shape_bounds.extents().is_finite() && shape_bounds.intersects(&local) {
                let (primitive, border) = convex_primitive(shape, frame);
                sink.add(primitive, border);
            }
        }
    }
}

/// Names the part of `collider` to which [`decompose`] gave this index.
pub(crate) fn name_part(collider: ColliderRef, PartIndex(index): PartIndex) -> Option<Part> {
    match collider.inner.shape().as_typed_shape() {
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
    let support_mapped = || frame.convex(ConvexSolid::SupportMapped(shape.clone()));
    match shape.as_typed_shape() {
        TypedShape::Ball(ball) => {
            (frame.segment(&Segment::new(Vector::ZERO, Vector::ZERO)), ball.radius)
        }
        TypedShape::Capsule(capsule) => (frame.segment(&capsule.segment), capsule.radius),
        TypedShape::Segment(segment) => (frame.segment(segment), 0.0),
        TypedShape::Triangle(triangle) => (frame.triangle(triangle), 0.0),
        TypedShape::Cylinder(cylinder) => (frame.convex(ConvexSolid::Cylinder(*cylinder)), 0.0),
        TypedShape::Cone(cone) => (frame.convex(ConvexSolid::Cone(*cone)), 0.0),
        TypedShape::RoundCuboid(round) => {
            (frame.cuboid(Vector::ZERO, round.inner_shape.half_extents), round.border_radius)
        }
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
fn decompose_custom(shape: &dyn Shape, frame: &ShapeFrame, bounds: &Aabb, sink: &mut PieceSink) {
    let Some(composite) = shape.as_composite_shape() else { return };
    for index in leaves_within(composite.bvh(), &frame.local_bounds(bounds)) {
        composite.map_part_at(index, &mut |pose, part, _| {
            let frame = pose.map_or(*frame, |pose| frame.child(pose));
            let part = SharedShape(part.clone_dyn().into());
            sink.add_part(index, |sink| decompose_shape(&part, &frame, bounds, sink));
        });
    }
}
