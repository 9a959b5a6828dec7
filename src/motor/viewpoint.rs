//! The capsule's situation in one tick, from which everything near it is seen.

use glamx::DVec3;
use parry3d::bounding_volume::Aabb;
use rapier3d::prelude::{ColliderHandle, Vector};

use super::capsule::Capsule;
use crate::backend::{Margins, QueryContext};
use crate::math::COORDINATE_ROUNDING;
use crate::support::RiddenBody;

/// The gap within which a character gives way to another, in capsule radii. Too short holds the
/// other one to a crawl at a low tick rate, and too long makes each tick look at more neighbours.
pub(super) const GIVE_WAY_RANGE: f32 = 0.35;

/// The capsule, where it starts the tick, and what it starts on.
pub(crate) struct Viewpoint<'a> {
    pub(super) query: &'a QueryContext<'a>,
    pub(super) capsule: Capsule,
    /// The base's position in the world as the tick starts. The motor's positions are relative to
    /// it.
    pub(super) origin: DVec3,
    pub(super) ridden: Option<&'a RiddenBody>,
    /// The collider underfoot as the tick starts.
    pub(super) ground: Option<ColliderHandle>,
    /// Where the base would end the tick with no effort of the character's own.
    pub(super) carry: Vector,
    /// Where the base is heading.
    pub(super) target: Vector,
    /// Whether the character walks among others, and so may press them for room.
    pub(super) is_walking: bool,
    /// The part of the move that takes the capsule out of the characters that it overlaps.
    pub(super) forced_move: Vector,
}

impl<'a> Viewpoint<'a> {
    /// Makes the viewpoint of a capsule that nothing supports.
    #[inline]
    pub fn new(query: &'a QueryContext<'a>, capsule: Capsule, origin: DVec3) -> Self {
        let ([carry, target, forced_move], is_walking) = ([Vector::ZERO; 3], false);
        let (ridden, ground) = (None, None);
        Self { query, capsule, origin, ridden, ground, carry, target, is_walking, forced_move }
    }

    /// Sets the body that the capsule is attached to, and the collider that it stands on.
    #[inline]
    pub fn supported_by(
        self,
        ridden: Option<&'a RiddenBody>,
        ground: Option<ColliderHandle>,
    ) -> Self {
        Self { ridden, ground, ..self }
    }

    /// Returns the margins to search with, for a capsule that is carried by `carry` and moves by
    /// `own_move` as well. Another character is assumed to be carried alike, and to move as far.
    #[inline]
    pub(super) fn margins(&self, carry: Vector, own_move: Vector) -> Margins {
        let own_move = own_move.abs().max(Vector::splat(GIVE_WAY_RANGE * self.capsule.radius));
        let characters = (carry.abs() + own_move).max_element();
        Margins { movers: self.query.max_mover_travel(), characters }
    }

    /// Returns how far the character's own body moved in the world's last step, beyond the carry.
    pub(super) fn last_own_move(&self) -> Option<Vector> {
        let world = self.query.world;
        Some(world.body(self.query.own_body?)?.linear_velocity() * world.params.dt - self.carry)
    }

    /// Converts one of the motor's positions to a position in the world.
    #[inline]
    pub(super) fn to_world(&self, point: Vector) -> DVec3 {
        self.origin + point.as_dvec3()
    }

    /// Returns a box in the world that is sure to contain the motor's `bounds`.
    #[inline]
    pub(super) fn bounds_in_world(&self, bounds: &Aabb) -> Aabb {
        let center = self.origin.as_vec3();
        let rounding = center.abs() * COORDINATE_ROUNDING;
        Aabb::new(center + bounds.mins - rounding, center + bounds.maxs + rounding)
    }
}
