//! Box queries on Parry's bounding volume hierarchies. Parry's own query makes a function call for
//! each node, and these are inlined.

use parry3d::partitioning::{Bvh, BvhNode, TraversalAction};

use crate::geometry::Bounds;
use crate::math::{Vec3A, Vector};

/// Calls `visit` with the index and the box of each leaf of `bvh` that overlaps `bounds`, until it
/// returns false. Returns whether it never did. Any two leaves come in one order, whatever the box.
#[inline(always)]
pub(super) fn all_leaves_within(
    bvh: &Bvh,
    bounds: &Bounds,
    mut visit: impl FnMut(u32, &BvhNode) -> bool,
) -> bool {
    let (bounds, mut has_passed) = (*bounds, true);
    let verdict = &mut has_passed;
    bvh.traverse_indexed(
        None,
        #[inline(always)]
        move |node, _| match node.leaf_data() {
            _ if !bounds_of(node).overlaps(&bounds) => TraversalAction::Prune,
            None => TraversalAction::Continue,
            Some(index) if visit(index, node) => TraversalAction::Prune,
            Some(_) => {
                *verdict = false;
                TraversalAction::EarlyExit
            }
        },
    );
    has_passed
}

/// Calls `visit` with the index of each leaf of `bvh` that overlaps `bounds`.
#[inline(always)]
pub(super) fn for_each_leaf_within(bvh: &Bvh, bounds: &Bounds, mut visit: impl FnMut(u32)) {
    all_leaves_within(bvh, bounds, |index, _| {
        visit(index);
        true
    });
}

#[inline(always)]
pub(super) fn bounds_of(node: &BvhNode) -> Bounds {
    // A zero in the fourth lane takes fewer instructions than the copy of z that `From` puts there.
    let aligned = |corner: Vector| Vec3A::from_vec4(corner.extend(0.0));
    Bounds::new(aligned(node.mins()), aligned(node.maxs()))
}
