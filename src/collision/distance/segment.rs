//! Segment against segment, one to a SIMD lane.

use rapier3d::math::Vector;

use super::Gap;
use super::lanes::{Lanes, least_lane, share};

/// The closest point to `point` on each segment from `start` to `start + span`.
#[inline]
pub(super) fn nearest_on(start: Lanes, span: Lanes, point: Lanes) -> Lanes {
    start + span * share(span.dot(point - start), span.dot(span))
}

/// The closest points of the core and of the nearest of three segments, in that order.
pub(super) fn closest_pair(
    start: Lanes,
    span: Lanes,
    base: Vector,
    core: Vector,
) -> (Vector, Vector) {
    let (base, core) = (Lanes::splat(base), Lanes::splat(core));
    // Measuring from the nearest part of a long edge keeps its far ends' rounding out.
    let near = nearest_on(start, span, base);
    let square = core.cross(span);
    let along = share((near - base).cross(span).dot(square), square.dot(square));
    let on_edge = nearest_on(start, span, base + core * along);
    let on_core = nearest_on(base, core, on_edge);
    let nearest = least_lane((on_core - on_edge).dot(on_core - on_edge));
    (on_core.lane(nearest), on_edge.lane(nearest))
}

pub(super) fn gap(a: Vector, b: Vector, base: Vector, core: Vector) -> Gap {
    let (on_core, on_edge) = closest_pair(Lanes::splat(a), Lanes::splat(b - a), base, core);
    Gap::between(on_core, on_edge).unwrap_or_else(|| {
        let beside = core.try_normalize().or((b - a).try_normalize()).unwrap_or(Vector::X);
        let normal = core.cross(b - a).try_normalize().unwrap_or(beside.any_orthonormal_vector());
        Gap { distance: 0.0, normal, point: on_edge }
    })
}
