//! Segment against box.

use glamx::Mat3;
use rapier3d::math::Vector;

use super::Gap;

/// A box, given by its faces' offsets from the character along its own axes. That form keeps the
/// near faces exact however far away the others are.
#[derive(Clone, Copy)]
pub(in crate::collision) struct Cuboid {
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
    pub fn face(&self, direction: Vector) -> Vector {
        let local = self.to_local(direction);
        let larger = |a: (f32, Vector), b: (f32, Vector)| if b.0.abs() > a.0.abs() { b } else { a };
        let across = larger((local.x, self.axes.x_axis), (local.z, self.axes.z_axis));
        let (along, axis) = larger((local.y, self.axes.y_axis), across);
        axis * 1.0_f32.copysign(along)
    }

    pub fn gap(&self, base: Vector, core: Vector) -> Gap {
        let (base, core) = (self.to_local(base), self.to_local(core));
        let gap_at = |point: Vector| Gap::between(point, self.nearest(point));
        let gap = gap_at(base)
            .filter(|gap| gap.grows_along(core))
            .or_else(|| gap_at(base + core * self.closest_share(base, core)))
            .unwrap_or_else(|| {
                let axes = Vector::AXES.into_iter().chain(Vector::AXES.map(|a| a.cross(core)));
                Gap::way_out(base, core, axes, |normal| self.local_extent(normal))
            });
        Gap { distance: gap.distance, normal: self.axes * gap.normal, point: self.axes * gap.point }
    }

    #[inline]
    fn nearest(&self, point: Vector) -> Vector {
        point.max(self.low).min(self.high)
    }

    /// How far along the core its closest point is. The squared distance's slope is linear between
    /// the places where the core crosses a face's plane, so those bracket its zero exactly.
    fn closest_share(&self, base: Vector, core: Vector) -> f32 {
        let slope_at = |share: f32| {
            let point = base + core * share;
            (share, core.dot(point - self.nearest(point)))
        };
        let (mut before, mut after) = (slope_at(0.0), slope_at(1.0));
        if before.1 >= 0.0 {
            return 0.0;
        }
        if after.1 <= 0.0 {
            return 1.0;
        }
        let crossings = [(self.low - base) / core, (self.high - base) / core];
        for share in crossings.iter().flat_map(Vector::to_array) {
            if share > before.0 && share < after.0 {
                let here = slope_at(share);
                *(if here.1 < 0.0 { &mut before } else { &mut after }) = here;
            }
        }
        before.0 + (after.0 - before.0) * before.1 / (before.1 - after.1)
    }
}
