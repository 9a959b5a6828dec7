//! The ground mode: walking, running and standing.

use rapier3d::math::Vector;

use crate::controller::context::{NextMode, Outcome, SupportMotion, TickContext};
use crate::controller::state::Velocity;
use crate::controller::step_smoothing::StepOffset;
use crate::locomotion::slip_fraction;
use crate::locomotion::steering::{self, Steered, flatten, tilt_onto_plane};
use crate::math::reject;
use crate::motor::{
    Capsule, GroundStart, Motor, Path, SlideConstraint, SlideResult, Start, SurfaceContact,
    clip_velocity, move_on_flat_ground, slide, step_slide,
};
use crate::support::Support;

/// The longest substep, in padded radii. A longer move is split, so that it can neither skip a
/// stair nor outrun the ground snap on a slope.
const MAX_SUBSTEP_LENGTH: f32 = 0.6;
/// The most substeps in one tick. Past it the substeps get longer, so that a huge speed or time
/// step takes bounded time.
const MAX_SUBSTEPS: f32 = 32.0;
/// If a substep loses the ground, it and the later ones are each split into this many. A fast walk
/// down short treads would otherwise skip one, and the next would be too far down to snap to.
const FINE_SUBSTEPS: f32 = 3.0;
/// A substep of this length, in padded radii, is too short to skip a tread, and is not split.
const FINE_SUBSTEP_LENGTH: f32 = MAX_SUBSTEP_LENGTH / FINE_SUBSTEPS;

#[inline]
pub(super) fn walk(
    tick: &TickContext,
    motor: &mut Motor,
    ground: &Support,
    motion: &SupportMotion,
    velocity: &mut Velocity,
    step_offset: &mut StepOffset,
) -> Outcome {
    let (up, capsule) = (tick.up, motor.near.capsule());
    let steered = steer(tick, capsule, motion, velocity);
    let normal = if capsule.is_walkable(ground.normal) { ground.normal } else { up };
    let longest = MAX_SUBSTEP_LENGTH * capsule.padded_radius;
    let is_short = steered.travel.length_squared() <= longest * longest;
    let substeps =
        if is_short { 1.0 } else { (steered.travel.length() / longest).ceil().min(MAX_SUBSTEPS) };
    let substep = steered.travel / substeps;
    let first = tilt_onto_plane(substep, normal, up);
    if is_short
        && let Some((slid, ground)) = move_on_flat_ground(motor, motion.carry, first, normal)
    {
        velocity.own = tilt_onto_plane(steered.velocity, ground.normal, up);
        return Outcome::new(slid, NextMode::ground_or_air(Some(ground)));
    }

    motor.near.gather_for_move(motion.carry, motion.carry + first);
    let (capsule, point) = (motor.near.capsule(), motion.carry + ground.offset);
    let mut start = GroundStart::new(capsule, Start::TickStart, motion.carry, point, normal);
    let (slid, ground) =
        run_substeps(motor, &mut start, motion.carry, substep, substeps, step_offset);
    let (wanted, constraint) = (
        tilt_onto_plane(steered.velocity, start.normal, up),
        SlideConstraint::OnPlane(start.normal),
    );
    velocity.own = clip_velocity(motor, &slid, wanted, motion.velocity, Vector::ZERO, constraint);
    Outcome::new(slid, NextMode::ground_or_air(ground))
}

/// Makes `count` moves of `substep`, each tilted onto the ground that the one before it found, and
/// leaves `start` on the last such ground. Returns the last slide, and the ground under it.
#[inline(always)]
fn run_substeps(
    motor: &mut Motor,
    start: &mut GroundStart,
    carry: Vector,
    substep: Vector,
    count: f32,
    step_offset: &mut StepOffset,
) -> (SlideResult, Option<SurfaceContact>) {
    let Capsule { up, padded_radius, .. } = *motor.near.capsule();
    let (mut substep, mut remaining, mut is_fine) = (substep, count, false);
    loop {
        let along = tilt_onto_plane(substep, start.normal, up);
        let (slid, found) = step_slide(motor, start, along);
        let is_too_long = substep.length_squared() > (FINE_SUBSTEP_LENGTH * padded_radius).powi(2);
        if found.is_none() && is_too_long && !std::mem::replace(&mut is_fine, true) {
            (substep, remaining) = (substep / FINE_SUBSTEPS, remaining * FINE_SUBSTEPS);
            continue;
        }
        remaining -= 1.0;
        let goes_on = remaining > 0.0 && slid.crush.is_none();
        if let Some(ground) = found {
            let moved = ground.position - start.from.position(carry);
            step_offset.absorb_step(motor.near.capsule(), moved, [start.normal, ground.normal]);
            let SurfaceContact { position, point, normal, .. } = ground;
            let from = Start::At(position);
            *start = GroundStart::new(motor.near.capsule(), from, position, point, normal);
        } else if goes_on {
            // The character has walked off an edge, and makes the remaining substeps in the air.
            let (from, to) = (Start::At(slid.position), slid.position + along * remaining);
            return (
                slide(motor, Path { from, to, constraint: SlideConstraint::NoClimbing }),
                None,
            );
        }
        if !goes_on {
            return (slid, found);
        }
    }
}

/// Returns the character's own steering, plus the slip that a change in the ground's velocity
/// leaves. The ground's new velocity becomes the reference.
#[inline]
fn steer(
    tick: &TickContext,
    capsule: &Capsule,
    motion: &SupportMotion,
    velocity: &mut Velocity,
) -> Steered {
    let &TickContext { config, ref intent, up, dt, .. } = tick;
    let planar = flatten(velocity.own, up);
    let mut steered =
        steering::on_ground(planar, intent, &motion.grip, velocity.is_knocked, config, dt);
    velocity.is_knocked &= steered.velocity != intent.planar;
    let slip = slip_fraction(motion.grip.factor, config, dt);
    if slip > 0.0 {
        let left_behind = reject(velocity.frame - motion.velocity, up) * slip;
        // The carry follows the ground's arc, but the part that slips goes straight on.
        steered.travel += left_behind * dt + reject(motion.velocity * dt - motion.carry, up) * slip;
        steered.velocity += left_behind;
    }
    velocity.frame = motion.velocity;
    Steered {
        velocity: capsule.apply_axis_lock(steered.velocity),
        travel: capsule.apply_axis_lock(steered.travel),
    }
}
