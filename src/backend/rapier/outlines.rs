//! Turning a shape of Rapier's into its outline and back, in either dimension.

use super::border::with_border;
use super::bvh::leaves_in_order;
use super::custom::{self, compound};
use super::forms::{self, from_key, to_key};
use super::parry::partitioning::Bvh;
use super::parry::shape::{
    Cuboid, Polyline, RoundShape, Shape, SharedShape, TriMesh, Triangle, TypedShape,
};
use super::rapier::prelude::{Collider, ColliderBuilder, Vector};
use super::space::{lift, lower};
use crate::backend::outline::{Form, Outline, Point, Solid, Web, are_sound};
use crate::math::{self, Pose};

/// The most runs of voxels that lie in different chunks, and the greatest coordinate of one. A few bytes
/// of a file could otherwise ask for a chunk each.
const MAX_CHUNKS: usize = 1 << 18;
const MAX_CELL: u32 = 1 << 24;
/// The most shapes of a game's own that may lie one within another. It bounds the stack.
const MAX_DEPTH: u8 = 16;

fn to_point(vector: Vector) -> Point {
    lift(vector).to_array()
}

fn from_point(point: Point) -> Vector {
    lower(math::Vector::from(point))
}

/// Returns about how many bytes a shape takes up, with its tree.
pub(in crate::backend) fn size_of_shape(shape: &dyn Shape) -> usize {
    let inner = match shape.as_typed_shape() {
        TypedShape::TriMesh(mesh) => mesh.heap_memory_size(),
        TypedShape::Voxels(voxels) => voxels.heap_memory_size(),
        TypedShape::Polyline(line) => 128 * line.num_segments(),
        TypedShape::Compound(all) => {
            all.shapes().iter().map(|(_, part)| 256 + size_of_shape(&**part)).sum()
        }
        TypedShape::Custom(it) => {
            it.as_composite_shape().map_or(0, |all| 256 * all.bvh().leaf_count() as usize)
        }
        other => forms::heap_size(other),
    };
    size_of::<Collider>() + size_of_val(shape) + inner
}

pub(in crate::backend) fn outline_of(shape: &dyn Shape) -> Outline {
    let TypedShape::Compound(compound) = shape.as_typed_shape() else {
        return Outline::Single(solid_of(shape));
    };
    let parts = compound.shapes().iter();
    Outline::Compound(parts.map(|(pose, part)| (lift(*pose).into(), solid_of(&**part))).collect())
}

fn solid_of(shape: &dyn Shape) -> Solid {
    let form = match shape.as_typed_shape() {
        TypedShape::Ball(it) => Form::Ball(it.radius),
        TypedShape::Cuboid(it) => Form::Cuboid(to_point(it.half_extents)),
        TypedShape::Capsule(it) => {
            Form::Capsule([it.segment.a, it.segment.b].map(to_point), it.radius)
        }
        TypedShape::Segment(it) => Form::Segment([it.a, it.b].map(to_point)),
        TypedShape::Triangle(it) => Form::Triangle(it.vertices().map(to_point)),
        TypedShape::HalfSpace(it) => Form::HalfSpace(to_point(it.normal)),
        TypedShape::RoundCuboid(it) => return rounded(it),
        TypedShape::RoundTriangle(it) => return rounded(it),
        TypedShape::TriMesh(it) => {
            Form::Mesh(web(it.vertices(), it.indices(), it.bvh(), forms::is_oriented(shape)))
        }
        TypedShape::Polyline(it) => {
            Form::Polyline(web(it.vertices(), it.indices(), it.bvh(), forms::is_oriented(shape)))
        }
        TypedShape::Voxels(it) => {
            let filled = it.voxels().filter(|voxel| !voxel.state.is_empty());
            let cells = filled.map(|voxel| from_key(voxel.grid_coords)).collect();
            Form::Voxels { size: to_point(it.voxel_size()), cells }
        }
        TypedShape::Custom(it) => custom::form_of(it, outline_of),
        other => return forms::solid_of(other),
    };
    Solid(form, None)
}

fn rounded<S: Shape>(round: &RoundShape<S>) -> Solid {
    Solid(solid_of(&round.inner_shape).0, Some(round.border_radius))
}

fn web<Part: Clone>(
    vertices: &[Vector],
    parts: &[Part],
    bvh: &Bvh,
    is_oriented: bool,
) -> Web<Part> {
    let vertices = vertices.iter().copied().map(to_point).collect();
    Web { vertices, parts: parts.to_vec(), order: leaves_in_order(bvh), is_oriented }
}

/// Returns a collider with the shape of this `outline`, unless that is malformed.
pub(in crate::backend) fn rebuild(outline: Outline) -> Option<Collider> {
    shape_from(outline, 0).map(|shape| ColliderBuilder::new(shape).build())
}

/// Makes the shape of an `outline` that lies within `depth` shapes of the game's own.
fn shape_from(outline: Outline, depth: u8) -> Option<SharedShape> {
    match outline {
        Outline::Single(solid) => shape_of(solid, depth),
        Outline::Compound(parts) => {
            let part = |(pose, solid)| Some((lower(Pose::from(pose)), shape_of(solid, depth)?));
            compound(parts.into_iter().map(part).collect::<Option<_>>()?)
        }
    }
}

fn shape_of(Solid(form, border): Solid, depth: u8) -> Option<SharedShape> {
    let radius = if let Form::Capsule(_, radius) = form { Some(radius) } else { border };
    radius.is_none_or(|radius| radius >= 0.0).then_some(())?;
    Some(match form {
        Form::Unknown => SharedShape::ball(f32::NAN),
        Form::Ball(radius) => SharedShape::ball(radius),
        Form::Cuboid(half) => with_border(Cuboid::new(from_point(half)), border),
        Form::Capsule([a, b], radius) => SharedShape::capsule(from_point(a), from_point(b), radius),
        Form::Segment([a, b]) => SharedShape::segment(from_point(a), from_point(b)),
        Form::Triangle(corners) => with_border(Triangle::from(corners.map(from_point)), border),
        Form::HalfSpace(normal) => SharedShape::halfspace(from_point(normal)),
        Form::Mesh(web) => {
            let build = |vertices, parts, is_oriented| forms::mesh(vertices, parts, is_oriented);
            SharedShape::new(in_order(web, build, TriMesh::bvh, TriMesh::set_vertices)?)
        }
        Form::Polyline(web) => {
            let build =
                |vertices, parts, is_oriented| Some(forms::polyline(vertices, parts, is_oriented));
            SharedShape::new(in_order(web, build, Polyline::bvh, Polyline::set_vertices)?)
        }
        Form::Voxels { size, cells } => {
            let chunks = cells.chunk_by(|a, b| a.map(|it| it >> 4) == b.map(|it| it >> 4)).count();
            let is_near = cells.as_flattened().iter().all(|it| it.unsigned_abs() <= MAX_CELL);
            (chunks <= MAX_CHUNKS && is_near && are_sound(&[size])).then_some(())?;
            let keys: Vec<_> = cells.into_iter().map(to_key).collect();
            SharedShape::voxels(from_point(size), &keys)
        }
        Form::Custom(it) if depth < MAX_DEPTH => {
            custom::shape_of(*it, |it| shape_from(it, depth + 1))?
        }
        other => forms::shape_of(other, border)?,
    })
}

/// Builds a mesh or a polyline whose tree lists its parts in their old order, on which a tick's last bits
/// depend. One that was scaled or deformed had kept the tree of its first form. Its parts are laid along
/// a line in that order, and are moved to their places once the tree is built.
fn in_order<S, const N: usize>(
    Web { vertices, parts, order, is_oriented }: Web<[u32; N]>,
    build: impl Fn(Vec<Vector>, Vec<[u32; N]>, bool) -> Option<S>,
    tree: fn(&S) -> &Bvh,
    set_vertices: fn(&mut S, &[Vector]),
) -> Option<S> {
    let corner = |&index: &u32| vertices.get(index as usize).copied().map(from_point);
    let corners: Vec<_> = parts.iter().flatten().map(corner).collect::<Option<_>>()?;
    (are_sound(&vertices) && order.len() == parts.len() && !parts.is_empty()).then_some(())?;
    let fresh = build(vertices.iter().copied().map(from_point).collect(), parts, is_oriented)?;
    if leaves_in_order(tree(&fresh)) == order {
        return Some(fresh);
    }
    let mut line = vec![Vector::ZERO; corners.len()];
    for (place, &index) in order.iter().enumerate() {
        line.chunks_mut(N).nth(index as usize)?.fill(Vector::X * place as f32);
    }
    let apart = (0..order.len()).map(|index| std::array::from_fn(|at| (N * index + at) as u32));
    let mut ordered = build(line, apart.collect(), false)?;
    set_vertices(&mut ordered, &corners);
    Some(ordered)
}
