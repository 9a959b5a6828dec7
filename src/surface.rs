//! Rules for single colliders: one-way decks, conveyors, ladders and the like.

use std::collections::HashMap;
use std::sync::Arc;

use foldhash::fast::FixedState;
use rapier3d::prelude::Collider;

use crate::error::{LARGEST, non_negative, vector};
use crate::handle::ColliderHandle;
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

/// Tells [`step_with`](crate::CharacterController::step_with) the rules of each collider near
/// the character. Use [`SurfaceMap`], or implement it to read `user_data` or your own components.
pub trait Surfaces {
    /// The rules for one collider. It may be asked more than once in a step, and about colliders
    /// that the character does not touch.
    fn surface(&self, handle: ColliderHandle, collider: &Collider) -> Surface {
        let _ = (handle, collider);
        Surface::default()
    }

    /// Gives these rules as a map, if they are one. A character can remember only a map.
    #[doc(hidden)]
    fn as_map(&self) -> Option<&SurfaceMap> {
        None
    }
}

/// Rules by collider handle. A collider with no entry is plain.
///
/// A character shares the map that it was last stepped with, so that its queries follow the same
/// rules. The first change to a map after a step therefore copies it.
#[derive(Clone, Debug, Default)]
pub struct SurfaceMap {
    rules: Arc<HashMap<ColliderHandle, Surface, FixedState>>,
}

impl SurfaceMap {
    /// An empty map.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets a collider's rules, and returns the ones that it had.
    pub fn insert(&mut self, collider: ColliderHandle, surface: Surface) -> Option<Surface> {
        let same = self.rules.get(&collider).copied().filter(|old| *old == surface);
        same.or_else(|| Arc::make_mut(&mut self.rules).insert(collider, surface))
    }

    /// Makes a collider plain again, and returns the rules that it had.
    pub fn remove(&mut self, collider: ColliderHandle) -> Option<Surface> {
        self.rules.get(&collider)?;
        Arc::make_mut(&mut self.rules).remove(&collider)
    }

    /// A collider's rules.
    #[inline]
    pub fn get(&self, collider: ColliderHandle) -> Surface {
        self.rules.get(&collider).copied().unwrap_or_default()
    }

    /// Says whether both maps share one table.
    #[inline]
    pub(crate) fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.rules, &other.rules)
    }
}

impl Surfaces for SurfaceMap {
    fn surface(&self, handle: ColliderHandle, _: &Collider) -> Surface {
        self.get(handle)
    }

    fn as_map(&self) -> Option<&SurfaceMap> {
        Some(self)
    }
}
