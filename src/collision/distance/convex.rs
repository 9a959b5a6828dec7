//! Segment against the remaining convex shapes: cylinders, cones, hulls and custom shapes.

use glamx::Mat3;
use rapier3d::math::{Pose, Vector};
use rapier3d::parry::query::PointQuery;
use rapier3d::parry::query::details::closest_points_support_map_support_map_with_params as gjk;
use rapier3d::parry::query::gjk::{GJKResult, VoronoiSimplex};
use rapier3d::parry::shape::{Cone, ConvexPolyhedron, Cylinder, Segment, SharedShape, SupportMap};

use super::Gap;

/// Halvings of the core in the search for its closest point: enough to reach `f32` rounding.
const BISECTIONS: usize = 22;
/// A face's plane replaces GJK's answer unless it is this share closer. GJK stops within a
/// thousandth, which would tilt a flat floor's normal.
const FACE_PREFERENCE: f32 = 1.0e-5;

#[derive(Clone)]
pub(in crate::collision) enum Solid {
    Cylinder(Cylinder),
    Cone(Cone),
    /// Any shape with a support map. A rounded hull stands for its inner hull.
    Mapped(SharedShape),
}

impl Solid {
    fn hull(&self) -> Option<&ConvexPolyhedron> {
        let Self::Mapped(shape) = self else { return None };
        let rounded = || shape.as_round_convex_polyhedron().map(|round| &round.inner_shape);
        shape.as_convex_polyhedron().or_else(rounded)
    }

    fn faces(&self) -> impl Iterator<Item = Vector> {
        self.hull().into_iter().flat_map(|hull| hull.faces()).map(|face| face.normal)
    }
}

impl SupportMap for Solid {
    fn local_support_point(&self, direction: Vector) -> Vector {
        let map: Option<&dyn SupportMap> = match (self, self.hull()) {
            (_, Some(hull)) => Some(hull),
            (Self::Cylinder(cylinder), _) => Some(cylinder),
            (Self::Cone(cone), _) => Some(cone),
            (Self::Mapped(shape), _) => shape.as_support_map(),
        };
        map.map_or(Vector::ZERO, |map| map.local_support_point(direction))
    }
}

#[derive(Clone)]
pub(in crate::collision) struct Convex {
    pub axes: Mat3,
    /// The character's place in the shape's frame.
    pub eye: Vector,
    pub solid: Solid,
}

impl Convex {
    /// Like every `local_` value here, this is along the shape's axes but measured from `eye`.
    fn local_extent(&self, direction: Vector) -> f32 {
        direction.dot(self.solid.local_support_point(direction) - self.eye)
    }

    pub fn extent(&self, direction: Vector) -> f32 {
        self.local_extent(self.axes.mul_transpose_vec3(direction))
    }

    pub fn face(&self, direction: Vector) -> Option<Vector> {
        let local = self.axes.mul_transpose_vec3(direction);
        self.local_face(local).map(|face| self.axes * face)
    }

    fn local_face(&self, direction: Vector) -> Option<Vector> {
        let is_end_on = 2.0 * direction.y * direction.y > direction.length_squared();
        match self.solid {
            Solid::Cylinder(_) => is_end_on.then(|| Vector::Y * direction.y.signum()),
            Solid::Cone(_) => (is_end_on && direction.y < 0.0).then_some(Vector::NEG_Y),
            Solid::Mapped(_) => {
                self.solid.faces().max_by(|a, b| a.dot(direction).total_cmp(&b.dot(direction)))
            }
        }
    }

    pub fn gap(&self, base: Vector, core: Vector) -> Gap {
        let (base, core) = (self.axes.mul_transpose_vec3(base), self.axes.mul_transpose_vec3(core));
        let outside = match &self.solid {
            Solid::Cylinder(cylinder) => self.gap_by_projection(cylinder, base, core),
            Solid::Cone(cone) => self.gap_by_projection(cone, base, core),
            Solid::Mapped(_) => self.gap_by_gjk(base, core),
        };
        let gap = outside.unwrap_or_else(|| self.way_out(base, core));
        Gap { distance: gap.distance, normal: self.axes * gap.normal, point: self.axes * gap.point }
    }

    /// Round shapes have exact point projections, while GJK only creeps up on them.
    fn gap_by_projection(
        &self,
        shape: &impl PointQuery,
        base: Vector,
        core: Vector,
    ) -> Option<Gap> {
        let gap_at = |share: f32| {
            let point = self.eye + base + core * share;
            let gap = Gap::between(point, shape.project_local_point(point, true).point)?;
            Some(Gap { point: base + core * share - gap.normal * gap.distance, ..gap })
        };
        let mut gap = gap_at(0.0)?;
        if gap.grows_along(core) {
            return Some(gap);
        }
        gap = gap_at(1.0)?;
        if gap.grows_along(-core) {
            return Some(gap);
        }
        let (mut before, mut after) = (0.0, 1.0);
        for _ in 0..BISECTIONS {
            let middle = 0.5 * (before + after);
            gap = gap_at(middle)?;
            *(if gap.normal.dot(core) < 0.0 { &mut before } else { &mut after }) = middle;
        }
        Some(gap)
    }

    fn gap_by_gjk(&self, base: Vector, core: Vector) -> Option<Gap> {
        let (pose, segment) =
            (Pose::from_translation(self.eye + base), Segment::new(Vector::ZERO, core));
        let found = gjk(&pose, &self.solid, &segment, f32::MAX, &mut VoronoiSimplex::new(), None);
        let GJKResult::ClosestPoints(on_shape, _, normal) = found else { return None };
        let along = |normal| Gap::to_plane(base, core, normal, self.local_extent(normal));
        let rough = along(normal);
        let face = self.local_face(normal).map(along);
        let flat = face.filter(|face| face.distance >= rough.distance * (1.0 - FACE_PREFERENCE));
        let gap = flat.unwrap_or(rough);
        (gap.distance > 0.0).then_some(Gap { point: on_shape - self.eye, ..gap })
    }

    fn way_out(&self, base: Vector, core: Vector) -> Gap {
        let radial = (self.eye + base).with_y(0.0).normalize_or(Vector::X);
        let side = match self.solid {
            Solid::Cone(cone) => radial * (2.0 * cone.half_height) + Vector::Y * cone.radius,
            _ => core.cross(Vector::Y),
        };
        let axes = [Vector::Y, radial, side, Vector::X, Vector::Z];
        let axes = axes.into_iter().chain(self.solid.faces());
        Gap::way_out(base, core, axes, |normal| self.local_extent(normal))
    }
}
