//! How one character reads the world.

use super::broad_phase::Margins;
use super::collider::ColliderRef;
use super::filter::Filter;
use super::handover::Rules;
use super::world::{StepOrder, WorldView};
use crate::handle::RigidBodyHandle;
use crate::math::Bound;
use crate::surface::Surface;

/// The world, and the choices that decide what one character sees of it.
pub(crate) struct QueryContext<'a> {
    pub world: &'a WorldView<'a>,
    /// The game's rules for single colliders, if it gave any.
    pub surfaces: Option<&'a dyn Rules>,
    pub order: StepOrder,
    pub filter: Filter,
    pub own_body: Option<RigidBodyHandle>,
    /// The character's mass, which divides dynamic bodies into light and heavy ones.
    pub own_mass: f32,
    /// Whether other characters' heads are ground for this one.
    pub stands_on_heads: bool,
    /// The speed of the fastest body that must be seen coming.
    pub max_mover_speed: f32,
    /// A body counts as teleported if it moves farther in one tick than both this distance and what
    /// `max_mover_speed` allows.
    pub teleport_distance: f32,
    /// Whether the character was crushed in its last tick. Whatever it overlaps has then come over
    /// it, and it is on the right side of everything.
    pub was_crushed: bool,
}

impl QueryContext<'_> {
    /// Says whether the character collides with `collider`.
    #[inline]
    pub fn admits(&self, collider: ColliderRef) -> bool {
        !collider.is_sensor() && self.notices(collider)
    }

    /// Says whether the character would collide with `collider` if that were no sensor.
    #[inline]
    pub fn notices(&self, collider: ColliderRef) -> bool {
        self.filter.notices(collider)
            && self.own_body.is_none_or(|own| {
                collider.parent() != Some(own) && !self.world.is_passenger(collider, own)
            })
    }

    /// Returns how far the fastest expected body goes in one step of the world.
    #[inline]
    pub fn max_mover_travel(&self) -> f32 {
        self.max_mover_speed * self.world.params.dt
    }

    /// Returns the farthest that a body can go in one step of the world without having teleported.
    #[inline]
    pub fn longest_move(&self) -> f32 {
        self.max_mover_travel().at_least(self.teleport_distance)
    }

    /// Returns the margins within which any body or character may arrive in one step of the world.
    #[inline]
    pub fn widest_margins(&self) -> Margins {
        let travel = self.max_mover_travel();
        Margins { movers: travel, characters: travel }
    }

    /// Returns the game's rules for `collider`, with every value in range.
    #[inline]
    pub fn surface(&self, collider: ColliderRef) -> Surface {
        self.surfaces.map_or_else(Surface::default, |rules| rules.surface(collider).sanitized())
    }
}
