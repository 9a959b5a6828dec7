//! A body's start pose, end pose and velocity for one tick.

use std::f32::consts::FRAC_PI_4;

use glamx::{DVec3, Vec3A};
use rapier3d::prelude::{IntegrationParameters, Pose, RigidBody, RigidBodyType, Rotation, Vector};
use serde::{Deserialize, Serialize};

use crate::error::{Check, FARTHEST, SHORTEST_TICK, require};
use crate::math::{scaled_axis, widen};
use crate::world::StepOrder;

/// The most that Rapier lets a body turn in one step, in radians.
const RAPIER_MAX_TURN: f32 = FRAC_PI_4;

/// The velocity of a body's centre of mass, and its angular velocity.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Twist {
    pub linear: Vec3A,
    pub angular: Vec3A,
}

impl Twist {
    pub const ZERO: Self = Self { linear: Vec3A::ZERO, angular: Vec3A::ZERO };

    /// The steady velocity that takes a body from `start` to `end` in `dt`. `center` is its centre
    /// of mass, in its own frame.
    #[inline(always)]
    pub fn between(start: &Pose, end: &Pose, center: Vector, dt: f32) -> Self {
        if start == end || dt < SHORTEST_TICK {
            return Self::ZERO;
        }
        let mut shift = Vec3A::from(end.translation) - Vec3A::from(start.translation);
        if start.rotation == end.rotation {
            return Self { linear: shift / dt, angular: Vec3A::ZERO };
        }
        shift += arm_to(center, end.rotation) - arm_to(center, start.rotation);
        let turn = Vec3A::from(scaled_axis(end.rotation * start.rotation.inverse()));
        Self { linear: shift / dt, angular: turn / dt }
    }

    /// What Rapier will integrate for `body`: nothing while it sleeps, and no more than its caps.
    #[inline(always)]
    pub fn integrated_for(body: &RigidBody, params: &IntegrationParameters) -> Self {
        if body.is_sleeping() || params.dt < SHORTEST_TICK {
            return Self::ZERO;
        }
        let (linear, mut angular) = (Vec3A::from(body.linvel()), Vec3A::from(body.angvel()));
        if !body.is_fast_rotation_allowed() {
            angular = angular.clamp_length_max(RAPIER_MAX_TURN / params.dt);
        }
        Self { linear: linear.clamp_length_max(params.max_linear_velocity().abs()), angular }
    }

    /// Moves `pose` for `dt` in the same substeps as Rapier, so that the rounding matches too.
    #[inline(always)]
    fn advance(&self, pose: &Pose, center: Vector, dt: f32, substeps: usize) -> Pose {
        if *self == Self::ZERO {
            return *pose;
        }
        let substep = dt / substeps as f32;
        let turn = Rotation::from_vec4((self.angular * (0.5 * substep)).extend(1.0));
        let (mut position, mut rotation) =
            (Vec3A::from(pose.translation) + arm_to(center, pose.rotation), pose.rotation);
        for _ in 0..substeps {
            position += self.linear * substep;
            rotation = turn * rotation;
        }
        let rotation = rotation.normalize();
        Pose::from_parts((position - arm_to(center, rotation)).into(), rotation)
    }
}

/// How a body moves over the tick. The step order decides only how this is read.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Motion {
    pub start: Pose,
    pub end: Pose,
    /// From the body's origin to its centre of mass, at the end pose.
    arm: Vec3A,
    pub velocity: Twist,
}

impl Motion {
    /// `center` is the centre of mass, in the body's frame.
    #[inline(always)]
    pub fn new(start: Pose, end: Pose, center: Vector, velocity: Twist) -> Self {
        Self { start, end, arm: arm_to(center, end.rotation), velocity }
    }

    #[inline]
    pub fn still(pose: Pose) -> Self {
        Self::new(pose, pose, Vector::ZERO, Twist::ZERO)
    }

    /// Reads the motion of a body that nothing is remembered about.
    pub fn read(body: &RigidBody, order: StepOrder, params: &IntegrationParameters) -> Self {
        let (now, center) = (*body.position(), body.local_center_of_mass());
        let follows_targets = body.body_type() == RigidBodyType::KinematicPositionBased;
        if body.is_fixed() {
            return Self::still(now);
        }
        if order == StepOrder::BeforeWorld && follows_targets {
            let end = *body.next_position();
            let velocity = Twist::between(&now, &end, center, params.dt);
            return Self::new(now, end, center, velocity);
        }
        let mut velocity = Twist::integrated_for(body, params);
        if order == StepOrder::BeforeWorld {
            return Self::predict(body, velocity, params);
        }
        // A target whose quaternion changed sign reads as a turn the long way round, at the cap.
        if follows_targets && velocity.angular.length() * params.dt > 0.99 * RAPIER_MAX_TURN {
            velocity.angular = Vec3A::ZERO;
        }
        let start = velocity.advance(&now, center, -params.dt, substeps(body, params));
        Self::new(start, now, center, velocity)
    }

    /// The coming world step of a body that keeps to `velocity`.
    #[inline(always)]
    pub fn predict(body: &RigidBody, velocity: Twist, params: &IntegrationParameters) -> Self {
        let (start, center) = (*body.position(), body.local_center_of_mass());
        let end = velocity.advance(&start, center, params.dt, substeps(body, params));
        Self::new(start, end, center, velocity)
    }

    /// Whether the numbers can be used. A body that has blown up is left out of the tick.
    #[inline]
    pub fn is_sound(&self) -> bool {
        let size = self.velocity.linear.abs() + self.velocity.angular.abs() + self.arm.abs();
        is_sound(&self.start) && is_sound(&self.end) && size.element_sum() < FARTHEST
    }

    /// Where the body's point that starts at `point` ends, relative to `point`.
    pub fn carry(&self, point: DVec3) -> Vector {
        if self.start.rotation == self.end.rotation {
            return self.end.translation - self.start.translation;
        }
        let local = widen(&self.start).inverse_transform_point(point);
        (widen(&self.end).transform_point(local) - point).as_vec3()
    }

    /// `v + ω × r` at the end of the tick.
    #[inline(always)]
    pub fn velocity_at(&self, point: DVec3) -> Vector {
        if self.velocity.angular == Vec3A::ZERO {
            return self.velocity.linear.into();
        }
        let arm = (point - self.end.translation.as_dvec3()).as_vec3a() - self.arm;
        (self.velocity.linear + self.velocity.angular.cross(arm)).into()
    }

    /// The turn from `rotation` to the end pose's.
    #[inline(always)]
    pub fn turn_since(&self, rotation: Rotation) -> Rotation {
        if rotation == self.end.rotation {
            return Rotation::IDENTITY;
        }
        self.end.rotation * rotation.inverse()
    }
}

/// Whether `pose` is finite, within reach, and made of a real rotation.
#[inline]
pub(crate) fn is_sound(pose: &Pose) -> bool {
    /// How far a quaternion's squared length may be from 1.
    const UNIT_SLACK: f32 = 0.1;
    Vec3A::from(pose.translation).abs().element_sum() < 3.0 * FARTHEST
        && (pose.rotation.length_squared() - 1.0).abs() < UNIT_SLACK
}

pub(crate) fn check_pose(pose: &Pose) -> Check {
    let shown = (pose.translation.to_array(), pose.rotation.to_array());
    require(is_sound(pose), shown, "a finite position with a unit quaternion")
}

/// From a body's origin to its centre of mass, which for most bodies is nothing.
#[inline(always)]
fn arm_to(center: Vector, rotation: Rotation) -> Vec3A {
    let center = Vec3A::from(center);
    if center == Vec3A::ZERO { center } else { rotation * center }
}

fn substeps(body: &RigidBody, params: &IntegrationParameters) -> usize {
    (params.num_solver_iterations + body.additional_solver_iterations()).max(1)
}
