//! Making a prism of a polygon, or of its sum with a rectangle.

use arrayvec::ArrayVec;

use super::distance::prism::{Prism, Side};
use super::primitive::Primitive;
use super::widening::Widening;
use crate::math::{Bound, Vec2};

/// A polygon whose area is under this fraction of its squared length is a segment. Rounding would
/// decide on which side of it a point is.
const SLIVER: f32 = 1.0e-5;
/// A side is level if it is tilted by less than this sine, that of 1°. The top of a tile in a wall that
/// is almost plumb must keep its round corner, or the wall's seam would be a ledge.
const LEVEL_SINE: f32 = 0.02;
/// The outward normals of a rectangle, anticlockwise, and the corner that follows each one.
const NORMALS: [Vec2; 4] = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y];
const CORNERS: [Vec2; 4] = [Vec2::ONE, Vec2::new(-1.0, 1.0), Vec2::NEG_ONE, Vec2::new(1.0, -1.0)];

impl Widening {
    /// Returns the primitive and the border of a widened polygon with this `border`. Its `corners` go
    /// round it either way, and the first four count. It has none if they are not finite.
    #[inline(always)]
    pub fn prism(&self, corners: &[Vec2], border: f32) -> Option<(Primitive, f32)> {
        corners.iter().all(|corner| corner.is_finite()).then_some(())?;
        let (mut prism, first) = (Prism::default(), *corners.first()?);
        list_sides(corners, &mut prism.sides);
        if self.half != Vec2::ZERO {
            let inset = (self.inset - border).at_least(0.0);
            let border = (border - self.inset).at_least(0.0);
            return Some((Primitive::Prism(self.sum(&prism.sides, first, inset)), border));
        }
        Some(match prism.sides.is_empty() {
            true => {
                (Primitive::Segment(first.extend(0.0).into(), first.extend(0.0).into()), border)
            }
            false => (Primitive::Prism(prism), border),
        })
    }

    /// Adds the rectangle to a polygon, or to the `point` that is one with no `sides`. It merges the two
    /// lists of sides in the order of their normals.
    #[inline(never)]
    fn sum(&self, sides: &[Side], point: Vec2, inset: f32) -> Prism {
        let (across, mut sum) = (self.across, Prism::default());
        let corner = |index: usize| across.rotate(CORNERS[index % 4] * self.half);
        let quadrant = |side: &Side| match (across.dot(side.normal), across.perp_dot(side.normal)) {
            (x, y) if x > 0.0 && y >= 0.0 => 0,
            (x, y) if x <= 0.0 && y > 0.0 => 1,
            (x, _) if x < 0.0 => 2,
            _ => 3,
        };
        let mut add = |start: Vec2, normal: Vec2| {
            if sum.sides.last().is_none_or(|last: &Side| last.normal != normal) {
                sum.sides.try_push(Side { start, normal }).ok();
            }
        };
        let own_side =
            |at: Vec2, index: usize| (at + corner(index + 3), across.rotate(NORMALS[index % 4]));
        let mut last = sides.last().map_or(0, quadrant);
        for side in sides {
            // Rounding can make two sides that are almost in line seem to turn back.
            let turns = (quadrant(side) + 4 - last) % 4 % 3;
            for (start, normal) in (1..=turns).map(|turn| own_side(side.start, last + turn)) {
                add(start, normal);
            }
            last += turns;
            add(side.start + corner(last), side.normal);
            last %= 4;
        }
        for (start, normal) in (0..4).filter(|_| sides.is_empty()).map(|at| own_side(point, at)) {
            add(start, normal);
        }
        self.inset_sides(&mut sum, inset);
        sum
    }

    /// Moves each side of `prism` in by `inset`, which also shortens it. The ends of a slope that can be
    /// walked are mitred, or there would be a dip wherever two pieces of it meet.
    fn inset_sides(&self, prism: &mut Prism, inset: f32) {
        let is_slope = |normal: Vec2| {
            self.across.dot(normal).abs() > LEVEL_SINE
                && self.across.perp_dot(normal) > self.floor_cos
        };
        let mut before = prism.sides.last().map_or(Vec2::Y, |side| side.normal);
        for (index, Side { start, normal }) in prism.sides.iter_mut().enumerate() {
            *start -= (before + *normal) * (inset / (1.0 + before.dot(*normal)));
            prism.mitred |=
                u8::from(inset > 0.0 && (is_slope(before) || is_slope(*normal))) << index;
            before = *normal;
        }
    }
}

/// Lists the sides of a convex polygon anticlockwise. A sliver has two, and a point has none.
#[inline(always)]
fn list_sides(corners: &[Vec2], sides: &mut ArrayVec<Side, 8>) {
    // A corner that is repeated adds no side.
    let mut ring = [0, 1, 2, 3].map(|index| corners[index.min(corners.len() - 1)]);
    let farthest = |from: Vec2| {
        let is_farther = |a: Vec2, b: Vec2| a.distance_squared(from) > b.distance_squared(from);
        ring.into_iter().fold(from, |best, next| if is_farther(best, next) { best } else { next })
    };
    let (area, end) = ((ring[2] - ring[0]).perp_dot(ring[3] - ring[1]), farthest(ring[0]));
    if area.abs() <= SLIVER * end.distance_squared(ring[0]) {
        ring = [end, end, end, farthest(end)];
    } else if area < 0.0 {
        ring.reverse();
    }
    for index in 0..4 {
        let (start, along) = (ring[index], ring[index] - ring[(index + 1) % 4]);
        let length = along.length();
        if length > 0.0 {
            sides.push(Side { start, normal: along.perp() / length });
        }
    }
}
