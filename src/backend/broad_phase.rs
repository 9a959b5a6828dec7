//! Finding the colliders near a box in Rapier's broad phase.

use parry3d::bounding_volume::{Aabb, BoundingVolume};
use parry3d::math::Vector;
use parry3d::partitioning::TraversalAction;

use super::body::BodyRef;
use super::bvh::overlap_test;
use super::collider::ColliderRef;
use super::world::WorldView;
use crate::math::COORDINATE_ROUNDING;

/// How far outside a box a collider may be, and still enter the box during the tick.
#[derive(Clone, Copy)]
pub(crate) struct Margins {
    /// The margin for kinematic and dynamic bodies.
    pub movers: f32,
    /// The margin for other characters. It has no effect beyond the margin for movers.
    pub characters: f32,
}

/// Says whether `test` passes for every fixed collider that may touch `bounds`, and for every other
/// collider within its margin of them. The search stops at the first collider that fails.
#[inline(always)]
pub(crate) fn all_colliders_near<'a>(
    world: &WorldView<'a>,
    bounds: &Aabb,
    margins: Margins,
    mut test: impl FnMut(ColliderRef<'a>) -> bool,
) -> bool {
    if world.past.is_some() {
        return all_colliders_in_past(world, bounds, margins.movers, &mut test);
    }
    // The broad phase is empty until the world's first step.
    if world.bvh.is_empty() {
        return world.colliders.iter().all(|(handle, inner)| test(ColliderRef::new(handle, inner)));
    }
    if let Some(shift) = world.unseen_shift {
        return all_colliders_around_shift(world, bounds, margins.movers, shift, &mut test);
    }
    let within = |margin: f32| overlap_test(&Aabb::new(bounds.mins - margin, bounds.maxs + margin));
    let can_move = |collider| world.parent_of(collider).is_some_and(|body| !body.is_fixed());
    let (is_in_range, mut has_passed) = (within(margins.movers), true);
    world.bvh.traverse(|node| {
        if !is_in_range(node) {
            return TraversalAction::Prune;
        }
        let leaf = node.leaf_data().and_then(|index| world.colliders.get_unknown_gen(index));
        let Some((inner, handle)) = leaf else { return TraversalAction::Continue };
        let collider = ColliderRef::new(handle, inner);
        let is_near = match collider.is_character() {
            true => within(margins.characters)(node),
            false => overlap_test(bounds)(node) || can_move(collider),
        };
        has_passed = !is_near || test(collider);
        if has_passed { TraversalAction::Prune } else { TraversalAction::EarlyExit }
    });
    has_passed
}

/// Tests every collider within `margin` of `bounds`, in a world that has just been moved by
/// `shift`. Its broad phase has the old places or the new ones, according to whether it has stepped
/// since.
#[cold]
fn all_colliders_around_shift<'a>(
    world: &WorldView<'a>,
    bounds: &Aabb,
    margin: f32,
    shift: Vector,
    test: &mut dyn FnMut(ColliderRef<'a>) -> bool,
) -> bool {
    let margin = margin + COORDINATE_ROUNDING * shift.abs().max_element();
    let [new, old] = [Vector::ZERO, shift].map(|back| {
        overlap_test(&Aabb::new(bounds.mins - back - margin, bounds.maxs - back + margin))
    });
    let leaves = world.bvh.leaves(|node| new(node) || old(node));
    leaves
        .filter_map(|index| world.colliders.get_unknown_gen(index))
        .all(|(inner, handle)| test(ColliderRef::new(handle, inner)))
}

/// Tests the fixed colliders that may touch `bounds`, and those of the recorded bodies that were
/// within `margin` of them. The broad phase has those bodies where they are now.
#[cold]
fn all_colliders_in_past<'a>(
    world: &WorldView<'a>,
    bounds: &Aabb,
    margin: f32,
    test: &mut dyn FnMut(ColliderRef<'a>) -> bool,
) -> bool {
    let is_fixed = |collider: ColliderRef| {
        collider.parent().is_none_or(|parent| {
            world.past_body(parent).is_none() && world.body(parent).is_none_or(BodyRef::is_fixed)
        })
    };
    let (present, range) = (WorldView { past: None, ..*world }, bounds.loosened(margin));
    let mut test_fixed = |collider| !is_fixed(collider) || test(collider);
    let test_fixed: &mut dyn FnMut(ColliderRef<'a>) -> bool = &mut test_fixed;
    all_colliders_near(&present, bounds, Margins { movers: 0.0, characters: 0.0 }, test_fixed)
        && world.past.into_iter().flatten().all(|(_, body)| {
            let own = body.colliders().iter().filter_map(|&handle| world.collider(handle));
            own.filter(|own| own.bounds(Some(body.position())).intersects(&range)).all(&mut *test)
        })
}
