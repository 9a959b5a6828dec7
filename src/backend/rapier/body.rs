//! A rigid body of Rapier's, in either dimension.

use super::rapier::prelude::{LockedAxes, RigidBody, RigidBodyType};
use super::space::{IS_PLANAR, inverse_inertia, lift, lift_spin, lower};
use crate::backend::port::{EngineBody, EngineBodyCopy, answers};
use crate::handle::ColliderHandle;
use crate::math::{Mat3, Pose, Vector};

pub(crate) type Body<'a> = &'a RigidBody;
pub(crate) type BodyCopy = RigidBody;

impl<'a> EngineBody<'a> for Body<'a> {
    #[inline(always)]
    fn is_planar(self) -> bool {
        IS_PLANAR
    }

    answers! { body;
        is_enabled -> bool = RigidBody::is_enabled(body);
        is_fixed -> bool = RigidBody::is_fixed(body);
        is_dynamic -> bool = RigidBody::is_dynamic(body);
        is_position_based -> bool = body.body_type() == RigidBodyType::KinematicPositionBased;
        is_sleeping -> bool = RigidBody::is_sleeping(body);
        pose -> Pose = lift(*body.position());
        next_pose -> Pose = lift(*body.next_position());
        linear_velocity -> Vector = lift(body.linvel());
        angular_velocity -> Vector = lift_spin(body.angvel());
        mass -> f32 = RigidBody::mass(body);
        local_center_of_mass -> Vector = lift(RigidBody::local_center_of_mass(body));
        center_of_mass -> Vector = lift(RigidBody::center_of_mass(body));
        inverse_mass -> Vector = lift(body.mass_properties().effective_inv_mass);
        inverse_inertia -> Mat3 = inverse_inertia(body.mass_properties());
        gravity_scale -> f32 = RigidBody::gravity_scale(body);
        user_force -> Vector = lift(RigidBody::user_force(body));
        user_torque -> Vector = lift_spin(RigidBody::user_torque(body));
        additional_substeps -> usize = body.additional_solver_iterations();
        max_extent -> f32 = body.mass_properties().max_extent();
        may_turn_fast -> bool = body.is_fast_rotation_allowed();
        is_soft_frame -> bool = RigidBody::is_soft_frame(body);
    }

    #[inline]
    fn collider_handles(self) -> impl Iterator<Item = ColliderHandle> + Clone + 'a {
        self.colliders().iter().map(|&handle| lift(handle))
    }

    fn locked_translation(self) -> Vector {
        let is_locked = |lock| self.locked_axes().contains(lock);
        let locks = [
            is_locked(LockedAxes::TRANSLATION_LOCKED_X),
            is_locked(LockedAxes::TRANSLATION_LOCKED_Y),
            IS_PLANAR || is_locked(LockedAxes::from_bits_retain(1 << 2)),
        ];
        locks.map(f32::from).into()
    }
}

impl EngineBodyCopy for BodyCopy {
    fn place(&mut self, pose: &Pose, next: &Pose, dt: f32) {
        self.set_position(lower(*pose), false);
        if self.body_type() == RigidBodyType::KinematicPositionBased {
            self.set_next_kinematic_position(lower(*next));
        } else if pose.rotation != next.rotation {
            let center = lift(RigidBody::local_center_of_mass(self));
            self.set_linvel(lower((*next * center - *pose * center) / dt), false);
        }
    }
}
