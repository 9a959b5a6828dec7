//! Rules for single colliders: one-way decks, conveyors, ladders and the like.

use super::math::Vector;
use crate::record::record;

record! {
    /// How one collider treats a character. A value out of range counts as the default.
    #[derive(Clone, Copy, Debug, PartialEq)]
    #[cfg_attr(feature = "hosted", derive(bevy::reflect::Reflect), reflect(no_auto_register))]
    #[non_exhaustive]
    pub struct Surface: Default {
        /// Makes the collider solid from one side only: this is the solid face's normal, in the
        /// collider's frame. It does not change with gravity.
        pub one_way @0: Option<Vector> = Self::PLAIN.one_way,
        /// A conveyor's velocity, in the collider's frame. It is turned to lie along the surface.
        pub velocity @1: Vector = Self::PLAIN.velocity,
        /// The collider's present scale on its own axes. Rapier has no scale, so report it here in
        /// the tick in which you resize the shape, and the rider keeps its place.
        pub scale @2: Vector = Self::PLAIN.scale,
        /// Whether the collider is a ladder, for a character with
        /// [`ladders`](super::ClimbConfig::ladders) on. It may be a sensor, or not solid.
        pub climbable @3: bool = Self::PLAIN.climbable,
        /// Multiplies both grip factors and the acceleration here. Below 1 is ice.
        pub grip @4: f32 = Self::PLAIN.grip,
        /// Whether the collider's motion carries the character. If not, it still supports and pushes.
        pub followed @5: bool = Self::PLAIN.followed,
        /// Whether the character meets the collider at all. If not, it passes through.
        pub solid @6: bool = Self::PLAIN.solid,
    }
}

impl Surface {
    /// The default rules. A tick copies a constant faster than a value that it has just put together.
    pub(crate) const PLAIN: Self = Self {
        one_way: None,
        velocity: Vector::ZERO,
        scale: Vector::ONE,
        climbable: false,
        grip: 1.0,
        followed: true,
        solid: true,
    };

    /// Sets [`one_way`](Self::one_way). A deck that is solid from above takes the direction of up.
    #[must_use]
    pub fn with_one_way(self, solid_face: impl Into<Vector>) -> Self {
        Self { one_way: Some(solid_face.into()), ..self }
    }

    /// Sets [`velocity`](Self::velocity).
    #[must_use]
    pub fn with_velocity(self, velocity: impl Into<Vector>) -> Self {
        Self { velocity: velocity.into(), ..self }
    }

    /// Sets [`scale`](Self::scale).
    #[must_use]
    pub fn with_scale(self, scale: impl Into<Vector>) -> Self {
        Self { scale: scale.into(), ..self }
    }

    /// Sets [`climbable`](Self::climbable).
    #[must_use]
    pub fn with_climbable(self, climbable: bool) -> Self {
        Self { climbable, ..self }
    }

    /// Sets [`grip`](Self::grip).
    #[must_use]
    pub fn with_grip(self, grip: f32) -> Self {
        Self { grip, ..self }
    }

    /// Sets [`followed`](Self::followed).
    #[must_use]
    pub fn with_followed(self, followed: bool) -> Self {
        Self { followed, ..self }
    }

    /// Sets [`solid`](Self::solid).
    #[must_use]
    pub fn with_solid(self, solid: bool) -> Self {
        Self { solid, ..self }
    }
}
