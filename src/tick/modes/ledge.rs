//! The modes on an edge: hanging from it, and climbing, mantling or vaulting over it.

use super::holding::{is_firm, land, move_held, move_on_wall};
use super::wall_slide::steers_towards;
use crate::math::{Bound, Vec3A, planar_direction, reject};
use crate::motor::{
    Capsule, Motor, SlideConstraint, SurfaceContact, Surroundings, find_ground, find_ledge,
    find_wall, fits,
};
use crate::state::{CLIMB_INSET, Climb, Hold, MovementMode, Velocity};
use crate::support::Support;
use crate::tick::context::{NextMode, Outcome, SupportMotion, TickContext};

/// A climb whose way is shortened by less than this fraction of its move in a tick is blocked, and
/// ends. It would otherwise push against an obstacle, or slide to and fro under one, for ever.
const MIN_CLIMB_PROGRESS: f32 = 0.1;
/// The most that a shimmy closes on the wall, as a fraction of its move. With less it would lose
/// the wall at an outer corner, and with more it would jerk as it starts.
const MAX_CLOSING: f32 = 0.5;

/// Hangs still or shimmies, until the wall tips over or something pushes the character off it.
#[inline(never)]
pub(super) fn hang(
    tick: &TickContext,
    motor: &mut Motor,
    ledge: &Support,
    motion: &SupportMotion,
    velocity: &mut Velocity,
) -> Outcome {
    let shimmy = shimmy(tick, &mut motor.near, ledge, motion.carry).unwrap_or(Vec3A::ZERO);
    let slid = move_on_wall(tick, motor, motion, velocity, shimmy / tick.dt);
    let capsule = motor.near.capsule();
    let is_tipped = capsule.is_walkable(ledge.normal) || capsule.is_walkable(-ledge.normal);
    let is_pushed_off = slid.position.distance(motion.carry) > capsule.skin + shimmy.length();
    let next = land(tick, motor, &slid, velocity).unwrap_or_else(|| {
        if is_tipped || is_pushed_off {
            return NextMode::New(MovementMode::Air);
        }
        let (has_moved, reach) = (shimmy != Vec3A::ZERO, tick.config.climb.reach);
        match has_moved
            .then(|| ledge_beside(&mut motor.near, ledge, slid.position, reach, shimmy.length()))
        {
            Some(Some((_, top))) => NextMode::New(MovementMode::Holding(Hold::LedgeHang, top)),
            _ => NextMode::Same,
        }
    });
    Outcome::new(slid, next)
}

/// Returns the move along `ledge` that the stick asks for, if the ledge goes on that way. The move
/// keeps the hands at the ledge's height, and closes on the wall so that it follows a corner.
fn shimmy(
    tick: &TickContext,
    near: &mut Surroundings,
    ledge: &Support,
    carry: Vec3A,
) -> Option<Vec3A> {
    let (up, top_speed) = (tick.up, tick.config.climb.shimmy_speed);
    let along = (top_speed > 0.0).then(|| planar_direction(up.cross(ledge.normal), up))??;
    let along = [along, -along].into_iter().find(|&way| steers_towards(&tick.intent, way))?;
    let speed = tick.intent.planar.dot(along).at_most(top_speed);
    let travel = (speed * tick.dt).at_most(near.capsule().padded_radius);
    let target = carry + along * travel;
    near.gather_for_move(carry, target);
    let (wall, top) = ledge_beside(near, ledge, target, tick.config.climb.reach, travel)?;
    let closing = reject(wall.position - target, up).clamp_length_max(MAX_CLOSING * travel);
    Some(target - carry + closing + up * (top.point - target - ledge.offset).dot(up))
}

/// Finds the wall within `reach` of `base`, and its top. That top must be within `margin` of the
/// height at which the `held` ledge is held.
pub fn ledge_beside(
    near: &mut Surroundings,
    held: &Support,
    base: Vec3A,
    reach: f32,
    margin: f32,
) -> Option<(SurfaceContact, SurfaceContact)> {
    let Capsule { up, skin, .. } = *near.capsule();
    let (wall, height) = (find_wall(near, base, reach + skin, is_firm)?, held.offset.dot(up));
    Some((wall, find_ledge(near, &wall, base, height - margin - skin, height + margin + skin)?))
}

/// Says whether a capsule at `base` has room to rise beside `ledge`, and to stand on it. The ledge
/// is given as a point on its top.
pub fn has_room_to_climb(near: &mut Surroundings, base: Vec3A, ledge: Vec3A) -> bool {
    let Capsule { up, padded_radius, skin, slop, .. } = *near.capsule();
    let over = ledge + up * (padded_radius + slop);
    let beside = base + up * (over - base).dot(up);
    // A top that slopes up is in the way at the ledge's own height, so a higher place is tried too.
    let places = [over, over + up * (CLIMB_INSET * padded_radius)];
    fits(near, beside, skin - slop)
        && places.into_iter().any(|place| fits(near, place, skin - slop))
}

/// Climbs straight up until the feet clear the ledge, and then forward onto it or over it.
#[inline(never)]
pub(super) fn climb_over(
    tick: &TickContext,
    motor: &mut Motor,
    (hold, ledge): (Hold, &Support),
    motion: &SupportMotion,
    velocity: &mut Velocity,
    climb: &mut Climb,
) -> Outcome {
    let capsule @ Capsule { up, padded_radius, .. } = *motor.near.capsule();
    let (rise, forward) = climb.legs(&capsule, ledge.offset, ledge.normal);
    climb.length = climb.length.at_least(rise + forward.length());
    // What the rise leaves of the tick's travel goes forward. On a ledge that keeps tipping, there
    // is a little more to rise in every tick, and a climb that waited for it would never end.
    let travel = tick.config.climb.speed * tick.dt;
    let step = up * rise.at_most(travel) + forward.clamp_length_max((travel - rise).at_least(0.0));
    let constraint =
        if rise > travel { SlideConstraint::Free } else { SlideConstraint::OnPlane(up) };
    let slid = move_held(tick, motor, motion, velocity, step / tick.dt, constraint);

    let (rise_left, forward_left) =
        climb.legs(&capsule, ledge.offset - (slid.position - motion.carry), ledge.normal);
    let progress = rise - rise_left + forward.length() - forward_left.length();
    if progress > MIN_CLIMB_PROGRESS * travel && rise + forward.length() > travel {
        return Outcome::new(slid, NextMode::Same);
    }
    *climb = Climb::default();
    if hold == Hold::Vault && rise_left + forward_left.length() < capsule.skin {
        let onward = planar_direction(-ledge.normal, up).unwrap_or_default();
        velocity.own = onward * tick.config.climb.speed;
        return Outcome::new(slid, NextMode::ground_or_air(None));
    }
    velocity.own = Vec3A::ZERO;
    let ground = find_ground(motor, slid.position, padded_radius);
    Outcome::new(slid, NextMode::ground_or_air(ground))
}
