//! A character in a plane, as the kernel sees it.
//!
//! Seen from the side, it is the kernel's capsule with its third axis locked. Seen from above, it is a
//! ball that walks on a floor under the plane, and each piece is a wall. Whatever else its shape has
//! is added to the pieces.

use crate::error::{if_set, non_negative, unit, vector};
use crate::geometry::Widening;
use crate::handle::{ColliderHandle, Index};
use crate::math::{Vec2, Vec3A};
use crate::record::record;

/// The collider that a character which is seen from above stands on when it is over no platform. It is
/// in no set, and the adapter answers for it.
pub(crate) fn bare_floor() -> ColliderHandle {
    ColliderHandle(Index::from_raw_parts(u32::MAX - 1, 0))
}

record! {
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub(crate) struct Silhouette {
        /// The half extents of the rectangle that is added to every piece.
        pub spread @0: Vec2 => vector,
        /// The radius of a box's corners, which is the thin capsule's with its skin. A capsule has none.
        pub corner @1: Option<f32> => if_set(non_negative),
        /// The up axis of a character that is seen from above, which is one way along z.
        pub overhead @2: Option<Vec3A> => if_set(unit),
        /// The cosine of the slope limit, less an allowance for rounding.
        pub floor_cos @3: f32,
    }
}

impl Silhouette {
    /// Says whether anything is added to the pieces. For a capsule that is seen from the side, nothing is.
    #[inline(always)]
    pub fn widens(&self) -> bool {
        self.spread != Vec2::ZERO
    }

    /// Returns what is added to the pieces around a character that has this `up` axis.
    #[inline]
    pub fn widening(&self, up: Vec3A) -> Widening {
        let (across, floor_cos) = match self.overhead {
            Some(_) => (Vec2::X, 1.0),
            None => (Vec2::new(up.y, -up.x), self.floor_cos),
        };
        Widening { half: self.spread, inset: self.corner.unwrap_or(0.0), across, floor_cos }
    }
}
