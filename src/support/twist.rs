//! A rigid body's linear and angular velocity, and how they relate two poses.

use crate::backend::{BodyRef, StepParams};
use crate::error::{Check, SHORTEST_TICK, point};
use crate::math::{Pose, Rotation, Vec3A, origin_of, to_scaled_axis};
use crate::record::record;

/// One of a body's two pivots replaces the other if it travels less than this fraction as far. With
/// no margin, a body that moves and turns would keep changing from one to the other.
const STILLER: f32 = 0.5;

record! {
    /// The velocity of one point of a body, its pivot, and the body's angular velocity.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub(crate) struct Twist {
        pub linear @0: Vec3A,
        pub angular @1: Vec3A,
    }
}

impl Twist {
    pub const ZERO: Self = Self { linear: Vec3A::ZERO, angular: Vec3A::ZERO };

    #[cfg(feature = "hosted")]
    pub fn scaled(self, factor: f32) -> Self {
        Self { linear: self.linear * factor, angular: self.angular * factor }
    }

    /// Checks that a rider could have these velocities. A perch sees a teleport as motion, so its
    /// own may be of any size.
    pub(super) fn check_ridden(&self) -> Check {
        point(&self.linear).and(point(&self.angular))
    }

    /// Returns the steady velocity that takes a body from `start` to `end` in `dt`. `center` is the
    /// body's pivot, in its own frame.
    #[inline(always)]
    pub(super) fn between(start: &Pose, end: &Pose, center: Vec3A, dt: f32) -> Self {
        if start == end || dt < SHORTEST_TICK {
            return Self::ZERO;
        }
        let mut shift = origin_of(end) - origin_of(start);
        if start.rotation == end.rotation {
            return Self { linear: shift / dt, angular: Vec3A::ZERO };
        }
        shift += arm_to(center, end.rotation) - arm_to(center, start.rotation);
        let turn = to_scaled_axis(end.rotation * start.rotation.inverse());
        Self { linear: shift / dt, angular: turn / dt }
    }

    /// Returns the velocity that Rapier integrates for `body`.
    #[inline(always)]
    pub(super) fn of(body: BodyRef, params: &StepParams) -> Self {
        let (linear, angular) = body.integrated_velocity(params);
        Self { linear, angular }
    }

    /// Moves `pose` for `dt` in the same substeps as Rapier does, so that the rounding matches too.
    #[inline(always)]
    pub(super) fn integrate(
        &self,
        pose: &Pose,
        center: Vec3A,
        dt: f32,
        (body, params): (BodyRef, &StepParams),
    ) -> Pose {
        if *self == Self::ZERO {
            return *pose;
        }
        let substeps = body.substeps(params);
        let substep = dt / substeps as f32;
        // A substep turns by the arctangent of its angle in a plane, and by twice that of its half in space.
        let angle = self.angular.z * substep;
        let cos = if body.is_planar() { 0.5 + 0.5 * (1.0 + angle * angle).sqrt() } else { 1.0 };
        let turn = Rotation::from_vec4((self.angular * (0.5 * substep)).extend(cos));
        let (mut position, mut rotation) =
            (origin_of(pose) + arm_to(center, pose.rotation), pose.rotation);
        for _ in 0..substeps {
            position += self.linear * substep;
            rotation = turn * rotation;
        }
        let rotation = rotation.normalize();
        Pose::from_parts((position - arm_to(center, rotation)).into(), rotation)
    }
}

/// Returns the points, in its own frame, about which `body` may have turned from `start` to `end`,
/// with the likelier first. They are its centre of mass and its origin.
///
/// A velocity that is measured from two poses is exact only at the point that moved in a straight
/// line. The centre of mass of an open mesh can be kilometres away, and is then no such point.
#[inline(always)]
pub(super) fn pivots(body: BodyRef, start: &Pose, end: &Pose) -> [Vec3A; 2] {
    let center = body.local_center_of_mass();
    if center == Vec3A::ZERO || start.rotation == end.rotation || body.is_dynamic() {
        return [center; 2];
    }
    let origin_travel = origin_of(end) - origin_of(start);
    let center_travel = origin_travel + end.rotation * center - start.rotation * center;
    // Rapier turns a body about its centre, and a game that sets poses usually about its origin.
    let margin = if body.is_position_based() { 1.0 / STILLER } else { STILLER };
    match origin_travel.length() < margin * center_travel.length() {
        true => [Vec3A::ZERO, center],
        false => [center, Vec3A::ZERO],
    }
}

/// Returns the vector from a body's origin to its centre of mass. Most bodies have their centre at
/// their origin, and are spared the rotation.
#[inline(always)]
pub(super) fn arm_to(center: Vec3A, rotation: Rotation) -> Vec3A {
    if center == Vec3A::ZERO { center } else { rotation * center }
}
