//! Building Parry's shape from the description of one of rapier.js.

use parry3d::shape::{HeightField, SharedShape, TriMesh};
use parry3d::utils::Array2;
use serde::Deserialize;

use crate::math::{IVector, Pose, Vector};
use crate::record::Stored;

/// The package's `shapes.ts` writes these. A shape that can be rounded ends in its border's radius.
#[derive(Deserialize)]
pub(super) enum Description {
    Ball(f32),
    Capsule([f32; 2]),
    Segment([Vector; 2]),
    HalfSpace(Vector),
    Cuboid(Vector, Option<f32>),
    Triangle([Vector; 3], Option<f32>),
    Cylinder([f32; 2], Option<f32>),
    Cone([f32; 2], Option<f32>),
    Hull(Vec<Vector>, Option<f32>),
    Polyline(Vec<Vector>, Vec<[u32; 2]>),
    Mesh(Vec<Vector>, Vec<[u32; 3]>),
    /// The number of rows of heights, the heights column by column, and the scale.
    HeightField(usize, Vec<f32>, Vector),
    Voxels(Vector, Vec<IVector>),
    Compound(Vec<(Stored<Pose>, Description)>),
}

impl Description {
    /// Rapier has built the same shape from the same numbers, so they need no check.
    pub fn build(self) -> Option<SharedShape> {
        use SharedShape as Shape;
        Some(match self {
            Self::Ball(radius) => Shape::ball(radius),
            Self::Capsule([half_height, radius]) => Shape::capsule_y(half_height, radius),
            Self::Segment([a, b]) => Shape::segment(a, b),
            Self::HalfSpace(normal) => Shape::halfspace(normal),
            Self::Cuboid(half, None) => Shape::cuboid(half.x, half.y, half.z),
            Self::Cuboid(half, Some(border)) => Shape::round_cuboid(half.x, half.y, half.z, border),
            Self::Triangle([a, b, c], None) => Shape::triangle(a, b, c),
            Self::Triangle([a, b, c], Some(border)) => Shape::round_triangle(a, b, c, border),
            Self::Cylinder([half, radius], None) => Shape::cylinder(half, radius),
            Self::Cylinder([half, radius], Some(border)) => {
                Shape::round_cylinder(half, radius, border)
            }
            Self::Cone([half, radius], None) => Shape::cone(half, radius),
            Self::Cone([half, radius], Some(border)) => Shape::round_cone(half, radius, border),
            Self::Hull(points, None) => Shape::convex_hull(&points)?,
            Self::Hull(points, Some(border)) => Shape::round_convex_hull(&points, border)?,
            Self::Polyline(vertices, indices) => Shape::polyline(vertices, Some(indices)),
            Self::Mesh(vertices, indices) => Shape::new(TriMesh::new(vertices, indices).ok()?),
            Self::HeightField(rows, heights, scale) => Shape::new(HeightField::new(
                Array2::new(rows, heights.len() / rows, heights),
                scale,
            )),
            Self::Voxels(size, cells) => Shape::voxels(size, &cells),
            Self::Compound(parts) => {
                let build = |(Stored(pose), part): (_, Self)| Some((pose, part.build()?));
                Shape::compound(parts.into_iter().map(build).collect::<Option<_>>()?)
            }
        })
    }
}
