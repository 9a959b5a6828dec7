//! Decomposing any shape of `rapier2d` into prisms.

use std::f32::consts::TAU;
use std::sync::LazyLock;

use rapier2d::parry::bounding_volume::Aabb;
use rapier2d::parry::partitioning::Bvh;
use rapier2d::parry::shape::{HeightField, Shape, ShapeType, SharedShape, Triangle, TypedShape};
use rapier2d::prelude::{Collider, ColliderBuilder, ColliderHandle};

use super::bvh::for_each_leaf_within;
use super::space::{lift, lower_bounds};
use super::voxels::for_each_voxel_within;
use crate::backend::pieces::{PieceSink, PlainShape};
use crate::backend::silhouette::bare_floor;
use crate::error::FARTHEST;
use crate::geometry::{Bounds, PartIndex, Primitive, ShapeFrame};
use crate::math::{Vec2, Vector, sin_cos};
use crate::part::Part;

/// The number of directions in which a game's own convex shape is measured. A circle is then out by
/// under 0.01% of its radius.
const CUSTOM_CORNERS: usize = 256;

/// The shapes that have room for a ball of their thickness at their middle.
pub(super) const STOUT: &[ShapeType] = &[ShapeType::Ball, ShapeType::Cuboid, ShapeType::Capsule];

/// Answers for the [`bare_floor`].
#[inline(never)]
pub(super) fn unlisted_collider(handle: ColliderHandle) -> Option<&'static Collider> {
    static FLOOR: LazyLock<Collider> =
        LazyLock::new(|| ColliderBuilder::ball(1.0).sensor(true).build());
    (lift(handle) == bare_floor()).then(|| &*FLOOR)
}

#[inline(always)]
pub(super) fn plain_shape(shape: &dyn Shape) -> Option<PlainShape<'_>> {
    match shape.as_typed_shape() {
        TypedShape::Cuboid(it) => Some(PlainShape::Box(it.half_extents.extend(FARTHEST).into())),
        TypedShape::ConvexPolygon(it) => Some(PlainShape::Polygon(it.points())),
        TypedShape::Triangle(it) => Some(PlainShape::Polygon(it.vertices())),
        _ => None,
    }
}

#[inline(always)]
pub(super) fn mesh(_: &dyn Shape) -> Option<&parry3d::shape::TriMesh> {
    None
}

pub(super) fn visit_cells(
    field: &HeightField,
    local: &Aabb,
    visit: &mut dyn FnMut(u32, &[Vector]),
) {
    field.map_elements_in_local_aabb(local, &mut |index, it| visit(index, &[it.a, it.b].map(lift)));
}

/// Returns `shape` with no negative size, if only this dimension has it.
#[cfg(feature = "hosted")]
pub(super) fn unmirrored(_: &dyn Shape) -> Option<SharedShape> {
    None
}

#[inline(always)]
pub(super) fn add_pieces(
    shape: &SharedShape,
    frame: &ShapeFrame,
    bounds: &Bounds,
    sink: &mut PieceSink,
) {
    let bounds = &bounds.grown(sink.widening.reach());
    Cutter { frame, bounds, local: frame.local_bounds(bounds) }.add(&**shape, sink);
}

pub(super) fn name_part(shape: &dyn Shape, PartIndex(index): PartIndex) -> Option<Part> {
    match shape.as_typed_shape() {
        TypedShape::TriMesh(_) => Some(Part::Triangle(index)),
        TypedShape::Polyline(_) | TypedShape::HeightField(_) => Some(Part::Segment(index)),
        TypedShape::Voxels(voxels) => Some(Part::Voxel(voxels.voxel_at_flat_id(index)?.extend(0))),
        _ => shape.as_composite_shape().map(|_| Part::Child(index)),
    }
}

/// Cuts the shapes in one frame into pieces.
struct Cutter<'a> {
    frame: &'a ShapeFrame,
    /// The space whose pieces are wanted, in the query's frame and in the shape's.
    bounds: &'a Bounds,
    local: Bounds,
}

impl Cutter<'_> {
    #[inline(always)]
    fn add(&self, shape: &dyn Shape, sink: &mut PieceSink) {
        match shape.as_typed_shape() {
            TypedShape::Cuboid(cuboid) => self.add_box(Vec2::ZERO, cuboid.half_extents, 0.0, sink),
            other => self.add_other(other, sink),
        }
    }

    #[inline(never)]
    fn add_other(&self, shape: TypedShape, sink: &mut PieceSink) {
        let corners = |triangle: &Triangle| *triangle.vertices();
        match shape {
            TypedShape::Cuboid(it) => self.add_box(Vec2::ZERO, it.half_extents, 0.0, sink),
            TypedShape::RoundCuboid(it) => {
                self.add_box(Vec2::ZERO, it.inner_shape.half_extents, it.border_radius, sink)
            }
            TypedShape::Ball(it) if sink.widening.half == Vec2::ZERO && it.radius.is_finite() => {
                sink.add(self.frame.disc(it.radius), 0.0)
            }
            TypedShape::Ball(it) => self.add_prism(&[Vec2::ZERO], it.radius, sink),
            TypedShape::Capsule(it) => {
                self.add_prism(&[it.segment.a, it.segment.b], it.radius, sink)
            }
            TypedShape::Segment(it) => self.add_prism(&[it.a, it.b], 0.0, sink),
            TypedShape::Triangle(it) => self.add_prism(&corners(it), 0.0, sink),
            TypedShape::RoundTriangle(it) => {
                self.add_prism(&corners(&it.inner_shape), it.border_radius, sink)
            }
            TypedShape::ConvexPolygon(it) => self.add_polygon(it.points(), 0.0, sink),
            TypedShape::RoundConvexPolygon(it) => {
                self.add_polygon(it.inner_shape.points(), it.border_radius, sink)
            }
            TypedShape::HalfSpace(it) => self.add_half_plane(it.normal, sink),
            TypedShape::TriMesh(it) => self.add_parts(it.bvh(), sink, |index, sink| {
                self.add_prism(&corners(&it.triangle(index)), 0.0, sink)
            }),
            TypedShape::Polyline(it) => self.add_parts(it.bvh(), sink, |index, sink| {
                let segment = it.segment(index);
                self.add_prism(&[segment.a, segment.b], 0.0, sink)
            }),
            TypedShape::Compound(it) => self.add_parts(it.bvh(), sink, |index, sink| {
                let (pose, part) = &it.shapes()[index as usize];
                self.add_child(&lift(*pose), &**part, sink)
            }),
            TypedShape::HeightField(it) => {
                it.map_elements_in_local_aabb(&lower_bounds(&self.local), &mut |index, cell| {
                    sink.add_part(index, |sink| self.add_prism(&[cell.a, cell.b], 0.0, sink))
                })
            }
            TypedShape::Voxels(it) => {
                for_each_voxel_within(it, &lower_bounds(&self.local), |voxel| {
                    let (index, half) = (voxel.linear_id.flat_id() as u32, 0.5 * it.voxel_size());
                    sink.add_part(index, |sink| self.add_box(voxel.center, half, 0.0, sink));
                })
            }
            TypedShape::Custom(it) => self.add_custom(it, sink),
        }
    }

    #[inline(always)]
    fn add_parts(&self, bvh: &Bvh, sink: &mut PieceSink, add: impl Fn(u32, &mut PieceSink)) {
        for_each_leaf_within(bvh, &self.local, |index| {
            sink.add_part(index, |sink| add(index, sink))
        });
    }

    #[inline(always)]
    fn add_child(&self, pose: &crate::math::Pose, shape: &dyn Shape, sink: &mut PieceSink) {
        let frame = &self.frame.child(pose);
        Cutter { frame, bounds: self.bounds, local: frame.local_bounds(self.bounds) }
            .add(shape, sink);
    }

    /// Says whether the box between two corners, with a `border`, is wanted.
    #[inline(always)]
    fn is_wanted(&self, low: Vec2, high: Vec2, border: f32) -> bool {
        let bounds = Bounds::new(low.extend(-FARTHEST), high.extend(FARTHEST));
        bounds.loosened(border).overlaps(&self.local)
    }

    #[inline(always)]
    fn add_box(&self, center: Vec2, half: Vec2, border: f32, sink: &mut PieceSink) {
        let (widening, low, high) = (sink.widening, center - half, center + half);
        let is_wide = widening.half != Vec2::ZERO;
        if is_wide && (self.frame.is_rotated() || !widening.keeps_boxes() || border > 0.0) {
            self.add_prism(&[low, low.with_x(high.x), high, high.with_x(low.x)], border, sink);
        } else if self.is_wanted(low, high, border) {
            let cuboid = self.frame.wide_cuboid(
                lift(center).into(),
                half.extend(FARTHEST).into(),
                widening.reach(),
            );
            sink.add(cuboid, border);
        }
    }

    /// Adds a polygon of up to four `corners`.
    fn add_prism(&self, corners: &[Vec2], border: f32, sink: &mut PieceSink) {
        let (mut low, mut high, mut placed) = (Vec2::INFINITY, Vec2::NEG_INFINITY, [Vec2::ZERO; 4]);
        corners.iter().for_each(|&corner| (low, high) = (low.min(corner), high.max(corner)));
        if self.is_wanted(low, high, border) && border.is_finite() {
            for (place, &corner) in placed.iter_mut().zip(corners) {
                *place = self.frame.point(lift(corner).into()).truncate();
            }
            if let Some((prism, border)) = sink.widening.prism(&placed[..corners.len()], border) {
                sink.add(prism, border);
            }
        }
    }

    /// Adds a convex polygon with any number of `corners`, as a strip of those that have four.
    fn add_polygon(&self, corners: &[Vec2], border: f32, sink: &mut PieceSink) {
        if corners.len() <= 4 {
            return self.add_prism(corners, border, sink);
        }
        for (first, last) in (0..(corners.len() - 1) / 2).map(|at| (at, corners.len() - 1 - at)) {
            let slice = [first, first + 1, last - 1, last].map(|index| corners[index]);
            sink.add_part(first as u32, |sink| self.add_prism(&slice, border, sink));
        }
    }

    fn add_half_plane(&self, normal: Vec2, sink: &mut PieceSink) {
        if let Primitive::HalfSpace { normal, extent } = self.frame.half_space(lift(normal).into())
        {
            let extent = extent + sink.widening.extent(normal);
            sink.add(Primitive::HalfSpace { normal, extent }, 0.0);
        }
    }

    fn add_custom(&self, shape: &dyn Shape, sink: &mut PieceSink) {
        if let Some(composite) = shape.as_composite_shape() {
            self.add_parts(composite.bvh(), sink, |index, sink| {
                composite.map_part_at(index, &mut |pose, part, _| {
                    self.add_child(&lift(pose.copied().unwrap_or_default()), part, sink)
                })
            });
        } else if let Some(convex) = shape.as_support_map() {
            let corners: [_; CUSTOM_CORNERS] = std::array::from_fn(|index| {
                let (sin, cos) = sin_cos(TAU * index as f32 / CUSTOM_CORNERS as f32);
                convex.local_support_point(Vec2::new(cos, sin))
            });
            self.add_polygon(&corners, 0.0, sink);
        } else {
            sink.has_unsupported_shape = true;
        }
    }
}
