//! Widening the pieces in a plane, so that a thin capsule meets them as a box would.
//!
//! A box touches a polygon just when its middle touches their Minkowski sum. The capsule's core
//! stands for the box's height. The rest of the box is added to each polygon, and the sum's sides
//! are then moved in by the capsule's radius. The box so rests exactly on any side, level or sloped,
//! and only its corners are round.

use crate::math::{Vec2, Vec3A};

/// A normal has no part along an axis if its cosine with that axis is under this.
const SQUARE_COS: f32 = 1.0e-3;

/// The rectangle that is added to every piece in a plane. The default adds nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Widening {
    /// The rectangle's half extents, along `across` and square to it.
    pub half: Vec2,
    /// How far the sum's sides are then moved in.
    pub inset: f32,
    /// The unit direction of the rectangle's first axis.
    pub across: Vec2,
    /// The least cosine between the second axis and the normal of a side that can be walked.
    pub floor_cos: f32,
}

impl Widening {
    /// Says whether a box that has the world's axes is still a box when it is widened.
    #[inline]
    pub fn keeps_boxes(&self) -> bool {
        self.across.y == 0.0 || self.half == Vec2::ZERO
    }

    /// Returns how much farther than a piece its widened one reaches along each of the world's axes.
    #[inline]
    pub fn reach(&self) -> Vec3A {
        let (Self { half, inset, .. }, across) = (*self, self.across.abs());
        (across * half.x + Vec2::new(across.y, across.x) * half.y - inset).extend(0.0).into()
    }

    /// Returns how far a side with this `normal` moves out.
    #[inline]
    pub fn extent(&self, normal: Vec3A) -> f32 {
        let own =
            Vec2::new(self.across.dot(normal.truncate()), self.across.perp_dot(normal.truncate()));
        own.abs().dot(self.half) - self.inset
    }

    /// Returns the move that takes a point of such a side to the widened piece.
    pub fn shift_of(&self, normal: Vec3A) -> Vec3A {
        let normal = normal.truncate();
        let part = |axis: Vec2, half: f32| match axis.dot(normal) {
            cos if cos.abs() < SQUARE_COS => Vec2::ZERO,
            cos => axis * half.copysign(cos),
        };
        let corner = part(self.across, self.half.x) + part(self.across.perp(), self.half.y);
        (corner - normal * self.inset).extend(0.0).into()
    }
}
