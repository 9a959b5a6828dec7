//! The capsule's size, the limits on where it can walk, and the tolerances that scale with them.

use crate::geometry::{Bounds, CastShape, Piece, Separation};
use crate::math::{Bound, Vec3A, reject, sin_cos};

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
pub(crate) const SLOPE_COS_SLACK: f32 = 1.0e-4;
/// The longest step run, in padded radii. With a slope limit near zero or a huge step height, the
/// search for a tread would otherwise have no bound.
const MAX_STEP_RUN: f32 = 4.0;
/// By how much the cosine of a contact on a steep face's edge must clear the slope limit. A seam in
/// a face just past the limit is touched within the tolerance, and would otherwise be stood on.
const SEAM_COS_MARGIN: f32 = 0.02;
/// The most that a floor may raise or lower a move with no slide, in padded radii. A higher edge may
/// be steep where the capsule first touches it, and the rule for steps must then decide.
const MAX_LIFT: f32 = 0.05;
/// By how much the cosine of a gentle floor clears the slope limit. It covers the tilt of the
/// contact with an edge over that lift.
const GENTLE_COS_MARGIN: f32 = 0.06;
/// A surface that leans by less than this sine, that of 20°, is a wall and not a slope. Coming down
/// beside a wall moves the capsule aside so little that it need not leave the ground.
const WALL_SINE: f32 = 0.35;
/// The least and the greatest depth that a tread can be asked to have, in slops and in padded
/// radii. A flush seam has no depth, and must never be a tread. The capsule's round foot stands on
/// a tread that is deeper than its radius in any case.
const TREAD_DEPTH_RANGE: [f32; 2] = [4.0, 1.0];

/// What a [`Capsule`] is made from.
pub(crate) struct CapsuleSpec {
    pub radius: f32,
    pub girth: f32,
    pub half_height: f32,
    pub skin: f32,
    pub max_slope_angle: f32,
    pub step_height: f32,
    pub snap_distance: f32,
    pub min_tread_depth: f32,
    pub has_flat_foot: bool,
    pub locked_axis: Option<Vec3A>,
}

/// The capsule that the motor moves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Capsule {
    pub up: Vec3A,
    /// The vector from the lower sphere's centre to the upper one's.
    pub core: Vec3A,
    pub radius: f32,
    /// Half the width of the character. It is the radius, unless the capsule is a thin one that stands
    /// for a box.
    pub girth: f32,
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
    /// How far behind an edge its tread may begin. It is the horizontal length of a slope that is
    /// at the slope limit and is one step high, and is at least the padded radius.
    pub step_run: f32,
    pub snap_distance: f32,
    pub min_tread_depth: f32,
    /// Whether the capsule keeps its full height beyond the edge of a drop.
    pub has_flat_foot: bool,
    /// The unit axis along which the capsule may not move.
    pub locked_axis: Option<Vec3A>,
}

impl Capsule {
    /// Makes a capsule with +Y as its up axis.
    pub fn new(spec: &CapsuleSpec) -> Self {
        let slop = spec.skin * SLOP_PER_SKIN;
        let ((sin, cos), padded_radius) = (sin_cos(spec.max_slope_angle), spec.radius + spec.skin);
        let [shallowest, deepest] = TREAD_DEPTH_RANGE;
        Self {
            up: Vec3A::Y,
            core: Vec3A::Y * (2.0 * spec.half_height),
            radius: spec.radius,
            girth: spec.girth,
            skin: spec.skin,
            padded_radius,
            slop,
            tolerance: (spec.girth * TOLERANCE_PER_RADIUS).at_most(MAX_TOLERANCE_PER_SLOP * slop),
            min_walkable_cos: cos - SLOPE_COS_SLACK,
            step_height: spec.step_height,
            step_run: (spec.step_height * cos / sin)
                .at_most(MAX_STEP_RUN * (spec.girth + spec.skin))
                .at_least(padded_radius),
            snap_distance: spec.snap_distance,
            min_tread_depth: spec
                .min_tread_depth
                .at_least(shallowest * slop)
                .at_most(deepest * (spec.girth + spec.skin)),
            has_flat_foot: spec.has_flat_foot,
            locked_axis: spec.locked_axis.and_then(Vec3A::try_normalize),
        }
    }

    /// Returns the same capsule with another up axis and half height.
    #[inline]
    pub fn posed(&self, up: Vec3A, half_height: f32) -> Self {
        Self { up, core: up * (2.0 * half_height), ..*self }
    }

    pub fn with_flat_foot(&self) -> Self {
        Self { has_flat_foot: true, ..*self }
    }

    /// Returns the same capsule with another size. Its skin and tolerances keep their proportions.
    pub fn resized(&self, padded_radius: f32, core_length: f32) -> Self {
        let scale = padded_radius / self.padded_radius;
        let [radius, girth, skin, slop, tolerance] =
            [self.radius, self.girth, self.skin, self.slop, self.tolerance].map(|it| it * scale);
        let core = self.up * core_length;
        Self { core, radius, girth, skin, padded_radius, slop, tolerance, ..*self }
    }

    /// Returns a ball that rests this `radius` from a surface, or the smallest that a cast can measure.
    pub fn as_ball(&self, radius: f32) -> Self {
        let radius = radius.at_least(2.0 * self.slop);
        let girth = self.girth.at_least(radius);
        Self { core: Vec3A::ZERO, radius, girth, skin: 0.0, padded_radius: radius, ..*self }
    }

    /// Returns half the width of the character with its skin.
    #[inline(always)]
    pub fn padded_girth(&self) -> f32 {
        self.girth + self.skin
    }

    /// Says whether the capsule stands for a box.
    #[inline(always)]
    pub fn is_thin(&self) -> bool {
        self.girth > self.radius
    }

    /// Returns half the distance between the centres of its round ends, as other characters see them.
    pub fn half_height(&self) -> f32 {
        0.5 * (self.shoulders() + (self.radius - self.girth))
    }

    /// Returns the height of the shoulders over the base. They are half a width under the head.
    pub fn shoulders(&self) -> f32 {
        self.core.length() + (self.radius - self.girth)
    }

    #[inline]
    pub fn is_walkable(&self, normal: Vec3A) -> bool {
        normal.dot(self.up) >= self.min_walkable_cos
    }

    /// Says whether a normal that has this cosine with the up axis is well within the slope limit.
    #[inline]
    pub(super) fn is_gentle(&self, cos: f32) -> bool {
        cos >= self.min_gentle_cos()
    }

    #[inline]
    pub(super) fn min_gentle_cos(&self) -> f32 {
        self.min_walkable_cos + GENTLE_COS_MARGIN
    }

    /// Returns the lift to make where gentle floors ask for this one, unless it needs a slide. A
    /// lift of less than the tolerance is not made, so that a resting capsule stays still.
    #[inline]
    pub(super) fn lift_without_slide(&self, lift: f32) -> Option<f32> {
        let lowest = -self.max_lift().at_most(self.snap_distance.at_least(self.slop));
        let made = if lift.abs() < self.tolerance { 0.0 } else { lift };
        (lowest..self.max_lift()).contains(&lift).then_some(made)
    }

    /// Returns the most that a gentle floor may raise or lower a move with no slide.
    #[inline]
    pub(super) fn max_lift(&self) -> f32 {
        MAX_LIFT * self.padded_radius
    }

    /// Returns the normal of the plane in which a walk sets out from ground with this `normal`.
    /// That plane is level if the ground is too steep.
    #[inline]
    pub fn walking_normal(&self, normal: Vec3A) -> Vec3A {
        if self.is_walkable(normal) { normal } else { self.up }
    }

    /// Says whether a `contact` with `piece` can be stood on, whatever is around it.
    #[inline]
    pub(super) fn is_floor(&self, piece: &Piece, contact: &Separation) -> bool {
        let margin = contact.normal.dot(self.up) - self.min_walkable_cos;
        let face = || piece.face_normal_at(contact.point, contact.normal + self.up, self.slop);
        margin >= SEAM_COS_MARGIN || (margin >= 0.0 && face().is_none_or(|f| self.is_walkable(f)))
    }

    /// Says whether a surface with this `normal` is nearly plumb.
    pub fn is_wall(&self, normal: Vec3A) -> bool {
        normal.dot(self.up).abs() < WALL_SINE
    }

    /// Says whether `way` rises no more steeply than walkable ground does.
    pub fn is_walkable_rise(&self, way: Vec3A) -> bool {
        way.dot(self.up) < self.slop
            || reject(way, self.up).length() >= self.min_walkable_cos * way.length()
    }

    /// Returns the height of the highest edge that the round foot meets at a walkable angle.
    pub(super) fn highest_rolled_edge(&self) -> f32 {
        self.padded_radius * (1.0 - self.min_walkable_cos)
    }

    /// Returns the height of the tallest step that is walked down without leaving the ground.
    pub fn max_step_down(&self) -> f32 {
        self.step_height.at_least(self.snap_distance)
    }

    /// Removes the part of `v` that lies along the locked axis, if there is one.
    #[inline]
    pub fn apply_axis_lock(&self, v: Vec3A) -> Vec3A {
        // Most vectors have no such part, and a branch spares them the wait for the product.
        match self.locked_axis {
            Some(axis) if v.dot(axis) != 0.0 => reject(v, axis),
            _ => v,
        }
    }

    /// Returns the normal of the piece's top face, if that face is walkable and `point` is on it.
    #[inline(always)]
    pub(super) fn walkable_top(&self, piece: &Piece, point: Vec3A) -> Option<Vec3A> {
        piece.face_normal_at(point, self.up, self.slop).filter(|&top| self.is_walkable(top))
    }

    /// Returns the shape for a cast that keeps the core `radius` away from everything.
    #[inline]
    pub(super) fn cast_shape(&self, radius: f32) -> CastShape {
        CastShape { core: self.core, radius, tolerance: self.tolerance }
    }

    /// Returns a sphere of this `radius` about the base, as a shape to cast.
    #[inline]
    pub(super) fn sphere(&self, radius: f32) -> CastShape {
        CastShape { core: Vec3A::ZERO, ..self.cast_shape(radius) }
    }

    /// Returns the space that the capsule and its skin take up between two positions.
    #[inline]
    pub fn swept_bounds(&self, from: Vec3A, to: Vec3A) -> Bounds {
        let padded = CastShape { tolerance: self.slop, ..self.cast_shape(self.padded_radius) };
        padded.swept_bounds(from, to)
    }

    /// Returns the space that the capsule and its skin take up at `base`.
    #[inline]
    pub(super) fn bounds_at(&self, base: Vec3A) -> Bounds {
        self.swept_bounds(base, base)
    }
}
