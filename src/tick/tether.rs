//! Keeping the character within the ropes that are jointed to its own body.
//!
//! That body is kinematic, so Rapier would let it tow anything and hang from nothing. The character
//! therefore never goes beyond a rope's length, and pulls on a dynamic body as it would push one.

use std::cell::Cell;

use arrayvec::ArrayVec;

use super::tuning::Tuning;
use crate::backend::{QueryContext, Rope, StepOrder, ropes};
use crate::math::{Bound, Vec3A, look_rotation, reject, transform};
use crate::motor::Capsule;
use crate::state::State;
use crate::support::Motion;

/// The most ropes that hold a character, so that the list never allocates.
const MAX_TETHERS: usize = 4;

pub(super) type Tethers = ArrayVec<Tether, MAX_TETHERS>;

/// One rope in one tick.
pub(super) struct Tether {
    pub rope: Rope,
    /// The middle of the ball within which the base must end, relative to where it is carried.
    pub center: Vec3A,
    /// The direction from the other end to the character, as the tick starts.
    outward: Vec3A,
    /// The velocity of the other end.
    pub velocity: Vec3A,
    pub is_dynamic: bool,
    pub is_taut: bool,
    /// Whether a dynamic body pulls harder than the character's feet can hold.
    pub drags: bool,
    /// The farthest that the rope may take the character back in this tick.
    max_pull: f32,
    /// How far it has.
    pub pulled: Cell<Vec3A>,
}

/// Lists the ropes of a character that is carried by `carry` in this tick.
pub(super) fn find_tethers(
    tuning: &Tuning,
    query: &QueryContext,
    state: &State,
    carry: Vec3A,
) -> Tethers {
    let ropes = query.own_body.into_iter().flat_map(|own| ropes(query.world, own));
    let tethers = ropes.filter_map(|rope| Tether::new(rope, tuning, query, state, carry));
    tethers.take(MAX_TETHERS).collect()
}

impl Tether {
    fn new(
        mut rope: Rope,
        Tuning { config, capsule, .. }: &Tuning,
        query: &QueryContext,
        State { posture, velocity: own, mode, .. }: &State,
        carry: Vec3A,
    ) -> Option<Self> {
        let (body, params) = (query.world.mover(rope.other)?, query.world.params);
        // The own body reaches its target in the world's coming step, whatever the step order.
        let order = if body.is_dynamic() { StepOrder::BeforeWorld } else { query.order };
        let motion = Some(Motion::read(body, order, &params)).filter(Motion::is_valid)?;
        let own_end = look_rotation(posture.facing, posture.up) * rope.own_end;
        let own_end = posture.center(config) + own_end.as_dvec3();
        let [start, end] = [motion.start, motion.end].map(|pose| transform(&pose, rope.other_end));
        let to_start = (start.as_dvec3() - own_end).as_vec3a();
        let (outward, mut travel) = (-to_start.normalize_or_zero(), end - start);
        let mut drags = false;
        if body.is_dynamic() {
            // The body takes the character along by its share of their momentum, less what the feet hold.
            let (mass, dt) = (body.mass() + config.mass, params.dt);
            let leaving = -travel.dot(outward);
            let parting =
                (own.in_world().dot(outward) * dt + leaving).at_most(leaving).at_least(0.0);
            let held = if mode.is_ground() { config.push.max_force * dt } else { 0.0 };
            let pull =
                body.mass() * parting / dt + rope.last_impulse * body.substeps(&params) as f32;
            drags = pull >= held || leaving * body.mass() > held * dt;
            travel +=
                outward * if drags { parting * config.mass / mass } else { leaving.at_least(0.0) };
            // Rapier's joint would hold the body back with infinite mass, so it is kept just slack.
            let slack = capsule.skin + query.world.gravity.length() * dt * dt;
            rope.length = (rope.length - if drags { slack } else { 0.0 }).at_least(0.0);
        }
        Some(Self {
            rope,
            center: to_start + travel - carry,
            outward,
            velocity: motion.velocity_at(end.as_dvec3()),
            is_dynamic: body.is_dynamic() && body.is_enabled(),
            is_taut: to_start.length() > rope.length - capsule.skin,
            drags,
            max_pull: capsule.padded_radius + travel.distance(carry),
            pulled: Cell::default(),
        })
    }

    /// Says whether the rope lifts a character that stands on the ground.
    pub fn lifts(&self, capsule: &Capsule) -> bool {
        self.center.length() > self.rope.length + capsule.skin && capsule.is_walkable(-self.outward)
    }

    /// Returns as much of a `travel` through the air as the rope allows. It pulls along its direction
    /// at the tick's start, as in the RATTLE integrator, so that a swing keeps its energy.
    pub fn limit_flight(&self, travel: Vec3A) -> Vec3A {
        let (wanted, length) = (travel - self.center, self.rope.length);
        let (along, across) = (wanted.dot(self.outward), reject(wanted, self.outward));
        let allowed = match (length * length - across.length_squared()).sqrt() {
            _ if wanted.length() <= length => wanted,
            most if along > most => across + self.outward * most,
            _ => wanted.clamp_length_max(length),
        };
        self.pull(travel, allowed - wanted)
    }

    /// Does the same for a level `travel` over the ground.
    pub fn limit_walk(&self, travel: Vec3A, capsule: &Capsule) -> Vec3A {
        let (center, height) = (reject(self.center, capsule.up), self.center.dot(capsule.up));
        let radius = (self.rope.length.powi(2) - height * height).at_least(0.0).sqrt();
        // A steep rope lifts the character before it drags it.
        let least = if capsule.is_walkable(-self.outward) { center.length() } else { 0.0 };
        let wanted = travel - center;
        self.pull(travel, wanted.clamp_length_max(radius.at_least(least)) - wanted)
    }

    fn pull(&self, travel: Vec3A, wanted: Vec3A) -> Vec3A {
        self.pulled.set(wanted.clamp_length_max(self.max_pull + travel.length()));
        travel + self.pulled.get()
    }
}
