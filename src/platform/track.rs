//! Following one body from tick to tick: its true velocity, and its teleports.

use glamx::Vec3A;
use rapier3d::prelude::{IntegrationParameters, Pose, RigidBody, RigidBodyType, Vector};
use serde::{Deserialize, Serialize};

use super::motion::{Motion, Twist, check_pose};
use crate::config::PlatformConfig;
use crate::error::{Check, Named, non_negative, optional, point};
use crate::world::StepOrder;

/// The share of each new reading that is believed, while readings differ by rounding alone.
/// Without it a jump on a train 1 km out would inherit centimetres a second of noise.
const NOISE_BLEND: f32 = 0.1;

/// How far a body may end from where its velocity would take it, and still have moved there.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TeleportLimits {
    pub distance: f32,
    pub angle: f32,
}

impl From<&PlatformConfig> for TeleportLimits {
    fn from(config: &PlatformConfig) -> Self {
        Self { distance: config.teleport_distance, angle: config.teleport_angle }
    }
}

impl TeleportLimits {
    #[inline(always)]
    fn allow(&self, expected: &Twist, measured: &Twist, dt: f32) -> bool {
        ((measured.linear - expected.linear) * dt).length_squared() <= self.distance.powi(2)
            && ((measured.angular - expected.angular) * dt).length_squared() <= self.angle.powi(2)
    }
}

/// What is remembered about a body's motion. Velocities come from poses, because Rapier's own are
/// stale, capped, or hold impulses that it has yet to solve.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Track {
    /// The last pose observed.
    pub pose: Pose,
    /// The last true velocity, which a teleport leaves unchanged.
    pub velocity: Twist,
    /// What the last tick's teleport would have been as a velocity. Twice in a row, it is one.
    pub suspect: Option<Twist>,
    /// Set while `pose` is a tick's start and its end is a guess: the length of that tick.
    pub guessed_over: Option<f32>,
}

impl Track {
    /// Starts from a pose that is at rest.
    pub fn at(pose: Pose) -> Self {
        Self { pose, velocity: Twist::ZERO, suspect: None, guessed_over: None }
    }

    /// Starts following `body`, which makes `motion` in this tick.
    pub fn begin(body: &RigidBody, motion: &Motion, order: StepOrder, dt: f32) -> Self {
        let guessed = must_guess(body, order);
        Self {
            pose: if guessed { motion.start } else { motion.end },
            velocity: motion.velocity,
            suspect: None,
            guessed_over: guessed.then_some(dt),
        }
    }

    pub fn check(&self) -> Check {
        let twist = |twist: &Twist| point(&twist.linear.into()).and(point(&twist.angular.into()));
        check_pose(&self.pose).named("pose")?;
        twist(&self.velocity).named("velocity")?;
        optional(&self.suspect, twist).named("suspect")?;
        optional(&self.guessed_over, non_negative).named("guessed_over")
    }

    /// Takes in the pose that comes `dt` after the last one, and says whether it is a teleport.
    #[inline(always)]
    pub fn observe(&mut self, pose: Pose, center: Vector, dt: f32, limits: TeleportLimits) -> bool {
        let mut measured = Twist::between(&self.pose, &pose, center, dt);
        self.pose = pose;
        let explains = |expected: &Twist| limits.allow(expected, &measured, dt);
        let suspect = self.suspect.take();
        if !explains(&self.velocity) && !suspect.as_ref().is_some_and(explains) {
            self.suspect = Some(measured);
            return true;
        }
        let change = measured.linear - self.velocity.linear;
        let rounding = 2.0 * f32::EPSILON * Vec3A::from(pose.translation).abs();
        if measured.linear != Vec3A::ZERO && (change * dt).abs().cmple(rounding).all() {
            measured.linear = self.velocity.linear + change * NOISE_BLEND;
        }
        self.velocity = measured;
        false
    }

    /// Reads `body`'s motion for this tick, and says whether it teleported.
    #[inline(always)]
    pub fn follow(
        &mut self,
        body: &RigidBody,
        order: StepOrder,
        params: &IntegrationParameters,
        limits: TeleportLimits,
    ) -> (Motion, bool) {
        if must_guess(body, order) != self.guessed_over.is_some() {
            let motion = Motion::read(body, order, params);
            *self = Self::begin(body, &motion, order, params.dt);
            return (motion, false);
        }
        let center = body.local_center_of_mass();
        if let Some(last_dt) = self.guessed_over {
            let teleported = self.observe(*body.position(), center, last_dt, limits);
            self.guessed_over = Some(params.dt);
            return (Motion::predict(body, self.velocity, params), teleported);
        }
        let start = self.pose;
        let end = match (order, body.body_type()) {
            (StepOrder::BeforeWorld, RigidBodyType::KinematicPositionBased) => {
                *body.next_position()
            }
            (StepOrder::BeforeWorld, _) => {
                Motion::predict(body, Twist::integrated_for(body, params), params).end
            }
            (StepOrder::AfterWorld, _) => *body.position(),
        };
        let teleported = self.observe(end, center, params.dt, limits);
        (Motion::new(start, end, center, self.velocity), teleported)
    }
}

/// Only the solver knows where a dynamic body will be after the coming step.
fn must_guess(body: &RigidBody, order: StepOrder) -> bool {
    order == StepOrder::BeforeWorld && body.is_dynamic()
}
