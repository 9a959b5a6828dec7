//! Reading a collider.

use std::any::Any;

use parry3d::query::PointQuery;
use parry3d::shape::{Segment, TriMesh};

use super::engines::{Collider, ask, pass_on};
use super::manners::Manners;
use super::pieces::{PieceSink, PlainShape, ShapeIdentity};
use super::plain::BodyShape;
use super::port::EngineCollider;
use crate::error::LARGEST;
use crate::geometry::{Bounds, PartIndex, ShapeFrame};
use crate::handle::{ColliderHandle, InteractionGroups, RigidBodyHandle};
use crate::math::{Bound, DVec3, Pose, Rotation, Vec3A, Vector};
use crate::part::Part;

/// A height field is upright if its axis has a greater cosine than this, that of 8°, with the up axis.
const UPRIGHT_COS: f32 = 0.99;

/// A collider, borrowed from its engine. It is `pub` only because a sealed trait names it.
#[derive(Clone, Copy)]
pub struct ColliderRef<'a> {
    /// The handle as one number. Its two halves would be written apart and read together, which stalls
    /// the processor.
    handle_bits: u64,
    pub(super) inner: Collider<'a>,
}

impl<'a> ColliderRef<'a> {
    #[inline(always)]
    pub(super) fn new(handle: ColliderHandle, inner: impl Into<Collider<'a>>) -> Self {
        let (index, generation) = handle.into_raw_parts();
        Self { handle_bits: u64::from(generation) << 32 | u64::from(index), inner: inner.into() }
    }

    #[inline(always)]
    pub(crate) fn handle(self) -> ColliderHandle {
        ColliderHandle::from_raw_parts(self.handle_bits as u32, (self.handle_bits >> 32) as u32)
    }

    pass_on! { EngineCollider for Collider, inner;
        pub(crate) fn parent() -> Option<RigidBodyHandle>;
        pub(crate) fn is_sensor() -> bool;
        pub(crate) fn is_soft() -> bool;
        pub(crate) fn friction() -> f32;
        pub(crate) fn restitution() -> f32;
        pub(crate) fn thickness() -> f32;
        pub(crate) fn pose_in_body() -> Option<Pose>;
        pub(crate) fn plain_shape() -> Option<PlainShape<'a>>;
        pub(crate) fn mesh() -> Option<&'a TriMesh>;
        pub(crate) fn name_part(index: PartIndex) -> Option<Part>;
        pub(super) fn is_enabled() -> bool;
        pub(super) fn collision_groups() -> InteractionGroups;
        pub(super) fn solver_groups() -> InteractionGroups;
        pub(super) fn has_hooks() -> bool;
        pub(super) fn has_collision_events() -> bool;
        pub(super) fn force_event_threshold() -> f32;
        pub(super) fn opposes(rotation: Rotation) -> bool;
        pub(super) fn add_pieces(frame: &ShapeFrame, bounds: &Bounds, sink: &mut PieceSink) -> ();
        pub(super) fn body_shape() -> Option<BodyShape>;
        pub(super) fn shape_identity() -> ShapeIdentity;
        pub(super) fn has_shape(identity: &ShapeIdentity) -> bool;
        pub(super) fn cast_ray(pose: &Pose, from: Vector, by: Vector, most: f32) -> Option<f32>;
        pub(super) fn cast_ball(pose: &Pose, from: Vector, by: Vector, radius: f32) -> Option<f32>;
        pub(super) fn inner_ball(pose: &Pose) -> Option<(Vector, f32)>;
        pub(super) fn visit_cells(local: &Bounds, to: &mut dyn FnMut(u32, &[Vector])) -> Option<()>;
        pub(super) fn project(pose: &Pose, point: Vector) -> Vec3A;
        fn distance(pose: &Pose, point: Vector, reach: f32) -> Option<f32>;
        fn is_height_field() -> bool;
    }

    /// Returns the engine's own collider, for a game that uses that engine.
    #[inline(always)]
    pub(crate) fn native<C: Any>(self) -> Option<&'a C> {
        ask!(Collider, self.inner, it => (it as &dyn Any).downcast_ref())
    }

    /// Says whether this is the collider of some character's own body.
    #[inline]
    pub(crate) fn is_character(self) -> bool {
        self.manners().is_some()
    }

    /// Returns the manners of the character whose own collider this is, if it is one.
    #[inline]
    pub(crate) fn manners(self) -> Option<Manners> {
        Manners::from_groups(self.solver_groups())
    }

    /// Returns the gap that Rapier keeps around the shape. One that is out of range counts as none.
    #[inline]
    pub(crate) fn contact_skin(self) -> f32 {
        let skin = ask!(Collider, self.inner, it => EngineCollider::contact_skin(it));
        Some(skin).filter(|skin| (0.0..LARGEST).contains(skin)).unwrap_or(0.0)
    }

    /// Returns the pose of a collider that has no body.
    #[inline(always)]
    pub(crate) fn own_pose(self) -> Pose {
        ask!(Collider, self.inner, it => it.pose())
    }

    /// Returns the collider's pose when its body, if it has one, is at `body_pose`. Rapier's own
    /// copy of an attached collider's pose is stale after the body teleports.
    #[inline]
    pub(crate) fn pose(self, body_pose: Option<Pose>) -> Pose {
        match (body_pose, self.pose_in_body()) {
            (Some(body), Some(within_body)) => body * within_body,
            _ => self.own_pose(),
        }
    }

    /// Returns the box around the collider's shape when that is at `pose`.
    #[inline]
    pub(super) fn shape_bounds(self, pose: &Pose) -> Bounds {
        ask!(Collider, self.inner, it => it.bounds(pose))
    }

    /// Returns the box around the collider and its contact skin when its body is at `body_pose`.
    pub(crate) fn bounds(self, body_pose: Option<Pose>) -> Bounds {
        self.shape_bounds(&self.pose(body_pose)).loosened(self.contact_skin())
    }

    /// Returns how far `point` is from the collider's contact skin, if that is at most `reach`, when
    /// its body is at `body_pose`. A point inside the shape is at minus that skin.
    pub(crate) fn distance_within(
        self,
        body_pose: Option<Pose>,
        point: Vec3A,
        reach: f32,
    ) -> Option<f32> {
        self.bounds(body_pose).loosened(reach).contains(&Bounds::around(point)).then_some(())?;
        let skin = self.contact_skin();
        Some(self.distance(&self.pose(body_pose), point.into(), reach + skin)? - skin)
    }

    /// Returns a point of the collider and a point of the segment between `ends` that are close to
    /// being the nearest two, when the collider's body is at `body_pose`.
    pub(crate) fn nearest_points(self, body_pose: &Pose, ends: [Vec3A; 2]) -> [Vec3A; 2] {
        let (pose, core) =
            (self.pose(Some(*body_pose)), Segment::new(ends[0].into(), ends[1].into()));
        let on_shape = |point| self.project(&pose, point);
        let middle = on_shape(ends[0].midpoint(ends[1]).into());
        let on_core = core.project_local_point(middle.into(), true).point;
        [on_shape(on_core), on_core.into()]
    }

    /// Returns how far along `up` from `point` the collider's surface is, if it is a height field
    /// that lies over that point. A height field has no overhangs, so such a point is underground.
    pub(crate) fn depth_under_height_field(self, point: Vec3A, up: Vec3A) -> Option<f32> {
        let pose = self.is_height_field().then(|| self.own_pose())?;
        ((pose.rotation * Vec3A::Y).dot(up) > UPRIGHT_COS).then_some(())?;
        self.cast_ray(&pose, point.into(), pose.rotation * Vector::Y, f32::MAX)
    }

    /// Turns a direction from the collider's frame to its body's.
    pub(crate) fn direction_in_body(self, direction: Vec3A) -> Vec3A {
        self.pose_in_body().map_or(direction, |pose| pose.rotation * direction)
    }

    /// Returns the frame of the collider's shape for a query at `query_origin`. `pose` is that of
    /// the collider's body, or the collider's own if it has no body.
    #[inline(always)]
    pub(crate) fn shape_frame(self, pose: &Pose, query_origin: DVec3) -> ShapeFrame {
        self.shape_frame_within(ShapeFrame::world(query_origin).child(pose))
    }

    /// Does the same, given the `frame` that is at that pose.
    #[inline(always)]
    pub(crate) fn shape_frame_within(self, mut frame: ShapeFrame) -> ShapeFrame {
        if let Some(within_body) = self.pose_in_body() {
            frame = frame.child(&within_body);
        }
        frame
    }

    /// Returns the half height and the radius of a character's capsule, or of the one that is as wide
    /// and as tall as its box.
    pub(crate) fn capsule_size(self) -> Option<(f32, f32)> {
        Some(match self.body_shape()? {
            BodyShape::Capsule { half_height, radius } => (half_height, radius),
            BodyShape::Box(half) => ((half.y - half.x).at_least(0.0), half.x),
        })
    }
}
