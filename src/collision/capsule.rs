//! The character's shape, and the tolerances that scale with it.

use glamx::Vec3A;
use rapier3d::prelude::{Aabb, Vector};

use crate::config::CharacterConfig;
use crate::math::{across, sin_cos};

/// A seam shallower than this share of the skin is slid over without being felt.
const SLOP_SHARE: f32 = 0.1;
/// Distances closer than this share of the radius count as equal. It is well above rounding, so a
/// resting character is never nudged.
const TOLERANCE_SHARE: f32 = 1.0e-4;
/// Taken off the slope limit's cosine, so that a ramp at exactly the limit is walkable.
const SLOPE_SLACK: f32 = 1.0e-4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Capsule {
    pub up: Vector,
    /// From the lower sphere's centre to the upper one's.
    pub core: Vector,
    pub radius: f32,
    pub skin: f32,
    /// The radius plus the skin: how far the core rests from a surface.
    pub reach: f32,
    /// How deep a surface may graze the skin without turning a move aside.
    pub slop: f32,
    pub tolerance: f32,
    /// The least upward part of a walkable normal.
    pub floor_cos: f32,
    pub step_height: f32,
    /// How wide a slope at the limit is, that is one step high.
    pub step_run: f32,
    pub snap_distance: f32,
    /// The unit axis along which the capsule may not move.
    pub locked_axis: Option<Vector>,
}

impl Capsule {
    /// The standing capsule, with +Y up.
    pub fn new(config: &CharacterConfig) -> Self {
        let slop = config.skin * SLOP_SHARE;
        let (sin, cos) = sin_cos(config.slope_max_angle);
        Self {
            up: Vector::Y,
            core: Vector::Y * (2.0 * config.capsule_half_height),
            radius: config.capsule_radius,
            skin: config.skin,
            reach: config.capsule_radius + config.skin,
            slop,
            tolerance: (config.capsule_radius * TOLERANCE_SHARE).min(0.25 * slop),
            floor_cos: cos - SLOPE_SLACK,
            step_height: config.step_height,
            step_run: (config.step_height * cos / sin).min(4.0 * config.step_height),
            snap_distance: config.snap_distance,
            locked_axis: config.movement.locked_axis.and_then(Vector::try_normalize),
        }
    }

    #[inline]
    pub fn posed(&self, up: Vector, half_height: f32) -> Self {
        Self { up, core: up * (2.0 * half_height), ..*self }
    }

    #[inline]
    pub fn is_walkable(&self, normal: Vector) -> bool {
        normal.dot(self.up) >= self.floor_cos
    }

    /// The space that the capsule and its skin take up between two positions.
    #[inline]
    pub fn swept_bounds(&self, from: Vector, to: Vector) -> Aabb {
        let (from, to, core) = (Vec3A::from(from), Vec3A::from(to), Vec3A::from(self.core));
        let reach = self.reach + self.slop;
        let low = from.min(to) + core.min(Vec3A::ZERO) - reach;
        Aabb::new(low.into(), (from.max(to) + core.max(Vec3A::ZERO) + reach).into())
    }

    /// `v` without its part along the locked axis.
    #[inline]
    pub fn in_plane(&self, v: Vector) -> Vector {
        self.locked_axis.map_or(v, |axis| across(v, axis))
    }
}
