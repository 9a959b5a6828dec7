//! The distance from a segment to a convex hull, in closed form from the hull's faces and edges.
//!
//! GJK leaves a normal tilted by about a thousandth. Along an edge many metres long that is
//! millimetres of distance, which is enough to catch a character on a step of a brush-built level.

use parry3d::shape::ConvexPolyhedron;

use super::segment::closest_pair;
use crate::geometry::separation::{Separation, nearer_end};
use crate::geometry::vector_x4::VectorX4;
use crate::math::{Bound, Vec3A};

/// The most edges that are measured one by one. A hull with more has short edges, on which GJK is
/// exact enough and is faster.
const MAX_EDGES: usize = 96;
/// How far a face's corners may be from its plane, as a fraction of their distance apart. Parry
/// merges triangles that differ by 1.5° into one face, whose plane would then be centimetres out.
const MAX_WARP: f32 = 1.0e-5;
/// The sine of the angle by which a corner may be beyond the nearest edge's plane. Past it, that
/// edge only borders the nearest face, as happens where two faces lie in one plane.
const MAX_SINE_BEYOND_EDGE: f32 = 1.0e-3;
/// The same sine for the nearest edge of the farthest face, which is tried before all the others.
/// It allows only for rounding, as an edge of another face may be nearer.
const MAX_SINE_BEYOND_RIM: f32 = 4.0e-6;

/// What the closed form makes of a hull.
pub(super) enum HullQuery {
    Outside(Separation),
    Inside,
    /// The hull has too many edges, or its faces are not flat and distinct.
    Unsuited,
}

/// A hull as seen from the point `origin` of its frame. Points are along the hull's axes, and are
/// measured from that origin.
#[derive(Clone, Copy)]
pub(super) struct Hull<'a> {
    pub shape: &'a ConvexPolyhedron,
    pub origin: Vec3A,
    /// A point inside the hull, if its faces' normals are wrong and must be found from its points.
    pub inside: Option<Vec3A>,
}

/// Returns a point inside `shape` if any of its normals is wrong. Parry skews them when it scales a
/// hull unevenly, and leaves them pointing inwards if the triangles were wound that way.
pub(super) fn inside_if_skewed(shape: &ConvexPolyhedron) -> Option<Vec3A> {
    let points = shape.points();
    let sum = points.iter().fold(Vec3A::ZERO, |sum, &point| sum + Vec3A::from(point));
    let inside = sum / points.len() as f32;
    let is_right = |first: u32, count: u32, normal: Vec3A| {
        let corners = &shape.vertices_adj_to_face()[first as usize..];
        let corner = |index: u32| Vec3A::from(points[corners[index as usize] as usize]);
        let (normal, first) = (normal, corner(0));
        let is_in_plane =
            |edge: Vec3A| edge.dot(normal).powi(2) <= MAX_WARP * MAX_WARP * edge.length_squared();
        // Scaling cannot skew a normal that lies along an axis.
        (inside - first).dot(normal) <= 0.0
            && (normal.abs().cmpeq(Vec3A::ONE).any()
                || (is_in_plane(corner(1) - first) && is_in_plane(corner(count - 1) - first)))
    };
    let mut faces = shape.faces().iter().filter(|face| face.num_vertices_or_edges > 2);
    let are_right = faces
        .all(|it| is_right(it.first_vertex_or_edge, it.num_vertices_or_edges, it.normal.into()));
    (!are_right).then_some(inside)
}

/// Returns the normal of a `face` that points away from the point `inside`.
#[cold]
#[inline(never)]
fn normal_from_points(shape: &ConvexPolyhedron, face: usize, inside: Vec3A) -> Vec3A {
    let (corners, at) =
        (corners_of(shape, face), |at: u32| Vec3A::from(shape.points()[at as usize]));
    let first = corners.first().map_or(inside, |&corner| at(corner));
    let fan = corners.windows(2).map(|edge| (at(edge[0]) - first).cross(at(edge[1]) - first));
    let normal = fan.sum::<Vec3A>().normalize_or(shape.faces()[face].normal.into());
    // The two faces of a flat hull are wound opposite ways, and have no inside to point away from.
    if normal.dot(inside - first) > MAX_WARP * inside.distance(first) { -normal } else { normal }
}

#[inline(always)]
fn corners_of(shape: &ConvexPolyhedron, face: usize) -> &[u32] {
    let face = &shape.faces()[face];
    let corners = &shape.vertices_adj_to_face()[face.first_vertex_or_edge as usize..];
    &corners[..face.num_vertices_or_edges as usize]
}

/// One face of a hull, and how far the core is in front of its plane.
#[derive(Clone, Copy)]
struct Facing<'a> {
    normal: Vec3A,
    corners: &'a [u32],
    distance: f32,
}

/// Returns the height of `point` over a face of the hull, and that face's normal. There is no such
/// face if the point is beyond an edge or inside the hull.
pub(crate) fn height_over_face(shape: &ConvexPolyhedron, point: Vec3A) -> Option<(f32, Vec3A)> {
    let hull = Hull { shape, origin: point, inside: inside_if_skewed(shape) };
    let face = hull.farthest_face(Vec3A::ZERO, Vec3A::ZERO)?;
    hull.is_over(&face, Vec3A::ZERO)?.then_some((face.distance, face.normal))
}

impl<'a> Hull<'a> {
    pub fn separation(self, base: Vec3A, core: Vec3A) -> HullQuery {
        let face = (self.shape.edges().len() <= MAX_EDGES).then(|| self.farthest_face(base, core));
        let Some(face @ Facing { normal, distance, .. }) = face.flatten() else {
            return HullQuery::Unsuited;
        };
        let end = nearer_end(base, core, normal);
        match self.is_over(&face, end) {
            None => HullQuery::Unsuited,
            Some(true) => {
                HullQuery::Outside(Separation { distance, normal, point: end - normal * distance })
            }
            Some(false) if distance <= 0.0 && self.is_pierced_by(base, core) => HullQuery::Inside,
            Some(false) => self
                .separation_from_edges(&face, base, core)
                .map_or(HullQuery::Unsuited, HullQuery::Outside),
        }
    }

    /// Returns the normal of the face that `point` is farthest in front of.
    pub fn normal_facing(self, point: Vec3A) -> Option<Vec3A> {
        Some(self.farthest_face(point, Vec3A::ZERO)?.normal)
    }

    /// Returns the greatest `direction · p` over the hull.
    pub fn extent(self, direction: Vec3A) -> f32 {
        let along = self.points().map(|point| direction.dot(point));
        along.fold(f32::NEG_INFINITY, |most, next| if next > most { next } else { most })
    }

    #[inline(always)]
    fn point(self, index: u32) -> Vec3A {
        Vec3A::from(self.shape.points()[index as usize]) - self.origin
    }

    #[inline(always)]
    fn points(self) -> impl Iterator<Item = Vec3A> {
        self.shape.points().iter().map(move |&point| Vec3A::from(point) - self.origin)
    }

    /// Lists the outward normal of each face.
    pub fn normals(self) -> impl Iterator<Item = Vec3A> {
        self.shape.faces().iter().enumerate().map(move |(index, face)| {
            self.inside
                .map_or(face.normal.into(), |inside| normal_from_points(self.shape, index, inside))
        })
    }

    /// Shows `visit` the index, the outward normal and one corner of each face.
    #[inline(always)]
    fn each_face(self, mut visit: impl FnMut(usize, Vec3A, u32)) {
        let (faces, corners) = (self.shape.faces().iter(), self.shape.vertices_adj_to_face());
        // The usual hull gets a loop of its own, with no test in it.
        if self.inside.is_none() {
            for (index, face) in faces.enumerate() {
                visit(index, face.normal.into(), corners[face.first_vertex_or_edge as usize]);
            }
        } else {
            for (index, (face, normal)) in faces.zip(self.normals()).enumerate() {
                visit(index, normal, corners[face.first_vertex_or_edge as usize]);
            }
        }
    }

    /// Returns the normal of the face that points most nearly along `direction`, among those whose
    /// planes are under `slack` beyond `point`.
    #[inline(always)]
    pub fn normal_along(self, direction: Vec3A, point: Vec3A, slack: f32) -> Option<Vec3A> {
        let (mut best, mut most) = (None, 0.0);
        self.each_face(
            #[inline(always)]
            |index, normal, _| {
                // A face that Parry has merged from several is warped, so any corner may count.
                let is_near = |&corner: &u32| normal.dot(self.point(corner) - point) < slack;
                let cos = normal.dot(direction);
                if cos > most && corners_of(self.shape, index).iter().any(is_near) {
                    (best, most) = (Some(normal), cos);
                }
            },
        );
        best
    }

    #[inline(always)]
    fn farthest_face(self, base: Vec3A, core: Vec3A) -> Option<Facing<'a>> {
        let (mut distance, mut farthest) = (f32::NEG_INFINITY, 0);
        self.each_face(
            #[inline(always)]
            |index, normal, corner| {
                let next = normal.dot(base - self.point(corner)) + normal.dot(core).at_most(0.0);
                (distance, farthest) =
                    if next > distance { (next, index) } else { (distance, farthest) };
            },
        );
        let stored = self.shape.faces().get(farthest)?.normal.into();
        let normal = self.inside.map_or(stored, |at| normal_from_points(self.shape, farthest, at));
        Some(Facing { normal, corners: corners_of(self.shape, farthest), distance })
    }

    /// Says whether `point` is straight over the `face`, unless that face is warped.
    #[inline(always)]
    fn is_over(self, face: &Facing, point: Vec3A) -> Option<bool> {
        // A mirrored hull's corners go round the other way.
        let (mut from, mut is_left, mut is_right) = (self.point(*face.corners.last()?), true, true);
        for &corner in face.corners {
            let to = self.point(corner);
            let edge = to - from;
            (edge.dot(face.normal).powi(2) <= MAX_WARP * MAX_WARP * edge.length_squared())
                .then_some(())?;
            let side = edge.cross(point - from).dot(face.normal);
            (is_left, is_right) = (is_left & (side >= 0.0), is_right & (side <= 0.0));
            from = to;
        }
        Some(face.distance > 0.0 && (is_left || is_right))
    }

    fn is_pierced_by(self, base: Vec3A, core: Vec3A) -> bool {
        // The core is inside the hull between these two fractions of its length.
        let (mut enter, mut leave) = (0.0_f32, 1.0_f32);
        for (index, normal) in self.normals().enumerate() {
            let first = self.shape.faces()[index].first_vertex_or_edge as usize;
            let height = normal.dot(base - self.point(self.shape.vertices_adj_to_face()[first]));
            let rate = normal.dot(core);
            if rate < 0.0 {
                enter = enter.at_least(height / -rate);
            } else if height + rate > 0.0 {
                leave = leave.at_most(if height > 0.0 { -1.0 } else { height / -rate });
            }
        }
        // The two faces of a flat hull do not bound it.
        enter <= leave && self.shape.faces().len() > 2
    }

    /// Measures from the nearest edge, which is usually one of those around the farthest `face`.
    fn separation_from_edges(self, face: &Facing, base: Vec3A, core: Vec3A) -> Option<Separation> {
        let (corners, edges) = (face.corners, self.shape.edges());
        let on_rim =
            |index: usize| [corners[index], *corners.get(index + 1).unwrap_or(&corners[0])];
        let found = self.nearest_edge(corners.len(), on_rim, base, core);
        found.filter(|found| self.is_behind(found, MAX_SINE_BEYOND_RIM)).or_else(|| {
            let found = self.nearest_edge(edges.len(), |index| edges[index].vertices, base, core);
            found.filter(|found| self.is_behind(found, MAX_SINE_BEYOND_EDGE))
        })
    }

    /// Measures from the nearest of `count` edges, whose two ends `edge` gives.
    #[inline(always)]
    fn nearest_edge(
        self,
        count: usize,
        edge: impl Fn(usize) -> [u32; 2],
        base: Vec3A,
        core: Vec3A,
    ) -> Option<Separation> {
        let (mut nearest, mut least) = (None, f32::INFINITY);
        for first in (0..count).step_by(4) {
            let lane = |lane: usize| edge((first + lane).min(count - 1));
            let [p, q, r, s] = [lane(0), lane(1), lane(2), lane(3)];
            let at = |index: u32| self.point(index);
            let ends = |end: usize| VectorX4::new([at(p[end]), at(q[end]), at(r[end]), at(s[end])]);
            let (from, to) = (ends(0), ends(1));
            let (on_core, on_edge) = closest_pair(from, to - from, base, core);
            if on_core.distance_squared(on_edge) < least {
                (nearest, least) = (Some((on_core, on_edge)), on_core.distance_squared(on_edge));
            }
        }
        nearest.and_then(|(on_core, on_edge)| Separation::between(on_core, on_edge))
    }

    /// Says whether no corner is beyond the plane that has been `found` by more than this `sine`.
    fn is_behind(self, found: &Separation, sine: f32) -> bool {
        let mut offsets = self.points().map(|corner| corner - found.point);
        offsets.all(|offset| {
            found.normal.dot(offset) <= sine * (offset.abs().element_sum() + found.distance)
        })
    }
}
