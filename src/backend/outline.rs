//! A shape as a recording's file has it, in plain numbers that no new Rapier can change.
//!
//! A new variant goes last. In a plane, each third coordinate is zero.

use serde::{Deserialize, Serialize};

use super::answers::Table;
use crate::record::PlainPose;

pub(super) type Point = [f32; 3];

#[derive(Serialize, Deserialize)]
pub(crate) enum Outline {
    Single(Solid),
    Compound(Vec<(PlainPose, Solid)>),
}

/// A form, and the border by which it is rounded.
#[derive(Serialize, Deserialize)]
pub(crate) struct Solid(pub(super) Form, pub(super) Option<f32>);

#[derive(Serialize, Deserialize)]
pub(super) enum Form {
    /// A shape of which nothing could be learnt.
    Unknown,
    Ball(f32),
    Cuboid(Point),
    Capsule([Point; 2], f32),
    Segment([Point; 2]),
    Triangle([Point; 3]),
    HalfSpace(Point),
    /// A cylinder and a cone have their half height and their radius.
    Cylinder(f32, f32),
    Cone(f32, f32),
    Hull(Box<Hull>),
    Polygon(Vec<Point>),
    Mesh(Web<[u32; 3]>),
    Polyline(Web<[u32; 2]>),
    /// The heights and the flags of the cells go column by column.
    HeightField {
        rows: usize,
        heights: Vec<f32>,
        cells: Vec<u8>,
        scale: Point,
    },
    /// The filled cells go chunk by chunk.
    Voxels {
        size: Point,
        cells: Vec<[i32; 3]>,
    },
    Custom(Box<Custom>),
}

/// A game's own shape.
#[derive(Serialize, Deserialize)]
pub(super) struct Custom {
    pub has_support_map: bool,
    pub is_convex: bool,
    /// The hull of some points of its support map.
    pub hull: Option<Nested>,
    /// Each part in the order in which a search lists them: its index, whether it has a pose, the pose and the
    /// shape. The pose is always there, so that a part takes little more room in memory than in a file.
    pub parts: Option<Vec<(u32, bool, PlainPose, Nested)>>,
    /// What it answered in the recorded ticks. A release that asks other questions ignores these.
    pub answers: Table,
}

/// An outline within another, which stays in postcard until its depth has been checked.
#[derive(Serialize, Deserialize)]
pub(super) struct Nested(Vec<u8>);

impl Nested {
    pub fn new(outline: &Outline) -> Self {
        Self(postcard::to_extend(outline, Vec::new()).unwrap_or_default())
    }

    pub fn open(self) -> Option<Outline> {
        postcard::from_bytes(&self.0).ok()
    }
}

/// Triangles or segments that share their vertices.
#[derive(Serialize, Deserialize)]
pub(super) struct Web<Part> {
    pub vertices: Vec<Point>,
    pub parts: Vec<Part>,
    /// The indices of the parts, in the order in which a search lists them.
    pub order: Vec<u32>,
    pub is_oriented: bool,
}

/// A convex polyhedron. Building one again from its points would change the last bits of its normals.
/// Each pair of numbers is the start and the length of a run in one of the last four lists.
#[derive(Serialize, Deserialize)]
pub(super) struct Hull {
    points: Vec<Point>,
    vertices: Vec<[u32; 2]>,
    faces: Vec<([u32; 2], Point)>,
    /// Each edge has its vertices, its faces, its direction, and whether it lies within a face.
    edges: Vec<([u32; 2], [u32; 2], Point, bool)>,
    faces_of_vertices: Vec<u32>,
    edges_of_vertices: Vec<u32>,
    edges_of_faces: Vec<u32>,
    vertices_of_faces: Vec<u32>,
}

impl Hull {
    /// Says whether every index and every run is in range.
    #[cfg(feature = "dim3")]
    pub fn is_whole(&self) -> bool {
        let below =
            |indices: &[u32], count: usize| indices.iter().all(|&index| (index as usize) < count);
        let fits = |[start, length]: [u32; 2], lists: [&Vec<u32>; 2]| {
            lists.iter().all(|list| u64::from(start) + u64::from(length) <= list.len() as u64)
        };
        let (points, faces, edges) = (self.points.len(), self.faces.len(), self.edges.len());
        (points > 0 && points == self.vertices.len() && are_sound(&self.points))
            && self
                .vertices
                .iter()
                .all(|&run| fits(run, [&self.faces_of_vertices, &self.edges_of_vertices]))
            && self.faces.iter().all(|&(run, _)| {
                run[1] > 0 && fits(run, [&self.edges_of_faces, &self.vertices_of_faces])
            })
            && self.edges.iter().all(|edge| below(&edge.0, points))
            && (below(&self.faces_of_vertices, faces) && below(&self.vertices_of_faces, points))
            && (below(&self.edges_of_vertices, edges) && below(&self.edges_of_faces, edges))
    }
}

/// Says whether a tree can be built over these `points`.
pub(super) fn are_sound(points: &[Point]) -> bool {
    points.as_flattened().iter().all(|coordinate| coordinate.abs() <= crate::error::FARTHEST)
}
