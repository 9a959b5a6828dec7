//! A body's start pose, end pose and velocity for one tick.

use super::twist::{Twist, arm_to, pivots};
use crate::backend::{BodyRef, MAX_TURN_PER_STEP, QueryContext, StepOrder, StepParams};
use crate::error::{FARTHEST, is_valid_pose};
use crate::handle::RigidBodyHandle;
use crate::math::{DVec3, Pose, Rotation, Vec3A, Vector, from_scaled_axis, origin_of, to_f64};

/// A turn in one step of more than this, in radians, is at Rapier's cap. A kinematic target whose
/// quaternion has changed sign reads so, and believing it would spin the rider the long way round.
const CAPPED_TURN: f32 = 0.99 * MAX_TURN_PER_STEP;

/// A speed over this fraction of Rapier's cap has been capped. A turning body reads so when its
/// centre of mass is far away, and believing it would throw the body across the level.
const CAPPED_SPEED: f32 = 0.99;

/// How a body moves over the tick. The step order decides only how this is read.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Motion {
    pub start: Pose,
    pub end: Pose,
    /// The vector from the body's origin to its pivot, at the end pose.
    arm: Vec3A,
    pub velocity: Twist,
}

impl Motion {
    /// Makes the motion of a body whose pivot is at `center` in its own frame.
    #[inline(always)]
    pub fn new(start: Pose, end: Pose, center: Vec3A, velocity: Twist) -> Self {
        Self { start, end, arm: arm_to(center, end.rotation), velocity }
    }

    #[inline]
    pub fn at_rest(pose: Pose) -> Self {
        Self::new(pose, pose, Vec3A::ZERO, Twist::ZERO)
    }

    /// Reads the motion of a body about which nothing is remembered from earlier ticks.
    pub fn read(body: BodyRef, order: StepOrder, params: &StepParams) -> Self {
        let (now, mut center) = (body.pose(), body.local_center_of_mass());
        if body.is_fixed() {
            return Self::at_rest(now);
        }
        // A character's pending target is there or not by the order in which the two step.
        if body.is_character {
            let linear = Twist::of(body, params).linear;
            return Self::predict(body, Twist { linear, ..Twist::ZERO }, params);
        }
        match (order, body.target_pose()) {
            (StepOrder::BeforeWorld, Some(end)) => {
                let [pivot, _] = pivots(body, &now, &end);
                Self::new(now, end, pivot, Twist::between(&now, &end, pivot, params.dt))
            }
            (StepOrder::BeforeWorld, None) => {
                Self::predict(body, Twist::of(body, params), params).about_pivot(body, params.dt)
            }
            (StepOrder::AfterWorld, target) => {
                let mut velocity = Twist::of(body, params);
                if target.is_some() && velocity.angular.length() * params.dt > CAPPED_TURN {
                    velocity.angular = Vec3A::ZERO;
                }
                let is_capped = target.is_some()
                    && center != Vec3A::ZERO
                    && velocity.angular != Vec3A::ZERO
                    && velocity.linear.length() > CAPPED_SPEED * params.max_linear_velocity;
                if is_capped {
                    (center, velocity.linear) = (Vec3A::ZERO, Vec3A::ZERO);
                }
                let start = velocity.integrate(&now, center, -params.dt, (body, params));
                Self::new(start, now, center, velocity).about_pivot(body, params.dt)
            }
        }
    }

    /// Does the same, but finds the move of a position-based body that a split step has hidden.
    #[inline]
    pub fn observe(query: &QueryContext, handle: RigidBodyHandle, body: BodyRef) -> Self {
        let (params, end) = (query.world.params, body.pose());
        let read = Self::read(body, query.order, &params);
        let is_hidden = read.velocity == Twist::ZERO && query.order == StepOrder::AfterWorld;
        let Some(start) = query.world.last_pose(handle).filter(|_| is_hidden) else { return read };
        let [pivot, _] = pivots(body, start, &end);
        Self::new(*start, end, pivot, Twist::between(start, &end, pivot, params.dt))
    }

    /// Measures the velocity again, if the body has not turned about its centre of mass.
    fn about_pivot(self, body: BodyRef, dt: f32) -> Self {
        let (Self { start, end, .. }, center) = (self, body.local_center_of_mass());
        match pivots(body, &start, &end) {
            [pivot, _] if pivot == center => self,
            [pivot, _] => Self::new(start, end, pivot, Twist::between(&start, &end, pivot, dt)),
        }
    }

    /// Predicts the coming world step of a body that keeps to `velocity`.
    #[inline(always)]
    pub(super) fn predict(body: BodyRef, velocity: Twist, params: &StepParams) -> Self {
        let (start, center) = (body.pose(), body.local_center_of_mass());
        let end = velocity.integrate(&start, center, params.dt, (body, params));
        Self::new(start, end, center, velocity)
    }

    /// Says whether the numbers are finite and in range. A body that fails is left out of the tick.
    #[inline(always)]
    pub fn is_valid(&self) -> bool {
        let size = self.velocity.linear.abs() + self.velocity.angular.abs() + self.arm.abs();
        is_valid_pose(&self.start) && is_valid_pose(&self.end) && size.element_sum() < FARTHEST
    }

    /// Returns how far the body moves the point of it that starts the tick at `point`.
    pub fn displacement_at(&self, point: DVec3) -> Vec3A {
        if self.start.rotation == self.end.rotation {
            return origin_of(&self.end) - origin_of(&self.start);
        }
        let local = to_f64(&self.start).inverse_transform_point(point);
        (to_f64(&self.end).transform_point(local) - point).as_vec3a()
    }

    /// Returns the body's velocity, `v + ω × r`, at `point` at the end of the tick.
    #[inline(always)]
    pub fn velocity_at(&self, point: DVec3) -> Vec3A {
        if self.velocity.angular == Vec3A::ZERO {
            return self.velocity.linear;
        }
        let arm = (point - self.end.translation.as_dvec3()).as_vec3a() - self.arm;
        self.velocity.linear + self.velocity.angular.cross(arm)
    }

    /// Returns the pose that the body would have, these `seconds` after the end, if it kept its velocity.
    pub fn pose_after(&self, seconds: f32) -> Pose {
        if self.velocity == Twist::ZERO {
            return self.end;
        }
        let turn = from_scaled_axis(self.velocity.angular * seconds);
        let shift = self.velocity.linear * seconds + (self.arm - turn * self.arm);
        Pose::from_parts(
            self.end.translation + Vector::from(shift),
            (turn * self.end.rotation).normalize(),
        )
    }

    /// Returns the rotation that takes `rotation` to that of the end pose.
    #[inline(always)]
    pub fn rotation_since(&self, rotation: Rotation) -> Rotation {
        if rotation == self.end.rotation {
            return Rotation::IDENTITY;
        }
        self.end.rotation * rotation.inverse()
    }
}
