//! Noticing that a shape has changed, without making the game copy a large one in order to edit it.

use std::hash::{BuildHasher, Hash, Hasher};

use foldhash::quality::FixedState;

use super::collider::ColliderRef;
use super::pieces::ShapeIdentity;
use crate::geometry::{Bounds, ShapeFrame};
use crate::math::{DVec3, Pose, Vector};

/// What is remembered of a shape, as far as it lies within a box.
#[derive(Clone, Debug)]
pub(crate) enum ShapeWatch {
    Identity(ShapeIdentity),
    /// A hash of the cells in the box. A game edits a grid one cell at a time, and Rapier would copy
    /// the whole grid for each edit while its identity was held.
    Cells(u64),
}

impl ShapeWatch {
    /// Watches the part of `collider`, which is at `pose`, within `bounds` in the world.
    pub fn new(collider: ColliderRef, pose: &Pose, bounds: &Bounds) -> Self {
        let cells = hash_cells(collider, pose, bounds);
        cells.map_or_else(|| Self::Identity(collider.shape_identity()), Self::Cells)
    }

    /// Says whether the game has edited or dropped a shape whose identity was held.
    pub fn has_been_replaced(&self) -> bool {
        matches!(self, Self::Identity(identity) if identity.is_gone())
    }

    #[inline]
    pub fn is_unchanged(&self, collider: ColliderRef, pose: &Pose, bounds: &Bounds) -> bool {
        match self {
            Self::Identity(identity) => collider.has_shape(identity),
            Self::Cells(hash) => hash_cells(collider, pose, bounds) == Some(*hash),
        }
    }
}

/// Hashes the cells within `bounds`, if the collider is a grid of voxels or a height field.
fn hash_cells(collider: ColliderRef, pose: &Pose, bounds: &Bounds) -> Option<u64> {
    let frame = ShapeFrame::world(DVec3::ZERO).child(pose);
    let local = frame.local_bounds(&bounds.loosened(collider.contact_skin()));
    let mut hasher = FixedState::default().build_hasher();
    let mut add = |index: u32, points: &[Vector]| {
        index.hash(&mut hasher);
        points
            .iter()
            .flat_map(Vector::to_array)
            .for_each(|value| value.to_bits().hash(&mut hasher));
    };
    collider.visit_cells(&local, &mut add)?;
    Some(hasher.finish())
}
