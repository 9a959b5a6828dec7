//! The distance from a segment to a ball, in double precision. The centre of a planet is so far off
//! that single precision would leave its surface uncertain by half a metre.

use crate::geometry::separation::Separation;
use crate::math::{DVec3, Vec3A};

#[derive(Clone)]
pub(crate) struct Ball {
    pub center: DVec3,
    pub radius: f64,
}

impl Ball {
    pub fn separation(&self, base: Vec3A, core: Vec3A) -> Separation {
        let (to_base, span) = (base.as_dvec3() - self.center, core.as_dvec3());
        let along = -to_base.dot(span) / span.length_squared();
        let offset = if along > 0.0 { to_base + span * along.clamp(0.0, 1.0) } else { to_base };
        let beside = || span.normalize_or(DVec3::Y).any_orthonormal_vector();
        let normal = offset.try_normalize().unwrap_or_else(beside);
        Separation {
            distance: (offset.dot(normal) - self.radius) as f32,
            normal: normal.as_vec3a(),
            point: (self.center + normal * self.radius).as_vec3a(),
        }
    }

    /// Returns the greatest `direction · p` over the ball.
    pub fn extent(&self, direction: Vec3A) -> f32 {
        let direction = direction.as_dvec3();
        (direction.dot(self.center) + self.radius * direction.length()) as f32
    }
}
