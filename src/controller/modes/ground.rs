//! The ground mode: walking, running and standing.

use rapier3d::math::Vector;

use crate::controller::context::{NextMode, Outcome, SupportMotion, TickContext};
use crate::controller::overlay::clip_both;
use crate::controller::state::Velocity;
use crate::controller::step_smoothing::StepOffset;
use crate::locomotion::slip_fraction;
use crate::locomotion::steering::{self, Steered, flatten, tilt_onto_plane};
use crate::math::{reject, shear_onto_plane};
use crate::motor::{
    Capsule, ContactPlane, GroundStart, Motor, Path, SlideConstraint, SlideResult, Start,
    SurfaceContact, clip_velocity, move_on_flat_ground, slide, step_slide, step_slide_to_ledge,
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
    steep_slope: &mut Option<Vector>,
) -> Outcome {
    // A weightless dash over a gap would otherwise dip as it rolled off the near edge.
    if tick.overlay.is_some_and(|overlay| overlay.blend.gravity_scale == 0.0) {
        motor.near.set_capsule(motor.near.capsule().with_flat_foot());
    }
    let (up, capsule) = (tick.up, motor.near.capsule());
    let normal = if capsule.is_walkable(ground.normal) { ground.normal } else { up };
    let stops_at_ledges = stops_at_ledges(tick, velocity);
    let (own, whole) = steer(tick, capsule, normal, motion, velocity);
    let longest = if stops_at_ledges { FINE_SUBSTEP_LENGTH } else { MAX_SUBSTEP_LENGTH };
    let longest = longest * capsule.padded_radius;
    let is_short = whole.travel.length_squared() <= longest * longest;
    let substeps =
        if is_short { 1.0 } else { (whole.travel.length() / longest).ceil().min(MAX_SUBSTEPS) };
    let substep = whole.travel / substeps;
    let first = tilt_onto_plane(substep, normal, up);
    if is_short
        && let Some((slid, ground)) = move_on_flat_ground(motor, motion.carry, first, normal)
    {
        set_velocity(tick, velocity, [own, whole.velocity], ground.normal, |wanted| wanted);
        return Outcome::new(slid, NextMode::ground_or_air(Some(ground)));
    }

    motor.near.gather_for_move(motion.carry, motion.carry + first);
    let (capsule, point) = (motor.near.capsule(), motion.carry + ground.offset);
    let mut start = GroundStart::new(capsule, Start::TickStart, motion.carry, point, normal);
    let mut ledge = None;
    let stride = |motor: &mut Motor, start: &GroundStart, along| match stops_at_ledges {
        true => step_slide_to_ledge(motor, start, along, &mut ledge),
        false => step_slide(motor, start, along),
    };
    let (slid, ground) =
        run_substeps(motor, &mut start, motion.carry, substep, substeps, step_offset, stride);
    if tick.config.movement.steep_momentum
        && let Some(slope) = slope_to_run_up(tick, motor, &slid, whole.velocity, start.normal)
    {
        set_velocity(tick, velocity, [own, whole.velocity], start.normal, |v| reject(v, slope));
        *steep_slope = Some(slope);
        return Outcome::new(slid, NextMode::ground_or_air(None));
    }
    let constraint = SlideConstraint::OnPlane(start.normal);
    set_velocity(tick, velocity, [own, whole.velocity], start.normal, |wanted| {
        let over_ledge = ledge.map_or(Vector::ZERO, |outward| {
            shear_onto_plane(outward, start.normal, up) * wanted.dot(outward).max(0.0)
        });
        clip_velocity(motor, &slid, wanted - over_ledge, motion.velocity, Vector::ZERO, constraint)
    });
    Outcome::new(slid, NextMode::ground_or_air(ground))
}

/// Says whether this tick's move must not lead over a drop. A character that is thrown goes over.
#[inline]
fn stops_at_ledges(tick: &TickContext, velocity: &Velocity) -> bool {
    let config = tick.config;
    (config.movement.stop_at_ledges || (config.crouch.stop_at_ledges && tick.intent.is_crouching))
        && !velocity.is_knocked
        && tick.overlay.is_none_or(|overlay| !overlay.has_layers)
}

/// Tilts the `own` and the `whole` velocity onto the ground with this `normal`, and keeps what `clip`
/// leaves of them.
#[inline(always)]
fn set_velocity(
    tick: &TickContext,
    velocity: &mut Velocity,
    [own, whole]: [Vector; 2],
    normal: Vector,
    clip: impl Fn(Vector) -> Vector,
) {
    let own = tilt_onto_plane(own, normal, tick.up);
    match tick.overlay {
        None => velocity.own = clip(own),
        Some(_) => {
            let whole = tilt_onto_plane(whole, normal, tick.up);
            (velocity.own, velocity.added) = clip_both(own, whole, clip);
        }
    }
}

/// Returns the normal of a steep slope that has stopped `slid`, if a walk at `velocity` over ground
/// with this `normal` has the speed to rise by more than a step on that slope.
fn slope_to_run_up(
    tick: &TickContext,
    motor: &Motor,
    slid: &SlideResult,
    velocity: Vector,
    normal: Vector,
) -> Option<Vector> {
    let (capsule, up) = (motor.near.capsule(), tick.up);
    let (velocity, least) = (tilt_onto_plane(velocity, normal, up), capsule.max_step_down());
    let steep = motor.contacts.planes(slid).iter().filter(|plane| !plane.is_walkable);
    let mut slopes =
        steep.map(ContactPlane::normal).filter(|&n| n.dot(up) > 0.0 && !capsule.is_wall(n));
    slopes.find(|&slope| {
        let uphill = reject(up, slope).normalize_or_zero().dot(velocity).max(0.0);
        velocity.dot(slope) < 0.0 && uphill * uphill > -2.0 * tick.gravity.dot(up) * least
    })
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
    mut stride: impl FnMut(&mut Motor, &GroundStart, Vector) -> (SlideResult, Option<SurfaceContact>),
) -> (SlideResult, Option<SurfaceContact>) {
    let Capsule { up, padded_radius, .. } = *motor.near.capsule();
    let (mut substep, mut remaining, mut is_fine) = (substep, count, false);
    loop {
        let along = tilt_onto_plane(substep, start.normal, up);
        let (slid, found) = stride(motor, start, along);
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

/// Returns the character's own velocity, and its whole motion with the overlay. The own velocity is
/// its steering, plus the slip that a slope or a change in the ground's velocity leaves. The ground's
/// new velocity becomes the reference.
#[inline]
fn steer(
    tick: &TickContext,
    capsule: &Capsule,
    normal: Vector,
    motion: &SupportMotion,
    velocity: &mut Velocity,
) -> (Vector, Steered) {
    let &TickContext { config, ref intent, up, dt, .. } = tick;
    let planar = flatten(velocity.own, up);
    let downhill = (config.movement.slip_on_slopes && !intent.is_direct)
        .then(|| motion.grip.slip_acceleration(config, normal, tick.gravity, up))
        .filter(|downhill| *downhill != Vector::ZERO);
    // A character that slips has lost its hold on a deck, as one that is knocked has.
    let is_sliding = velocity.is_knocked || downhill.is_some();
    let mut steered = steering::on_ground(planar, intent, &motion.grip, is_sliding, config, dt);
    velocity.is_knocked &= steered.velocity != intent.planar;
    if let Some(downhill) = downhill {
        let gain =
            Steered::against_drag(Vector::ZERO, downhill, motion.grip.sliding_rate(config), dt);
        steered.velocity += gain.velocity;
        steered.travel += gain.travel;
    }
    let slip = slip_fraction(motion.grip.factor, config, dt);
    if slip > 0.0 {
        let left_behind = reject(velocity.frame - motion.velocity, up) * slip;
        // The carry follows the ground's arc, but the part that slips goes straight on.
        steered.travel += left_behind * dt + reject(motion.velocity * dt - motion.carry, up) * slip;
        steered.velocity += left_behind;
    }
    velocity.frame = motion.velocity;
    let whole = tick.overlay.map_or(steered, |overlay| Steered {
        velocity: overlay.velocity_with(steered.velocity),
        travel: overlay.travel_with(steered.travel),
    });
    let [own, velocity, travel] =
        [steered.velocity, whole.velocity, whole.travel].map(|v| capsule.apply_axis_lock(v));
    (own, Steered { velocity, travel })
}
