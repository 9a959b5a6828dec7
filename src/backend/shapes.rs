//! Decomposing any Rapier shape into the convex pieces that lie within a box.

use std::iter::once_with;

use parry3d::shape::{Shape, SharedShape, TriMesh, TypedShape};

use super::bvh::for_each_leaf_within;
use super::collider::ColliderRef;
use super::mesh_cache::{MeshCache, for_each_triangle_within};
use crate::geometry::{
    Bounds, ConvexSolid, FourTriangles, PartIndex, Piece, Primitive, ShapeFrame, TriangleBatch,
    vertices_of,
};
use crate::math::{Vec3A, Vector};
use crate::part::Part;

/// Where the pieces of one collider go.
pub(crate) struct PieceSink<'a> {
    pub pieces: &'a mut Vec<Piece>,
    /// The index that each piece gets as its owner.
    pub owner: usize,
    /// Where the capsule's base is heading. Each piece's first separating plane faces this point.
    pub target: Vector,
    /// The capsule's core. The plane of a triangle that is above the base faces that instead.
    pub core: Vector,
    /// Whether a shape has been left out, because nothing can be measured against it.
    pub has_unsupported_shape: bool,
}

impl PieceSink<'_> {
    #[inline(always)]
    fn add(&mut self, primitive: Primitive, border: f32) {
        let Self { owner, target, .. } = *self;
        // Making the piece after the room for it lets the compiler build it in place.
        self.pieces.extend(once_with(|| Piece::new(primitive, border, owner, target)));
    }

    /// Adds a box, if it overlaps `local`, which is a box in its frame.
    #[inline(always)]
    fn add_cuboid(&mut self, half_extents: Vector, frame: &ShapeFrame, local: &Bounds) {
        if Bounds::new(-half_extents, half_extents).overlaps(local) {
            self.add(frame.cuboid(Vector::ZERO, half_extents), 0.0);
        }
    }

    /// Adds whatever `add` does, as the part of the collider that has this `index`.
    #[inline(always)]
    fn add_part(&mut self, index: u32, add: impl FnOnce(&mut Self)) {
        let first = self.pieces.len();
        add(self);
        self.pieces[first..].iter_mut().for_each(|piece| piece.part = PartIndex(index));
    }

    /// Returns the function that adds triangles.
    #[inline(always)]
    fn triangles(&mut self) -> impl FnMut(&FourTriangles) {
        #[inline(always)]
        |four| Piece::add_triangles(self.pieces, four, self.owner, [self.target, self.core])
    }
}

/// Adds the triangle of `mesh` with this `index`, if its box in the mesh's frame `is_wanted`.
#[inline(always)]
fn add_triangle(
    batch: &mut TriangleBatch<impl FnMut(&FourTriangles)>,
    mesh: &TriMesh,
    index: u32,
    is_wanted: impl Fn(&Bounds) -> bool,
) {
    let vertices = mesh_vertices(mesh, index);
    batch.add(vertices, PartIndex(index), is_wanted(&Bounds::of_triangle(&vertices)));
}

#[inline(always)]
fn mesh_vertices(mesh: &TriMesh, triangle: u32) -> [Vec3A; 3] {
    let vertex = |index: u32| Vec3A::from(mesh.vertices()[index as usize]);
    let [a, b, c] = mesh.indices()[triangle as usize];
    [vertex(a), vertex(b), vertex(c)]
}

/// The space whose pieces are wanted, in the query's frame.
pub(crate) struct Wanted {
    pub bounds: Bounds,
    /// For a mesh, a space whose triangles have been added before, and are now left out.
    pub known: Option<Bounds>,
}

/// Adds each convex piece of `collider` that may lie within the space that is `wanted`. The pieces
/// are thicker than the shape by `skin`. A mesh is searched through the `cache`, which looks ahead
/// along the `heading`.
#[inline]
pub(crate) fn decompose(
    collider: ColliderRef,
    frame: &ShapeFrame,
    wanted: &Wanted,
    skin: f32,
    (cache, heading): (Option<&mut MeshCache>, Vector),
    sink: &mut PieceSink,
) {
    let first = sink.pieces.len();
    let (shape, bounds) = (collider.inner.shared_shape(), wanted.bounds.loosened(skin));
    match shape.as_typed_shape() {
        TypedShape::Cuboid(cuboid) => {
            sink.add_cuboid(cuboid.half_extents, frame, &frame.local_bounds(&bounds))
        }
        TypedShape::TriMesh(mesh) => {
            let wanted = Wanted { bounds, known: wanted.known.map(|known| known.loosened(skin)) };
            search_mesh((collider, mesh), frame, &wanted, (cache, heading), sink.triangles());
        }
        _ => decompose_shape(shape, frame, &bounds, sink),
    }
    if skin > 0.0 {
        sink.pieces[first..].iter_mut().for_each(|piece| piece.thicken(skin));
    }
}

/// Hands to `take` the triangles of a collider's mesh that may lie within the space that is `wanted`.
#[inline(always)]
pub(crate) fn search_mesh(
    (collider, mesh): (ColliderRef, &TriMesh),
    frame: &ShapeFrame,
    wanted: &Wanted,
    (cache, heading): (Option<&mut MeshCache>, Vector),
    take: impl FnMut(&FourTriangles),
) {
    let (local, heading) = (frame.local_bounds(&wanted.bounds), || frame.local_direction(heading));
    let known = wanted.known.map_or(Bounds::EMPTY, |known| frame.local_bounds(&known));
    let is_wanted = |own: &Bounds| own.overlaps(&local) & !own.overlaps(&known);
    TriangleBatch::run(frame, take, |batch| {
        for_each_triangle_within(
            cache,
            (collider, mesh),
            &local,
            heading,
            #[inline(always)]
            |index| add_triangle(batch, mesh, index, is_wanted),
        );
    });
}

/// Says whether any triangle of a collider's mesh may lie within `bounds`.
#[inline(always)]
pub(crate) fn has_triangle_within(
    (collider, mesh): (ColliderRef, &TriMesh),
    frame: &ShapeFrame,
    bounds: &Bounds,
    (cache, heading): (&mut MeshCache, Vector),
) -> bool {
    let (local, heading) = (frame.local_bounds(bounds), || frame.local_direction(heading));
    let mut has_any = false;
    for_each_triangle_within(Some(cache), (collider, mesh), &local, heading, |index| {
        has_any = has_any || Bounds::of_triangle(&mesh_vertices(mesh, index)).overlaps(&local);
    });
    has_any
}

fn decompose_shape(shape: &SharedShape, frame: &ShapeFrame, bounds: &Bounds, sink: &mut PieceSink) {
    let local = frame.local_bounds(bounds);
    match shape.as_typed_shape() {
        TypedShape::Cuboid(cuboid) => sink.add_cuboid(cuboid.half_extents, frame, &local),
        TypedShape::TriMesh(mesh) => TriangleBatch::run(frame, sink.triangles(), |batch| {
            for_each_leaf_within(mesh.bvh(), &local, |index| {
                add_triangle(batch, mesh, index, |own| own.overlaps(&local))
            });
        }),
        TypedShape::HeightField(field) => TriangleBatch::run(frame, sink.triangles(), |batch| {
            field.map_elements_in_local_aabb(&local.into(), &mut |index, triangle| {
                batch.add(vertices_of(triangle), PartIndex(index), true)
            });
        }),
        TypedShape::Polyline(line) => {
            for_each_leaf_within(line.bvh(), &local, |index| {
                sink.add_part(index, |sink| sink.add(frame.segment(&line.segment(index)), 0.0));
            });
        }
        TypedShape::Voxels(voxels) => {
            let within = voxels.voxels_intersecting_local_aabb(&local.into());
            for voxel in within.filter(|voxel| !voxel.state.is_empty()) {
                let cube = frame.cuboid(voxel.center, 0.5 * voxels.voxel_size());
                sink.add_part(voxel.linear_id.flat_id() as u32, |sink| sink.add(cube, 0.0));
            }
        }
        TypedShape::Compound(compound) => {
            for_each_leaf_within(compound.bvh(), &local, |index| {
                let (pose, part) = &compound.shapes()[index as usize];
                sink.add_part(index, |sink| {
                    decompose_shape(part, &frame.child(pose), bounds, sink)
                });
            });
        }
        TypedShape::HalfSpace(half) => sink.add(frame.half_space(half.normal), 0.0),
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
    let support_mapped = || frame.convex(ConvexSolid::support_mapped(shape));
    match shape.as_typed_shape() {
        TypedShape::Ball(ball) => (frame.ball(ball.radius), 0.0),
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
