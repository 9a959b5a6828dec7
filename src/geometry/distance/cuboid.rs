//! The distance from a segment to a box.

use glamx::Mat3;
use parry3d::math::Vector;

use crate::geometry::separation::Separation;

/// A box, given by its faces' offsets from the query's origin along its own axes. That form keeps
/// the near faces exact however far away the others are.
#[derive(Clone, Copy)]
pub(crate) struct Cuboid {
    pub axes: Mat3,
    pub low: Vector,
    pub high: Vector,
}

impl Cuboid {
    #[inline]
    fn to_local(self, v: Vector) -> Vector {
        self.axes.mul_transpose_vec3(v)
    }

    #[inline]
    fn local_extent(&self, direction: Vector) -> f32 {
        (direction * self.low).max(direction * self.high).element_sum()
    }

    #[inline]
    pub fn extent(&self, direction: Vector) -> f32 {
        self.local_extent(self.to_local(direction))
    }

    #[inline]
    pub fn face_normal(&self, direction: Vector) -> Vector {
        let local = self.to_local(direction);
        let larger = |a: (f32, Vector), b: (f32, Vector)| if b.0.abs() > a.0.abs() { b } else { a };
        let across = larger((local.x, self.axes.x_axis), (local.z, self.axes.z_axis));
        let (along, axis) = larger((local.y, self.axes.y_axis), across);
        axis * 1.0_f32.copysign(along)
    }

    /// Returns the normal and the offset of the separating plane that is farthest from `target`.
    #[inline(always)]
    pub fn plane_facing(&self, target: Vector) -> (Vector, f32) {
        let target = self.to_local(target);
        let found = Separation::between(target, self.nearest(target));
        let normal = found.map_or(Vector::Y, |found| found.normal);
        (self.axes * normal, self.local_extent(normal))
    }

    pub fn separation(&self, base: Vector, core: Vector) -> Separation {
        let (base, core) = (self.to_local(base), self.to_local(core));
        let separation_at = |point: Vector| Separation::between(point, self.nearest(point));
        let found = separation_at(base)
            .filter(|found| found.grows_along(core))
            .or_else(|| separation_at(base + core * self.closest_fraction(base, core)))
            .unwrap_or_else(|| {
                let axes = Vector::AXES.into_iter().chain(Vector::AXES.map(|a| a.cross(core)));
                Separation::least_penetration(base, core, axes, |normal| self.local_extent(normal))
            });
        Separation {
            distance: found.distance,
            normal: self.axes * found.normal,
            point: self.axes * found.point,
        }
    }

    #[inline]
    fn nearest(&self, point: Vector) -> Vector {
        point.max(self.low).min(self.high)
    }

    /// Returns how far along the core its closest point is. The squared distance's slope is linear
    /// between the places where the core crosses a face's plane, so those bracket its zero exactly.
    fn closest_fraction(&self, base: Vector, core: Vector) -> f32 {
        let slope_at = |fraction: f32| {
            let point = base + core * fraction;
            (fraction, core.dot(point - self.nearest(point)))
        };
        let (mut before, mut after) = (slope_at(0.0), slope_at(1.0));
        if before.1 >= 0.0 {
            return 0.0;
        }
        if after.1 <= 0.0 {
            return 1.0;
        }
        let crossings = [(self.low - base) / core, (self.high - base) / core];
        for fraction in crossings.iter().flat_map(Vector::to_array) {
            if fraction > before.0 && fraction < after.0 {
                let here = slope_at(fraction);
                *(if here.1 < 0.0 { &mut before } else { &mut after }) = here;
            }
        }
        before.0 + (after.0 - before.0) * before.1 / (before.1 - after.1)
    }
}
