//! How one character reads the world.

use super::body::BodyRef;
use super::broad_phase::Margins;
use super::collider::ColliderRef;
use super::filter::Filter;
use super::handover::Rules;
use super::pieces::PlainShape;
use super::silhouette::{Silhouette, bare_floor};
use super::world::{StepOrder, WorldView};
use crate::error::{LARGEST, non_negative, vector};
use crate::handle::RigidBodyHandle;
use crate::math::{Bound, Vector};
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
    /// What the character is like, if it is in a plane.
    pub silhouette: Option<&'a Silhouette>,
}

impl QueryContext<'_> {
    /// Says whether the character collides with `collider`.
    #[inline(always)]
    pub fn admits(&self, collider: ColliderRef) -> bool {
        !self.is_sensor(collider) && self.notices(collider)
    }

    /// Returns the same field, so that the compiler knows that there is none with no plane built.
    #[inline(always)]
    pub fn silhouette(&self) -> Option<&Silhouette> {
        self.silhouette.filter(|_| cfg!(feature = "dim2"))
    }

    #[inline(always)]
    pub fn is_top_down(&self) -> bool {
        self.silhouette().is_some_and(|silhouette| silhouette.overhead.is_some())
    }

    /// Returns the most by which a point of a widened piece is off its collider.
    #[inline(always)]
    pub fn spread(&self) -> f32 {
        self.silhouette().map_or(0.0, |silhouette| silhouette.spread.length())
    }

    /// Says whether `collider` is a sensor to this character.
    #[inline(always)]
    pub fn is_sensor(&self, collider: ColliderRef) -> bool {
        collider.is_sensor() && !self.is_floor(collider)
    }

    /// Says whether `collider` lies under a character that is seen from above. That is so if it blocks
    /// nothing, and is a kinematic platform, a raft that the rules say is not solid, a conveyor or ice.
    #[inline(always)]
    pub fn is_floor(&self, collider: ColliderRef) -> bool {
        self.is_top_down()
            && (collider.handle() == bare_floor()
                || ((collider.is_sensor() || self.surfaces.is_some())
                    && self.is_floor_by(collider, &self.given_surface(collider))))
    }

    /// Says whether a `collider` with this `surface` blocks nothing, and carries what is over it or
    /// changes its grip.
    #[inline(never)]
    fn is_floor_by(&self, collider: ColliderRef, surface: &Surface) -> bool {
        let carries = |body: BodyRef| {
            let is_vehicle = if body.is_dynamic() { !surface.solid } else { !body.is_fixed() };
            is_vehicle && surface.followed && self.world.own_collider_of(body).is_none()
        };
        (collider.is_sensor() || !surface.solid)
            && ((surface.velocity, surface.grip) != (Vector::ZERO, 1.0)
                || self.world.parent_of(collider).is_some_and(carries))
    }

    /// Returns the shape of the `ground`, if it is a plain one. From above, only the bare floor has one.
    #[inline(always)]
    pub fn plain_ground<'c>(&self, ground: ColliderRef<'c>) -> Option<PlainShape<'c>> {
        match self.is_top_down() {
            true => (ground.handle() == bare_floor()).then_some(PlainShape::BareFloor),
            false => ground.plain_shape(),
        }
    }

    /// Says whether the character would collide with `collider` if that were no sensor.
    #[inline(always)]
    pub fn notices(&self, collider: ColliderRef) -> bool {
        (self.filter.notices(collider) || (self.is_top_down() && collider.handle() == bare_floor()))
            && self.own_body.zip(collider.parent()).is_none_or(|(own, parent)| {
                parent != own && !self.world.is_passenger(collider, own)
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
    #[inline(always)]
    pub fn surface(&self, collider: ColliderRef) -> Surface {
        if self.surfaces.is_none() || (self.is_top_down() && collider.handle() == bare_floor()) {
            return Surface::PLAIN;
        }
        let given = self.given_surface(collider);
        match self.is_top_down() && self.is_floor_by(collider, &given) {
            true => Surface { solid: true, one_way: None, ..given },
            false => given,
        }
    }

    #[inline(always)]
    fn given_surface(&self, collider: ColliderRef) -> Surface {
        let given = self.surfaces.and_then(|rules| rules.surface(collider));
        given.map_or(Surface::PLAIN, Surface::sanitized)
    }
}

impl Surface {
    /// Returns the same rules with every value in range.
    #[inline(always)]
    fn sanitized(self) -> Self {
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
