//! Working out the load that the character puts on dynamic ground.

use super::seam::Seam;
use crate::backend::{WorldView, mass_ratio};
use crate::config::CharacterConfig;
use crate::handle::RigidBodyHandle;
use crate::locomotion::slip_fraction;
use crate::math::{Bound, DVec3, Vec3A, reject, to_f64};
use crate::motor::{Capsule, Surroundings, Underfoot, drop_with};
use crate::reaction::{GroundLoad, LoadImpulse, Requests, SecondBearing, Slip, Sparing};
use crate::record::Value;
use crate::snapshot::Mode;
use crate::state::State;
use crate::support::{CarryRule, Motion, Support};
use crate::tick::context::{Givens, SupportMotion, TickContext};
use crate::tick::decide::take_intent;

/// A load that changes by less than this fraction is the same load. Rounding in it would otherwise
/// keep the ground awake.
const SAME_LOAD: f32 = 1.0e-3;
/// Ground that rises or sinks faster than this, in capsule radii a second, is kept awake. Rapier
/// would otherwise put a slowly sinking raft to sleep short of its full sag.
const SETTLED_SPEED: f32 = 0.01;
/// The fraction of the gap to one side of a seam that may close in one tick. The gap is known a tick
/// late, so with all of it the two sides would take turns under the load.
const CLOSING_RATE: f32 = 0.3;

/// Limits the velocity of an idle character that has just lost dynamic ground, and had
/// `last_velocity` on it. Light ground that shoots from under a rider takes it along faster than it
/// could really push or pull it.
#[cold]
pub fn lose_ground(tick: &TickContext, state: &mut State, last_velocity: Vec3A) {
    let Some(load) = state.ground_load.filter(|load| load.vertical_mass > 0.0) else { return };
    let is_idle =
        tick.intent.planar == Vec3A::ZERO && tick.overlay.is_none() && !state.velocity.is_knocked;
    let outrun = (load.velocity - last_velocity).dot(tick.up).at_least(0.0);
    let (free, now) =
        (last_velocity + tick.up * outrun + tick.gravity * tick.dt, state.velocity.in_world());
    if is_idle && free.length_squared() < now.length_squared() {
        state.velocity.frame += free - now;
    }
}

/// How a dynamic body bears the character's weight.
pub struct Bearing {
    body: RigidBodyHandle,
    /// The point that carries the character, in the body's frame.
    local_point: Vec3A,
    /// Whether the body is the support, and not only the other side of a seam.
    is_support: bool,
    is_followed: bool,
    /// How fast the character rose on the body in the world's last step, if that is known.
    measured_rise: Option<f32>,
    /// How far the character is above the body.
    drop: f32,
    slip: Option<Slip>,
    second: Option<SecondBearing>,
}

impl Bearing {
    /// Returns the bearing of a character that ends its move on a support, and perhaps on a `seam`.
    /// Its last support has made `motion`, over which it had the velocity `last_walk`.
    #[inline]
    pub fn on_support(
        tick: &TickContext,
        capsule: &Capsule,
        state: &State,
        (motion, last_walk): (Option<&SupportMotion>, Vec3A),
        seam: Option<(&Surroundings, &Seam)>,
    ) -> Option<Self> {
        let support = state
            .mode
            .support()
            .filter(|support| support.attachment.is_some() || seam.is_some())?;
        let world = tick.query.world;
        let Some((handle, body)) = world.dynamic_body(support.body) else {
            return seam.and_then(|(near, seam)| Self::beside_support(tick, near, state, seam));
        };
        let (slip, center, on) = (
            slip_on(tick, capsule, state, support),
            body.local_center_of_mass(),
            support.attachment.as_ref()?,
        );
        let (anchor, to_local) = (on.anchor.point.as_vec3a(), on.pose.rotation.inverse());
        let local_point =
            match CarryRule::of(body, support.is_followed, Some(state.rider(tick.config))) {
                CarryRule::Translation => center,
                // A character that slips does not turn back with the body from its predicted pose.
                _ if slip.is_some() => {
                    center + body.pose().rotation.inverse() * on.pose.rotation * (anchor - center)
                }
                CarryRule::Feet(depth) => anchor - to_local * tick.up * depth,
                CarryRule::Rigid | CarryRule::Lift => anchor,
            };
        let second = seam.map(|(near, seam)| {
            let (dynamic, surface) = locate(near, &seam.other);
            let own_rise = if dynamic.is_some() { 0.0 } else { surface.dot(tick.up) };
            let rise = own_rise + state.velocity.relative().dot(tick.up)
                - closing_speed(tick, seam.other.drop);
            SecondBearing { dynamic, rise }
        });
        Some(Self {
            body: handle,
            local_point,
            is_support: true,
            is_followed: support.is_followed,
            measured_rise: motion
                .filter(|_| seam.is_none())
                .map(|motion| (motion.velocity + last_walk).dot(tick.up)),
            drop: seam.map_or(0.0, |(_, seam)| seam.support_drop),
            slip,
            second,
        })
    }

    /// Returns the bearing on the other side of a `seam`, for a support that is not dynamic.
    fn beside_support(
        tick: &TickContext,
        near: &Surroundings,
        state: &State,
        seam: &Seam,
    ) -> Option<Self> {
        let (body, local_point) = locate(near, &seam.other).0?;
        let rise = state.velocity.in_world().dot(tick.up) - closing_speed(tick, seam.support_drop);
        Some(Self {
            is_support: false,
            is_followed: false,
            drop: seam.other.drop,
            second: Some(SecondBearing { dynamic: None, rise }),
            ..Self::fixed_to(body, local_point)
        })
    }

    /// Returns the bearing of a character whose `foot` is fixed to a `body` that makes `motion`.
    pub fn on_seat(
        world: &WorldView,
        body: RigidBodyHandle,
        motion: &Motion,
        foot: DVec3,
        up: Vec3A,
    ) -> Option<Self> {
        let local_point = to_f64(&motion.end).inverse_transform_point(foot).as_vec3a();
        let measured_rise = Some(motion.velocity_at(foot).dot(up));
        world
            .dynamic_body(Some(body))
            .map(|_| Self { measured_rise, ..Self::fixed_to(body, local_point) })
    }

    /// Returns the mass that resists across the up axis, before the fall-off curve.
    fn planar_mass(&self, config: &CharacterConfig) -> f32 {
        let resists = config.apply_counter_move_imp && self.is_followed;
        if resists { config.mass * config.counter_move_imp_factor } else { 0.0 }
    }

    fn fixed_to(body: RigidBodyHandle, local_point: Vec3A) -> Self {
        let (measured_rise, slip, second) = (None, None, None);
        Self {
            body,
            local_point,
            is_support: true,
            is_followed: true,
            measured_rise,
            drop: 0.0,
            slip,
            second,
        }
    }
}

/// Returns how fast the load may come down towards a surface that is `drop` below it.
fn closing_speed(tick: &TickContext, drop: f32) -> f32 {
    CLOSING_RATE * drop / tick.dt
}

/// Returns the body of a `surface` and the point in its frame, if it is dynamic, and its velocity.
fn locate(near: &Surroundings, surface: &Underfoot) -> (Option<(RigidBodyHandle, Vec3A)>, Vec3A) {
    let (index, point) = (surface.contact.collider, surface.contact.point);
    let on = near.query().world.dynamic_body(near.collider(index).body);
    (on.map(|(body, _)| (body, near.in_body_frame(index, point))), near.velocity_at(index, point))
}

/// Returns how the `support` slides under the character, if it does.
fn slip_on(
    tick: &TickContext,
    capsule: &Capsule,
    state: &State,
    support: &Support,
) -> Option<Slip> {
    let &TickContext { query, up, .. } = tick;
    let grip = query.surface(query.world.collider(support.collider)?).grip;
    let fraction =
        if support.is_followed { slip_fraction(grip, tick.config, tick.dt) } else { 1.0 };
    (fraction > 0.0 && state.mode.is_ground()).then_some(())?;
    let normal = capsule.walking_normal(support.normal);
    let (frame, grade) = (state.velocity.frame, reject(normal, up) / normal.dot(up));
    let slide = last_move(tick, state) - tick.intent.planar;
    Some(Slip {
        fraction,
        frame,
        grade,
        descent: if fraction < 1.0 { slide.dot(grade) } else { 0.0 },
    })
}

/// Returns the velocity at which the character has really moved in this tick.
fn last_move(tick: &TickContext, state: &State) -> Vec3A {
    (state.posture.base - state.previous_posture.base).as_vec3a() / tick.dt
}

/// Updates the load on the `bearing`, and requests its impulse. `impact_velocity` is the
/// character's velocity in the world before any landing in this tick took it away.
#[inline]
pub fn load_ground(
    tick: &TickContext,
    bearing: Option<Bearing>,
    state: &mut State,
    impact_velocity: Vec3A,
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
    let ratio = mass_ratio(tick.query.world, body, config.mass, tick.up);
    let same = old.filter(|old| old.body == body);
    let kept = same.unwrap_or_else(|| GroundLoad { body, ..GroundLoad::blank() });
    let scale = tick.tuning.fall_off.evaluate(ratio).at_least(f32::from(kept.is_lifting));
    let is_spared = config.apply_counter_mass && bearing.is_support && ratio < 1.0 && scale < 1.0;
    let hidden = if bearing.slip.is_none() { 1.0 - scale } else { 0.0 };
    let sparing = is_spared.then(|| Sparing {
        mass: config.mass,
        planar_mass: bearing.planar_mass(config) * hidden,
        free_lift: config.skin,
    });
    state.counter_scale = if bearing.is_support { scale } else { 0.0 };
    let vertical_mass = if config.apply_counter_mass { config.mass * scale } else { 0.0 };
    // A landing's velocity already has this tick's gravity in it, which the impulse adds again.
    let has_landed = state.reported.mode == Mode::Air;
    let arrival = impact_velocity - tick.gravity * if has_landed { tick.dt } else { 0.0 };
    let velocity =
        old.filter(|old| old.vertical_mass > 0.0).or(same).map_or(arrival, |old| old.velocity);
    requests.set_load(load_impulse(tick, &bearing, state, same.as_ref(), (vertical_mass, sparing)));
    state.ground_load = Some(GroundLoad { velocity, vertical_mass, ..kept });
}

/// Finds how much of a rise to `base` on dynamic ground may be taken back, should that ground prove too
/// light to have lifted the character. A step that the character has walked over meanwhile is in the way.
#[inline]
pub fn find_way_back(near: &mut Surroundings, state: &State, base: Vec3A, requests: &mut Requests) {
    let Capsule { up, skin, .. } = *near.capsule();
    if let Some(load) = &state.ground_load {
        let rise = base.dot(up);
        requests.room_below =
            Some(if rise > skin { drop_with(near, base, rise, load.body) } else { 0.0 });
    }
}

/// Does what [`load_ground`] does after a move over plain ground, before which the character had the velocity
/// `last_walk`. It takes the intent again, so that a short tick on any other ground need not work
/// out the parts of the intent that its move does not use.
#[inline(never)]
pub fn load_plain_ground(
    givens: &Givens,
    state: &mut State,
    motion: &SupportMotion,
    last_walk: Vec3A,
    requests: &mut Requests,
) {
    let tick = &take_intent(givens, state, None);
    let capsule = &tick.tuning.capsule_in(&state.posture);
    let bearing = Bearing::on_support(tick, capsule, state, (Some(motion), last_walk), None);
    load_ground(tick, bearing, state, motion.velocity + state.velocity.relative(), requests);
}

/// Returns the impulse of a load that was `old` in the last tick, unless it has no effect.
fn load_impulse(
    tick: &TickContext,
    bearing: &Bearing,
    state: &State,
    old: Option<&GroundLoad>,
    (vertical_mass, sparing): (f32, Option<Sparing>),
) -> Option<LoadImpulse> {
    let (config, up) = (tick.config, tick.up);
    let planar_mass = bearing.planar_mass(config) * state.counter_scale;
    let is_unchanged = old
        .is_some_and(|old| (old.vertical_mass - vertical_mass).abs() <= SAME_LOAD * vertical_mass);
    let has_effect = vertical_mass > 0.0 || planar_mass > 0.0 || !is_unchanged || sparing.is_some();
    let is_settling = state.velocity.frame.dot(up).abs() > SETTLED_SPEED * config.capsule_radius;
    let walk = state.velocity.relative();
    let is_steady = is_unchanged && walk == Vec3A::ZERO;
    has_effect.then_some(LoadImpulse {
        local_point: bearing.local_point,
        up,
        gravity_step: tick.gravity * tick.dt,
        measured_rise: old.and(bearing.measured_rise),
        walk_velocity: walk - up * closing_speed(tick, bearing.drop),
        planar_mass,
        slip: bearing.slip,
        second: bearing.second,
        sparing,
        max_velocity_change: config.max_run_vel.at_least(config.jump_vel),
        is_steady,
        wake: !is_steady || is_settling,
    })
}
