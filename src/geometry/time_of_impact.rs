//! Casting a capsule at one piece, by conservative advancement.

use super::cast_shape::{CastShape, SweptShape};
use super::piece::Piece;
use super::separation::Separation;
use crate::math::Vec4Swizzles;

/// The most advancement steps in one cast. Only a tangent graze needs more than five, and it
/// converges too slowly to wait for, so past the cap it counts as a hit.
const MAX_ADVANCEMENTS: usize = 16;

/// Where a cast first touches a piece.
#[derive(Clone, Copy)]
pub(crate) struct Impact {
    /// The fraction of the path that comes before the touch. It is 0 for a cast that starts inside.
    pub fraction: f32,
    pub separation: Separation,
}

/// Finds where a cast first touches `piece`.
///
/// Each step advances to the piece's separating plane and measures again. The piece is convex, so
/// it lies wholly behind that plane, and the shape cannot pass through it at any speed.
pub(crate) fn time_of_impact(piece: &mut Piece, swept: &SweptShape) -> Option<Impact> {
    let CastShape { core, radius, tolerance } = swept.shape;
    // The room in front of the cached plane changes steadily from one end of the path to the other.
    let room_at_ends = |piece: &Piece| {
        let corners = piece.corner_bounds(swept);
        let room = corners.min(corners.yxwz()) - radius;
        (room.x, room.z)
    };
    let (mut at_start, mut at_end) = room_at_ends(piece);
    let (mut fraction, mut advancements) = (0.0, 0);
    loop {
        let room_here = at_start + (at_end - at_start) * fraction;
        if room_here >= 0.0 {
            if at_end >= 0.0 {
                return None;
            }
            fraction += (1.0 - fraction) * room_here / (room_here - at_end);
        }
        let separation = piece.separation(swept.from + swept.travel * fraction, core);
        (at_start, at_end) = room_at_ends(piece);
        if !separation.distance.is_finite() || at_end >= 0.0 {
            return None;
        }
        advancements += 1;
        if separation.distance <= radius + tolerance || advancements == MAX_ADVANCEMENTS {
            return Some(Impact { fraction, separation });
        }
    }
}
