//! A collider of Rapier's, in either dimension.

use std::sync::{Arc, Weak};

use super::parry::query::{Ray, ShapeCastOptions, cast_shapes};
use super::parry::shape::{Ball, Shape, ShapeType, TypedShape};
use super::rapier::prelude::{self as native, ActiveEvents};
use super::shapes;
use super::space::{lift, lift_bounds, lower, lower_bounds};
use super::voxels::for_each_voxel_within;
use crate::backend::pieces::{PieceSink, PlainShape, ShapeIdentity};
use crate::backend::plain::BodyShape;
use crate::backend::port::{EngineCollider, answers};
use crate::geometry::{Bounds, PartIndex, ShapeFrame};
use crate::handle::{InteractionGroups, RigidBodyHandle};
use crate::math::{Pose, Rotation, Vector};
use crate::part::Part;

pub(crate) type Collider<'a> = &'a native::Collider;

impl<'a> EngineCollider<'a> for Collider<'a> {
    answers! { collider;
        parent -> Option<RigidBodyHandle> = lift(native::Collider::parent(collider));
        is_enabled -> bool = native::Collider::is_enabled(collider);
        is_sensor -> bool = native::Collider::is_sensor(collider);
        friction -> f32 = native::Collider::friction(collider);
        restitution -> f32 = native::Collider::restitution(collider);
        contact_skin -> f32 = native::Collider::contact_skin(collider);
        collision_groups -> InteractionGroups = lift(native::Collider::collision_groups(collider));
        solver_groups -> InteractionGroups = lift(native::Collider::solver_groups(collider));
        has_hooks -> bool = !collider.active_hooks().is_empty();
        has_collision_events -> bool =
            collider.active_events().contains(ActiveEvents::COLLISION_EVENTS);
        force_event_threshold -> f32 = collider.contact_force_event_threshold();
        pose -> Pose = lift(*collider.position());
        pose_in_body -> Option<Pose> = lift(collider.position_wrt_parent().copied());
        thickness -> f32 = collider.shape().ccd_thickness();
        is_height_field -> bool = collider.shape().shape_type() == ShapeType::HeightField;
        is_soft -> bool = collider.deformable_mesh_ref().is_some();
        mesh -> Option<&'a parry3d::shape::TriMesh> = shapes::mesh(collider.shape());
        plain_shape -> Option<PlainShape<'a>> = shapes::plain_shape(collider.shape())
            .filter(|shape| !matches!(shape, PlainShape::Mesh(_) if collider.is_soft()));
    }

    fn opposes(self, rotation: Rotation) -> bool {
        self.rotation().dot(lower(rotation)) < 0.0
    }

    #[inline(always)]
    fn add_pieces(self, frame: &ShapeFrame, bounds: &Bounds, sink: &mut PieceSink) {
        shapes::add_pieces(self.shared_shape(), frame, bounds, sink);
    }

    fn name_part(self, index: PartIndex) -> Option<Part> {
        shapes::name_part(self.shape(), index)
    }

    fn body_shape(self) -> Option<BodyShape> {
        body_shape(self.shape())
    }

    fn shape_identity(self) -> ShapeIdentity {
        let shape: Weak<dyn Shape> = Arc::downgrade(&self.shared_shape().0);
        ShapeIdentity(shape)
    }

    #[inline]
    fn has_shape(self, identity: &ShapeIdentity) -> bool {
        std::ptr::addr_eq(identity.0.as_ptr(), Arc::as_ptr(&self.shared_shape().0))
    }

    #[cfg(feature = "recording")]
    #[inline]
    fn shape_key(self) -> usize {
        Arc::as_ptr(&self.shared_shape().0).addr()
    }

    #[inline]
    fn bounds(self, pose: &Pose) -> Bounds {
        lift_bounds(self.shape().compute_aabb(&lower(*pose)))
    }

    fn project(self, pose: &Pose, point: Vector) -> Vector {
        lift(self.shape().project_point(&lower(*pose), lower(point), true).point)
    }

    fn distance(self, pose: &Pose, point: Vector, reach: f32) -> Option<f32> {
        let (pose, point) = (lower(*pose), lower(point));
        let nearest = self.shape().project_point_with_max_dist(&pose, point, true, reach)?;
        Some(if nearest.is_inside { 0.0 } else { nearest.point.distance(point) })
    }

    fn cast_ray(self, pose: &Pose, from: Vector, by: Vector, most: f32) -> Option<f32> {
        self.shape().cast_ray(&lower(*pose), &Ray::new(lower(from), lower(by)), most, true)
    }

    fn cast_ball(self, pose: &Pose, from: Vector, by: Vector, radius: f32) -> Option<f32> {
        let options = ShapeCastOptions {
            stop_at_penetration: false,
            compute_impact_geometry_on_penetration: false,
            ..ShapeCastOptions::with_max_time_of_impact(1.0)
        };
        let (start, ball) = (lower(Pose::from_translation(from)), Ball::new(radius));
        let (at, still) = (lower(*pose), native::Vector::ZERO);
        let hit = cast_shapes(&start, lower(by), &ball, &at, still, self.shape(), options);
        hit.ok().flatten().map(|hit| hit.time_of_impact)
    }

    fn inner_ball(self, pose: &Pose) -> Option<(Vector, f32)> {
        let shape = Some(self.shape()).filter(|shape| shape.is_convex())?;
        let is_stout = shapes::STOUT.contains(&shape.shape_type());
        let middle = *pose * lift(shape.compute_local_aabb().center());
        Some((middle, if is_stout { shape.ccd_thickness() } else { 0.0 }))
    }

    fn visit_cells(self, local: &Bounds, visit: &mut dyn FnMut(u32, &[Vector])) -> Option<()> {
        let local = lower_bounds(local);
        match self.shape().as_typed_shape() {
            TypedShape::Voxels(voxels) => for_each_voxel_within(voxels, &local, |voxel| {
                visit(0, &[voxel.center, voxels.voxel_size()].map(lift))
            }),
            TypedShape::HeightField(field) => shapes::visit_cells(field, &local, visit),
            _ => return None,
        }
        Some(())
    }
}

/// Returns `shape`, if it is one that a character can have.
pub(crate) fn body_shape(shape: &dyn Shape) -> Option<BodyShape> {
    match shape.as_typed_shape() {
        TypedShape::Capsule(capsule) => {
            Some(BodyShape::Capsule { half_height: capsule.segment.b.y, radius: capsule.radius })
        }
        TypedShape::Cuboid(cuboid) => Some(BodyShape::Box(lift(cuboid.half_extents).truncate())),
        _ => None,
    }
}
