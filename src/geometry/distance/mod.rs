//! The distance from a segment, the capsule's core, to each kind of convex shape.
//!
//! The distance to a convex shape is a convex function along the segment. So if the distance grows
//! away from one end, that end is the closest point. Floors, walls and ceilings all finish at that
//! first test.

pub(super) mod ball;
pub(super) mod convex;
pub(super) mod cuboid;
pub(super) mod hull;
#[cfg(feature = "dim2")]
pub(super) mod prism;
pub(super) mod segment;
#[cfg(test)]
mod tests;
pub(super) mod triangle;
