//! Box queries on the kernel's own trees, which are those of `parry3d` whatever the engine.

#[path = "rapier/bvh.rs"]
mod bvh;

#[cfg(all(feature = "recording", feature = "dim3"))]
pub(super) use bvh::leaves_in_order;
pub(super) use bvh::{all_leaves_within, for_each_leaf_within};
use parry3d as parry;

pub(super) mod space {
    use parry3d::partitioning::BvhNode;

    use crate::geometry::Bounds;
    use crate::math::{Vec3A, Vector};

    /// Returns the test for whether a node overlaps `bounds`.
    #[inline(always)]
    pub fn overlap_test(bounds: &Bounds) -> impl Fn(&BvhNode) -> bool + use<> {
        let wanted = *bounds;
        move |node| bounds_of(node).overlaps(&wanted)
    }

    #[inline(always)]
    pub fn bounds_of(node: &BvhNode) -> Bounds {
        // A zero in the fourth lane takes fewer instructions than the copy of z that `From` puts there.
        let aligned = |corner: Vector| Vec3A::from_vec4(corner.extend(0.0));
        Bounds::new(aligned(node.mins()), aligned(node.maxs()))
    }
}
