//! Distances, casts and the plane solver. Nothing here knows about a world, a body or a collider.
//!
//! Every query is between a convex shape and a line segment, which is given as its start, `base`,
//! and the vector to its other end, `core`. A capsule is such a segment plus a radius.

mod bounds;
mod bounds_x4;
mod cast_shape;
mod distance;
mod floor_scan;
mod part_index;
mod piece;
mod plane_solver;
#[cfg(feature = "dim2")]
mod polygon;
mod primitive;
mod separating_plane;
mod separation;
mod shape_frame;
#[cfg(test)]
mod testing;
mod time_of_impact;
mod triangle_batch;
mod triangle_x4;
mod vector_x4;
mod widening;

pub(crate) use bounds::Bounds;
pub(crate) use bounds_x4::BoundsX4;
pub(crate) use cast_shape::{CastShape, SweptShape};
pub(crate) use distance::convex::ConvexSolid;
pub(crate) use floor_scan::{FloorScan, Glide};
pub(crate) use part_index::PartIndex;
pub(crate) use piece::Piece;
pub(crate) use plane_solver::{Plane, solve_planes};
pub(crate) use primitive::Primitive;
pub(crate) use separation::Separation;
pub(crate) use shape_frame::{ShapeFrame, vertices_of};
pub(crate) use time_of_impact::{Impact, time_of_impact};
pub(crate) use triangle_batch::{FourTriangles, TriangleBatch};
pub(crate) use widening::Widening;
