//! Working out what the character does to dynamic bodies, and then doing it.

use arrayvec::ArrayVec;
use rapier3d::prelude::{ColliderHandle, RigidBodyHandle, Vector};

use super::state::State;
use super::tick::{Outcome, Tick};
use crate::collision::{Barrier, Kind};
use crate::math::{across, heading, widen};
use crate::reaction::{Kick, Load, Rider, Shove, mass_ratio};
use crate::snapshot::Mode;
use crate::world::WorldSets;

/// The most bodies shoved in one tick. Any more only block.
const MOST_SHOVES: usize = 6;
/// The share of an overlap that a body is asked to leave in each tick. More makes it bounce.
const EVICTION_SHARE: f32 = 0.2;
/// The fastest that an overlap is cleared, in capsule radii a second.
const FASTEST_EVICTION: f32 = 3.0;
/// A change in the load smaller than this share does not wake the ground.
const SAME_LOAD: f32 = 1.0e-3;

/// Ground that rises or sinks faster than this, in capsule radii a second, is kept awake. Rapier
/// would put a slowly sinking raft to sleep short of its full sag.
const SETTLED: f32 = 0.01;

/// What a tick asks of the world.
#[derive(Clone, Debug, Default)]
pub(super) struct Requests {
    /// Ground that has just lost its load, and would otherwise sleep on with the sag in it.
    relieved: Option<RigidBodyHandle>,
    kick: Option<Kick>,
    load: Option<Load>,
    shoves: ArrayVec<Shove, MOST_SHOVES>,
    /// The character's own collider, if it is out of date.
    pub reshaped: Option<ColliderHandle>,
    /// A buffer for multibodies.
    work: Vec<f32>,
}

impl Requests {
    pub fn is_empty(&self) -> bool {
        self.relieved.is_none()
            && self.kick.is_none()
            && self.load.is_none()
            && self.shoves.is_empty()
    }

    pub fn carry_out(&mut self, state: &mut State, world: &mut WorldSets) {
        if let Some(body) = self.relieved.take().and_then(|body| world.bodies.get_mut(body)) {
            body.wake_up(true);
        }
        if let Some(kick) = self.kick.take() {
            kick.apply(world, &mut self.work);
        }
        if let (Some(load), Some(rider)) = (self.load.take(), &mut state.rider) {
            load.apply(rider, world, &mut self.work);
        }
        let mut knock = Vector::ZERO;
        for mut shove in self.shoves.drain(..) {
            shove.velocity += knock;
            let Some(recoil) = shove.apply(world, &mut self.work) else { continue };
            knock += recoil.knock;
            if let Some(rider) = state.rider.as_mut().filter(|_| recoil.whole.is_finite()) {
                rider.velocity += recoil.whole;
            }
        }
        if state.mode == Mode::Ground {
            knock = across(knock, state.posture.up);
        }
        if knock != Vector::ZERO && knock.is_finite() {
            state.velocity += knock;
            state.is_knocked = true;
        }
    }
}

impl Tick<'_, '_> {
    /// Asks for the counter-jump impulse, while the support is still known.
    pub(super) fn ask_for_kick(&mut self, launch: Vector) {
        let (Some(rider), Some(support)) = (&self.state.rider, &self.state.support) else { return };
        if self.config.apply_counter_jump_imp {
            let velocity = launch * self.config.counter_jump_imp_factor;
            let mass = self.config.mass * self.state.counter_scale;
            self.report.requests.kick =
                support.local_point().map(|point| Kick { body: rider.body, point, velocity, mass });
        }
    }

    /// `arrival` is the velocity in the world before any landing took it away.
    pub(super) fn ask_for_reactions(&mut self, outcome: &Outcome, arrival: Vector) {
        let before = self.state.rider;
        self.state.counter_scale = 0.0;
        self.state.rider = self.ask_for_load(arrival);
        let now = self.state.rider.map(|rider| rider.body);
        self.report.requests.relieved =
            before.filter(|old| old.weighing > 0.0 && now != Some(old.body)).map(|old| old.body);
        if self.config.push.enabled {
            for barrier in self.scene.barriers(&outcome.slide) {
                if let Some(shove) =
                    self.shove_for(barrier, outcome).filter(|shove| now != Some(shove.body))
                {
                    let shoves = &mut self.report.requests.shoves;
                    if shoves.iter().all(|other| other.body != shove.body) {
                        shoves.try_push(shove).ok();
                    }
                }
            }
        }
    }

    fn ask_for_load(&mut self, arrival: Vector) -> Option<Rider> {
        let (config, world) = (self.config, self.viewer.world);
        let support = self.state.support.as_ref().filter(|support| support.attachment.is_some())?;
        let body =
            support.body.filter(|&body| world.bodies.get(body).is_some_and(|b| b.is_dynamic()))?;
        self.state.counter_scale =
            self.fall_off.evaluate(mass_ratio(world, body, config.mass)).max(0.0);
        let mass = config.mass * self.state.counter_scale;
        let weighing = if config.apply_counter_mass { mass } else { 0.0 };
        let walks = config.apply_counter_move_imp && support.is_followed;
        let walking = if walks { mass * config.counter_move_imp_factor } else { 0.0 };

        let (fall, walk) = (self.gravity * self.dt, across(self.state.velocity, self.up));
        let old = self.state.rider.filter(|old| old.body == body);
        let is_unchanged =
            old.is_some_and(|old| (old.weighing - weighing).abs() <= SAME_LOAD * weighing);
        let is_settling =
            self.state.frame_velocity.dot(self.up).abs() > SETTLED * config.capsule_radius;
        let wake = !is_unchanged || is_settling || walk != Vector::ZERO;
        let max_change = config.max_run_vel.max(config.jump_vel);
        if weighing > 0.0 || walking > 0.0 || !is_unchanged {
            let point = support.local_point()?;
            let touched = self.state.posture.base + support.offset.as_dvec3();
            let rise =
                old.and(self.scene.ridden).map(|on| on.motion.velocity_at(touched).dot(self.up));
            self.report.requests.load =
                Some(Load { point, up: self.up, fall, rise, walk, walking, max_change, wake });
        }
        // A landing's velocity has this tick's gravity in it already.
        let (velocity, rebound) =
            old.map_or((arrival - fall, 0.0), |old| (old.velocity, old.rebound));
        Some(Rider { body, velocity, weighing, rebound })
    }

    fn shove_for(&self, barrier: &Barrier, outcome: &Outcome) -> Option<Shove> {
        let (source, state, up) = (self.scene.source(barrier.source), &*self.state, self.up);
        if !matches!(source.kind, Kind::Heavy | Kind::Light) {
            return None;
        }
        let normal = barrier.normal();
        let give = match state.mode {
            _ if outcome.slide.is_squeezed => 0.0,
            Mode::Air => 1.0,
            Mode::Ground => across(normal, up).length_squared(),
            _ => 0.0,
        };
        let push_direction =
            heading(-normal, up).filter(|_| !barrier.is_floor).unwrap_or(Vector::ZERO);
        let pushes = self.intent.planar.dot(push_direction) > 0.0;
        let overlap = -barrier.clearance(outcome.position()) - self.scene.capsule.slop;
        let point =
            widen(&source.motion.end).inverse_transform_point(self.scene.to_world(barrier.point));
        let restitution = self.viewer.world.colliders.get(source.collider)?.restitution();
        Some(Shove {
            body: source.body?,
            point: point.as_vec3(),
            normal,
            velocity: state.frame_velocity + state.velocity
                - normal * state.velocity.dot(normal).min(0.0),
            mass: self.config.mass,
            give,
            restitution: if restitution > 0.0 { restitution.min(1.0) } else { 0.0 },
            eviction: (EVICTION_SHARE * overlap / self.dt)
                .clamp(0.0, FASTEST_EVICTION * self.config.capsule_radius),
            push_direction,
            push_speed: (state.frame_velocity + self.intent.planar).dot(push_direction),
            strength: if pushes { self.config.push.max_force * self.dt } else { 0.0 },
        })
    }
}
