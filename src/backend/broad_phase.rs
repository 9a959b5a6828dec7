//! Finding the colliders near a box in Rapier's broad phase.

use super::body::BodyRef;
use super::collider::ColliderRef;
use super::index::Index;
use super::manners::Role;
use super::notes::Note;
use super::trees::all_leaves_within;
use super::world::WorldView;
use crate::geometry::Bounds;
use crate::handle::ColliderHandle;
use crate::math::{Bound, COORDINATE_ROUNDING, Vec3A, origin_of};

/// How far outside a box a collider may be, and still enter the box during the tick.
#[derive(Clone, Copy)]
pub(crate) struct Margins {
    /// The margin for kinematic bodies, and the widest for dynamic ones.
    pub movers: f32,
    /// The margin for other characters. It has no effect beyond the margin for movers.
    pub characters: f32,
}

/// Says whether `test` passes for every fixed collider that may touch `bounds`, and for every other
/// collider within its margin of them. The search stops at the first collider that fails.
#[inline(always)]
pub(crate) fn all_colliders_near<'a>(
    world: &WorldView<'a>,
    bounds: &Bounds,
    margins: Margins,
    test: impl FnMut(ColliderRef<'a>) -> bool,
) -> bool {
    all_others_near(world, None, bounds, margins, test)
}

/// Does the same for all but one collider, which is `known`.
#[inline(always)]
pub(crate) fn all_others_near<'a>(
    world: &WorldView<'a>,
    known: Option<ColliderHandle>,
    bounds: &Bounds,
    margins: Margins,
    mut test: impl FnMut(ColliderRef<'a>) -> bool,
) -> bool {
    // The broad phase is empty until the world's first step.
    if world.past.is_some() || !world.has_broad_phase() || world.unseen_shift.is_some() {
        let test = &mut |it: ColliderRef<'a>| Some(it.handle()) == known || test(it);
        return all_colliders_out_of_step(world, bounds, margins, test);
    }
    let is_in_margin = |collider, own: &Bounds| {
        world.parent_of(collider).is_some_and(|body| match moves_by_itself(world, collider) {
            true => own.overlaps(&bounds.loosened(margins.characters)),
            false => !body.is_fixed(),
        })
    };
    let mut passes = |collider, own: &Bounds| {
        let is_near = own.overlaps(bounds) || is_in_margin(collider, own);
        !is_near || test(found_in(world, collider, Some(own)))
    };
    world.all_colliders_within(
        &bounds.loosened(margins.movers),
        #[inline(always)]
        |collider, own| match collider.parent() {
            None if !own.overlaps(bounds) => true,
            _ if Some(collider.handle()) == known => {
                found_in(world, collider, Some(own));
                true
            }
            _ => passes(collider, own),
        },
    )
}

/// Makes that search in a world whose broad phase does not have the colliders where the tick sees them.
#[cold]
fn all_colliders_out_of_step<'a>(
    world: &WorldView<'a>,
    bounds: &Bounds,
    margins: Margins,
    test: &mut dyn FnMut(ColliderRef<'a>) -> bool,
) -> bool {
    match world.unseen_shift.filter(|_| world.has_broad_phase()) {
        _ if world.past.is_some() => all_colliders_in_past(world, bounds, margins.movers, test),
        Some(shift) => all_colliders_around_shift(world, bounds, margins.movers, shift, test),
        None => all_colliders_unlisted(world, bounds, margins, test),
    }
}

/// Notes that a search has found `collider`, perhaps by its `leaf` in the broad phase, and returns it.
#[inline(always)]
fn found_in<'a>(
    world: &WorldView,
    collider: ColliderRef<'a>,
    leaf: Option<&Bounds>,
) -> ColliderRef<'a> {
    world.note(|| Note::Shape(collider.handle(), leaf.copied()));
    collider
}

/// Says whether `collider` is that of a character who is in no row that a mover could push.
#[inline(always)]
fn moves_by_itself(world: &WorldView, collider: ColliderRef) -> bool {
    matches!(world.role_of(collider), Some(Role::Alone | Role::Seated))
}

/// Says whether `collider` is within its margin of `bounds` by its exact box. The broad phase's own
/// boxes are larger by an amount that depends on how each collider came to its place.
#[inline(never)]
pub(crate) fn is_really_near(
    world: &WorldView,
    collider: ColliderRef,
    bounds: &Bounds,
    margins: Margins,
) -> bool {
    let body = world.parent_of(collider);
    let margin = match body {
        _ if moves_by_itself(world, collider) => margins.characters.at_most(margins.movers),
        Some(body) if body.is_dynamic() && !collider.is_soft() => {
            farthest_travel(world, body, &bounds.loosened(margins.movers)).at_most(margins.movers)
        }
        Some(body) if !body.is_fixed() => margins.movers,
        _ => 0.0,
    };
    let (range, pose) = (bounds.loosened(margin), body.map(|body| body.pose()));
    // A character's box holds its centre, which is far cheaper to find.
    let center = pose.filter(|_| collider.is_character()).map(|pose| origin_of(&pose));
    center.is_some_and(|center| range.contains(&Bounds::around(center)))
        || range.overlaps(&collider.bounds(pose))
}

/// Returns twice the most that any point of a dynamic `body` within `range` moves in one step. Such a
/// body is taken to keep its velocity, whereas a game may give a kinematic one any target.
fn farthest_travel(world: &WorldView, body: BodyRef, range: &Bounds) -> f32 {
    let ((linear, angular), center) =
        (body.integrated_velocity(&world.params), body.center_of_mass());
    let arm = (range.maxs - center).max(center - range.mins);
    2.0 * (linear.length() + angular.length() * arm.length()) * world.params.dt
}

/// Tests the colliders within their margins of `bounds`, without the broad phase.
#[cold]
fn all_colliders_unlisted<'a>(
    world: &WorldView<'a>,
    bounds: &Bounds,
    margins: Margins,
    test: &mut dyn FnMut(ColliderRef<'a>) -> bool,
) -> bool {
    let passes = |collider| {
        !is_really_near(world, collider, bounds, margins) || test(found_in(world, collider, None))
    };
    all_colliders_now(world, &bounds.loosened(margins.movers), passes)
}

/// Says whether `test` passes for every collider that is within `bounds` now, and perhaps for others.
pub(super) fn all_colliders_now<'a>(
    world: &WorldView<'a>,
    bounds: &Bounds,
    mut test: impl FnMut(ColliderRef<'a>) -> bool,
) -> bool {
    let leaf = |collider: ColliderRef| {
        let body = collider.parent().and_then(|body| world.present_body(body));
        (collider.handle().into_raw_parts().0, collider.bounds(body.map(|body| body.pose())))
    };
    match world.index {
        Index::None => world.colliders().all(test),
        Index::Shared(index) => {
            let test_leaf = |place, _: &Bounds| world.collider_at(place).is_none_or(&mut test);
            all_leaves_within(index.tree(world.colliders().map(leaf)), bounds, test_leaf)
        }
        #[cfg(feature = "hosted")]
        Index::BroadPhase => world.all_colliders_within(bounds, |collider, _| test(collider)),
    }
}

/// Tests every collider within `margin` of `bounds`, in a world that has just been moved by
/// `shift`. Its broad phase has the old places or the new ones, according to whether it has stepped
/// since.
#[cold]
fn all_colliders_around_shift<'a>(
    world: &WorldView<'a>,
    bounds: &Bounds,
    margin: f32,
    shift: Vec3A,
    test: &mut dyn FnMut(ColliderRef<'a>) -> bool,
) -> bool {
    let margin = margin + COORDINATE_ROUNDING * shift.abs().max_element();
    let [new, old] = [Vec3A::ZERO, shift].map(|back| bounds.translated(-back).loosened(margin));
    let mut test_at = |collider, own: &Bounds| test(found_in(world, collider, Some(own)));
    world.all_colliders_within(&new, &mut test_at)
        && world.all_colliders_within(&old, |it, own| own.overlaps(&new) || test_at(it, own))
}

/// Tests the fixed colliders that may touch `bounds`, and those of the recorded bodies that were
/// within `margin` of them. The broad phase has those bodies where they are now.
#[cold]
fn all_colliders_in_past<'a>(
    world: &WorldView<'a>,
    bounds: &Bounds,
    margin: f32,
    test: &mut dyn FnMut(ColliderRef<'a>) -> bool,
) -> bool {
    let is_fixed = |collider: ColliderRef| {
        collider.parent().is_none_or(|parent| {
            world.past_body(parent).is_none() && world.body(parent).is_none_or(|it| it.is_fixed())
        })
    };
    let (mut present, range) = (*world, bounds.loosened(margin));
    present.past = None;
    let mut test_fixed = |collider| !is_fixed(collider) || test(collider);
    let test_fixed: &mut dyn FnMut(ColliderRef<'a>) -> bool = &mut test_fixed;
    all_colliders_near(&present, bounds, Margins { movers: 0.0, characters: 0.0 }, test_fixed)
        && world.past.into_iter().flatten().all(|past| {
            let body = BodyRef::of_copy(&past.copy);
            let (extent, center) = (body.max_extent(), Bounds::around(body.center_of_mass()));
            let is_near = |own: &ColliderRef| range.overlaps(&own.bounds(Some(body.pose())));
            (extent > 0.0 && !range.loosened(extent).overlaps(&center))
                || world.colliders_of(body).filter(is_near).all(&mut *test)
        })
}
