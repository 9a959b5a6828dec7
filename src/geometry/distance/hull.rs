//! The distance from a segment to a convex hull, in closed form from the hull's faces and edges.
//!
//! GJK leaves a normal tilted by about a thousandth. Along an edge many metres long that is
//! millimetres of distance, which is enough to catch a character on a step of a brush-built level.

use glamx::Vec3A;
use parry3d::math::Vector;
use parry3d::shape::ConvexPolyhedron;

use super::segment::closest_pair;
use crate::geometry::separation::{Separation, nearer_end};
use crate::geometry::vector_x4::VectorX4;
use crate::math::Bound;

/// The most edges that are measured one by one. A hull with more has short edges, on which GJK is
/// exact enough and is faster.
const MAX_EDGES: usize = 96;
/// How far a face's corners may be from its plane, as a fraction of their distance apart. Parry
/// merges triangles that differ by 1.5° into one face, whose plane would then be centimetres out.
const MAX_WARP: f32 = 1.0e-5;
/// The sine of the angle by which a corner may be beyond the nearest edge's plane. Past it, that
/// edge only borders the nearest face, as happens where two faces lie in one plane.
const MAX_SINE_BEYOND_EDGE: f32 = 1.0e-3;

/// What the closed form makes of a hull.
pub(super) enum HullQuery {
    Outside(Separation),
    Inside,
    /// The hull has too many edges, or its faces are not flat and distinct.
    Unsuited,
}

/// Measures the separation of the core from `hull`. Like the result, `base` and `core` are along
/// the hull's axes, and are measured from the point `origin` of its frame.
pub(super) fn separation(
    hull: &ConvexPolyhedron,
    origin: Vector,
    base: Vector,
    core: Vector,
) -> HullQuery {
    let point = |index: u32| hull.points()[index as usize] - origin;
    // The core is inside the hull between these two fractions of its length.
    let (mut enter, mut leave, mut farthest) = (0.0_f32, 1.0_f32, None);
    for face in hull.faces().iter().filter(|_| hull.edges().len() <= MAX_EDGES) {
        let corner = point(hull.vertices_adj_to_face()[face.first_vertex_or_edge as usize]);
        let (height, rate) = (face.normal.dot(base - corner), face.normal.dot(core));
        let distance = height + rate.at_most(0.0);
        if rate < 0.0 {
            enter = enter.at_least(height / -rate);
        } else if height + rate > 0.0 {
            leave = leave.at_most(if height > 0.0 { -1.0 } else { height / -rate });
        }
        if farthest.is_none_or(|(_, most)| distance > most) {
            farthest = Some((face, distance));
        }
    }
    let Some((face, distance)) = farthest else { return HullQuery::Unsuited };
    let (first, count) = (face.first_vertex_or_edge as usize, face.num_vertices_or_edges as usize);
    let (corners, normal) = (&hull.vertices_adj_to_face()[first..first + count], face.normal);
    let (end, mut is_over_face) = (nearer_end(base, core, normal), distance > 0.0);
    for (index, &corner) in corners.iter().enumerate() {
        let edge = point(corners[(index + 1) % count]) - point(corner);
        if edge.dot(normal).powi(2) > MAX_WARP * MAX_WARP * edge.length_squared() {
            return HullQuery::Unsuited;
        }
        is_over_face &= edge.cross(end - point(corner)).dot(normal) >= 0.0;
    }
    if is_over_face {
        return HullQuery::Outside(Separation { distance, normal, point: end - normal * distance });
    }
    if enter <= leave {
        return HullQuery::Inside;
    }
    let is_separating = |found: &Separation| {
        let mut offsets = hull.points().iter().map(|&corner| corner - origin - found.point);
        offsets.all(|offset| {
            found.normal.dot(offset)
                <= MAX_SINE_BEYOND_EDGE * (offset.abs().element_sum() + found.distance)
        })
    };
    let found = nearest_edge(hull, origin, base, core).filter(is_separating);
    found.map_or(HullQuery::Unsuited, HullQuery::Outside)
}

fn nearest_edge(
    hull: &ConvexPolyhedron,
    origin: Vector,
    base: Vector,
    core: Vector,
) -> Option<Separation> {
    let pairs = hull.edges().chunks(3).map(|three| {
        let ends = |end: usize| {
            let index = |lane: usize| three[lane.min(three.len() - 1)].vertices[end] as usize;
            VectorX4::new([0, 1, 2, 0].map(|lane| Vec3A::from(hull.points()[index(lane)] - origin)))
        };
        closest_pair(ends(0), ends(1) - ends(0), base, core)
    });
    let squared = |(on_core, on_edge): &(Vector, Vector)| on_core.distance_squared(*on_edge);
    let (on_core, on_edge) = pairs.min_by(|a, b| squared(a).total_cmp(&squared(b)))?;
    Separation::between(on_core, on_edge)
}

/// Returns the normal of the face that `point`, in the hull's frame, is farthest in front of.
pub(super) fn farthest_face(hull: &ConvexPolyhedron, point: Vector) -> Option<Vector> {
    let heights = hull.faces().iter().map(|face| {
        let corner = hull.vertices_adj_to_face()[face.first_vertex_or_edge as usize];
        (face.normal, face.normal.dot(point - hull.points()[corner as usize]))
    });
    heights.reduce(|best, next| if next.1 > best.1 { next } else { best }).map(|best| best.0)
}
