//! The capsule's situation in one tick, from which everything near it is seen.

use glamx::DVec3;
use parry3d::bounding_volume::Aabb;
use rapier3d::prelude::{ColliderHandle, Vector};

use super::capsule::Capsule;
use crate::backend::QueryContext;
use crate::math::COORDINATE_ROUNDING;
use crate::support::RiddenBody;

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
}

impl<'a> Viewpoint<'a> {
    /// Makes the viewpoint of a capsule that nothing supports.
    #[inline]
    pub fn new(query: &'a QueryContext<'a>, capsule: Capsule, origin: DVec3) -> Self {
        let (carry, target) = (Vector::ZERO, Vector::ZERO);
        Self { query, capsule, origin, ridden: None, ground: None, carry, target }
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
