//! Reading a rigid body.

use std::f32::consts::FRAC_PI_4;

use rapier3d::prelude::{IntegrationParameters, RigidBody, RigidBodySet, RigidBodyType};

use crate::error::SHORTEST_TICK;
use crate::handle::{ColliderHandle, RigidBodyHandle};
use crate::math::{Pose, Vec3A, Vec4, Vector};

/// The most that Rapier lets a body turn in one step, in radians. A prediction that ignored the cap
/// would run ahead of a fast-spinning body.
pub(crate) const MAX_TURN_PER_STEP: f32 = FRAC_PI_4;

/// A rigid body, borrowed from its set.
#[derive(Clone, Copy)]
pub(crate) struct BodyRef<'a> {
    inner: &'a RigidBody,
    /// Whether the body was reached through a character's own collider.
    pub is_character: bool,
}

impl<'a> BodyRef<'a> {
    #[inline]
    pub(super) fn new(inner: &'a RigidBody) -> Self {
        Self { inner, is_character: false }
    }

    /// Looks up a body. It finds none if the handle is stale.
    #[inline]
    pub fn find(bodies: &'a RigidBodySet, handle: RigidBodyHandle) -> Option<Self> {
        bodies.get(handle).map(Self::new)
    }

    /// Returns the same body, as the parent of a collider that may be a character's.
    #[inline]
    pub(super) fn of_character(self, is_character: bool) -> Self {
        Self { is_character, ..self }
    }

    #[inline]
    pub fn is_enabled(self) -> bool {
        self.inner.is_enabled()
    }

    #[inline]
    pub fn is_fixed(self) -> bool {
        self.inner.is_fixed()
    }

    #[inline]
    pub fn is_dynamic(self) -> bool {
        self.inner.is_dynamic()
    }

    #[inline]
    pub fn pose(self) -> &'a Pose {
        self.inner.position()
    }

    /// Returns the pose that the game has set for the coming step, if the body is a position-based
    /// kinematic one. Rapier's `next_position` predicts nothing for any other type.
    #[inline]
    pub fn target_pose(self) -> Option<&'a Pose> {
        (self.inner.body_type() == RigidBodyType::KinematicPositionBased)
            .then(|| self.inner.next_position())
    }

    #[inline]
    pub fn local_center_of_mass(self) -> Vector {
        self.inner.local_center_of_mass()
    }

    /// Returns the linear velocity as Rapier reports it.
    #[inline]
    pub fn linear_velocity(self) -> Vector {
        self.inner.linvel()
    }

    /// Returns the velocity of the body's point that is at `point`, as Rapier reports it.
    pub fn velocity_at(self, point: Vector) -> Vector {
        let arm = point - *self.pose() * self.local_center_of_mass();
        self.inner.linvel() + self.inner.angvel().cross(arm)
    }

    #[inline]
    pub fn mass(self) -> f32 {
        self.inner.mass()
    }

    /// Returns how far the body's colliders reach from its centre of mass.
    #[inline]
    pub fn max_extent(self) -> f32 {
        self.inner.mass_properties().max_extent()
    }

    #[inline]
    pub fn collider_handles(self) -> &'a [ColliderHandle] {
        self.inner.colliders()
    }

    /// Returns the linear and angular velocity that Rapier will integrate. A sleeping body has
    /// none, whatever it reports, and both are capped as Rapier caps them.
    #[inline(always)]
    pub fn integrated_velocity(self, params: &IntegrationParameters) -> (Vec3A, Vec3A) {
        let body = self.inner;
        if body.is_sleeping() || params.dt < SHORTEST_TICK {
            return (Vec3A::ZERO, Vec3A::ZERO);
        }
        let (linear, mut angular) = (Vec3A::from(body.linvel()), Vec3A::from(body.angvel()));
        if !body.is_fast_rotation_allowed() {
            angular = angular.clamp_length_max(MAX_TURN_PER_STEP / params.dt);
        }
        (linear.clamp_length_max(params.max_linear_velocity().abs()), angular)
    }

    /// Returns every number that the body's motion in a tick is read from. Two bodies for which
    /// they have the same bits move alike.
    #[inline(always)]
    pub fn motion_numbers(self, params: &IntegrationParameters) -> [Vec4; 7] {
        let (body, now, next) = (self.inner, self.pose(), self.inner.next_position());
        let flags = body.body_type() as u8
            | u8::from(body.is_sleeping()) << 4
            | u8::from(body.is_fast_rotation_allowed()) << 5
            | u8::from(self.is_character) << 6;
        [
            now.rotation.into(),
            now.translation.extend(params.dt),
            next.rotation.into(),
            next.translation.extend(params.max_linear_velocity()),
            body.linvel().extend(self.substeps(params) as f32),
            body.angvel().extend(flags.into()),
            self.local_center_of_mass().extend(0.0),
        ]
    }

    /// Returns the number of substeps in which Rapier integrates the body.
    #[inline]
    pub fn substeps(self, params: &IntegrationParameters) -> usize {
        (params.num_solver_iterations + self.inner.additional_solver_iterations()).max(1)
    }
}
