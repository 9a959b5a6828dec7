//! Listing a grid's voxels in one order. Parry's order of chunks depends on how the grid was edited, and a
//! tick's last bits would too.

use super::parry::bounding_volume::Aabb;
use super::parry::math::{DIM, IVector};
use super::parry::shape::{VoxelData, Voxels};

/// A block has 2 to the power of this voxels along each side, and lies within one of Parry's chunks.
const BLOCK_BITS: i32 = if DIM == 2 { 4 } else { 3 };

/// Shows `visit` each filled voxel within `local`. Any two come in one order, whatever the box.
pub(super) fn for_each_voxel_within(
    voxels: &Voxels,
    local: &Aabb,
    mut visit: impl FnMut(VoxelData),
) {
    let ([low, high], [first, end]) =
        (voxels.voxel_range_intersecting_local_aabb(local), voxels.domain());
    let (low, high) = (low.max(first), high.min(end));
    if low.cmplt(high).all() {
        visit_blocks(voxels, [low, high], &mut visit);
    }
}

/// Halves the cells from `low` up to `high` until they are in one block.
fn visit_blocks(voxels: &Voxels, [low, high]: [IVector; 2], visit: &mut impl FnMut(VoxelData)) {
    let (first, last) = (low >> BLOCK_BITS, (high - 1) >> BLOCK_BITS);
    let mut filled = voxels.voxels_in_range(low, high).filter(|voxel| !voxel.state.is_empty());
    let Some(axis) = (0..DIM).find(|&axis| first[axis] < last[axis]) else {
        return filled.for_each(visit);
    };
    if (last - first).max_element() < 2 || filled.next().is_some() {
        let (mut before, mut after) = (high, low);
        after[axis] = (((first[axis] + last[axis]) >> 1) + 1) << BLOCK_BITS;
        before[axis] = after[axis];
        visit_blocks(voxels, [low, before], visit);
        visit_blocks(voxels, [after, high], visit);
    }
}
