//! Reading a collider.

use std::sync::{Arc, Weak};

use parry3d::bounding_volume::{Aabb, BoundingVolume};
use parry3d::query::{PointQuery, Ray, RayCast};
use parry3d::shape::{ConvexPolyhedron, Segment, Shape, ShapeType, TriMesh, TypedShape};
use rapier3d::prelude::Collider;

use super::manners::Manners;
use crate::error::LARGEST;
use crate::geometry::ShapeFrame;
use crate::handle::{ColliderHandle, RigidBodyHandle};
use crate::math::{DVec3, Pose, Vector};

/// A height field is upright if its axis has a greater cosine than this, that of 8°, with the up axis.
const UPRIGHT_COS: f32 = 0.99;

/// A collider, borrowed from its set.
#[derive(Clone, Copy)]
pub(crate) struct ColliderRef<'a> {
    pub handle: ColliderHandle,
    pub(super) inner: &'a Collider,
}

impl<'a> ColliderRef<'a> {
    #[inline]
    pub(super) fn new(handle: ColliderHandle, inner: &'a Collider) -> Self {
        Self { handle, inner }
    }

    #[inline]
    pub fn parent(self) -> Option<RigidBodyHandle> {
        self.inner.parent()
    }

    /// Says whether this is the collider of some character's own body.
    #[inline]
    pub fn is_character(self) -> bool {
        self.manners().is_some()
    }

    /// Returns the manners of the character whose own collider this is, if it is one.
    #[inline]
    pub fn manners(self) -> Option<Manners> {
        Manners::from_groups(self.inner.solver_groups())
    }

    #[inline]
    pub fn is_sensor(self) -> bool {
        self.inner.is_sensor()
    }

    /// Says whether this is the surface of a soft body.
    #[inline]
    pub fn is_soft(self) -> bool {
        self.inner.deformable_mesh_ref().is_some()
    }

    #[inline]
    pub fn friction(self) -> f32 {
        self.inner.friction()
    }

    /// Returns the gap that Rapier keeps around the shape. One that is out of range counts as none.
    #[inline]
    pub fn contact_skin(self) -> f32 {
        Some(self.inner.contact_skin()).filter(|skin| (0.0..LARGEST).contains(skin)).unwrap_or(0.0)
    }

    #[inline]
    pub fn pose_in_body(self) -> Option<&'a Pose> {
        self.inner.position_wrt_parent()
    }

    /// Returns half of the shape's least width.
    pub fn thickness(self) -> f32 {
        self.inner.shape().ccd_thickness()
    }

    pub fn restitution(self) -> f32 {
        self.inner.restitution()
    }

    /// Returns the pose of a collider that has no body.
    #[inline]
    pub fn own_pose(self) -> &'a Pose {
        self.inner.position()
    }

    /// Returns the collider's pose when its body, if it has one, is at `body_pose`. Rapier's own
    /// copy of an attached collider's pose is stale after the body teleports.
    #[inline]
    pub fn pose(self, body_pose: Option<&Pose>) -> Pose {
        match (body_pose, self.inner.position_wrt_parent()) {
            (Some(body), Some(within_body)) => *body * *within_body,
            _ => *self.inner.position(),
        }
    }

    /// Returns the box around the collider and its contact skin when its body is at `body_pose`.
    pub fn bounds(self, body_pose: Option<&Pose>) -> Aabb {
        self.inner.shape().compute_aabb(&self.pose(body_pose)).loosened(self.contact_skin())
    }

    /// Returns how far `point` is from the collider's contact skin, if that is at most `reach`, when
    /// its body is at `body_pose`. A point inside the shape is at minus that skin.
    pub fn distance_within(
        self,
        body_pose: Option<&Pose>,
        point: Vector,
        reach: f32,
    ) -> Option<f32> {
        self.bounds(body_pose).loosened(reach).contains_local_point(point).then_some(())?;
        let (shape, pose, skin) = (self.inner.shape(), self.pose(body_pose), self.contact_skin());
        let nearest = shape.project_point_with_max_dist(&pose, point, true, reach + skin)?;
        Some(if nearest.is_inside { 0.0 } else { nearest.point.distance(point) } - skin)
    }

    /// Returns a point of the collider and a point of the segment between `ends` that are close to
    /// being the nearest two, when the collider's body is at `body_pose`.
    pub fn nearest_points(self, body_pose: &Pose, ends: [Vector; 2]) -> [Vector; 2] {
        let (pose, core) = (self.pose(Some(body_pose)), Segment::new(ends[0], ends[1]));
        let on_shape = |point| self.inner.shape().project_point(&pose, point, true).point;
        let on_core = core.project_local_point(on_shape(ends[0].midpoint(ends[1])), true).point;
        [on_shape(on_core), on_core]
    }

    /// Returns how far along `up` from `point` the collider's surface is, if it is a height field
    /// that lies over that point. A height field has no overhangs, so such a point is underground.
    pub fn depth_under_height_field(self, point: Vector, up: Vector) -> Option<f32> {
        let (field, pose) = (self.inner.shape().as_heightfield()?, self.inner.position());
        ((pose.rotation * Vector::Y).dot(up) > UPRIGHT_COS).then_some(())?;
        field.cast_ray(pose, &Ray::new(point, pose.rotation * Vector::Y), f32::MAX, true)
    }

    /// Turns a direction from the collider's frame to its body's.
    pub fn direction_in_body(self, direction: Vector) -> Vector {
        self.inner.position_wrt_parent().map_or(direction, |pose| pose.rotation * direction)
    }

    /// Returns the frame of the collider's shape for a query at `query_origin`. `pose` is that of
    /// the collider's body, or the collider's own if it has no body.
    #[inline(always)]
    pub fn shape_frame(self, pose: &Pose, query_origin: DVec3) -> ShapeFrame {
        self.shape_frame_within(ShapeFrame::world(query_origin).child(pose))
    }

    /// Does the same, given the `outer` frame that is at that pose.
    #[inline(always)]
    pub fn shape_frame_within(self, outer: ShapeFrame) -> ShapeFrame {
        match self.inner.position_wrt_parent() {
            Some(within_body) => outer.child(within_body),
            None => outer,
        }
    }

    /// Returns the collider's shape, if it is one of those that most ground has.
    #[inline(always)]
    pub fn plain_shape(self) -> Option<PlainShape<'a>> {
        match self.inner.shape().as_typed_shape() {
            TypedShape::Cuboid(cuboid) => Some(PlainShape::Box(cuboid.half_extents)),
            TypedShape::ConvexPolyhedron(hull) => Some(PlainShape::Hull(hull)),
            TypedShape::TriMesh(mesh) if !self.is_soft() => Some(PlainShape::Mesh(mesh)),
            _ => None,
        }
    }

    #[inline]
    pub fn is_mesh(self) -> bool {
        self.inner.shape().shape_type() == ShapeType::TriMesh
    }

    /// Returns the half height and the radius of the collider's shape, if that is a capsule.
    pub fn capsule_size(self) -> Option<(f32, f32)> {
        self.inner.shape().as_capsule().map(|capsule| (capsule.half_height(), capsule.radius))
    }

    pub fn shape_identity(self) -> ShapeIdentity {
        ShapeIdentity(Arc::downgrade(&self.inner.shared_shape().0))
    }

    /// Says whether the shape is unchanged since `identity` was taken.
    #[inline]
    pub fn has_shape(self, identity: &ShapeIdentity) -> bool {
        std::ptr::addr_eq(identity.0.as_ptr(), Arc::as_ptr(&self.inner.shared_shape().0))
    }
}

/// The shapes that most ground has.
#[derive(Clone, Copy)]
pub(crate) enum PlainShape<'a> {
    /// A box with these half extents.
    Box(Vector),
    Hull(&'a ConvexPolyhedron),
    Mesh(&'a TriMesh),
}

/// A weak reference to a shape. While it is held, Rapier can change the shape only by copying it, so an
/// unchanged address proves an unchanged shape.
#[derive(Clone, Debug)]
pub(crate) struct ShapeIdentity(Weak<dyn Shape>);

/// For how many ticks no identity is taken once the game has edited a shape. A mesh that deforms
/// would otherwise be copied in every tick.
pub(crate) const PAUSE_AFTER_EDIT: u16 = 600;

impl ShapeIdentity {
    pub fn is_gone(&self) -> bool {
        self.0.strong_count() == 0
    }
}
