//! What gives way, and in what order, when the contact planes leave the capsule no room.

use parry3d::math::Vector;

use super::constraints::Constraints;
use super::contact_plane::ContactPlane;
use super::nearby_collider::ColliderKind;
use crate::geometry::Plane;
use crate::math::Bound;

/// How far a light body may enter the skin before it pushes the capsule, in capsule radii for a
/// body as heavy as the character. A lighter body may enter farther in proportion. Without the
/// allowance, a thrown pebble would displace the character before an impulse could stop the pebble.
const LIGHT_BODY_ALLOWANCE: f32 = 0.5;

/// One degree of giving way. Each variant also gives up what those before it do.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Relaxation {
    /// Every plane holds.
    None,
    /// One-way decks let go, dynamic bodies and characters stop pushing, and this fraction of the
    /// skin is given up.
    Skin(f32),
    /// Dynamic bodies and characters stop blocking too, and all the skin is given up.
    LooseBodies,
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
    Relaxation::LooseBodies,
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
            Self::LooseBodies => 1.0,
        }
    }

    /// Returns what is left of a `contact` plane. A body that stops pushing lets the base stay at
    /// `unmoved`.
    #[inline(always)]
    pub fn apply(
        self,
        constraints: &Constraints,
        contact: &ContactPlane,
        unmoved: Vector,
    ) -> Option<Plane> {
        let (capsule, collider) = (constraints.capsule, &constraints.colliders[contact.collider]);
        let is_loose = !matches!(collider.kind, ColliderKind::Fixed | ColliderKind::Mover);
        if (self.gives_way() && !collider.is_solid()) || (is_loose && self >= Self::LooseBodies) {
            return None;
        }
        let mut plane = contact.plane;
        let without_push = plane.offset.at_most(plane.normal.dot(unmoved));
        // Another character never pushes. Nor is its skin entered, which would force it to move.
        if collider.kind == ColliderKind::Character {
            // At the start of a move, its plane may stop the carry.
            let is_start = unmoved == constraints.carry;
            return Some(if is_start { plane } else { Plane { offset: without_push, ..plane } });
        }
        if is_loose && self.gives_way() {
            plane.offset = without_push;
        } else if let ColliderKind::Light { mass } = collider.kind
            && !contact.is_driven
        {
            let allowance = LIGHT_BODY_ALLOWANCE * capsule.radius * constraints.own_mass / mass;
            plane.offset = without_push.at_least(plane.offset - allowance);
        }
        plane.offset -= self.skin_fraction() * capsule.skin;
        Some(plane)
    }
}
