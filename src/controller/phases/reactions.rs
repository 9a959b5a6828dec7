//! Working out the impulses that the character asks to give to dynamic bodies.

use glamx::DVec3;
use rapier3d::prelude::{RigidBodyHandle, Vector};

use crate::backend::{WorldView, mass_ratio};
use crate::config::CharacterConfig;
use crate::controller::context::{Outcome, SupportMotion, TickContext};
use crate::controller::mode::MovementMode;
use crate::controller::state::State;
use crate::curve::BakedCurve;
use crate::math::{planar_direction, reject, to_f64};
use crate::motor::{ColliderKind, ContactPlane, Motor, Surroundings};
use crate::reaction::{ContactImpulse, GroundLoad, JumpImpulse, LoadImpulse, Push, Requests};
use crate::support::Motion;

/// The fraction of an overlap that a body is asked to leave in each tick. More would make it
/// bounce.
const DEPENETRATION_RATE: f32 = 0.2;
/// The fastest that a body is moved out of an overlap, in capsule radii a second. Without a cap, a
/// body that spawns inside the character would be flung away.
const MAX_DEPENETRATION_SPEED: f32 = 3.0;
/// A load that changes by less than this fraction is the same load. Rounding in it would otherwise
/// keep the ground awake.
const SAME_LOAD: f32 = 1.0e-3;
/// Ground that rises or sinks faster than this, in capsule radii a second, is kept awake. Rapier
/// would otherwise put a slowly sinking raft to sleep short of its full sag.
const SETTLED_SPEED: f32 = 0.01;

/// Returns the counter-jump impulse for a jump at `launch`, if the support is dynamic.
pub(super) fn jump_impulse(
    config: &CharacterConfig,
    state: &State,
    launch: Vector,
) -> Option<JumpImpulse> {
    let load = state.ground_load.filter(|_| config.apply_counter_jump_imp)?;
    Some(JumpImpulse {
        body: load.body,
        local_point: state.mode.support()?.local_point()?,
        velocity: launch * config.counter_jump_imp_factor,
        mass: config.mass * state.counter_scale,
    })
}

/// The place where a dynamic body bears the character's weight.
pub struct Bearing {
    body: RigidBodyHandle,
    local_point: Vector,
    is_followed: bool,
    /// The velocity that was measured there in the world's last step, if the body was tracked then.
    velocity: Option<Vector>,
}

impl Bearing {
    /// Returns the bearing on the character's support, which has made `motion`.
    #[inline]
    pub fn on_support(
        world: &WorldView,
        state: &State,
        motion: Option<&SupportMotion>,
    ) -> Option<Self> {
        let support = state.mode.support().filter(|support| support.attachment.is_some())?;
        let body = support.body.filter(|&body| is_dynamic(world, body))?;
        let touched = state.posture.base + support.offset.as_dvec3();
        let velocity =
            motion.and_then(SupportMotion::ridden).map(|on| on.motion.velocity_at(touched));
        let is_followed = support.is_followed;
        Some(Self { body, local_point: support.local_point()?, is_followed, velocity })
    }

    /// Returns the bearing of a character whose `foot` is fixed to a `body` that makes `motion`.
    pub fn on_seat(
        world: &WorldView,
        body: RigidBodyHandle,
        motion: &Motion,
        foot: DVec3,
    ) -> Option<Self> {
        let local_point = to_f64(&motion.end).inverse_transform_point(foot).as_vec3();
        let velocity = Some(motion.velocity_at(foot));
        is_dynamic(world, body).then_some(Self { body, local_point, is_followed: true, velocity })
    }
}

#[inline]
fn is_dynamic(world: &WorldView, body: RigidBodyHandle) -> bool {
    world.body(body).is_some_and(|body| body.is_dynamic())
}

/// Updates the load on the `bearing`, and requests its impulse. `impact_velocity` is the
/// character's velocity in the world before any landing in this tick took it away.
#[inline]
pub fn load_ground(
    tick: &TickContext,
    fall_off: &BakedCurve,
    world: &WorldView,
    bearing: Option<Bearing>,
    state: &mut State,
    impact_velocity: Vector,
    requests: &mut Requests,
) {
    let (old, body) = (state.ground_load, bearing.as_ref().map(|bearing| bearing.body));
    if let Some(old) = old.filter(|old| old.vertical_mass > 0.0 && body != Some(old.body)) {
        requests.unload(old.body);
    }
    let Some(bearing @ Bearing { body, .. }) = bearing else {
        (state.ground_load, state.counter_scale) = (None, 0.0);
        return;
    };
    let config = tick.config;
    state.counter_scale = fall_off.evaluate(mass_ratio(world, body, config.mass)).max(0.0);
    let vertical_mass =
        if config.apply_counter_mass { config.mass * state.counter_scale } else { 0.0 };
    let old = old.filter(|old| old.body == body);
    requests.set_load(load_impulse(tick, &bearing, state, old.as_ref(), vertical_mass));
    // A landing's velocity already has this tick's gravity in it, which the impulse adds again.
    let (velocity, rebound) = old
        .map_or((impact_velocity - tick.gravity * tick.dt, 0.0), |old| (old.velocity, old.rebound));
    state.ground_load = Some(GroundLoad { body, velocity, vertical_mass, rebound });
}

/// Returns the impulse of a load that was `old` in the last tick, unless it has no effect.
fn load_impulse(
    tick: &TickContext,
    bearing: &Bearing,
    state: &State,
    old: Option<&GroundLoad>,
    vertical_mass: f32,
) -> Option<LoadImpulse> {
    let (config, up) = (tick.config, tick.up);
    let planar_mass = match config.apply_counter_move_imp && bearing.is_followed {
        true => config.mass * state.counter_scale * config.counter_move_imp_factor,
        false => 0.0,
    };
    let is_unchanged = old
        .is_some_and(|old| (old.vertical_mass - vertical_mass).abs() <= SAME_LOAD * vertical_mass);
    let has_effect = vertical_mass > 0.0 || planar_mass > 0.0 || !is_unchanged;
    let is_settling = state.velocity.frame.dot(up).abs() > SETTLED_SPEED * config.capsule_radius;
    let walk_velocity = reject(state.velocity.relative(), up);
    has_effect.then_some(LoadImpulse {
        local_point: bearing.local_point,
        up,
        gravity_step: tick.gravity * tick.dt,
        measured_rise: old.and(bearing.velocity).map(|velocity| velocity.dot(up)),
        walk_velocity,
        planar_mass,
        max_velocity_change: config.max_run_vel.max(config.jump_vel),
        wake: !is_unchanged || is_settling || walk_velocity != Vector::ZERO,
    })
}

/// Requests an impulse for each dynamic body that the capsule touches, apart from its support.
#[inline]
pub fn push_bodies(
    tick: &TickContext,
    motor: &Motor,
    state: &State,
    outcome: &Outcome,
    requests: &mut Requests,
) {
    if !tick.config.push.enabled {
        return;
    }
    for contact in motor.contacts.planes(&outcome.slide) {
        if let Some(impulse) = contact_impulse(tick, &motor.near, state, outcome, contact)
            && state.ground_load.is_none_or(|load| load.body != impulse.body)
        {
            requests.add_contact(impulse);
        }
    }
}

fn contact_impulse(
    tick: &TickContext,
    near: &Surroundings,
    state: &State,
    outcome: &Outcome,
    contact: &ContactPlane,
) -> Option<ContactImpulse> {
    let (config, nearby, normal) = (tick.config, near.collider(contact.collider), contact.normal());
    if !matches!(nearby.kind, ColliderKind::Heavy | ColliderKind::Light { .. }) {
        return None;
    }
    let compliance = match state.mode {
        _ if outcome.slide.is_squeezed => 0.0,
        MovementMode::Air => 1.0,
        MovementMode::Ground(_) => reject(normal, tick.up).length_squared(),
        MovementMode::Holding(..) | MovementMode::Mounted => 0.0,
    };
    let (velocity, wish) = (&state.velocity, tick.intent.planar);
    let wish = tick.overlay.map_or(wish, |overlay| overlay.velocity_with(wish));
    let push = planar_direction(-normal, tick.up)
        .filter(|&direction| !contact.is_walkable && wish.dot(direction) > 0.0)
        .map(|direction| Push {
            direction,
            speed: (velocity.frame + wish).dot(direction),
            max_impulse: config.push.max_force * tick.dt,
        });
    let overlap = -contact.clearance(outcome.position()) - near.capsule().slop;
    let point = near.to_world(contact.point);
    let restitution = near.query().world.collider(nearby.handle)?.restitution();
    Some(ContactImpulse {
        body: nearby.body?,
        local_point: to_f64(&nearby.motion.end).inverse_transform_point(point).as_vec3(),
        normal,
        velocity: velocity.in_world() - normal * velocity.relative().dot(normal).min(0.0),
        mass: config.mass,
        compliance,
        restitution: if restitution > 0.0 { restitution.min(1.0) } else { 0.0 },
        depenetration_speed: (DEPENETRATION_RATE * overlap / tick.dt)
            .clamp(0.0, MAX_DEPENETRATION_SPEED * config.capsule_radius),
        push,
    })
}
