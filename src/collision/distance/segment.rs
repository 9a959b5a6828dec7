//! Segment against segment.

use rapier3d::math::Vector;

use super::Gap;

/// The closest point to `point` on the segment from `start` to `start + span`.
pub(super) fn nearest_on(start: Vector, span: Vector, point: Vector) -> Vector {
    start + span * share(span.dot(point - start), span.length_squared())
}

/// `part / whole`, held between 0 and 1, and 0 for a whole of no size.
fn share(part: f32, whole: f32) -> f32 {
    if part <= 0.0 {
        0.0
    } else if part >= whole {
        1.0
    } else {
        part / whole
    }
}

/// The closest points of the core and of the segment from `a` to `b`, in that order.
pub(super) fn closest_pair(a: Vector, b: Vector, base: Vector, core: Vector) -> (Vector, Vector) {
    let span = b - a;
    // Measuring from the nearest part of a long edge keeps its far ends' rounding out.
    let near = nearest_on(a, span, base);
    let square = core.cross(span);
    let along = share((near - base).cross(span).dot(square), square.length_squared());
    let on_edge = nearest_on(a, span, base + core * along);
    (nearest_on(base, core, on_edge), on_edge)
}

pub(super) fn gap(a: Vector, b: Vector, base: Vector, core: Vector) -> Gap {
    let (on_core, on_edge) = closest_pair(a, b, base, core);
    Gap::between(on_core, on_edge).unwrap_or_else(|| {
        let beside = core.try_normalize().or((b - a).try_normalize()).unwrap_or(Vector::X);
        let normal = core.cross(b - a).try_normalize().unwrap_or(beside.any_orthonormal_vector());
        Gap { distance: 0.0, normal, point: on_edge }
    })
}
