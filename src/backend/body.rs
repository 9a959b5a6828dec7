//! Reading a rigid body.

use std::f32::consts::FRAC_PI_4;

use super::engines::{Body, BodyCopy, ask, pass_on};
use super::plain::StepParams;
use super::port::EngineBody;
use crate::error::SHORTEST_TICK;
use crate::handle::ColliderHandle;
use crate::math::{Mat3A, Pose, Vec3A, Vec4, transform};

/// The most that Rapier lets a body turn in one step, in radians. A prediction that ignored the cap
/// would run ahead of a fast-spinning body.
pub(crate) const MAX_TURN_PER_STEP: f32 = FRAC_PI_4;

/// A rigid body, borrowed from its engine.
#[derive(Clone, Copy)]
pub(crate) struct BodyRef<'a> {
    inner: Body<'a>,
    /// Whether the body was reached through a character's own collider.
    pub is_character: bool,
}

impl<'a> BodyRef<'a> {
    #[inline(always)]
    pub(crate) fn new(inner: impl Into<Body<'a>>) -> Self {
        Self { inner: inner.into(), is_character: false }
    }

    pub(super) fn of_copy(copy: &'a BodyCopy) -> Self {
        ask!(BodyCopy, copy, it => Self::new(it))
    }

    /// Returns the body as it is now, to be read later.
    pub(super) fn copy(self) -> BodyCopy {
        ask!(Body, self.inner, it => it.clone().into())
    }

    /// Returns the same body, as the parent of a collider that may be a character's.
    #[inline]
    pub(super) fn of_character(self, is_character: bool) -> Self {
        Self { is_character, ..self }
    }

    pass_on! { EngineBody for Body, inner;
        pub fn is_planar() -> bool;
        pub fn is_enabled() -> bool;
        pub fn is_fixed() -> bool;
        pub fn is_dynamic() -> bool;
        pub fn is_position_based() -> bool;
        pub fn is_sleeping() -> bool;
        pub fn pose() -> Pose;
        pub fn linear_velocity() -> Vec3A;
        pub fn mass() -> f32;
        pub fn local_center_of_mass() -> Vec3A;
        pub fn max_extent() -> f32;
        pub(super) fn next_pose() -> Pose;
        pub(super) fn angular_velocity() -> Vec3A;
        pub(super) fn center_of_mass() -> Vec3A;
        pub(super) fn inverse_mass() -> Vec3A;
        pub(super) fn inverse_inertia() -> Mat3A;
        pub(super) fn locked_translation() -> Vec3A;
        pub(super) fn gravity_scale() -> f32;
        pub(super) fn user_force() -> Vec3A;
        pub(super) fn user_torque() -> Vec3A;
        pub(super) fn is_soft_frame() -> bool;
        pub(super) fn may_turn_fast() -> bool;
        pub(super) fn additional_substeps() -> usize;
    }

    #[inline]
    pub fn collider_handles(self) -> impl Iterator<Item = ColliderHandle> + Clone + use<'a> {
        ask!(list Body, self.inner, it => it.collider_handles())
    }

    /// Returns the pose that the game has set for the coming step, if the body is a position-based
    /// kinematic one. Rapier's next pose predicts nothing for any other type.
    #[inline(always)]
    pub fn target_pose(self) -> Option<Pose> {
        self.is_position_based().then(|| self.next_pose())
    }

    /// Returns the velocity of the body's point that is at `point`, as Rapier reports it.
    pub fn velocity_at(self, point: Vec3A) -> Vec3A {
        let arm = point - transform(&self.pose(), self.local_center_of_mass());
        self.linear_velocity() + self.angular_velocity().cross(arm)
    }

    /// Returns the linear and angular velocity that Rapier will integrate. A sleeping body has
    /// none, whatever it reports, and both are capped as Rapier caps them.
    #[inline(always)]
    pub fn integrated_velocity(self, params: &StepParams) -> (Vec3A, Vec3A) {
        if self.is_sleeping() || params.dt < SHORTEST_TICK {
            return (Vec3A::ZERO, Vec3A::ZERO);
        }
        let (linear, mut angular) = (self.linear_velocity(), self.angular_velocity());
        if !self.may_turn_fast() {
            angular = angular.clamp_length_max(MAX_TURN_PER_STEP / params.dt);
        }
        (linear.clamp_length_max(params.max_linear_velocity.abs()), angular)
    }

    /// Returns every number that the body's motion in a tick is read from. Two bodies for which
    /// they have the same bits move alike.
    #[inline(always)]
    pub fn motion_numbers(self, params: &StepParams) -> [Vec4; 7] {
        let (now, next) = (self.pose(), self.next_pose());
        let flags = u8::from(self.is_fixed())
            | u8::from(self.is_dynamic()) << 1
            | u8::from(self.is_position_based()) << 2
            | u8::from(self.is_planar()) << 3
            | u8::from(self.is_sleeping()) << 4
            | u8::from(self.may_turn_fast()) << 5
            | u8::from(self.is_character) << 6;
        [
            now.rotation.into(),
            now.translation.extend(params.dt),
            next.rotation.into(),
            next.translation.extend(params.max_linear_velocity),
            self.linear_velocity().extend(self.substeps(params) as f32),
            self.angular_velocity().extend(flags.into()),
            self.local_center_of_mass().extend(0.0),
        ]
    }

    /// Returns the number of substeps in which Rapier integrates the body.
    #[inline]
    pub fn substeps(self, params: &StepParams) -> usize {
        (params.substeps + self.additional_substeps()).max(1)
    }
}
