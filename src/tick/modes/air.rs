//! The air mode: jumping, falling, flying, swimming and sliding down steep slopes.

use super::forgiveness::{fly_past_corner, heading_to_correct, lift_onto_deck};
use super::ground_steering::RECOVERED;
use super::landing::{find_landing, has_upward_contact};
use crate::event::Event;
use crate::handle::ColliderHandle;
use crate::input::Locomotion;
use crate::locomotion::steering::{self, Steered};
use crate::locomotion::{Intent, JumpState, water};
use crate::math::{Bound, Vec3A, reject};
use crate::motor::{
    ColliderKind, Motor, Path, SlideConstraint, SlideResult, Start, Willingness, clip_velocity,
    correct_corner, enter_gap, give_way, head_below, net_contact, slide,
};
use crate::state::Velocity;
use crate::tick::context::{NextMode, Outcome, TickContext};
use crate::tick::overlay::clip_both;
use crate::tick::report::Events;

/// The least speed at which a character slides off another's head, in capsule radii a second. By
/// gravity alone it could balance there for ever.
const SLIP_OFF_SPEED: f32 = 3.0;

#[inline(never)]
pub(super) fn move_freely(
    tick: &TickContext,
    motor: &mut Motor,
    velocity: &mut Velocity,
    jump: &mut JumpState,
    steep_slope: &mut Option<Vec3A>,
    water_velocity: Vec3A,
    events: &mut Events,
) -> Outcome {
    let was_rising = velocity.relative().dot(tick.up) > motor.near.capsule().slop;
    let (steered, constraint) = steer(tick, velocity, jump, *steep_slope, water_velocity);
    let travel = tick.overlay.map_or(steered.travel, |overlay| {
        let free = overlay.travel_with(steered.travel);
        overlay.tethers.iter().fold(free, |travel, tether| tether.limit_flight(travel))
    });
    let [frame, mut own, mut travel] = [velocity.frame, steered.velocity, travel]
        .map(|vector| motor.near.capsule().apply_axis_lock(vector));
    let carry = tick.overlay.and_then(|overlay| overlay.carry).unwrap_or(frame * tick.dt);
    let tops_out = jump.is_active && own.dot(tick.up) <= 0.0 && tick.config.jump.one_way_lift > 0.0;
    if tops_out && lift_onto_deck(tick, motor, carry) {
        let sinking = tick.up * (2.0 * motor.near.capsule().slop);
        (own, travel) = (reject(own, tick.up), reject(travel, tick.up) - sinking);
    }
    motor.near.gather_for_move(carry, carry + travel);
    let has_company = motor.near.has_characters();
    let to = carry
        + if has_company { give_way(&mut motor.near, travel, Willingness::None) } else { travel };
    let is_jumping = travel.dot(tick.up) > 0.0 && tick.locomotion.is_on_foot();
    let slid =
        slide_forgivingly(tick, motor, Path { from: Start::TickStart, to, constraint }, is_jumping);

    clip(tick, motor, &slid, velocity, [frame, own], constraint);
    if is_jumping && let Some(collider) = find_ceiling(motor, &slid) {
        if tick.locomotion == Locomotion::Walk {
            velocity.own -= tick.up * velocity.own.dot(tick.up).at_least(0.0);
        }
        // A move that keeps pressing on the ceiling has no rise left to cut short.
        if was_rising {
            events.send(Event::HitCeiling { collider });
        }
    }
    jump.is_active &= velocity.own.dot(tick.up) > 0.0;

    let landing = find_landing(tick, motor, &slid, velocity.in_world());
    if landing.is_none() {
        if has_company && tick.locomotion.is_on_foot() {
            slip_off_head(tick, motor, &slid, velocity);
        }
        stop_sinking(tick, motor, &slid, velocity);
    }
    let may_slide =
        landing.is_none() && (steep_slope.is_some() || has_upward_contact(tick, motor, &slid));
    let slope = may_slide.then(|| net_contact(&mut motor.near, slid.position));
    *steep_slope = slope.flatten().map(|slope| slope.normal);
    Outcome::new(slid, NextMode::ground_or_air(landing))
}

/// Makes the move of `path`, and makes it again if it has clipped a corner that it is allowed to pass.
#[inline(always)]
fn slide_forgivingly(
    tick: &TickContext,
    motor: &mut Motor,
    path: Path,
    is_jumping: bool,
) -> SlideResult {
    let slid = slide(motor, path);
    if slid.position == path.to || slid.is_squeezed {
        return slid;
    }
    let max_graze = tick.config.jump.corner_correction;
    let may_graze = is_jumping && max_graze > 0.0;
    let (lost, is_thin) =
        (reject(path.to - slid.position, tick.up), motor.near.capsule().is_thin());
    let passed = heading_to_correct(tick).and_then(|ahead| {
        fly_past_corner(motor, path, ahead, tick.config.movement.corner_correction)
    });
    passed
        .or_else(|| (is_thin && lost != Vec3A::ZERO).then(|| enter_gap(motor, path)).flatten())
        .or_else(|| may_graze.then(|| pass_roof(tick, motor, &slid, path)).flatten())
        .unwrap_or(slid)
}

/// Moves a jump aside from the edge of a roof. A box meets that roof flat, and has to look for its edge.
fn pass_roof(
    tick: &TickContext,
    motor: &mut Motor,
    slid: &SlideResult,
    path: Path,
) -> Option<SlideResult> {
    let reach = tick.config.jump.corner_correction;
    match motor.near.capsule().is_thin() {
        true => fly_past_corner(motor, path, tick.up, reach),
        false => correct_corner(motor, slid, path, reach),
    }
}

/// Starts a character that has come down on another's head sliding off it.
fn slip_off_head(tick: &TickContext, motor: &Motor, slid: &SlideResult, velocity: &mut Velocity) {
    let Some([head_velocity, way_off]) = head_below(motor, slid) else { return };
    let least = SLIP_OFF_SPEED * tick.config.capsule_radius;
    // A layered move may hide the own velocity, which would then grow in every tick.
    let speed = (velocity.frame + velocity.own - head_velocity).dot(way_off);
    velocity.own += way_off * (least - speed).at_least(0.0);
}

/// Ends a fall that a moving body has stopped without being landed on, as a head or the flank of a
/// spinning ball can. The fall would otherwise gather speed on the spot.
fn stop_sinking(tick: &TickContext, motor: &Motor, slid: &SlideResult, velocity: &mut Velocity) {
    for floor in motor.contacts.planes(slid).iter().filter(|contact| contact.is_walkable) {
        if motor.near.collider(floor.collider).kind != ColliderKind::Fixed {
            let (normal, surface) =
                (floor.normal(), motor.near.velocity_at(floor.collider, floor.point));
            let stop = |relative: Vec3A| {
                let sinking = (surface - velocity.frame - relative).dot(normal).at_least(0.0);
                relative + tick.up * (sinking / normal.dot(tick.up))
            };
            (velocity.own, velocity.added) = clip_both(velocity.own, velocity.relative(), &stop);
        }
    }
}

/// Sets `velocity` to what `slid` has left of the inherited velocity `frame` and the `own` one.
fn clip(
    tick: &TickContext,
    motor: &Motor,
    slid: &SlideResult,
    velocity: &mut Velocity,
    [frame, own]: [Vec3A; 2],
    constraint: SlideConstraint,
) {
    // The inherited velocity is clipped too, or it would come back where the wall ends.
    let carried = clip_velocity(motor, slid, frame, Vec3A::ZERO, frame, constraint);
    let clip = |relative: Vec3A| {
        let wanted = frame + relative;
        let clipped = clip_velocity(motor, slid, wanted, Vec3A::ZERO, carried, constraint);
        // If nothing was clipped, the velocity is not rounded by adding and subtracting the
        // frame's.
        if clipped == wanted { relative } else { clipped - frame }
    };
    let (own, added) = match tick.overlay {
        None => (clip(own), Vec3A::ZERO),
        Some(overlay) => {
            clip_both(own, motor.near.capsule().apply_axis_lock(overlay.velocity_with(own)), &clip)
        }
    };
    (velocity.frame, velocity.own, velocity.added) = (carried, own + (frame - carried), added);
}

#[inline(always)]
pub fn steer(
    tick: &TickContext,
    velocity: &mut Velocity,
    jump: &mut JumpState,
    steep_slope: Option<Vec3A>,
    water_velocity: Vec3A,
) -> (Steered, SlideConstraint) {
    let &TickContext { config, locomotion, up, dt, overlay, .. } = tick;
    let gravity =
        overlay.map_or(tick.gravity, |overlay| tick.gravity * overlay.blend.gravity_scale);
    // After a blow, a given velocity is steered back to as the stick's is, and does not act at
    // once.
    let is_recovering = tick.intent.is_direct && velocity.is_knocked;
    let intent = &Intent { is_direct: tick.intent.is_direct && !is_recovering, ..tick.intent };
    let steered = match locomotion {
        Locomotion::Walk => {
            let kept = jump.cut_on_release(intent.holds_jump, &config.jump);
            let own = velocity.own - up * (velocity.own.dot(up).at_least(0.0) * (1.0 - kept));
            // A gravity that differs between the way down and the way up would pump a swing.
            let swings = overlay.is_some_and(|overlay| overlay.tethers.iter().any(|it| it.is_taut));
            let extra = if swings { 0.0 } else { config.falling_gravity_scale - 1.0 };
            let pulls = [gravity, gravity * extra, overlay.map_or(Vec3A::ZERO, |it| it.lift)];
            // Whether the character falls, and how fast it may, depends on a launch's speed as
            // well.
            let launch = overlay.map_or(Vec3A::ZERO, |overlay| up * overlay.blend.velocity.dot(up));
            let mut whole =
                steering::in_air(own + launch, intent, steep_slope, pulls, up, config, dt);
            // A character that has only walked off an edge is at the top of no jump.
            let has_apex = intent.holds_jump && jump.coyote_timer == 0.0 && !swings;
            if config.jump.apex_gravity_scale < 1.0 && has_apex {
                let (rises, pull) = ((own + launch).dot(up), (-gravity.dot(up)).at_least(0.0));
                let [height, speed] = steering::apex_gain(rises, pull, config, dt);
                (whole.travel, whole.velocity) =
                    (whole.travel + up * height, whole.velocity + up * speed);
            }
            Steered { velocity: whole.velocity - launch, travel: whole.travel - launch * dt }
        }
        Locomotion::Fly => steering::flying(velocity.own, intent, up, config, dt),
        Locomotion::Swim => {
            velocity.change_frame(water_velocity);
            let immersion = overlay.map_or(1.0, |overlay| overlay.immersion);
            water::swim(velocity.own, intent, immersion, gravity, up, config, dt)
        }
        Locomotion::Manual => Steered::steady(intent.velocity(up), dt),
    };
    if is_recovering {
        let left = match locomotion {
            Locomotion::Walk => reject(steered.velocity, up) - intent.planar,
            _ => (steered.velocity - velocity.own) / dt,
        };
        velocity.is_knocked = left.length() > RECOVERED * config.capsule_radius;
    }
    let may_climb = locomotion != Locomotion::Walk || config.movement.steep_momentum;
    (steered, if may_climb { SlideConstraint::Free } else { SlideConstraint::NoClimbing })
}

/// Finds a roof that ends a jump. A roof that is steeper than walkable ground only turns the jump
/// aside, and a light body is knocked away.
fn find_ceiling(motor: &Motor, slid: &SlideResult) -> Option<ColliderHandle> {
    let roofs = motor.contacts.planes(slid).iter();
    roofs
        .filter(|contact| motor.near.capsule().is_walkable(-contact.normal()))
        .map(|contact| motor.near.collider(contact.collider))
        .find(|collider| !collider.kind.is_light())
        .map(|collider| collider.handle)
}
