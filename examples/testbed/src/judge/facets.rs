//! Colliders as plain triangles in double precision, for the checks that share no geometry with the
//! controller. Every test here is the obvious one.

use std::collections::HashMap;

use sealegs::rapier3d::glamx::{DPose3, DVec3, IVec3};
use sealegs::rapier3d::parry::transformation::convex_hull;
use sealegs::rapier3d::prelude::*;

/// The side of the cells that triangles are filed in, as a share of the level's size.
const CELL_SHARE: f64 = 1.0 / 96.0;

pub type Facet = [DVec3; 3];

/// Triangles that never move, filed by place.
pub struct Terrain {
    facets: Vec<Facet>,
    cell: f64,
    cells: HashMap<IVec3, Vec<usize>>,
}

impl Terrain {
    /// Files the triangles of `colliders`, for searches of about this `radius`.
    pub fn new<'a>(colliders: impl Iterator<Item = &'a Collider>, radius: f64) -> Self {
        let in_world = |collider| {
            let pose = pose_of(collider);
            facets_of(collider).into_iter().map(move |facet| facet.map(|p| pose.transform_point(p)))
        };
        let facets: Vec<_> = colliders.flat_map(in_world).collect();
        let (low, high) = bounds(facets.as_flattened());
        let cell = ((high - low).max_element() * CELL_SHARE).max(4.0 * radius);
        let mut cells = HashMap::<_, Vec<_>>::new();
        for (index, facet) in facets.iter().enumerate() {
            cells_of(facet, 0.0, cell).for_each(|key| cells.entry(key).or_default().push(index));
        }
        Self { facets, cell, cells }
    }

    /// Returns the triangles that may be within `margin` of the box around `points`.
    pub fn near(&self, points: &[DVec3], margin: f64) -> Vec<Facet> {
        let filed = cells_of(points, margin, self.cell).filter_map(|key| self.cells.get(&key));
        let mut indices: Vec<usize> = filed.flatten().copied().collect();
        indices.sort_unstable();
        indices.dedup();
        let facets = indices.into_iter().map(|index| self.facets[index]);
        facets.filter(|facet| gap_between(points, facet) <= margin).collect()
    }
}

pub fn facets_of(collider: &Collider) -> Vec<Facet> {
    let (points, indices) = match collider.shape().as_typed_shape() {
        TypedShape::Cuboid(cuboid) => cuboid.to_trimesh(),
        TypedShape::TriMesh(mesh) => (mesh.vertices().to_vec(), mesh.indices().to_vec()),
        // Parry's own triangles may fold inwards where it has merged two faces that are not quite in one plane.
        TypedShape::ConvexPolyhedron(hull) => convex_hull(hull.points()),
        TypedShape::HeightField(field) => field.to_trimesh(),
        other => panic!("the judge cannot turn {other:?} into triangles"),
    };
    indices.iter().map(|corners| corners.map(|index| points[index as usize].as_dvec3())).collect()
}

pub fn pose_of(collider: &Collider) -> DPose3 {
    DPose3::from_parts(
        collider.translation().as_dvec3(),
        collider.rotation().as_dquat().normalize(),
    )
}

fn bounds(points: &[DVec3]) -> (DVec3, DVec3) {
    points
        .iter()
        .fold((DVec3::MAX, DVec3::MIN), |(low, high), point| (low.min(*point), high.max(*point)))
}

fn cells_of(points: &[DVec3], margin: f64, cell: f64) -> impl Iterator<Item = IVec3> + use<> {
    let (low, high) = bounds(points);
    let [low, high] =
        [low - margin, high + margin].map(|corner| (corner / cell).floor().as_ivec3());
    (low.x..=high.x).flat_map(move |x| {
        (low.y..=high.y).flat_map(move |y| (low.z..=high.z).map(move |z| IVec3::new(x, y, z)))
    })
}

pub fn normal_of([a, b, c]: &Facet) -> DVec3 {
    (b - a).cross(c - a).normalize_or_zero()
}

fn is_over(point: DVec3, normal: DVec3, facet: &Facet) -> bool {
    normal != DVec3::ZERO
        && (0..3)
            .all(|i| (facet[(i + 1) % 3] - facet[i]).cross(point - facet[i]).dot(normal) >= 0.0)
}

/// Returns where the segment from `from` to `to` passes through the triangle, if it does.
pub fn crossing(from: DVec3, to: DVec3, facet: &Facet) -> Option<DVec3> {
    let normal = normal_of(facet);
    let [start, end] = [from, to].map(|point| (point - facet[0]).dot(normal));
    let point = (start * end < 0.0).then(|| from.lerp(to, start / (start - end)));
    point.filter(|&point| is_over(point, normal, facet))
}

/// Returns the gap between the boxes around two sets of points, along the axis where it is widest.
fn gap_between(first: &[DVec3], second: &[DVec3]) -> f64 {
    let ((low, high), (other_low, other_high)) = (bounds(first), bounds(second));
    (low - other_high).max(other_low - high).max_element()
}

/// The closest points of a segment and of something else.
#[derive(Clone, Copy, Debug)]
pub struct Closest {
    pub on_segment: DVec3,
    pub on_other: DVec3,
}

impl Closest {
    pub fn distance(&self) -> f64 {
        self.on_segment.distance(self.on_other)
    }
}

/// Returns the closest points of a segment and of `facets`, if they are under `limit` apart.
pub fn closest_within(segment: [DVec3; 2], facets: &[Facet], limit: f64) -> Option<Closest> {
    facets.iter().fold(None, |best: Option<Closest>, facet| {
        to_facet(segment, facet, best.map_or(limit, |best| best.distance())).or(best)
    })
}

/// Says whether any of `facets` is under `limit` from a segment.
#[allow(dead_code, reason = "only the reference walker needs it")]
pub fn is_within(segment: [DVec3; 2], facets: &[Facet], limit: f64) -> bool {
    facets.iter().any(|facet| to_facet(segment, facet, limit).is_some())
}

/// Returns the closest points of a segment and a triangle, if they are under `limit` apart.
fn to_facet([a, b]: [DVec3; 2], facet: &Facet, limit: f64) -> Option<Closest> {
    if gap_between(&[a, b], facet) >= limit {
        return None;
    }
    let normal = normal_of(facet);
    let heights = [a, b].map(|end| (end - facet[0]).dot(normal));
    if heights[0].min(heights[1]) >= limit || heights[0].max(heights[1]) <= -limit {
        return None;
    }
    let (mut best, mut least) = (None, limit * limit);
    let mut offer = |on_segment: DVec3, on_other: DVec3| {
        if on_segment.distance_squared(on_other) < least {
            least = on_segment.distance_squared(on_other);
            best = Some(Closest { on_segment, on_other });
        }
    };
    if let Some(point) = crossing(a, b, facet) {
        offer(point, point);
    }
    for (end, height) in [(a, heights[0]), (b, heights[1])] {
        if is_over(end, normal, facet) {
            offer(end, end - normal * height);
        }
    }
    // Two segments are closest at an end of one of them, or else where their lines are closest.
    for (c, d) in [(facet[0], facet[1]), (facet[1], facet[2]), (facet[2], facet[0])] {
        offer(a, project(a, c, d));
        offer(b, project(b, c, d));
        offer(project(c, a, b), c);
        let square = (b - a).cross(d - c);
        let share = (c - a).cross(d - c).dot(square) / square.length_squared();
        if (0.0..=1.0).contains(&share) {
            offer(a.lerp(b, share), project(a.lerp(b, share), c, d));
        }
    }
    best
}

/// Returns the nearest point to `point` on the segment from `from` to `to`.
fn project(point: DVec3, from: DVec3, to: DVec3) -> DVec3 {
    let share = (point - from).dot(to - from) / from.distance_squared(to).max(f64::MIN_POSITIVE);
    from + (to - from) * share.clamp(0.0, 1.0)
}
