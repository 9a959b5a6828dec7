//! The answers of a recorded world.

use std::sync::Arc;

use parry3d::shape::TriMesh;

use super::facts::{BodyFacts, ColliderFacts, Sighting};
use super::shape::{HeldShape, with_shape};
use crate::backend::pieces::{PieceSink, PlainShape, ShapeIdentity};
use crate::backend::plain::{BodyShape, Joint, SolidContact};
use crate::backend::port::{EngineBody, EngineBodyCopy, EngineCollider, EngineWorld, answers};
use crate::backend::silhouette::bare_floor;
use crate::geometry::{Bounds, PartIndex, ShapeFrame};
use crate::handle::{ColliderHandle, InteractionGroups, RigidBodyHandle};
use crate::math::{Mat3, Pose, Rotation, Vector};
use crate::part::Part;
use crate::surface::Surface;

/// One tick's sighting, with its shapes. Its lists are in the order of their handles.
pub(crate) struct Scene {
    pub(in crate::backend) sighting: Sighting,
    bodies: Vec<BodyCopy>,
    colliders: Vec<PlacedShape>,
}

#[derive(Clone, Debug)]
pub(crate) struct BodyCopy(BodyFacts, Vec<ColliderHandle>);

pub(crate) struct PlacedShape(ColliderFacts, Arc<HeldShape>);

pub(crate) type View<'a> = &'a Scene;
pub(crate) type Body<'a> = &'a BodyCopy;
pub(crate) type Collider<'a> = &'a PlacedShape;

impl PlacedShape {
    pub(in crate::backend) fn shape(&self) -> &HeldShape {
        &self.1
    }
}

impl Scene {
    /// Puts a `sighting` together with the `shapes` that its keys are the indices of.
    pub fn new(sighting: Sighting, shapes: &[Arc<HeldShape>]) -> Self {
        let placed = |it: &ColliderFacts| Some(PlacedShape(*it, shapes.get(it.shape)?.clone()));
        let colliders: Vec<_> = sighting.colliders.iter().filter_map(placed).collect();
        let mut bodies: Vec<_> =
            sighting.bodies.iter().map(|it| BodyCopy(*it, Vec::new())).collect();
        for PlacedShape(ColliderFacts { handle, parent, .. }, _) in &colliders {
            let place = parent
                .and_then(|body| bodies.binary_search_by_key(&body.0, |it| it.0.handle.0).ok());
            place.into_iter().for_each(|place| bodies[place].1.push(*handle));
        }
        Self { sighting, bodies, colliders }
    }

    /// Lists each collider with its shape.
    pub fn shapes(&self) -> impl Iterator<Item = (ColliderHandle, &HeldShape)> {
        self.colliders.iter().map(|PlacedShape(facts, shape)| (facts.handle, &**shape))
    }

    pub(in crate::backend) fn rules_of(&self, collider: ColliderHandle) -> Option<Surface> {
        self.collider(collider)?.0.surface
    }
}

impl<'a> EngineWorld<'a> for View<'a> {
    type Body = Body<'a>;
    type Collider = Collider<'a>;

    answers! { scene;
        collider_count -> usize = scene.sighting.collider_count;
        has_broad_phase -> bool = scene.sighting.has_broad_phase;
    }

    fn body(self, handle: RigidBodyHandle) -> Option<Body<'a>> {
        self.body_at(handle.into_raw_parts().0).filter(|it| it.0.handle == handle)
    }

    fn body_at(self, place: u32) -> Option<Body<'a>> {
        self.bodies.get(
            self.bodies.binary_search_by_key(&place, |it| it.0.handle.into_raw_parts().0).ok()?,
        )
    }

    fn collider(self, handle: ColliderHandle) -> Option<Collider<'a>> {
        self.collider_at(handle.into_raw_parts().0).filter(|it| it.0 == handle).map(|it| it.1)
    }

    fn collider_at(self, place: u32) -> Option<(ColliderHandle, Collider<'a>)> {
        let index =
            self.colliders.binary_search_by_key(&place, |it| it.0.handle.into_raw_parts().0);
        self.colliders.get(index.ok()?).map(|it| (it.0.handle, it))
    }

    fn collider_handles(self) -> impl Iterator<Item = ColliderHandle> + 'a {
        self.colliders.iter().map(|it| it.0.handle).filter(|&handle| handle != bare_floor())
    }

    fn all_within(self, bounds: &Bounds, mut test: impl FnMut(u32, &Bounds) -> bool) -> bool {
        self.colliders.iter().all(|PlacedShape(facts, _)| {
            let leaf = facts.leaf.map(|(mins, maxs)| Bounds { mins, maxs });
            leaf.is_none_or(|own| {
                !own.overlaps(bounds) || test(facts.handle.into_raw_parts().0, &own)
            })
        })
    }

    fn joints(self, body: RigidBodyHandle) -> impl Iterator<Item = Joint> + 'a {
        self.sighting.joints.iter().filter(move |it| it.0 == body).map(|it| it.1.clone())
    }

    fn linked_bodies(self, body: RigidBodyHandle) -> impl Iterator<Item = RigidBodyHandle> + 'a {
        self.sighting.links.iter().filter(move |it| it.0 == body).map(|it| it.1)
    }

    fn is_link(self, body: RigidBodyHandle) -> bool {
        self.body(body).is_some_and(|it| it.0.is_link)
    }

    // Contacts decide only what a step writes to the world, and a replay writes nothing.
    fn solid_contacts(self, _: RigidBodyHandle) -> impl Iterator<Item = SolidContact> + 'a {
        std::iter::empty()
    }

    fn touching(self, _: ColliderHandle) -> impl Iterator<Item = ColliderHandle> + 'a {
        std::iter::empty()
    }
}

/// Implements each method as the fact of the same name.
macro_rules! facts {
    ($($name:ident: $type:ty),*) => {$(
        fn $name(self) -> $type {
            self.0.$name
        }
    )*};
}

impl<'a> EngineBody<'a> for Body<'a> {
    facts! {
        is_planar: bool, is_enabled: bool, is_fixed: bool, is_dynamic: bool, is_position_based: bool,
        is_sleeping: bool, may_turn_fast: bool, is_soft_frame: bool, pose: Pose, next_pose: Pose,
        linear_velocity: Vector, angular_velocity: Vector, mass: f32, local_center_of_mass: Vector,
        center_of_mass: Vector, inverse_mass: Vector, inverse_inertia: Mat3, gravity_scale: f32,
        user_force: Vector, additional_substeps: usize, max_extent: f32
    }

    fn collider_handles(self) -> impl Iterator<Item = ColliderHandle> + Clone + 'a {
        self.1.iter().copied()
    }
}

impl EngineBodyCopy for BodyCopy {
    fn place(&mut self, pose: &Pose, next: &Pose, _: f32) {
        (self.0.pose, self.0.next_pose) = (*pose, *next);
    }
}

/// Implements each method as that of the shape.
macro_rules! by_shape {
    ($($name:ident($($argument:ident: $type:ty),*) -> $answer:ty;)*) => {$(
        fn $name(self, $($argument: $type),*) -> $answer {
            with_shape!(&*self.1, it => EngineCollider::$name(it, $($argument),*))
        }
    )*};
}

impl<'a> EngineCollider<'a> for Collider<'a> {
    facts! {
        parent: Option<RigidBodyHandle>, is_enabled: bool, is_sensor: bool, is_soft: bool, friction: f32,
        restitution: f32, contact_skin: f32, collision_groups: InteractionGroups,
        solver_groups: InteractionGroups, force_event_threshold: f32, pose: Pose, pose_in_body: Option<Pose>
    }

    by_shape! {
        has_hooks() -> bool;
        has_collision_events() -> bool;
        name_part(index: PartIndex) -> Option<Part>;
        body_shape() -> Option<BodyShape>;
        shape_identity() -> ShapeIdentity;
        has_shape(identity: &ShapeIdentity) -> bool;
        shape_key() -> usize;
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

    fn opposes(self, _: Rotation) -> bool {
        self.0.is_opposed
    }

    fn add_pieces(self, frame: &ShapeFrame, bounds: &Bounds, sink: &mut PieceSink) {
        let first = sink.pieces.len();
        with_shape!(&*self.1, it => EngineCollider::add_pieces(it, frame, bounds, sink));
        self.1.renumber(&mut sink.pieces[first..]);
    }

    fn plain_shape(self) -> Option<PlainShape<'a>> {
        let shape = with_shape!(&*self.1, it => EngineCollider::plain_shape(it));
        shape.filter(|shape| !(self.0.is_soft && matches!(shape, PlainShape::Mesh(_))))
    }
}
