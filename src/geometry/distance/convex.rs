//! The distance from a segment to the remaining convex shapes: cylinders, cones, hulls and custom
//! shapes.

use parry3d::query::PointQuery;
use parry3d::query::details::closest_points_support_map_support_map_with_params as gjk;
use parry3d::query::gjk::{GJKResult, VoronoiSimplex};
use parry3d::shape::{Cone, ConvexPolyhedron, Cylinder, Segment, SharedShape, SupportMap};

use super::hull::{Hull, HullQuery, inside_if_skewed};
use crate::geometry::separation::Separation;
use crate::math::{Mat3, Pose, Vector, reject};

/// How many times the search for the core's closest point halves the core. This many reach `f32`
/// rounding, and fewer would leave the normal tilted.
const BISECTIONS: usize = 22;
/// A face's plane replaces GJK's answer unless it is closer by this fraction of the distance. GJK
/// stops within a thousandth of the answer, which would tilt a flat floor's normal.
const FACE_PREFERENCE: f32 = 1.0e-5;

#[derive(Clone)]
pub(crate) enum ConvexSolid {
    Cylinder(Cylinder),
    Cone(Cone),
    /// Any shape with a support map. A rounded hull stands for its inner hull. A hull whose normals
    /// are wrong comes with a point inside it.
    SupportMapped(SharedShape, Option<Vector>),
}

impl ConvexSolid {
    pub fn support_mapped(shape: &SharedShape) -> Self {
        Self::SupportMapped(shape.clone(), hull_of(shape).and_then(inside_if_skewed))
    }

    fn hull(&self) -> Option<&ConvexPolyhedron> {
        let Self::SupportMapped(shape, _) = self else { return None };
        hull_of(shape)
    }
}

fn hull_of(shape: &SharedShape) -> Option<&ConvexPolyhedron> {
    let rounded = || shape.as_round_convex_polyhedron().map(|round| &round.inner_shape);
    shape.as_convex_polyhedron().or_else(rounded)
}

impl SupportMap for ConvexSolid {
    fn local_support_point(&self, direction: Vector) -> Vector {
        let map: Option<&dyn SupportMap> = match (self, self.hull()) {
            (_, Some(hull)) => Some(hull),
            (Self::Cylinder(cylinder), _) => Some(cylinder),
            (Self::Cone(cone), _) => Some(cone),
            (Self::SupportMapped(shape, _), _) => shape.as_support_map(),
        };
        map.map_or(Vector::ZERO, |map| map.local_support_point(direction))
    }
}

#[derive(Clone)]
pub(crate) struct Convex {
    pub axes: Mat3,
    /// The query's origin in the shape's frame.
    pub query_origin: Vector,
    pub solid: ConvexSolid,
}

impl Convex {
    /// Returns the support function. Like every `local_` value in this file, it is along the
    /// shape's axes, but is measured from `query_origin`.
    fn local_extent(&self, direction: Vector) -> f32 {
        match self.hull() {
            Some(hull) => hull.extent(direction),
            None => direction.dot(self.solid.local_support_point(direction) - self.query_origin),
        }
    }

    fn hull(&self) -> Option<Hull<'_>> {
        let ConvexSolid::SupportMapped(shape, inside) = &self.solid else { return None };
        Some(Hull { shape: hull_of(shape)?, origin: self.query_origin, inside: *inside })
    }

    pub fn extent(&self, direction: Vector) -> f32 {
        self.local_extent(self.axes.mul_transpose_vec3(direction))
    }

    /// Returns the normal and the offset of a separating plane that is cheap to find, and that is
    /// tight if `target` is over a flat top or any face of a hull.
    pub fn plane_facing(&self, target: Vector) -> (Vector, f32) {
        let target = self.axes.mul_transpose_vec3(target);
        let face = self.hull().and_then(|hull| hull.normal_facing(target));
        let normal = face.or_else(|| self.local_face_normal(Vector::Y)).unwrap_or(Vector::Y);
        (self.axes * normal, self.local_extent(normal))
    }

    /// Returns the normal of the flat face that points most nearly along `direction`, if any.
    pub fn face_normal(&self, direction: Vector) -> Option<Vector> {
        let local = self.axes.mul_transpose_vec3(direction);
        self.local_face_normal(local).map(|face| self.axes * face)
    }

    /// Does the same among a hull's faces whose planes are under `slack` beyond `point`.
    pub fn hull_face_at(&self, point: Vector, direction: Vector, slack: f32) -> Option<Vector> {
        let [point, direction] = [point, direction].map(|v| self.axes.mul_transpose_vec3(v));
        Some(self.axes * self.hull()?.normal_along(direction, point, slack)?)
    }

    pub fn is_hull(&self) -> bool {
        self.solid.hull().is_some()
    }

    fn local_face_normal(&self, direction: Vector) -> Option<Vector> {
        // A flat end is the nearest face to a direction that is within 45° of the shape's axis.
        let is_end_on = 2.0 * direction.y * direction.y > direction.length_squared();
        match self.solid {
            ConvexSolid::Cylinder(_) => is_end_on.then(|| Vector::Y * direction.y.signum()),
            ConvexSolid::Cone(_) => (is_end_on && direction.y < 0.0).then_some(Vector::NEG_Y),
            ConvexSolid::SupportMapped(..) => {
                self.hull()?.normal_along(direction, Vector::ZERO, f32::INFINITY)
            }
        }
    }

    pub fn separation(&self, base: Vector, core: Vector) -> Separation {
        let (base, core) = (self.axes.mul_transpose_vec3(base), self.axes.mul_transpose_vec3(core));
        let outside = match &self.solid {
            ConvexSolid::Cylinder(cylinder) => self.separation_by_projection(cylinder, base, core),
            ConvexSolid::Cone(cone) => self.separation_by_projection(cone, base, core),
            ConvexSolid::SupportMapped(..) => {
                match self.hull().map(|hull| hull.separation(base, core)) {
                    Some(HullQuery::Outside(found)) => Some(found),
                    Some(HullQuery::Inside) => None,
                    Some(HullQuery::Unsuited) | None => self.separation_by_gjk(base, core),
                }
            }
        };
        let found = outside.unwrap_or_else(|| self.least_penetration(base, core));
        Separation {
            distance: found.distance,
            normal: self.axes * found.normal,
            point: self.axes * found.point,
        }
    }

    /// Bisects the core with a round shape's exact point projection. GJK converges slowly on these.
    fn separation_by_projection(
        &self,
        shape: &impl PointQuery,
        base: Vector,
        core: Vector,
    ) -> Option<Separation> {
        let separation_at = |fraction: f32| {
            let point = self.query_origin + base + core * fraction;
            let found = Separation::between(point, shape.project_local_point(point, true).point)?;
            Some(Separation {
                point: base + core * fraction - found.normal * found.distance,
                ..found
            })
        };
        let mut found = separation_at(0.0)?;
        if found.grows_along(core) {
            return Some(found);
        }
        found = separation_at(1.0)?;
        if found.grows_along(-core) {
            return Some(found);
        }
        let (mut before, mut after) = (0.0, 1.0);
        for _ in 0..BISECTIONS {
            let middle = 0.5 * (before + after);
            found = separation_at(middle)?;
            *(if found.normal.dot(core) < 0.0 { &mut before } else { &mut after }) = middle;
        }
        Some(found)
    }

    fn separation_by_gjk(&self, base: Vector, core: Vector) -> Option<Separation> {
        let (pose, segment) =
            (Pose::from_translation(self.query_origin + base), Segment::new(Vector::ZERO, core));
        let found = gjk(&pose, &self.solid, &segment, f32::MAX, &mut VoronoiSimplex::new(), None);
        let GJKResult::ClosestPoints(on_shape, _, normal) = found else { return None };
        let along = |normal| Separation::from_plane(base, core, normal, self.local_extent(normal));
        let rough = along(normal);
        let face = self.local_face_normal(normal).map(along);
        let flat = face.filter(|face| face.distance >= rough.distance * (1.0 - FACE_PREFERENCE));
        let found = flat.unwrap_or(rough);
        // GJK's point is a little way behind the plane, and a separation's point is on it.
        let point = found.point + reject(on_shape - self.query_origin - found.point, found.normal);
        (found.distance > 0.0).then_some(Separation { point, ..found })
    }

    fn least_penetration(&self, base: Vector, core: Vector) -> Separation {
        let radial = (self.query_origin + base).with_y(0.0).normalize_or(Vector::X);
        let side = match self.solid {
            ConvexSolid::Cone(cone) => radial * (2.0 * cone.half_height) + Vector::Y * cone.radius,
            _ => core.cross(Vector::Y),
        };
        let axes = [Vector::Y, radial, side, Vector::X, Vector::Z];
        let axes = axes.into_iter().chain(self.hull().into_iter().flat_map(Hull::normals));
        Separation::least_penetration(base, core, axes, |normal| self.local_extent(normal))
    }
}
