//! What is known of a collider of rapier.js.

use std::sync::OnceLock;

use parry3d::shape::{SharedShape, TriMesh};
use rapier3d::prelude::{self as native, ActiveEvents, ActiveHooks, ColliderBuilder};
use serde::Deserialize;

use super::body::ask_pose;
use super::question::Question;
use crate::backend::manners::Manners;
use crate::backend::pieces::{PieceSink, PlainShape, ShapeIdentity};
use crate::backend::plain::BodyShape;
use crate::backend::port::{EngineCollider, answers};
use crate::geometry::{Bounds, PartIndex, ShapeFrame};
use crate::handle::{
    ColliderHandle, Group, InteractionGroups, InteractionTestMode, RigidBodyHandle,
};
use crate::math::{Pose, Rotation, Vector};
use crate::part::Part;
use crate::record::Stored;

/// The most by which a product of poses here may differ from that of rapier.js, as a fraction of their size.
const POSE_ROUNDING: f32 = 32.0 * f32::EPSILON;

pub(crate) type Collider<'a> = &'a ColliderCopy;

pub(crate) struct ColliderCopy {
    pub(super) handle: ColliderHandle,
    parent: Option<(RigidBodyHandle, Pose)>,
    pub(super) placement: OnceLock<(Pose, Bounds)>,
    is_soft: bool,
    /// The shape and the settings, in a collider that is in no set.
    pub native: native::Collider,
}

#[derive(Deserialize)]
struct Facts {
    handle: ColliderHandle,
    parent: Option<(RigidBodyHandle, Stored<Pose>)>,
    /// The pose of that body, if it is fixed and the collider has had a step in which to follow it.
    fixed_parent: Option<Stored<Pose>>,
    is_enabled: bool,
    is_sensor: bool,
    is_soft: bool,
    friction: f32,
    restitution: f32,
    contact_skin: f32,
    force_event_threshold: f32,
    collision_groups: u32,
    solver_groups: u32,
    hooks: u32,
    events: u32,
}

/// Reads the groups that rapier.js packs into one number. Each half is doubled, so that all of its sixteen
/// groups are all of the kernel's thirty-two.
fn widened(packed: u32) -> InteractionGroups {
    let [memberships, filter] =
        [packed >> 16, packed & 0xFFFF].map(|half| Group::from_bits_retain(half << 16 | half));
    InteractionGroups::new(memberships, filter, InteractionTestMode::And)
}

pub(super) fn packed(groups: InteractionGroups) -> u32 {
    groups.memberships.bits() << 16 | groups.filter.bits() & 0xFFFF
}

impl ColliderCopy {
    /// Asks for the collider at `place`, and takes its shape from `shape_of`.
    pub(super) fn read(
        place: u32,
        shape_of: impl FnOnce(ColliderHandle) -> Option<SharedShape>,
    ) -> Option<Self> {
        let facts: Facts = Question::Collider { place }.ask()?;
        let manners = Manners::from_packed(facts.solver_groups);
        let native = ColliderBuilder::new(shape_of(facts.handle)?)
            .enabled(facts.is_enabled)
            .sensor(facts.is_sensor)
            .friction(facts.friction)
            .restitution(facts.restitution)
            .contact_skin(facts.contact_skin)
            .contact_force_event_threshold(facts.force_event_threshold)
            .collision_groups(widened(facts.collision_groups))
            .solver_groups(manners.map_or(widened(facts.solver_groups), Manners::to_groups))
            .active_hooks(ActiveHooks::from_bits_truncate(facts.hooks))
            .active_events(ActiveEvents::from_bits_truncate(facts.events))
            .build();
        let parent = facts.parent.map(|(body, Stored(pose))| (body, pose));
        let (handle, is_soft) = (facts.handle, facts.is_soft);
        let mut copy = Self { handle, parent, placement: OnceLock::new(), is_soft, native };
        if let Some(Stored(body_pose)) = facts.fixed_parent {
            copy.follow_own_pose(&body_pose);
        }
        Some(copy)
    }

    /// A game may move a fixed body's collider by the collider's own pose. Rapier then leaves it there, until
    /// some later step puts it back.
    fn follow_own_pose(&mut self, body_pose: &Pose) {
        let own = self.pose();
        let Some((_, within)) = &mut self.parent else { return };
        let rounding =
            POSE_ROUNDING * (body_pose.translation.length() + within.translation.length());
        let expected = *body_pose * *within;
        if expected.translation.distance(own.translation) > rounding
            || !expected.rotation.abs_diff_eq(own.rotation, POSE_ROUNDING)
        {
            *within = body_pose.inv_mul(&own);
            Question::DoubtAtStep { collider: self.handle }.put();
        }
    }

    /// Returns the pose as of the world's last step, and the box around the shape there.
    pub(super) fn placement(&self) -> &(Pose, Bounds) {
        self.placement.get_or_init(|| {
            let pose = ask_pose(Question::ColliderPose { collider: self.handle });
            (pose, self.bounds(&pose))
        })
    }
}

/// Implements each method as that of the collider inside.
macro_rules! as_native {
    ($($name:ident($($argument:ident: $type:ty),*) -> $answer:ty;)*) => {$(
        #[inline(always)]
        fn $name(self, $($argument: $type),*) -> $answer {
            EngineCollider::$name(&self.native, $($argument),*)
        }
    )*};
}

impl<'a> EngineCollider<'a> for Collider<'a> {
    answers! { it;
        parent -> Option<RigidBodyHandle> = it.parent.map(|(body, _)| body);
        pose_in_body -> Option<Pose> = it.parent.map(|(_, pose)| pose);
        pose -> Pose = it.placement().0;
        is_soft -> bool = it.is_soft;
        plain_shape -> Option<PlainShape<'a>> = it.native.plain_shape().filter(|_| !it.is_soft);
    }

    fn opposes(self, rotation: Rotation) -> bool {
        self.pose().rotation.dot(rotation) < 0.0
    }

    as_native! {
        is_enabled() -> bool;
        is_sensor() -> bool;
        friction() -> f32;
        restitution() -> f32;
        contact_skin() -> f32;
        collision_groups() -> InteractionGroups;
        solver_groups() -> InteractionGroups;
        has_hooks() -> bool;
        has_collision_events() -> bool;
        force_event_threshold() -> f32;
        add_pieces(frame: &ShapeFrame, bounds: &Bounds, sink: &mut PieceSink) -> ();
        name_part(index: PartIndex) -> Option<Part>;
        body_shape() -> Option<BodyShape>;
        shape_identity() -> ShapeIdentity;
        has_shape(identity: &ShapeIdentity) -> bool;
        bounds(pose: &Pose) -> Bounds;
        thickness() -> f32;
        project(pose: &Pose, point: Vector) -> Vector;
        distance(pose: &Pose, point: Vector, reach: f32) -> Option<f32>;
        cast_ray(pose: &Pose, from: Vector, by: Vector, most: f32) -> Option<f32>;
        cast_ball(pose: &Pose, from: Vector, by: Vector, radius: f32) -> Option<f32>;
        inner_ball(pose: &Pose) -> Option<(Vector, f32)>;
        is_height_field() -> bool;
        mesh() -> Option<&'a TriMesh>;
    }

    #[cfg(feature = "recording")]
    as_native! { shape_key() -> usize; }
}
