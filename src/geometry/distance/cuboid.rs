//! The distance from a segment to a box.

use crate::geometry::separation::{Separation, way_between};
use crate::math::{Mat3A, Vec3A};

/// A box, given by its faces' offsets from the query's origin along its own axes. That form keeps
/// the near faces exact however far away the others are.
#[derive(Clone, Copy)]
pub(crate) struct Cuboid {
    pub axes: Mat3A,
    /// This is false when the box has the world's axes, as a tile does.
    pub is_rotated: bool,
    pub low: Vec3A,
    pub high: Vec3A,
}

impl Cuboid {
    #[inline(always)]
    fn local(&self, v: Vec3A) -> Vec3A {
        if self.is_rotated { self.axes.transpose() * v } else { v }
    }

    #[inline(always)]
    fn outer(&self, local: Vec3A) -> Vec3A {
        if self.is_rotated { self.axes * local } else { local }
    }

    #[inline(always)]
    fn local_extent(&self, direction: Vec3A) -> f32 {
        (direction * self.low).max(direction * self.high).element_sum()
    }

    #[inline]
    pub fn extent(&self, direction: Vec3A) -> f32 {
        self.local_extent(self.local(direction))
    }

    /// Returns the normal of the face that points most nearly along `direction`.
    #[inline]
    pub fn face_normal(&self, direction: Vec3A) -> Vec3A {
        let local = self.local(direction);
        let larger = |a: (f32, Vec3A), b: (f32, Vec3A)| if b.0.abs() > a.0.abs() { b } else { a };
        let across = larger((local.x, self.axes.x_axis), (local.z, self.axes.z_axis));
        let (along, axis) = larger((local.y, self.axes.y_axis), across);
        axis * 1.0_f32.copysign(along)
    }

    /// Does the same among the faces whose planes are under `slack` beyond `point`.
    #[inline]
    pub fn face_normal_at(&self, point: Vec3A, direction: Vec3A, slack: f32) -> Option<Vec3A> {
        let (point, local) = (self.local(point), self.local(direction));
        let gaps = Vec3A::select(local.cmplt(Vec3A::ZERO), point - self.low, self.high - point);
        let cos = Vec3A::select(gaps.cmplt(Vec3A::splat(slack)), local.abs(), Vec3A::NEG_ONE);
        let across = if cos.z > cos.x { 2 } else { 0 };
        let axis = if cos[across] > cos.y { across } else { 1 };
        (cos[axis] >= 0.0).then(|| self.axes.col(axis) * 1.0_f32.copysign(local[axis]))
    }

    /// Returns the normal and the offset of the separating plane that is farthest from `target`.
    #[inline(always)]
    pub fn plane_facing(&self, target: Vec3A) -> (Vec3A, f32) {
        let target = self.local(target);
        let normal =
            way_between(target, self.nearest(target)).map_or(Vec3A::Y, |(normal, _)| normal);
        (self.outer(normal), self.local_extent(normal))
    }

    #[inline]
    pub fn separation(&self, base: Vec3A, core: Vec3A) -> Separation {
        let base = self.local(base);
        self.separation_from_point(base)
            .filter(|found| found.grows_along(core))
            .unwrap_or_else(|| self.separation_beyond_base(base, self.local(core)))
    }

    /// Measures a core whose base is not its closest point. Both are along the box's axes.
    #[inline(never)]
    fn separation_beyond_base(&self, base: Vec3A, core: Vec3A) -> Separation {
        let closest = base + core * self.closest_fraction(base, core);
        self.separation_from_point(closest).unwrap_or_else(|| {
            let axes = Vec3A::AXES.into_iter().chain(Vec3A::AXES.map(|a| a.cross(core)));
            let extent = |normal: Vec3A| self.local_extent(normal);
            let Separation { distance, normal, point } =
                Separation::least_penetration(base, core, axes, extent);
            Separation { distance, normal: self.outer(normal), point: self.outer(point) }
        })
    }

    /// Measures a `point` that is along the box's axes, unless it touches the box.
    #[inline(always)]
    fn separation_from_point(&self, point: Vec3A) -> Option<Separation> {
        let nearest = self.nearest(point);
        let (normal, distance) = way_between(point, nearest)?;
        Some(Separation { distance, normal: self.outer(normal), point: self.outer(nearest) })
    }

    #[inline(always)]
    fn nearest(&self, point: Vec3A) -> Vec3A {
        point.max(self.low).min(self.high)
    }

    /// Returns how far along the core its closest point is. The squared distance's slope is linear
    /// between the places where the core crosses a face's plane, so those bracket its zero exactly.
    fn closest_fraction(&self, base: Vec3A, core: Vec3A) -> f32 {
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
        for fraction in crossings.iter().flat_map(Vec3A::to_array) {
            if fraction > before.0 && fraction < after.0 {
                let here = slope_at(fraction);
                *(if here.1 < 0.0 { &mut before } else { &mut after }) = here;
            }
        }
        before.0 + (after.0 - before.0) * before.1 / (before.1 - after.1)
    }
}
