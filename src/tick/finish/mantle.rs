//! Starting a mantle or a vault, over an obstacle that the move has run into.

use crate::input::Locomotion;
use crate::math::{Bound, Vec3A, planar_direction, reject};
use crate::motor::{
    Capsule, ColliderKind, ContactPlane, Motor, SurfaceContact, Surroundings, cast, depth_of_top,
    face_beyond, find_crest, find_obstacle_top, fits, foot_under, height_of_shoulder,
};
use crate::state::{CLIMB_INSET, Climb, Hold, MovementMode};
use crate::tick::context::{NextMode, Outcome, TickContext};
use crate::tick::modes::ledge::has_room_to_climb;
use crate::tick::modes::wall_slide::steers_towards;

/// Returns the hold, the obstacle's top and the way over it, if a mantle or a vault begins. A ladder is
/// left to be climbed.
#[inline(never)]
pub(super) fn find_mantle(
    tick: &TickContext,
    Motor { near, contacts }: &mut Motor,
    outcome: &Outcome,
) -> Option<(Hold, SurfaceContact, Climb)> {
    let TickContext { config, intent, up, .. } = tick;
    let is_wanted = intent.holds_grab && config.climb.mantle_height > 0.0;
    (is_wanted && tick.locomotion == Locomotion::Walk).then_some(())?;
    let is_flung =
        matches!(outcome.next, NextMode::New(MovementMode::Air)) && intent.planar == Vec3A::ZERO;
    contacts.planes(&outcome.slide).iter().filter(|wall| !wall.is_walkable).find_map(|wall| {
        let (collider, inward) =
            (near.collider(wall.collider), planar_direction(-wall.normal(), *up)?);
        let is_ladder = config.climb.ladders && collider.surface.climbable;
        let is_met = is_flung || steers_towards(intent, inward);
        (is_met && !is_ladder && collider.kind != ColliderKind::Character).then_some(())?;
        way_over(near, outcome.position(), wall, config.climb.mantle_height)
    })
}

/// Finds the way over a `wall` that the capsule touches from `base`, if that is at most `tallest`.
fn way_over(
    near: &mut Surroundings,
    base: Vec3A,
    wall: &ContactPlane,
    tallest: f32,
) -> Option<(Hold, SurfaceContact, Climb)> {
    let capsule @ Capsule { up, padded_radius, skin, slop, .. } = *near.capsule();
    let inward = planar_direction(-wall.normal(), up)?;
    // The wall may have been measured from a place that another wall has since refused.
    let touch = (base + reject(wall.point - base, up.cross(inward)), wall.normal());
    let foot = foot_under(near, base, touch, tallest)?;
    let is_high = |top: Vec3A| top.dot(up) > foot + capsule.step_height;
    let top_over = |near: &mut Surroundings, touch| {
        find_obstacle_top(near, touch, foot + tallest, |near, top| {
            is_high(top) && has_room_to_climb(near, base, top)
        })
    };
    let edge = top_over(near, touch).or_else(|| {
        let higher = face_beyond(near, touch.0, inward, foot + tallest)?;
        top_over(near, higher)
    })?;

    // The pieces around a box are wider than their colliders by this much on each side.
    let widening = near.query().silhouette().map_or(0.0, |it| it.spread.x);
    let across = depth_of_top(near, edge.point, inward, capsule.padded_girth() + 2.0 * widening);
    let top = across.map_or(edge, |depth| find_crest(near, edge, inward * depth));
    let height = height_of_shoulder(near, &edge, inward, tallest).at_least(top.point.dot(up));
    (height < foot + tallest + slop).then_some(())?;
    let across = across.map(|depth| depth - (top.point - edge.point).dot(inward));
    let (over, inset) = (top.point + up * (padded_radius + slop), CLIMB_INSET * padded_radius);
    let vault = across.map(|depth| depth + padded_radius + skin).filter(|&past| {
        let end = over + inward * past;
        cast(near, [over, end], false).is_none()
            && fits(near, end - up * capsule.step_height, skin - slop)
    });
    let (hold, end) = match vault {
        Some(past) => (Hold::Vault, past),
        None => (
            Hold::Mantle,
            (widening + CLIMB_INSET * capsule.padded_girth()).at_most(across.unwrap_or(f32::MAX)),
        ),
    };
    Some((
        hold,
        SurfaceContact { normal: -inward, ..top },
        Climb { beyond: end - inset, length: 0.0 },
    ))
}
