//! The distance from a segment, the capsule's core, to each kind of convex shape.
//!
//! The distance to a convex shape is convex along the segment, so if it grows away from either
//! end, that end is the closest point. Floors, walls and ceilings all finish at that first test.

mod convex;
mod cuboid;
mod fence;
mod lanes;
mod quartet;
mod segment;
#[cfg(test)]
mod tests;
mod triangle;

use rapier3d::math::Vector;

pub(super) use convex::{Convex, Solid};
pub(super) use cuboid::Cuboid;
pub(super) use fence::Fence;
pub(super) use lanes::Lanes;
pub(super) use quartet::Quartet;
use triangle::Triangle;

/// Points closer than this, in the world's units, give no normal worth trusting.
const TOUCHING: f32 = 1.0e-5;
/// A normal that leans along the core by less than this share is square to it.
const SQUARE: f32 = 1.0e-6;

/// The shortest way between a shape and the core.
#[derive(Clone, Copy, Debug)]
pub(super) struct Gap {
    /// Zero or less when the core is inside: then it is the way out along `normal`.
    pub distance: f32,
    /// From the shape to the core. The whole shape lies behind it.
    pub normal: Vector,
    /// The shape's closest point.
    pub point: Vector,
}

impl Gap {
    #[inline]
    fn between(on_core: Vector, on_shape: Vector) -> Option<Self> {
        let offset = on_core - on_shape;
        let distance = offset.length();
        (distance > TOUCHING).then(|| Self { distance, normal: offset / distance, point: on_shape })
    }

    /// Whether the distance stays or grows as the core's point moves along `direction`.
    #[inline]
    fn grows_along(&self, direction: Vector) -> bool {
        self.normal.dot(direction) >= -SQUARE * direction.abs().element_sum()
    }

    /// The gap to the plane with this `normal` that a shape reaches up to `extent`.
    fn to_plane(base: Vector, core: Vector, normal: Vector, extent: f32) -> Self {
        let nearest = nearer_end(base, core, normal);
        let distance = normal.dot(nearest) - extent;
        Self { distance, normal, point: nearest - normal * distance }
    }

    /// The shortest way out for a core inside a shape, along either sense of each of `axes`.
    fn way_out(
        base: Vector,
        core: Vector,
        axes: impl IntoIterator<Item = Vector>,
        extent: impl Fn(Vector) -> f32,
    ) -> Self {
        let along = |normal| Self::to_plane(base, core, normal, extent(normal));
        axes.into_iter()
            .filter_map(Vector::try_normalize)
            .flat_map(|axis| [along(axis), along(-axis)])
            .reduce(|best, gap| if gap.distance > best.distance { gap } else { best })
            .unwrap_or_else(|| along(Vector::Y))
    }
}

/// The end of the core that is nearer to a plane with this `normal` behind it.
#[inline]
pub(super) fn nearer_end(base: Vector, core: Vector, normal: Vector) -> Vector {
    if normal.dot(core) < 0.0 { base + core } else { base }
}

/// A convex shape, relative to the character.
#[derive(Clone)]
pub(super) enum Form {
    Triangle(Triangle),
    Cuboid(Cuboid),
    /// A ball's centre or a capsule's core, from one end to the other.
    Segment(Vector, Vector),
    /// Everything with `normal · p ≤ extent`.
    HalfSpace {
        normal: Vector,
        extent: f32,
    },
    Convex(Convex),
}

impl Form {
    /// The gap to the segment from `base` to `base + core`.
    #[inline]
    pub fn gap(&self, base: Vector, core: Vector) -> Gap {
        match self {
            Self::Triangle(triangle) => triangle.gap(base, core),
            Self::Cuboid(cuboid) => cuboid.gap(base, core),
            Self::Segment(a, b) => segment::gap(*a, *b, base, core),
            Self::HalfSpace { normal, extent } => Gap::to_plane(base, core, *normal, *extent),
            Self::Convex(convex) => convex.gap(base, core),
        }
    }

    /// The most that `direction · p` reaches over the shape.
    #[inline(always)]
    pub fn extent(&self, direction: Vector) -> f32 {
        match self {
            Self::Triangle(triangle) => triangle.extent(direction),
            Self::Cuboid(cuboid) => cuboid.extent(direction),
            Self::Segment(a, b) => direction.dot(*a).max(direction.dot(*b)),
            Self::HalfSpace { normal, extent } if *normal == direction => *extent,
            Self::HalfSpace { .. } => f32::INFINITY,
            Self::Convex(convex) => convex.extent(direction),
        }
    }

    /// The normal of the flat face that looks most nearly along `direction`, if there is one.
    #[inline(always)]
    pub fn face(&self, direction: Vector) -> Option<Vector> {
        match self {
            Self::Triangle(triangle) => triangle.face(direction),
            Self::Cuboid(cuboid) => Some(cuboid.face(direction)),
            Self::Segment(..) => None,
            Self::HalfSpace { normal, .. } => Some(*normal),
            Self::Convex(convex) => convex.face(direction),
        }
    }
}
