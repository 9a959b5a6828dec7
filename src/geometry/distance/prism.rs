//! The distance from a segment to a prism: a convex polygon in the plane, drawn out along z for ever.

use arrayvec::ArrayVec;

use crate::geometry::separation::{Separation, TOUCHING_DISTANCE};
use crate::math::{Bound, Vec2, Vec3A};

/// A unit vector lies in the plane if its z is under this. Turning one about an axis in the plane
/// leaves a little rounding there.
const IN_PLANE: f32 = 1.0e-3;

/// One side of a polygon, which runs anticlockwise from `start` to the start of the next side.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Side {
    pub start: Vec2,
    pub normal: Vec2,
}

/// A polygon of up to four corners, or its sum with a rectangle. With two sides it is a segment.
#[derive(Clone, Debug, Default)]
pub(crate) struct Prism {
    pub(in crate::geometry) sides: ArrayVec<Side, 8>,
    /// One bit for each side whose start is mitred. Near such a corner, a distance is that to the plane
    /// of one of its two sides, so whatever keeps a distance from the prism goes round it sharply.
    pub(in crate::geometry) mitred: u8,
}

impl Prism {
    pub fn extent(&self, direction: Vec3A) -> f32 {
        if direction.z.abs() > IN_PLANE {
            return f32::INFINITY;
        }
        let heights = self.sides.iter().map(|side| side.start.dot(direction.truncate()));
        heights.fold(f32::NEG_INFINITY, Bound::at_least)
    }

    /// Returns the normal that points most nearly along `direction`, among the sides that are under
    /// `slack` beyond `point`.
    pub fn face_normal_at(&self, point: Vec3A, direction: Vec3A, slack: f32) -> Option<Vec3A> {
        let (point, direction) = (point.truncate(), direction.truncate());
        let (mut best, mut best_cos) = (None, 0.0);
        for &Side { start, normal } in &self.sides {
            if normal.dot(direction) > best_cos && normal.dot(start - point) < slack {
                (best, best_cos) = (Some(normal.extend(0.0)), normal.dot(direction));
            }
        }
        best.map(Vec3A::from)
    }

    #[inline]
    pub fn separation(&self, base: Vec3A, core: Vec3A) -> Separation {
        self.separation_from_point(base)
            .filter(|found| found.grows_along(core.with_z(0.0)))
            .unwrap_or_else(|| self.separation_beyond_base(base, core))
    }

    /// Measures a `point`, unless it touches the prism or is inside it.
    #[inline]
    fn separation_from_point(&self, point: Vec3A) -> Option<Separation> {
        let (mut end, at) = (self.sides.first()?.start, point.truncate());
        let (mut is_outside, mut corner) = (self.sides.len() == 2, 0);
        for (index, &Side { start, normal }) in self.sides.iter().enumerate().rev() {
            let (height, along) = (normal.dot(at - start), normal.perp());
            let is_abreast = along.dot(at - start) >= 0.0 && along.dot(at - end) <= 0.0;
            if is_abreast && height >= -TOUCHING_DISTANCE {
                let (normal, distance) = (Vec3A::from(normal.extend(0.0)), height);
                let found = Separation { distance, normal, point: point - normal * distance };
                return (height > TOUCHING_DISTANCE).then_some(found);
            }
            if start.distance_squared(at) < self.sides[corner].start.distance_squared(at) {
                corner = index;
            }
            (is_outside, end) = (is_outside || height > 0.0, start);
        }
        let Side { start, normal } = Some(self.sides[corner]).filter(|_| is_outside)?;
        if self.mitred >> corner & 1 == 0 {
            return Separation::between(point, start.extend(point.z).into());
        }
        let other = self.sides[(corner + self.sides.len() - 1) % self.sides.len()].normal;
        let normal = if (normal - other).dot(at - start) >= 0.0 { normal } else { other };
        Some(Separation::from_plane(
            point,
            Vec3A::ZERO,
            normal.extend(0.0).into(),
            normal.dot(start),
        ))
    }

    /// Measures a core whose base is not its closest point.
    #[inline(never)]
    fn separation_beyond_base(&self, base: Vec3A, core: Vec3A) -> Separation {
        let core = core.with_z(0.0);
        if let Some(found) =
            self.separation_from_point(base + core).filter(|found| found.grows_along(-core))
        {
            return found;
        }
        // What is left is a corner beside the core, or an overlap. Either way, the best of the
        // separating axes gives the answer.
        let across = core.truncate().perp().try_normalize();
        let sides = self.sides.iter().map(|side| (side.normal, side.start));
        let corners = across.into_iter().flat_map(|axis| [axis, -axis]).filter_map(|normal| {
            let corners = self.sides.iter().map(|side| side.start);
            Some((normal, corners.max_by(|a, b| a.dot(normal).total_cmp(&b.dot(normal)))?))
        });
        let along = |(normal, on): (Vec2, Vec2)| {
            Separation::from_plane(base, core, normal.extend(0.0).into(), normal.dot(on))
        };
        let beside = |(normal, corner): (Vec2, Vec2)| Separation {
            point: corner.extend(base.z).into(),
            ..along((normal, corner))
        };
        (corners.map(beside).chain(sides.map(along)))
            .reduce(|best, next| if next.distance > best.distance { next } else { best })
            .unwrap_or_else(|| along((Vec2::Y, Vec2::ZERO)))
    }
}
