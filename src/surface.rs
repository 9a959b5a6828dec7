//! Rules for single colliders: one-way decks, conveyors, ladders and the like.

use crate::error::{LARGEST, non_negative, vector};
use crate::math::Vector;
use crate::record::record;

record! {
    /// How one collider treats a character. A value out of range counts as the default.
    #[derive(Clone, Copy, Debug, PartialEq)]
    #[cfg_attr(feature = "bevy", derive(bevy::reflect::Reflect), reflect(no_auto_register))]
    #[non_exhaustive]
    pub struct Surface: Default {
        /// Makes the collider solid from one side only: this is the solid face's normal, in the
        /// collider's frame. It does not change with gravity.
        pub one_way @0: Option<Vector> = None,
        /// A conveyor's velocity, in the collider's frame. It is turned to lie along the surface.
        pub velocity @1: Vector = Vector::ZERO,
        /// The collider's present scale on its own axes. Rapier has no scale, so report it here in
        /// the tick in which you resize the shape, and the rider keeps its place.
        pub scale @2: Vector = Vector::ONE,
        /// Whether the collider is a ladder, for a character with
        /// [`ladders`](crate::ClimbConfig::ladders) on. It may be a sensor, or not solid.
        pub climbable @3: bool = false,
        /// Multiplies both grip factors and the acceleration here. Below 1 is ice.
        pub grip @4: f32 = 1.0,
        /// Whether the collider's motion carries the character. If not, it still supports and pushes.
        pub followed @5: bool = true,
        /// Whether the character meets the collider at all. If not, it passes through.
        pub solid @6: bool = true,
    }
}

impl Surface {
    /// Sets [`one_way`](Self::one_way). A deck that is solid from above takes `Vector::Y`.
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

    /// Returns the same rules with every value in range.
    #[inline(always)]
    pub(crate) fn sanitized(self) -> Self {
        let Self { one_way, velocity, scale, grip, .. } = self;
        let is_plain =
            one_way.is_none() & (velocity == Vector::ZERO) & (scale == Vector::ONE) & (grip == 1.0);
        if is_plain { self } else { self.with_values_in_range() }
    }

    fn with_values_in_range(mut self) -> Self {
        self.one_way = self.one_way.and_then(Vector::try_normalize);
        if vector(&self.velocity).is_err() {
            self.velocity = Vector::ZERO;
        }
        if vector(&self.scale).is_err() || self.scale.min_element() < 1.0 / LARGEST {
            self.scale = Vector::ONE;
        }
        if non_negative(&self.grip).is_err() {
            self.grip = 1.0;
        }
        self
    }
}
