//! The parts that a composite collider is made of.

use serde::{Deserialize, Serialize};

use crate::math::IVector;
use crate::record::stored_as;

/// One part of a collider that has several. A game can look up its material, as for footsteps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Part {
    /// A triangle of a mesh, by its place in the mesh's `indices()`.
    Triangle(u32),
    /// A segment of a polyline, by its index.
    Segment(u32),
    /// A child of a compound or of a custom composite shape, by its index.
    Child(u32),
    /// A cell of a height field. It lies between the heights at this row and column and those at
    /// the next ones.
    Cell {
        /// The row, which counts along the field's Z axis.
        row: u32,
        /// The column, which counts along the field's X axis.
        column: u32,
    },
    /// A voxel, by its coordinates in the grid.
    Voxel(IVector),
}

/// A part as it is saved.
#[derive(Serialize, Deserialize)]
enum PlainPart {
    Triangle(u32),
    Segment(u32),
    Child(u32),
    Cell(u32, u32),
    Voxel([i32; 3]),
}

stored_as!(
    Part = Self::Child(0),
    PlainPart,
    |&part| match part {
        Part::Triangle(index) => PlainPart::Triangle(index),
        Part::Segment(index) => PlainPart::Segment(index),
        Part::Child(index) => PlainPart::Child(index),
        Part::Cell { row, column } => PlainPart::Cell(row, column),
        Part::Voxel(coordinates) => PlainPart::Voxel(coordinates.into()),
    },
    |plain| match plain {
        PlainPart::Triangle(index) => Part::Triangle(index),
        PlainPart::Segment(index) => Part::Segment(index),
        PlainPart::Child(index) => Part::Child(index),
        PlainPart::Cell(row, column) => Part::Cell { row, column },
        PlainPart::Voxel(coordinates) => Part::Voxel(coordinates.into()),
    }
);
