//! The shape that takes the place of a game's own in a replay, in either dimension.
//!
//! While a file is written, the stand-in passes each question on to the game's shape and keeps the answer.
//! The file's stand-in gives those answers again, and passes any other question on to a likeness.

use std::sync::Arc;

use super::bvh::leaves_in_order;
use super::parry::bounding_volume::{Aabb, BoundingSphere};
use super::parry::mass_properties::MassProperties;
use super::parry::partitioning::{Bvh, BvhBuildStrategy};
use super::parry::query::details::NormalConstraints;
use super::parry::query::{PointProjection, PointQuery, Ray, RayCast, RayIntersection};
use super::parry::shape::{
    CompositeShape, FeatureId, Shape, ShapeType, SharedShape, SupportMap, TypedShape,
};
use super::rapier::prelude::{Pose, Vector};
use crate::backend::answers::Answers;
use crate::error::FARTHEST;

#[derive(Clone)]
pub(super) struct StandIn {
    /// The game's shape, or its likeness.
    pub asked: SharedShape,
    pub answers: Arc<Answers>,
    pub has_support_map: bool,
    pub is_convex: bool,
    pub composite: Option<Arc<Composite>>,
}

/// The parts of a game's composite shape. They are numbered in the order in which a search listed them.
pub(super) struct Composite {
    pub parts: Vec<Child>,
    tree: Bvh,
}

/// A part, with the index that the game's shape has for it.
pub(super) type Child = (u32, Option<Pose>, SharedShape);

/// Returns `shape` with a stand-in for each shape of the game's own in it, if it has any.
pub(super) fn with_stand_ins(shape: &dyn Shape) -> Option<SharedShape> {
    match shape.as_typed_shape() {
        TypedShape::Custom(_) => Some(SharedShape::new(StandIn::new(shape))),
        TypedShape::Compound(all) => {
            let is_custom = |(_, part): &(_, SharedShape)| {
                matches!(part.as_typed_shape(), TypedShape::Custom(_))
            };
            let replace = |(pose, part): &(_, SharedShape)| {
                (*pose, with_stand_ins(&**part).unwrap_or_else(|| part.clone()))
            };
            let has_any = all.shapes().iter().any(is_custom);
            has_any.then(|| SharedShape::compound(all.shapes().iter().map(replace).collect()))
        }
        _ => None,
    }
}

impl StandIn {
    fn new(shape: &dyn Shape) -> Self {
        let copy = |shape: &dyn Shape| SharedShape(shape.clone_dyn().into());
        let composite = shape.as_composite_shape().map(|composite| {
            let mut parts = Vec::new();
            for index in leaves_in_order(composite.bvh()) {
                composite.map_part_at(index, &mut |pose, part, _| {
                    let part = with_stand_ins(part).unwrap_or_else(|| copy(part));
                    parts.push((index, pose.copied(), part));
                });
            }
            Composite::new(parts)
        });
        Self {
            asked: copy(shape),
            answers: Arc::new(Answers::open()),
            has_support_map: shape.as_support_map().is_some(),
            is_convex: shape.is_convex(),
            composite,
        }
    }
}

impl Composite {
    /// The tree is built over places along a line, so that it lists the `parts` in their order.
    pub fn new(parts: Vec<Child>) -> Arc<Self> {
        let place = |at: usize| (at, Aabb::from_half_extents(Vector::X * at as f32, Vector::ZERO));
        let mut tree = Bvh::from_iter(BvhBuildStrategy::Binned, (0..parts.len()).map(place));
        for ((_, pose, part), at) in parts.iter().zip(0..) {
            tree.insert_or_update_partially(part.compute_aabb(&pose.unwrap_or_default()), at, 0.0);
        }
        tree.refit_without_opt();
        Arc::new(Self { parts, tree })
    }
}

impl CompositeShape for Composite {
    fn map_part_at(
        &self,
        index: u32,
        visit: &mut dyn FnMut(Option<&Pose>, &dyn Shape, Option<&dyn NormalConstraints>),
    ) {
        if let Some((_, pose, part)) = self.parts.get(index as usize) {
            visit(pose.as_ref(), &**part, None);
        }
    }

    fn bvh(&self) -> &Bvh {
        &self.tree
    }
}

/// Implements each method as the known answer, or that of the shape that is asked. A game may have its own
/// version of any, which rounds in its own way.
macro_rules! recalled {
    ($($name:ident($($argument:ident: $type:ty),*) -> $answer:ty;)*) => {$(
        fn $name(&self, $($argument: $type),*) -> $answer {
            self.answers.to(&(stringify!($name), $($argument),*), || self.asked.$name($($argument),*))
        }
    )*};
}

/// Does the same for a support map. A forged point is dropped, since Parry's GJK would panic at it.
macro_rules! supports {
    ($($name:ident($($argument:ident: $type:ty),*);)*) => {$(
        fn $name(&self, $($argument: $type),*) -> Vector {
            let ask = || self.asked.as_support_map().map(|map| map.$name($($argument),*));
            let point = self.answers.to(&(stringify!($name), $($argument),*), ask);
            point.filter(|it| it.abs().cmple(Vector::splat(FARTHEST)).all()).unwrap_or_default()
        }
    )*};
}

impl SupportMap for StandIn {
    supports! {
        local_support_point(direction: Vector);
        local_support_point_toward(direction: Vector);
        support_point(pose: &Pose, direction: Vector);
        support_point_toward(pose: &Pose, direction: Vector);
    }
}

impl RayCast for StandIn {
    recalled! {
        cast_ray(pose: &Pose, ray: &Ray, most: f32, is_solid: bool) -> Option<f32>;
        cast_local_ray(ray: &Ray, most: f32, is_solid: bool) -> Option<f32>;
        cast_local_ray_and_get_normal(ray: &Ray, most: f32, is_solid: bool) -> Option<RayIntersection>;
    }
}

impl PointQuery for StandIn {
    recalled! {
        project_point(pose: &Pose, point: Vector, is_solid: bool) -> PointProjection;
        project_point_with_max_dist(pose: &Pose, point: Vector, is_solid: bool, reach: f32)
            -> Option<PointProjection>;
        project_local_point(point: Vector, is_solid: bool) -> PointProjection;
        project_local_point_and_get_feature(point: Vector) -> (PointProjection, FeatureId);
    }
}

impl Shape for StandIn {
    recalled! {
        compute_local_aabb() -> Aabb;
        compute_aabb(pose: &Pose) -> Aabb;
        compute_local_bounding_sphere() -> BoundingSphere;
        ccd_thickness() -> f32;
        ccd_angular_thickness() -> f32;
    }

    fn clone_dyn(&self) -> Box<dyn Shape> {
        Box::new(self.clone())
    }

    fn scale_dyn(&self, scale: Vector, subdivisions: u32) -> Option<Box<dyn Shape>> {
        self.asked.scale_dyn(scale, subdivisions)
    }

    fn mass_properties(&self, density: f32) -> MassProperties {
        self.asked.mass_properties(density)
    }

    fn shape_type(&self) -> ShapeType {
        ShapeType::Custom
    }

    fn as_typed_shape(&self) -> TypedShape<'_> {
        TypedShape::Custom(self)
    }

    fn is_convex(&self) -> bool {
        self.is_convex
    }

    fn as_support_map(&self) -> Option<&dyn SupportMap> {
        self.has_support_map.then_some(self)
    }

    fn as_composite_shape(&self) -> Option<&(dyn CompositeShape + Sync)> {
        Some(&**self.composite.as_ref()?)
    }
}
