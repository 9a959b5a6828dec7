//! The capsule's size, the limits on where it can walk, and the tolerances that scale with them.

use glamx::Vec3A;
use parry3d::bounding_volume::Aabb;
use parry3d::math::Vector;

use crate::geometry::{CastShape, Piece};
use crate::math::{reject, sin_cos};

/// The slop, as a fraction of the skin. A seam that juts out by less is slid over, where it would
/// otherwise take speed from the move.
const SLOP_PER_SKIN: f32 = 0.1;
/// The tolerance, as a fraction of the radius. It is well above rounding, so that a resting capsule
/// is never nudged.
const TOLERANCE_PER_RADIUS: f32 = 1.0e-4;
/// The largest tolerance, as a fraction of the slop. With a very thin skin, the tolerance would
/// otherwise exceed the slop, and a slide could not tell a graze from a rest.
const MAX_TOLERANCE_PER_SLOP: f32 = 0.25;
/// How much is taken off the cosine of the slope limit. Without it, rounding would decide whether a
/// ramp at exactly the limit is walkable.
const SLOPE_COS_SLACK: f32 = 1.0e-4;
/// The longest step run, in step heights. With a slope limit near zero, the search for a tread
/// would otherwise have no bound.
const MAX_STEP_RUN: f32 = 4.0;

/// What a [`Capsule`] is made from.
pub(crate) struct CapsuleSpec {
    pub radius: f32,
    pub half_height: f32,
    pub skin: f32,
    pub max_slope_angle: f32,
    pub step_height: f32,
    pub snap_distance: f32,
    pub locked_axis: Option<Vector>,
}

/// The capsule that the motor moves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Capsule {
    pub up: Vector,
    /// The vector from the lower sphere's centre to the upper one's.
    pub core: Vector,
    pub radius: f32,
    pub skin: f32,
    /// The radius plus the skin, which is how far the core rests from a surface.
    pub padded_radius: f32,
    /// How deep a surface may graze the skin without turning a move aside.
    pub slop: f32,
    /// Distances that differ by less than this count as equal.
    pub tolerance: f32,
    /// The least cosine between a walkable normal and the up axis.
    min_walkable_cos: f32,
    pub step_height: f32,
    /// The horizontal length of a slope that is at the slope limit and is one step high.
    pub step_run: f32,
    pub snap_distance: f32,
    /// The unit axis along which the capsule may not move.
    pub locked_axis: Option<Vector>,
}

impl Capsule {
    /// Makes a capsule with +Y as its up axis.
    pub fn new(spec: &CapsuleSpec) -> Self {
        let slop = spec.skin * SLOP_PER_SKIN;
        let (sin, cos) = sin_cos(spec.max_slope_angle);
        Self {
            up: Vector::Y,
            core: Vector::Y * (2.0 * spec.half_height),
            radius: spec.radius,
            skin: spec.skin,
            padded_radius: spec.radius + spec.skin,
            slop,
            tolerance: (spec.radius * TOLERANCE_PER_RADIUS).min(MAX_TOLERANCE_PER_SLOP * slop),
            min_walkable_cos: cos - SLOPE_COS_SLACK,
            step_height: spec.step_height,
            step_run: (spec.step_height * cos / sin).min(MAX_STEP_RUN * spec.step_height),
            snap_distance: spec.snap_distance,
            locked_axis: spec.locked_axis.and_then(Vector::try_normalize),
        }
    }

    /// Returns the same capsule with another up axis and half height.
    #[inline]
    pub fn posed(&self, up: Vector, half_height: f32) -> Self {
        Self { up, core: up * (2.0 * half_height), ..*self }
    }

    #[inline]
    pub fn is_walkable(&self, normal: Vector) -> bool {
        normal.dot(self.up) >= self.min_walkable_cos
    }

    /// Removes the part of `v` that lies along the locked axis, if there is one.
    #[inline]
    pub fn apply_axis_lock(&self, v: Vector) -> Vector {
        self.locked_axis.map_or(v, |axis| reject(v, axis))
    }

    /// Returns the normal of the piece's top face, if that face is walkable and `point` is on it.
    pub(super) fn walkable_top(&self, piece: &Piece, point: Vector) -> Option<Vector> {
        piece.face_normal_at(point, self.up, self.slop).filter(|&top| self.is_walkable(top))
    }

    /// Returns the shape for a cast that keeps the core `radius` away from everything.
    #[inline]
    pub(super) fn cast_shape(&self, radius: f32) -> CastShape {
        CastShape { core: self.core, radius, tolerance: self.tolerance }
    }

    /// Returns the space that the capsule and its skin take up between two positions.
    #[inline]
    pub(super) fn swept_bounds(&self, from: Vector, to: Vector) -> Aabb {
        let (from, to, core) = (Vec3A::from(from), Vec3A::from(to), Vec3A::from(self.core));
        let margin = self.padded_radius + self.slop;
        let low = from.min(to) + core.min(Vec3A::ZERO) - margin;
        Aabb::new(low.into(), (from.max(to) + core.max(Vec3A::ZERO) + margin).into())
    }

    /// Returns the space that the capsule and its skin take up at `base`.
    #[inline]
    pub(super) fn bounds_at(&self, base: Vector) -> Aabb {
        self.swept_bounds(base, base)
    }
}
