//! Box queries on Parry's bounding volume hierarchies. Parry's own query makes a function call for
//! each node, and these are inlined.

use glamx::Vec3A;
use parry3d::bounding_volume::Aabb;
use parry3d::partitioning::{Bvh, BvhNode};

/// Lists the leaves of `bvh` that overlap `bounds`.
#[inline]
pub(super) fn leaves_within<'a>(
    bvh: &'a Bvh,
    bounds: &Aabb,
) -> impl Iterator<Item = u32> + use<'a> {
    bvh.leaves(overlap_test(bounds))
}

/// Returns a test for whether a node overlaps `bounds`.
#[inline]
pub(super) fn overlap_test(bounds: &Aabb) -> impl Fn(&BvhNode) -> bool + use<> {
    let (low, high) = (Vec3A::from(bounds.mins), Vec3A::from(bounds.maxs));
    move |node| (Vec3A::from(node.mins()).cmple(high) & Vec3A::from(node.maxs()).cmpge(low)).all()
}
