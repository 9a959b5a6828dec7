//! What gives way, and in what order, when the contact planes leave the capsule no room.

use super::capsule::Capsule;
use super::contact_plane::{ContactPlane, Priority};
use super::path::Goal;
use crate::geometry::Plane;
use crate::math::Bound;

/// One degree of giving way. Each variant also gives up what those before it do.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Relaxation {
    /// Every plane holds.
    None,
    /// Passable planes let go, yielding ones stop pushing, and this fraction of the skin is given up.
    Skin(f32),
    /// Yielding planes let go too, and all the skin is given up. One that only blocks never lets go,
    /// and gives way only as far as the others push the capsule.
    Bare,
}

/// The relaxations, in the order in which they are tried. If all of them fail, the capsule is
/// crushed.
pub(super) const RELAXATIONS: [Relaxation; 7] = [
    Relaxation::None,
    Relaxation::Skin(0.0),
    Relaxation::Skin(0.25),
    Relaxation::Skin(0.5),
    Relaxation::Skin(0.75),
    Relaxation::Skin(1.0),
    Relaxation::Bare,
];

impl Relaxation {
    pub fn gives_way(self) -> bool {
        self != Self::None
    }

    /// Returns the fraction of the skin that is given up.
    pub fn skin_fraction(self) -> f32 {
        match self {
            Self::None => 0.0,
            Self::Skin(fraction) => fraction,
            Self::Bare => 1.0,
        }
    }

    /// Returns what is left of a `contact` plane.
    #[inline(always)]
    pub fn apply(self, capsule: &Capsule, contact: &ContactPlane, goal: &Goal) -> Option<Plane> {
        let ContactPlane { mut plane, firmness, .. } = *contact;
        let without_push = plane.offset.at_most(plane.normal.dot(goal.unmoved));
        plane.offset = match (firmness.priority, self) {
            // The skin is kept, since entering it would force the other side to move.
            (_, Self::None) if firmness.only_blocks() && goal.is_at_carry => return Some(plane),
            _ if firmness.only_blocks() => return Some(Plane { offset: without_push, ..plane }),
            (Priority::Passable, Self::Skin(_) | Self::Bare) | (Priority::Yielding, Self::Bare) => {
                return None;
            }
            (Priority::Yielding, Self::Skin(_)) => without_push,
            _ => without_push.at_least(plane.offset - firmness.allowance),
        };
        plane.offset -= self.skin_fraction() * capsule.skin;
        Some(plane)
    }
}
