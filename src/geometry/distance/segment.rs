//! The distance from a segment to other segments, one in each SIMD lane.

use crate::geometry::separation::Separation;
use crate::geometry::vector_x4::{VectorX4, clamped_ratio, min_lane};
use crate::math::Vec3A;

/// Returns the closest point to `point` on each segment from `start` to `start + span`.
#[inline]
pub fn closest_on_segment(start: VectorX4, span: VectorX4, point: VectorX4) -> VectorX4 {
    start + span * clamped_ratio(span.dot(point - start), span.dot(span))
}

/// Returns the closest points of the core and of the nearest of four segments, in that order.
pub(super) fn closest_pair(
    start: VectorX4,
    span: VectorX4,
    base: Vec3A,
    core: Vec3A,
) -> (Vec3A, Vec3A) {
    let (base, core) = (VectorX4::splat(base), VectorX4::splat(core));
    // Measuring from the nearest part of a long edge keeps its far ends' rounding out.
    let near = closest_on_segment(start, span, base);
    let perpendicular = core.cross(span);
    let along = clamped_ratio(
        (near - base).cross(span).dot(perpendicular),
        perpendicular.dot(perpendicular),
    );
    let on_edge = closest_on_segment(start, span, base + core * along);
    let on_core = closest_on_segment(base, core, on_edge);
    let nearest = min_lane((on_core - on_edge).dot(on_core - on_edge));
    (on_core.lane(nearest), on_edge.lane(nearest))
}

/// Measures the separation of the core from the segment between `a` and `b`.
pub fn separation(a: Vec3A, b: Vec3A, base: Vec3A, core: Vec3A) -> Separation {
    let (on_core, on_edge) = closest_pair(VectorX4::splat(a), VectorX4::splat(b - a), base, core);
    Separation::between(on_core, on_edge).unwrap_or_else(|| {
        let beside = core.try_normalize().or((b - a).try_normalize()).unwrap_or(Vec3A::X);
        let normal = core.cross(b - a).try_normalize().unwrap_or(beside.any_orthonormal_vector());
        Separation { distance: 0.0, normal, point: on_edge }
    })
}
