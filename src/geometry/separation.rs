//! The result of a distance query: a signed distance, a normal and a closest point.

use crate::math::Vec3A;

/// Two points closer than this, in the world's length unit, count as touching. The direction
/// between them would be mostly rounding, so it is not used as a normal.
pub(super) const TOUCHING_DISTANCE: f32 = 1.0e-5;
/// A normal whose cosine with the core is under this counts as perpendicular to it. Without the
/// allowance, rounding would send every plumb wall down the slow search along the core.
const PERPENDICULAR_COS: f32 = 1.0e-6;

/// The shortest way between a shape and the core.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Separation {
    /// The distance. When the core is inside the shape, it is the negated penetration depth.
    pub distance: f32,
    /// The unit direction from the shape to the core. The whole shape lies behind it.
    pub normal: Vec3A,
    /// The shape's closest point.
    pub point: Vec3A,
}

impl Separation {
    /// Returns the separation of two closest points, unless they touch.
    #[inline]
    pub(super) fn between(on_core: Vec3A, on_shape: Vec3A) -> Option<Self> {
        let (normal, distance) = way_between(on_core, on_shape)?;
        Some(Self { distance, normal, point: on_shape })
    }

    /// Returns the separation from the half-space of points with `normal · p ≤ extent`.
    pub(super) fn from_plane(base: Vec3A, core: Vec3A, normal: Vec3A, extent: f32) -> Self {
        let nearest = nearer_end(base, core, normal);
        let distance = normal.dot(nearest) - extent;
        Self { distance, normal, point: nearest - normal * distance }
    }

    /// Returns the shortest way out for a core that is inside a shape, trying both senses of each
    /// of `axes`. `extent` says how far the shape reaches along a direction.
    pub(super) fn least_penetration(
        base: Vec3A,
        core: Vec3A,
        axes: impl IntoIterator<Item = Vec3A>,
        extent: impl Fn(Vec3A) -> f32,
    ) -> Self {
        let along = |normal| Self::from_plane(base, core, normal, extent(normal));
        axes.into_iter()
            .filter_map(Vec3A::try_normalize)
            .flat_map(|axis| [along(axis), along(-axis)])
            .reduce(|best, next| if next.distance > best.distance { next } else { best })
            .unwrap_or_else(|| along(Vec3A::Y))
    }

    /// Says whether the distance stays or grows as the core's point moves along `direction`.
    #[inline]
    pub(super) fn grows_along(&self, direction: Vec3A) -> bool {
        self.normal.dot(direction) >= -PERPENDICULAR_COS * direction.abs().element_sum()
    }
}

/// Returns the unit direction and the distance from one closest point to the other, unless they touch.
#[inline(always)]
pub(super) fn way_between(on_core: Vec3A, on_shape: Vec3A) -> Option<(Vec3A, f32)> {
    let offset = on_core - on_shape;
    let distance = offset.length();
    (distance > TOUCHING_DISTANCE).then(|| (offset / distance, distance))
}

/// Returns the end of the core that is nearer to a plane behind it with this `normal`.
#[inline]
pub(super) fn nearer_end(base: Vec3A, core: Vec3A, normal: Vec3A) -> Vec3A {
    if normal.dot(core) < 0.0 { base + core } else { base }
}
