//! The velocity of a character on the ground, before its move and after it.

use crate::config::CharacterConfig;
use crate::locomotion::steering::{self, Steered, flatten, tilt_onto_plane};
use crate::locomotion::{Grip, Intent, slip_fraction};
use crate::math::{Bound, Vec3A, reject, shear_onto_plane};
use crate::motor::Capsule;
use crate::state::Velocity;
use crate::tick::context::{SupportMotion, TickContext};
use crate::tick::overlay::{Overlay, clip_both};

/// A character has recovered from a blow once its velocity is this near to the given one, in
/// capsule radii a second. A flyer or a swimmer has once its velocity changes by less in a second,
/// because drag never quite gets there.
pub(super) const RECOVERED: f32 = 0.1;

/// What a walker sets out to do in one tick. The vectors are level, and their lengths are measured
/// along the surface.
pub(super) struct Wish {
    /// The velocity of the character's own steering and slip.
    own: Vec3A,
    /// The velocity and the travel, with the overlay added.
    pub whole: Steered,
}

impl Wish {
    /// Steers on ground with this `normal`, and adds the slip that a slope or a change in the
    /// ground's velocity leaves. The ground's new velocity becomes the reference.
    #[inline(always)]
    pub fn steer(
        tick: &TickContext,
        capsule: &Capsule,
        normal: Vec3A,
        motion: &SupportMotion,
        velocity: &mut Velocity,
    ) -> Self {
        let &TickContext { config, ref intent, up, dt, .. } = tick;
        let steered = match may_slip(tick, normal, motion) {
            true => steer_slipping(tick, normal, motion, velocity),
            false => steer_on_foot(intent, config, up, &motion.grip, velocity, dt),
        };
        velocity.frame = motion.velocity;
        let own = locked(capsule, steered);
        let whole = tick.overlay.map_or(own, |overlay| overlaid(capsule, overlay, own));
        Self { own: own.velocity, whole }
    }

    /// Takes a slide from one slope to another, on ground that has this `velocity`. As far as it is
    /// the ground that slides under the character, it keeps its level speed and not its length.
    pub fn stay_behind(&mut self, velocity: Vec3A, [old, new]: [Vec3A; 2], up: Vec3A) {
        let level = reject(tilt_onto_plane(self.own, old, up), up);
        let share = (-velocity.dot(level) / level.length_squared()).clamp(0.0, 1.0);
        if share > 0.0 {
            self.own = self.own.lerp(flatten(shear_onto_plane(level, new, up), up), share);
        }
    }

    /// Tilts the wish onto the ground with this `normal`, and sets `velocity` to what `clip` leaves
    /// of it.
    #[inline(always)]
    pub fn keep(
        &self,
        tick: &TickContext,
        velocity: &mut Velocity,
        normal: Vec3A,
        clip: impl Fn(Vec3A) -> Vec3A,
    ) {
        let own = tilt_onto_plane(self.own, normal, tick.up);
        match tick.overlay {
            None => velocity.own = clip(own),
            Some(_) => {
                let whole = tilt_onto_plane(self.whole.velocity, normal, tick.up);
                (velocity.own, velocity.added) = clip_both(own, whole, &clip);
            }
        }
    }
}

/// Says whether the feet may slip on ground with this `normal`, which makes `motion`.
#[inline(always)]
pub fn may_slip(tick: &TickContext, normal: Vec3A, motion: &SupportMotion) -> bool {
    let TickContext { config, intent, up, .. } = tick;
    config.platform_grip_factor * motion.grip.factor < 1.0
        || ((config.movement.slip_on_slopes || intent.is_crouch_sliding) && normal != *up)
}

/// Steers on ground that holds the feet.
#[inline(always)]
pub fn steer_on_foot(
    intent: &Intent,
    config: &CharacterConfig,
    up: Vec3A,
    grip: &Grip,
    velocity: &mut Velocity,
    dt: f32,
) -> Steered {
    let planar = flatten(velocity.own, up);
    let steered = steering::on_ground(planar, intent, grip, velocity.is_knocked, config, dt);
    // Braking fades a slide and never quite ends it. Only on a platform does the rest of it still matter.
    if velocity.is_knocked {
        let is_fading = intent.planar == Vec3A::ZERO && !intent.is_direct && !grip.is_platform;
        let slowest = if is_fading { RECOVERED * config.capsule_radius } else { 0.0 };
        velocity.is_knocked =
            steered.velocity != intent.planar && steered.velocity.length() >= slowest;
    }
    steered
}

/// Steers on ground that may not hold the feet, and adds the slip.
#[inline(never)]
fn steer_slipping(
    tick: &TickContext,
    normal: Vec3A,
    motion: &SupportMotion,
    velocity: &mut Velocity,
) -> Steered {
    let &TickContext { config, ref intent, up, dt, .. } = tick;
    let (planar, grip) = (flatten(velocity.own, up), &motion.grip);
    let slipping = if intent.is_crouch_sliding {
        let downhill = reject(normal, up) * -tick.gravity.dot(up);
        Some(steering::crouch_slide(planar, downhill, config, dt))
    } else {
        config.movement.slip_on_slopes.then(|| slip_down(tick, normal, motion, planar)).flatten()
    };
    let mut steered =
        slipping.unwrap_or_else(|| steer_on_foot(intent, config, up, grip, velocity, dt));
    velocity.is_knocked &= steered.velocity != intent.planar;
    let slip = slip_fraction(grip.factor, config, dt);
    if slip > 0.0 {
        let along_surface =
            |level| flatten(shear_onto_plane(reject(level, up), normal, up), up) * slip;
        let left_behind = along_surface(velocity.frame - motion.velocity);
        // The carry follows the ground's arc, but the part that slips goes straight on.
        steered.travel += left_behind * dt + along_surface(motion.velocity * dt - motion.carry);
        steered.velocity += left_behind;
        if grip.is_platform && intent.planar == Vec3A::ZERO && slipping.is_none() {
            steered = coast_uphill(tick, normal, motion, steered);
        }
    }
    steered
}

#[inline(always)]
pub fn locked(capsule: &Capsule, Steered { velocity, travel }: Steered) -> Steered {
    Steered { velocity: capsule.apply_axis_lock(velocity), travel: capsule.apply_axis_lock(travel) }
}

#[inline(always)]
fn overlaid(capsule: &Capsule, overlay: &Overlay, own: Steered) -> Steered {
    let (velocity, travel) = (overlay.velocity_with(own.velocity), overlay.travel_with(own.travel));
    let travel = overlay.tethers.iter().fold(travel, |free, rope| rope.limit_walk(free, capsule));
    locked(capsule, Steered { velocity, travel })
}

/// Takes from an idle `slide` up a deck with this `normal` the speed that the climb costs. The slide
/// would otherwise lift the character for nothing. Its feet still hold it once it has stopped.
fn coast_uphill(
    tick: &TickContext,
    normal: Vec3A,
    motion: &SupportMotion,
    slide: Steered,
) -> Steered {
    let (uphill, sine) = (-reject(normal, tick.up)).normalize_and_length();
    // As far as the deck slides under the character, the deck pays for the climb.
    let speed = slide.velocity.dot(uphill) + motion.velocity.dot(uphill).at_most(0.0);
    let loss = uphill * speed.at_most(-tick.gravity.dot(tick.up) * sine * tick.dt).at_least(0.0);
    Steered { velocity: slide.velocity - loss, travel: slide.travel - loss * tick.dt }
}

/// Steers from `velocity` on a slope with this `normal`, if that is too steep for its grip.
fn slip_down(
    tick: &TickContext,
    normal: Vec3A,
    SupportMotion { grip, .. }: &SupportMotion,
    velocity: Vec3A,
) -> Option<Steered> {
    let &TickContext { config, ref intent, gravity, up, dt, .. } = tick;
    let downhill = grip.slip_acceleration(config, normal, gravity, up);
    if downhill == Vec3A::ZERO || intent.is_direct {
        return None;
    }
    // A character that slips has lost its hold on a deck, as one that is knocked has.
    let steered = steering::on_ground(velocity, intent, grip, true, config, dt);
    let gain = Steered::against_drag(Vec3A::ZERO, downhill, grip.sliding_rate(config), dt);
    Some(Steered {
        velocity: steered.velocity + gain.velocity,
        travel: steered.travel + gain.travel,
    })
}
