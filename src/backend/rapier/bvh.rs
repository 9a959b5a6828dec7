//! Box queries on Parry's bounding volume hierarchies. Parry's own query makes a function call for
//! each node, and these are inlined.

use super::parry::partitioning::{Bvh, TraversalAction};
use super::space::{bounds_of, overlap_test};
use crate::geometry::Bounds;

/// Calls `visit` with the index and the box of each leaf of `bvh` that overlaps `bounds`, until it
/// returns false. Returns whether it never did. Any two leaves come in one order, whatever the box.
#[inline(always)]
pub(in crate::backend) fn all_leaves_within(
    bvh: &Bvh,
    bounds: &Bounds,
    mut visit: impl FnMut(u32, &Bounds) -> bool,
) -> bool {
    let (overlaps, mut has_passed) = (overlap_test(bounds), true);
    let verdict = &mut has_passed;
    bvh.traverse_indexed(
        None,
        #[inline(always)]
        move |node, _| {
            if !overlaps(node) {
                return TraversalAction::Prune;
            }
            match node.leaf_data() {
                None => TraversalAction::Continue,
                Some(index) if visit(index, &bounds_of(node)) => TraversalAction::Prune,
                Some(_) => {
                    *verdict = false;
                    TraversalAction::EarlyExit
                }
            }
        },
    );
    has_passed
}

/// Calls `visit` with the index of each leaf of `bvh` that overlaps `bounds`.
#[inline(always)]
pub(in crate::backend) fn for_each_leaf_within(
    bvh: &Bvh,
    bounds: &Bounds,
    mut visit: impl FnMut(u32),
) {
    all_leaves_within(bvh, bounds, |index, _| {
        visit(index);
        true
    });
}

/// Returns the indices of all the leaves of `bvh`, in the order in which a search lists them.
#[cfg(feature = "recording")]
#[cfg_attr(not(feature = "dim3"), allow(dead_code))]
pub(in crate::backend) fn leaves_in_order(bvh: &Bvh) -> Vec<u32> {
    let mut order = Vec::new();
    for_each_leaf_within(bvh, &Bounds::EVERYWHERE, |index| order.push(index));
    order
}
