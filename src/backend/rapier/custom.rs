//! Writing the stand-in for a game's own shape to a recording's file, and reading it back.

use std::sync::Arc;

use super::parry::shape::{Compound, Shape, SharedShape};
use super::rapier::prelude::{Collider, ColliderBuilder, Pose, Vector};
use super::space::{lift, lower};
use super::stand_in::{Child, Composite, StandIn, with_stand_ins};
use crate::backend::answers::Answers;
use crate::backend::outline::{Custom, Form, Nested, Outline};
use crate::error::is_valid_pose;
use crate::geometry::Piece;
use crate::math;

/// Returns a collider that listens to each shape of the game's own in `collider`, if that has any.
pub(in crate::backend) fn listener(collider: &Collider) -> Option<Collider> {
    with_stand_ins(collider.shape()).map(|shape| ColliderBuilder::new(shape).build())
}

/// Gives the `pieces` of a stand-in the indices that the game's shape has for their parts.
pub(in crate::backend) fn renumber(shape: &dyn Shape, pieces: &mut [Piece]) {
    let Some(composite) = shape.as_shape::<StandIn>().and_then(|it| it.composite.as_ref()) else {
        return;
    };
    for index in pieces.iter_mut().map(|piece| &mut piece.part.0) {
        *index = composite.parts.get(*index as usize).map_or(*index, |part| part.0);
    }
}

/// Returns the form of a stand-in, given the way to write each shape within it.
pub(super) fn form_of(shape: &dyn Shape, outline_of: fn(&dyn Shape) -> Outline) -> Form {
    let Some(it) = shape.as_shape::<StandIn>() else { return Form::Unknown };
    let nest = |shape: &SharedShape| Nested::new(&outline_of(&**shape));
    let hull = it.asked.as_support_map().and_then(|map| {
        let way = |at| math::Vector::from([at % 7, at / 7 % 7, at / 49].map(|it| it as f32 - 3.0));
        let ways = (0..343).map(|at| lower(way(at))).filter(|way| *way != Vector::ZERO);
        let points: Vec<_> = ways.map(|way| map.local_support_point(way)).collect();
        // Parry panics at a hull of one point.
        let has_size =
            points.iter().all(|it| it.is_finite()) && points.iter().any(|it| *it != points[0]);
        has_size.then(|| SharedShape::convex_hull(&points))?
    });
    let parts = it.composite.as_ref().map(|composite| {
        let write = |(index, pose, part): &Child| {
            (*index, pose.is_some(), lift(pose.unwrap_or_default()).into(), nest(part))
        };
        composite.parts.iter().map(write).collect()
    });
    Form::Custom(Box::new(Custom {
        has_support_map: it.has_support_map,
        is_convex: it.is_convex,
        hull: hull.as_ref().map(nest),
        parts,
        answers: it.answers.table().clone(),
    }))
}

/// Makes the stand-in for a `custom` shape, given the way to make each shape within it.
pub(super) fn shape_of(
    custom: Custom,
    make: impl Fn(Outline) -> Option<SharedShape>,
) -> Option<SharedShape> {
    let Custom { has_support_map, is_convex, hull, parts, answers } = custom;
    let open = |nested: Nested| make(nested.open()?);
    let part = |(index, has_pose, pose, nested): (_, bool, _, _)| {
        let pose = Some(math::Pose::from(pose)).filter(is_valid_pose)?;
        Some((index, has_pose.then(|| lower(pose)), open(nested)?))
    };
    let composite = match parts {
        Some(parts) => Some(Composite::new(parts.into_iter().map(part).collect::<Option<_>>()?)),
        None => None,
    };
    // Parry's compound cannot hold another composite shape.
    let parts = composite.iter().flat_map(|composite| &composite.parts);
    let plain = parts.filter(|(.., part)| part.as_composite_shape().is_none());
    let placed = plain.map(|(_, pose, part)| (pose.unwrap_or_default(), part.clone()));
    let likeness = hull.and_then(open).or_else(|| compound(placed.collect()));
    Some(SharedShape::new(StandIn {
        asked: likeness.unwrap_or_else(|| SharedShape::ball(f32::NAN)),
        answers: Arc::new(Answers::closed(answers)),
        has_support_map,
        is_convex,
        composite,
    }))
}

/// Makes a compound, unless Parry would panic at these `parts`.
pub(super) fn compound(parts: Vec<(Pose, SharedShape)>) -> Option<SharedShape> {
    let are_sound = parts.iter().all(|(pose, shape)| {
        let bounds = shape.compute_aabb(pose);
        let is_bounded = bounds.mins.is_finite() && bounds.maxs.is_finite();
        is_bounded && is_valid_pose(&lift(*pose)) && shape.as_composite_shape().is_none()
    });
    (are_sound && !parts.is_empty()).then(|| SharedShape::new(Compound::new(parts)))
}
