//! A client's world at the end of one tick: where its bodies are, and what is under a given point.

use crate::backend::Rules;
use crate::backend::{ColliderRef, QueryContext, StepOrder, WorldView, all_colliders_near};
use crate::controller::character::CharacterController;
use crate::geometry::Bounds;
use crate::handle::RigidBodyHandle;
use crate::math::{DVec3, Vec3A, to_f64};
use crate::support::{Anchor, Attachment, Motion};

/// What a character had learnt of the bodies that it follows, by the end of one tick. One tick's
/// poses cannot tell a teleport from a speed, and this can.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct BodyMemory([Option<(RigidBodyHandle, Attachment)>; 3]);

impl BodyMemory {
    pub(super) fn of(&self, body: RigidBodyHandle) -> Option<&Attachment> {
        self.0.iter().flatten().find(|(known, _)| *known == body).map(|(_, attachment)| attachment)
    }
}

impl CharacterController {
    pub(crate) fn body_memory(&self) -> BodyMemory {
        let modifiers = self.modifiers.get();
        let [seat, reference] =
            [modifiers.seat.map(|on| on.frame), modifiers.reference.map(|on| on.frame)]
                .map(|frame| Some((frame?.body, frame?.attachment?)));
        let support = self.state.mode.support().and_then(|on| on.body.zip(on.attachment));
        BodyMemory([support, seat, reference])
    }
}

/// The end of a tick in a client's world.
pub(crate) struct Moment<'a> {
    /// The world as that tick saw it, or the present one.
    pub world: WorldView<'a>,
    pub surfaces: Option<&'a dyn Rules>,
    /// Whether `world` has made that tick's step.
    pub order: StepOrder,
    pub memory: BodyMemory,
}

impl Moment<'_> {
    /// Returns an attachment to `handle` with no anchor yet, unless that body is gone or not finite.
    pub(super) fn track(
        &self,
        query: &QueryContext,
        handle: RigidBodyHandle,
    ) -> Option<Attachment> {
        let body = self.world.mover(handle)?;
        let remembered = self.memory.of(handle).copied().or_else(|| {
            let motion = Some(Motion::read(body, self.order, &self.world.params));
            let motion = motion.filter(Motion::is_valid)?;
            Some(Attachment::after_move(query, body, &motion, DVec3::ZERO, Vec3A::NEG_Z))
        });
        remembered.map(|attachment| Attachment { collider_pose: None, ..attachment })
    }

    /// Does the same, with the anchor at `base` and `facing`.
    pub(super) fn attach(
        &self,
        query: &QueryContext,
        handle: RigidBodyHandle,
        base: DVec3,
        facing: Vec3A,
    ) -> Option<Attachment> {
        let attachment = self.track(query, handle)?;
        Some(Attachment {
            anchor: Anchor::new(&to_f64(&attachment.pose), base, facing),
            ..attachment
        })
    }

    /// Finds the collider that is nearest to `point`, among those within `reach` of it that
    /// pass `is_wanted`. The lowest handle settles a tie, which the broad phase's order must not.
    pub(super) fn collider_at<'a>(
        &self,
        query: &QueryContext<'a>,
        point: Vec3A,
        reach: f32,
        is_wanted: impl Fn(ColliderRef) -> bool,
    ) -> Option<ColliderRef<'a>> {
        let bounds = Bounds::around(point).loosened(reach);
        let distance_to = |collider: ColliderRef| {
            (query.notices(collider) && is_wanted(collider)).then_some(())?;
            let pose = match collider.parent() {
                Some(body) => Some(self.track(query, body)?.pose),
                None => None,
            };
            collider.distance_within(pose, point, reach)
        };
        let mut nearest = None;
        all_colliders_near(query.world, &bounds, query.widest_margins(), |collider| {
            if let Some(distance) = distance_to(collider)
                && nearest.is_none_or(|(least, _)| (distance, collider.handle().0) < least)
            {
                nearest = Some(((distance, collider.handle().0), collider));
            }
            true
        });
        nearest.map(|(_, collider)| collider)
    }
}
