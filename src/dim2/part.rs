//! The parts that a composite collider is made of.

use rapier2d::math::IVector;
use serde::{Deserialize, Serialize};

/// One part of a collider that has several. A game can look up its material, as for footsteps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Part {
    /// A triangle of a mesh, by its place in the mesh's `indices()`.
    Triangle(u32),
    /// A segment of a polyline or of a height field, by its index.
    Segment(u32),
    /// A child of a compound or of a custom composite shape, by its index.
    Child(u32),
    /// A voxel, which is a tile, by its column and its row.
    Voxel(IVector),
}
