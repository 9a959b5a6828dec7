//! Listing a grid's voxels in one order. Parry's order of chunks depends on how the grid was edited, and a
//! tick's last bits would too.

use super::parry::bounding_volume::Aabb;
use super::parry::math::{DIM, IVector};
use super::parry::shape::{VoxelData, Voxels};

/// Each of Parry's chunks has 2 to the power of this voxels along a side.
const CHUNK_BITS: i32 = if DIM == 2 { 4 } else { 3 };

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
        visit_chunks(voxels, [low, high], &mut visit);
    }
}

/// Halves the cells from `low` up to `high` until they are in one chunk.
fn visit_chunks(voxels: &Voxels, [low, high]: [IVector; 2], visit: &mut impl FnMut(VoxelData)) {
    let (first, last) = (low >> CHUNK_BITS, (high - 1) >> CHUNK_BITS);
    let Some(axis) = (0..DIM).find(|&axis| first[axis] < last[axis]) else {
        if let Some(index) = voxels.linear_index(low) {
            let chunk = index.flat_id() >> (CHUNK_BITS as usize * DIM);
            voxels.chunk_ref(chunk as u32).voxels_in_range(low, high).for_each(visit);
        }
        return;
    };
    if (last - first).max_element() < 2 || voxels.voxels_in_range(low, high).next().is_some() {
        let (mut before, mut after) = (high, low);
        after[axis] = (((first[axis] + last[axis]) >> 1) + 1) << CHUNK_BITS;
        before[axis] = after[axis];
        visit_chunks(voxels, [low, before], visit);
        visit_chunks(voxels, [after, high], visit);
    }
}

#[cfg(test)]
mod tests {
    use super::super::parry::bounding_volume::BoundingVolume;
    use super::super::parry::math::Vector;
    use super::*;

    #[test]
    fn the_voxels_within_a_box_are_those_of_the_whole_grid_that_touch_it() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut cell = || IVector::from_array([(); DIM].map(|()| rng.i32(-30..30)));
        let cells: Vec<_> = (0..2000).map(|_| cell()).collect();
        let mut voxels = Voxels::new(Vector::ONE, &cells);
        for &removed in cells.iter().filter(|cell| cell.x > 10) {
            voxels.set_voxel(removed, false);
        }
        let mut total = 0;
        for _ in 0..200 {
            let local = Aabb::from_points([cell(), cell()].map(|end| voxels.voxel_center(end)));
            let mut found = Vec::new();
            for_each_voxel_within(&voxels, &local, |voxel| found.push(voxel.linear_id.flat_id()));
            let touching =
                voxels.voxels().filter(|it| voxels.voxel_aabb(it.grid_coords).intersects(&local));
            let mut expected: Vec<_> = touching.map(|it| it.linear_id.flat_id()).collect();
            found.sort_unstable();
            expected.sort_unstable();
            assert_eq!(found, expected, "{local:?}");
            total += found.len();
        }
        assert!(total > 1000);
    }
}
