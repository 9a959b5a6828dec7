//! Writing to a rapier.js world.

use super::collider::packed;
use super::mirror::{Mirror, Sets};
use super::question::Question;
use crate::backend::handover::{Read, ReadWorld, World, Write};
use crate::backend::manners::Manners;
use crate::backend::plain::BodyShape;
use crate::backend::port::{EngineCollider, EngineWorld, EngineWorldMut};
use crate::backend::world::{WorldMut, WorldView};
use crate::handle::{ColliderHandle, InteractionGroups, RigidBodyHandle};
use crate::math::{Pose, Vector};

impl Mirror {
    fn edit_body(&mut self, body: RigidBodyHandle, edit: Question) {
        if self.body(body).is_some() {
            edit.put();
            self.forget_changes();
        }
    }

    fn edit_collider(&mut self, collider: ColliderHandle, edit: Question) {
        if self.collider(collider).is_some() {
            edit.put();
            self.forget_changes();
        }
    }
}

impl EngineWorldMut for Sets<'_> {
    fn add_velocity(&mut self, body: RigidBodyHandle, linear: Vector, angular: Vector) {
        self.edit_body(body, Question::AddVelocity { body, linear, angular });
    }

    fn set_translation(&mut self, body: RigidBodyHandle, translation: Vector) {
        self.edit_body(body, Question::SetTranslation { body, translation });
    }

    fn set_next_pose(&mut self, body: RigidBodyHandle, pose: &Pose) {
        let (translation, rotation) = (pose.translation, pose.rotation);
        self.edit_body(body, Question::SetNextPose { body, translation, rotation });
    }

    fn wake_up(&mut self, body: RigidBodyHandle) {
        self.edit_body(body, Question::WakeUp { body });
    }

    fn sleep(&mut self, body: RigidBodyHandle) -> bool {
        self.edit_body(body, Question::Sleep { body });
        true
    }

    fn insert_body(&mut self, pose: &Pose, shape: BodyShape) -> (RigidBodyHandle, ColliderHandle) {
        let inserted =
            Question::InsertBody { translation: pose.translation, rotation: pose.rotation };
        let (body, collider) =
            inserted.ask().unwrap_or((RigidBodyHandle::invalid(), ColliderHandle::invalid()));
        self.forget_changes();
        self.set_shape(collider, shape, 0.0);
        (body, collider)
    }

    fn remove_body(&mut self, body: RigidBodyHandle) {
        self.edit_body(body, Question::RemoveBody { body });
    }

    fn set_shape(&mut self, collider: ColliderHandle, shape: BodyShape, contact_skin: f32) {
        if let BodyShape::Capsule { half_height, radius } = shape {
            let edit = Question::SetCapsule { collider, half_height, radius, contact_skin };
            self.edit_collider(collider, edit);
        }
    }

    fn set_groups(&mut self, collider: ColliderHandle, groups: [InteractionGroups; 2]) {
        let [collision, solver] = groups.map(packed);
        let solver = Manners::from_groups(groups[1]).map_or(solver, Manners::to_packed);
        self.edit_collider(collider, Question::SetGroups { collider, collision, solver });
    }

    fn set_force_event_threshold(&mut self, collider: ColliderHandle, threshold: f32) {
        self.edit_collider(collider, Question::SetForceEventThreshold { collider, threshold });
    }

    fn set_collider_pose(&mut self, collider: ColliderHandle, pose: &Pose) {
        let (translation, rotation) = (pose.translation, pose.rotation);
        self.edit_collider(collider, Question::SetColliderPose { collider, translation, rotation });
    }

    fn negate_rotation(&mut self, collider: ColliderHandle) {
        if let Some(pose) = self.collider(collider).map(EngineCollider::pose) {
            self.set_collider_pose(collider, &Pose::from_parts(pose.translation, -pose.rotation));
        }
    }

    fn push_soft_frame(&mut self, body: RigidBodyHandle, impulse: Vector, moment: Vector) {
        self.edit_body(body, Question::ApplyImpulse { body, impulse, moment });
    }

    fn has_soft_bodies(&self) -> bool {
        self.settings.has_soft_bodies
    }
}

impl World for Mirror {}
impl ReadWorld for Mirror {}

impl Read for Mirror {
    fn view(&self) -> WorldView<'_> {
        WorldView::new(self.parts())
    }
}

impl Write for Mirror {
    fn sets(&mut self) -> WorldMut<'_> {
        WorldMut::new(self)
    }
}
