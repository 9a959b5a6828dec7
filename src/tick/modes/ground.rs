//! The ground mode: walking, running and standing.

use super::forgiveness::{heading_to_correct, walk_past_corner};
use super::ground_steering::Wish;
use crate::locomotion::slip_fraction;
use crate::locomotion::steering::tilt_onto_plane;
use crate::math::{Bound, Vec3A, planar_direction, reject, shear_onto_plane};
use crate::motor::{
    self, Capsule, ContactPlane, GroundStart, LedgeGuard, Motor, SlideConstraint, SlideResult,
    Start, Walked, Willingness, clip_velocity, divide_into_strides, give_way, leap_count, stride,
};
use crate::state::{StepOffset, Velocity};
use crate::support::Support;
use crate::tick::context::{NextMode, Outcome, SupportMotion, TickContext};

#[inline(always)]
pub(super) fn walk(
    tick: &TickContext,
    motor: &mut Motor,
    ground: &Support,
    motion: &SupportMotion,
    velocity: &mut Velocity,
    step_offset: &mut StepOffset,
    steep_slope: &mut Option<Vec3A>,
) -> Outcome {
    let (up, capsule) = (tick.up, motor.near.capsule());
    let normal = capsule.walking_normal(ground.normal);
    let is_knocked = velocity.is_knocked;
    let mut wish = Wish::steer(tick, capsule, normal, motion, velocity);
    let (travel, carry) = (wish.whole.travel, motion.carry);
    let mut start = GroundStart::new(
        motor.near.capsule(),
        Start::TickStart,
        carry,
        carry + ground.offset,
        normal,
    );
    let is_sliding_idle = is_sliding_idle(tick, motion);
    if is_sliding_idle {
        start = start.without_steps();
    }
    let thrown = || if is_knocked { wish.whole.velocity - tick.intent.planar } else { Vec3A::ZERO };
    let mut guard =
        stops_at_ledges(tick).then(|| LedgeGuard::new(thrown(), normal == ground.normal));
    let walked = make_strides(tick, motor, &mut start, carry, travel, step_offset, guard.as_mut());
    if let Some(past) = pass_corner(tick, motor, &mut start, &walked, carry + travel) {
        wish.keep(tick, velocity, start.normal, |wanted| wanted);
        return Outcome::new(past.slide, NextMode::ground_or_air(past.ground));
    }
    let Walked { slide: slid, ground } = walked;
    if tick.config.movement.steep_momentum
        && let Some(slope) = slope_to_run_up(tick, motor, &slid, wish.whole.velocity, start.normal)
    {
        wish.keep(tick, velocity, start.normal, |wanted| reject(wanted, slope));
        *steep_slope = Some(slope);
        return Outcome::new(slid, NextMode::ground_or_air(None));
    }
    let mut constraint = SlideConstraint::OnPlane(start.normal);
    if is_sliding_idle {
        constraint = SlideConstraint::Free;
        let normals = [normal, motor.near.capsule().walking_normal(start.normal)];
        wish.stay_behind(motion.velocity, normals, up);
    }
    wish.keep(tick, velocity, start.normal, |wanted| {
        let over_ledge =
            guard.as_ref().and_then(|guard| guard.ledge).map_or(Vec3A::ZERO, |outward| {
                shear_onto_plane(outward, start.normal, up) * wanted.dot(outward).at_least(0.0)
            });
        clip_velocity(motor, &slid, wanted - over_ledge, motion.velocity, Vec3A::ZERO, constraint)
    });
    Outcome::new(slid, NextMode::ground_or_air(ground))
}

/// Goes on round a corner that has kept a move from its `target`, if it has `walked` into one and may.
#[inline(always)]
fn pass_corner(
    tick: &TickContext,
    motor: &mut Motor,
    start: &mut GroundStart,
    walked: &Walked,
    target: Vec3A,
) -> Option<Walked> {
    let ahead = planar_direction(heading_to_correct(tick)?, tick.up)?;
    let blocked = (target - walked.ground?.position).dot(ahead);
    let has_wall = motor.contacts.planes_met(&walked.slide).iter().any(|it| !it.is_walkable);
    (has_wall && blocked > 0.0 && !walked.slide.is_squeezed).then_some(())?;
    walk_past_corner(tick, motor, start, ahead, blocked)
}

/// Says whether the ground merely slides under the character, which then does not walk. Round ground
/// would otherwise be a step or a bank to it as it slips off, and give it all its speed at once.
#[inline]
fn is_sliding_idle(tick: &TickContext, motion: &SupportMotion) -> bool {
    tick.intent.planar == Vec3A::ZERO
        && tick.overlay.is_none()
        && motion.grip.is_platform
        && slip_fraction(motion.grip.factor, tick.config, tick.dt) > 0.0
}

/// Says whether this tick's move must not lead over a drop. A layered move may.
#[inline]
pub fn stops_at_ledges(tick: &TickContext) -> bool {
    let config = tick.config;
    (config.movement.stop_at_ledges || (config.crouch.stop_at_ledges && tick.intent.is_crouching))
        && tick.overlay.is_none_or(|overlay| !overlay.has_layers)
}

/// Returns how far a character on the ground goes out of its way for others in this tick.
fn willingness(tick: &TickContext) -> Willingness {
    match (tick.intent.planar.length(), tick.config.characters.shove_speed) {
        (0.0, 0.0) => Willingness::None,
        (0.0, speed) => Willingness::Shoved(speed * tick.dt),
        (speed, _) => Willingness::Walking(speed * tick.dt),
    }
}

/// Returns the normal of a steep slope that has stopped `slid`, if a walk at `velocity` over ground
/// with this `normal` has the speed to rise by more than a step on that slope.
#[inline(never)]
fn slope_to_run_up(
    tick: &TickContext,
    motor: &Motor,
    slid: &SlideResult,
    velocity: Vec3A,
    normal: Vec3A,
) -> Option<Vec3A> {
    let (capsule, up) = (motor.near.capsule(), tick.up);
    let (velocity, least) = (tilt_onto_plane(velocity, normal, up), capsule.max_step_down());
    let steep = motor.contacts.planes(slid).iter().filter(|plane| !plane.is_walkable);
    let mut slopes =
        steep.map(ContactPlane::normal).filter(|&n| n.dot(up) > 0.0 && !capsule.is_wall(n));
    slopes.find(|&slope| {
        let uphill = reject(up, slope).normalize_or_zero().dot(velocity).at_least(0.0);
        velocity.dot(slope) < 0.0 && uphill * uphill > -2.0 * tick.gravity.dot(up) * least
    })
}

/// Walks the level `travel`, and leaves `start` on the last ground that it has found.
#[inline(always)]
fn make_strides(
    tick: &TickContext,
    motor: &mut Motor,
    start: &mut GroundStart,
    carry: Vec3A,
    mut travel: Vec3A,
    step_offset: &mut StepOffset,
    mut guard: Option<&mut LedgeGuard>,
) -> Walked {
    // A weightless dash over a gap would otherwise dip as it rolled off the near edge.
    if tick.overlay.is_some_and(|overlay| overlay.blend.gravity_scale == 0.0) {
        motor.near.set_capsule(motor.near.capsule().with_flat_foot());
    }
    let (each, count) = divide_into_strides(motor.near.capsule(), travel);
    let first = each * leap_count(motor.near.capsule(), each, count);
    motor.near.gather_for_move(carry, carry + tilt_onto_plane(first, start.normal, tick.up));
    if motor.near.has_characters() {
        travel = give_way(&mut motor.near, travel, willingness(tick));
    }
    let make = |motor: &mut Motor, start: &GroundStart, along| match &mut guard {
        Some(guard) => guard.stride(motor, start, along),
        None => stride(motor, start, along),
    };
    let absorb =
        |capsule: &Capsule, moved, normals| step_offset.absorb_step(capsule, moved, normals);
    // A move to a target is measured on the level, and any other along the ground.
    let is_level = tick.overlay.is_some_and(|overlay| overlay.homing.is_some());
    let lay = move |stride, normal, up| match is_level {
        true => shear_onto_plane(stride, normal, up),
        false => tilt_onto_plane(stride, normal, up),
    };
    motor::walk(motor, start, travel, lay, make, absorb)
}
