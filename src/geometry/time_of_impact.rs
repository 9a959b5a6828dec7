//! Casting a capsule at one piece, by conservative advancement.

use parry3d::math::Vector;

use super::piece::{CastShape, Piece};
use super::separation::Separation;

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

/// Finds where `shape`, moving from `from` to `to`, first touches `piece`.
///
/// Each step advances to the piece's separating plane and measures again. The piece is convex, so
/// it lies wholly behind that plane, and the shape cannot pass through it at any speed.
pub(crate) fn time_of_impact(
    piece: &mut Piece,
    from: Vector,
    to: Vector,
    shape: CastShape,
) -> Option<Impact> {
    let CastShape { core, radius, tolerance } = shape;
    let (mut fraction, mut impact) = (0.0, None);
    for _ in 0..MAX_ADVANCEMENTS {
        let room_here = piece.distance_bound(from + (to - from) * fraction, core) - radius;
        if room_here >= 0.0 {
            let room_at_end = piece.distance_bound(to, core) - radius;
            if room_at_end >= 0.0 {
                return None;
            }
            fraction += (1.0 - fraction) * room_here / (room_here - room_at_end);
        }
        let separation = piece.separation(from + (to - from) * fraction, core);
        if !separation.distance.is_finite() || piece.distance_bound(to, core) >= radius {
            return None;
        }
        impact = Some(Impact { fraction, separation });
        if separation.distance <= radius + tolerance {
            break;
        }
    }
    impact
}
