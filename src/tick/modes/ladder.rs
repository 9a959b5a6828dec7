//! The ladder mode.

use super::holding::{is_firm, land, move_on_wall};
use super::ledge::has_room_to_climb;
use super::wall_slide::steers_towards;
use crate::math::{Bound, Vec3A, planar_direction};
use crate::motor::{
    Capsule, Ladder, Motor, SurfaceContact, Surroundings, find_ground, find_ladder, find_ledge,
    find_wall,
};
use crate::state::{Hold, MovementMode, State};
use crate::tick::context::{NextMode, Outcome, SupportMotion, TickContext};

/// How far under the base a ladder may end and still be held, in padded radii. With less, a character
/// could not get onto one that ends a little way below the roof.
const LEGS: f32 = 3.0;
/// How far behind the face of a ladder that is not solid its wall may be, in padded radii. The character
/// crosses that gap at the top, so with more it would be seen to float.
const DEEPEST: f32 = 4.0;

/// Finds the ladder that a character at `base` can hold, or can step down onto.
pub fn ladder_below(
    tick: &TickContext,
    near: &mut Surroundings,
    base: Vec3A,
    facing: Vec3A,
) -> Option<Ladder> {
    find_ladder(near, base, [tick.config.climb.reach, LEGS * near.capsule().padded_girth()], facing)
}

/// Climbs up or down at the speed that the input asks for, and closes on the ladder.
#[inline(never)]
pub(super) fn climb(
    tick: &TickContext,
    motor: &mut Motor,
    motion: &SupportMotion,
    State { velocity, is_descending, posture, mode, .. }: &mut State,
) -> Outcome {
    let (&TickContext { config, ref intent, up, dt, .. }, carry) = (tick, motion.carry);
    let Capsule { padded_radius, snap_distance, slop, tolerance, .. } = *motor.near.capsule();
    motor.near.gather_for_move(carry, carry);
    let (mut wanted, mut speed, mut is_at_end) = (Vec3A::ZERO, 0.0, false);
    // A character that has come from the roof is still turning round.
    let held = mode.support().filter(|_| *is_descending).map(|held| -held.normal);
    let facing = held.and_then(|way| planar_direction(way, up)).unwrap_or(posture.facing);
    if let Some(ladder) = ladder_below(tick, &mut motor.near, carry, facing) {
        let (normal, top_speed) = (ladder.contact.normal, config.climb.speed);
        *is_descending &= steers_towards(intent, planar_direction(normal, up).unwrap_or(normal));
        speed =
            if *is_descending { -intent.planar.length().at_most(top_speed) } else { intent.climb };
        // The climb ends with the feet just over the ladder's top.
        let upward = planar_direction(up, normal).unwrap_or(up);
        let left = (ladder.top + padded_radius + slop - carry.dot(up)) / upward.dot(up);
        is_at_end = speed > 0.0 && left < slop;
        let keeps_out = ladder.is_solid || *is_descending;
        let gap = if keeps_out { ladder.gap } else { ladder.gap.at_least(0.0) };
        // The pull must not take a character that is still level with the roof back onto it.
        let gap = if *is_descending && carry.dot(up) > ladder.top { gap.at_most(0.0) } else { gap };
        let pull =
            if gap.abs() > tolerance { (gap / dt).clamp(-top_speed, top_speed) } else { 0.0 };
        wanted = upward * speed.at_most(left.at_least(0.0) / dt) - normal * pull;
    }
    let slid = move_on_wall(tick, motor, motion, velocity, wanted);
    let landing = match speed > 0.0 {
        true => is_at_end.then(|| find_ground(motor, slid.position, snap_distance)).flatten(),
        false => None,
    };
    let next = landing.map(|ground| NextMode::ground_or_air(Some(ground)));
    let next = next.or_else(|| land(tick, motor, &slid, velocity).filter(|_| speed <= 0.0));
    let next = next.unwrap_or_else(|| {
        let near = &mut motor.near;
        let Some(ladder) = ladder_below(tick, near, slid.position, facing) else {
            return NextMode::New(MovementMode::Air);
        };
        // In a plane, a ladder that is not solid is seen from the front. A wall is then beside it.
        let is_beside = tick.tuning.silhouette().is_some() && !ladder.is_solid;
        let may_leave = !is_beside || is_at_end || intent.planar != Vec3A::ZERO;
        let top = (speed > 0.0 && may_leave)
            .then(|| top_in_reach(tick, near, &ladder, is_at_end))
            .flatten();
        NextMode::New(top.map_or(MovementMode::Holding(Hold::Ladder, ladder.contact), |top| {
            MovementMode::Holding(Hold::LedgeClimb, top)
        }))
    });
    Outcome::new(slid, next)
}

/// Finds the top of the `ladder`, or of the wall behind it, if the feet have come to that and it has
/// room. At the ladder's end, the hands reach for it too.
fn top_in_reach(
    tick: &TickContext,
    near: &mut Surroundings,
    ladder: &Ladder,
    is_at_end: bool,
) -> Option<SurfaceContact> {
    let (base, Capsule { core, padded_radius, .. }) = (ladder.contact.position, *near.capsule());
    let highest = padded_radius + if is_at_end { core.length() } else { 0.0 };
    let depth = if ladder.is_solid { 0.0 } else { ladder.depth.at_most(DEEPEST * padded_radius) };
    let reach = tick.config.climb.reach + padded_radius.at_least(depth);
    let own = near.collider(ladder.contact.collider).handle;
    let wall = find_wall(near, base, reach, |it| is_firm(it) && it.handle != own)
        .filter(|wall| !ladder.is_solid || wall.normal.dot(ladder.contact.normal) > 0.0);
    [ladder.is_solid.then_some(ladder.contact), wall].into_iter().flatten().find_map(|face| {
        let top = find_ledge(near, &face, base, -padded_radius, highest)?;
        has_room_to_climb(near, base, top.point).then_some(top)
    })
}
