//! The distance from a segment to the remaining convex shapes: cylinders, cones, hulls and custom
//! shapes.

use parry3d::query::PointQuery;
use parry3d::query::details::closest_points_support_map_support_map_with_params as gjk;
use parry3d::query::gjk::{GJKResult, VoronoiSimplex};
use parry3d::shape::{Cone, ConvexPolyhedron, Cylinder, Segment, SharedShape, SupportMap};

use super::hull::{Hull, HullQuery, inside_if_skewed};
use crate::geometry::separation::Separation;
use crate::math::{Mat3A, Pose, Vec3A, Vector, reject};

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
    SupportMapped(SharedShape, Option<Vec3A>),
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
    pub axes: Mat3A,
    /// The query's origin in the shape's frame.
    pub query_origin: Vec3A,
    pub solid: ConvexSolid,
}

impl Convex {
    /// Returns the support function. Like every `local_` value in this file, it is along the
    /// shape's axes, but is measured from `query_origin`.
    fn local_extent(&self, direction: Vec3A) -> f32 {
        match self.hull() {
            Some(hull) => hull.extent(direction),
            None => {
                let farthest = Vec3A::from(self.solid.local_support_point(direction.into()));
                direction.dot(farthest - self.query_origin)
            }
        }
    }

    fn hull(&self) -> Option<Hull<'_>> {
        let ConvexSolid::SupportMapped(shape, inside) = &self.solid else { return None };
        Some(Hull { shape: hull_of(shape)?, origin: self.query_origin, inside: *inside })
    }

    pub fn extent(&self, direction: Vec3A) -> f32 {
        self.local_extent(self.local(direction))
    }

    /// Returns the normal and the offset of a separating plane that is cheap to find, and that is
    /// tight if `target` is over a flat top or any face of a hull.
    pub fn plane_facing(&self, target: Vec3A) -> (Vec3A, f32) {
        let target = self.local(target);
        let face = self.hull().and_then(|hull| hull.normal_facing(target));
        let normal = face.or_else(|| self.local_face_normal(Vec3A::Y)).unwrap_or(Vec3A::Y);
        (self.axes * normal, self.local_extent(normal))
    }

    /// Returns the normal of the flat face that points most nearly along `direction`, if any.
    pub fn face_normal(&self, direction: Vec3A) -> Option<Vec3A> {
        let local = self.local(direction);
        self.local_face_normal(local).map(|face| self.axes * face)
    }

    /// Does the same among a hull's faces whose planes are under `slack` beyond `point`.
    pub fn hull_face_at(&self, point: Vec3A, direction: Vec3A, slack: f32) -> Option<Vec3A> {
        let [point, direction] = [point, direction].map(|v| self.local(v));
        Some(self.axes * self.hull()?.normal_along(direction, point, slack)?)
    }

    fn local(&self, v: Vec3A) -> Vec3A {
        self.axes.transpose() * v
    }

    pub fn is_hull(&self) -> bool {
        self.solid.hull().is_some()
    }

    fn local_face_normal(&self, direction: Vec3A) -> Option<Vec3A> {
        // A flat end is the nearest face to a direction that is within 45° of the shape's axis.
        let is_end_on = 2.0 * direction.y * direction.y > direction.length_squared();
        match self.solid {
            ConvexSolid::Cylinder(_) => is_end_on.then(|| Vec3A::Y * direction.y.signum()),
            ConvexSolid::Cone(_) => (is_end_on && direction.y < 0.0).then_some(Vec3A::NEG_Y),
            ConvexSolid::SupportMapped(..) => {
                self.hull()?.normal_along(direction, Vec3A::ZERO, f32::INFINITY)
            }
        }
    }

    pub fn separation(&self, base: Vec3A, core: Vec3A) -> Separation {
        let (base, core) = (self.local(base), self.local(core));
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
        base: Vec3A,
        core: Vec3A,
    ) -> Option<Separation> {
        let separation_at = |fraction: f32| {
            let point = self.query_origin + base + core * fraction;
            let found = Separation::between(
                point,
                shape.project_local_point(point.into(), true).point.into(),
            )?;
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

    fn separation_by_gjk(&self, base: Vec3A, core: Vec3A) -> Option<Separation> {
        let (pose, segment) = (
            Pose::from_translation((self.query_origin + base).into()),
            Segment::new(Vector::ZERO, core.into()),
        );
        let found = gjk(&pose, &self.solid, &segment, f32::MAX, &mut VoronoiSimplex::new(), None);
        let GJKResult::ClosestPoints(on_shape, _, normal) = found else { return None };
        let normal = Vec3A::from(normal);
        let along = |normal| Separation::from_plane(base, core, normal, self.local_extent(normal));
        let rough = along(normal);
        let face = self.local_face_normal(normal).map(along);
        let flat = face.filter(|face| face.distance >= rough.distance * (1.0 - FACE_PREFERENCE));
        let found = flat.unwrap_or(rough);
        // GJK's point is a little way behind the plane, and a separation's point is on it.
        let point = found.point
            + reject(Vec3A::from(on_shape) - self.query_origin - found.point, found.normal);
        (found.distance > 0.0).then_some(Separation { point, ..found })
    }

    fn least_penetration(&self, base: Vec3A, core: Vec3A) -> Separation {
        let radial = (self.query_origin + base).with_y(0.0).normalize_or(Vec3A::X);
        let side = match self.solid {
            ConvexSolid::Cone(cone) => radial * (2.0 * cone.half_height) + Vec3A::Y * cone.radius,
            _ => core.cross(Vec3A::Y),
        };
        let axes = [Vec3A::Y, radial, side, Vec3A::X, Vec3A::Z];
        let axes = axes.into_iter().chain(self.hull().into_iter().flat_map(Hull::normals));
        Separation::least_penetration(base, core, axes, |normal| self.local_extent(normal))
    }
}
