//! One tick of each phase of a landing.

use rapier3d::math::{Rotation, Vector};

use super::error::{PerchError, Quantity};
use super::plan::Approach;
use super::profile::PerchProfile;
use super::spot::{PerchSpot, SlotMotion};
use super::state::{PercherState, Phase};
use crate::math::{approach, heading, look, scaled_axis, turn_by};

/// The least share of its speed and acceleration that a flyer plans with, however the slot moves.
const LEAST_SPARE: f32 = 0.1;
/// The share of its acceleration with which a flyer veers off.
const VEER_EFFORT: f32 = 0.5;
/// The share of its top speed at which it climbs away.
const VEER_SPEED: f32 = 0.25;
/// For this long before arriving, in seconds, the flyer turns to sit instead of facing its way.
const FLARE_TIME: f32 = 0.4;

/// A flyer within this distance and relative speed has arrived, whatever its plan says. Far from the
/// origin, rounding in the slot's pose would otherwise keep a gentle flyer correcting for ever.
const ARRIVED: (f32, f32) = (5.0e-4, 0.02);

/// A slot, as one flyer sees it in one tick.
pub(super) struct Target {
    pub motion: SlotMotion,
    pub place: glamx::DVec3,
    /// How far it moved in the last tick.
    pub moved: Vector,
    /// How far it turned then, in radians.
    turned: f32,
}

impl Target {
    pub fn read(spot: &PerchSpot, slot: usize) -> Result<Self, PerchError> {
        let (Some(motion), Some(sample)) = (spot.motion(slot), &spot.sample) else {
            return Err(PerchError::TargetLost);
        };
        spot.check_scale()?;
        let (slot, now) = (&spot.slots[slot], &sample.track.pose);
        let place = spot.place(slot, now);
        let moved = (place - spot.place(slot, &sample.previous)).as_vec3();
        let turned = sample.track.velocity.angular.length() * sample.dt;
        let is_sound = (motion.linear_velocity + motion.linear_acceleration + moved).is_finite()
            && motion.pose.rotation.is_finite();
        is_sound.then_some(Self { motion, place, moved, turned }).ok_or(PerchError::TargetLost)
    }

    /// Whether the slot moves gently enough to land on.
    pub fn check(&self, profile: &PerchProfile) -> Result<(), PerchError> {
        let (distance, angle) = (self.moved.length(), self.turned);
        if distance > profile.teleport_distance || angle > profile.teleport_angle {
            return Err(PerchError::TargetTeleported { distance, angle });
        }
        let limits = [
            (Quantity::LinearSpeed, self.motion.linear_velocity, profile.max_platform_linear_speed),
            (
                Quantity::AngularSpeed,
                self.motion.angular_velocity,
                profile.max_platform_angular_speed,
            ),
            (
                Quantity::Acceleration,
                self.motion.linear_acceleration,
                profile.max_platform_acceleration,
            ),
        ];
        match limits.into_iter().find(|(_, value, limit)| value.length() > *limit) {
            Some((quantity, value, limit)) => {
                Err(PerchError::TargetMotionExceeded { quantity, value: value.length(), limit })
            }
            None => Ok(()),
        }
    }
}

impl PercherState {
    /// Plans afresh from where the flyer is to where the slot will be, and flies one tick of that.
    pub(super) fn approach(&mut self, target: &Target, profile: &PerchProfile, dt: f32) {
        let slot = &target.motion;
        let slot_was = target.moved / dt - slot.linear_acceleration * (0.5 * dt);
        let offset = (self.position - target.place).as_vec3() + target.moved;
        let plan = Approach { offset, velocity: self.velocity - slot_was };
        let spare = |most: f32, used: Vector| (most - used.length()).max(LEAST_SPARE * most);
        let speed = spare(profile.max_speed, slot.linear_velocity);
        let acceleration = spare(profile.max_acceleration, slot.linear_acceleration);
        // Keeping the time of arrival, while it can be met, is what makes the flyer arrive.
        let mut duration = self.time_left.max(dt);
        if !plan.is_within(duration, speed, acceleration) {
            duration = plan.duration(duration, speed, acceleration);
        }
        let share = dt / duration;
        let wanted = slot_was + slot.linear_acceleration * dt + plan.velocity_at(duration, share);
        let top_speed = profile.max_speed.max(self.velocity.length());
        let velocity = approach(
            self.velocity,
            wanted.clamp_length_max(top_speed),
            profile.max_acceleration * dt,
        );
        let shortfall = (velocity - wanted) * (0.5 * dt);
        self.position = target.place + (plan.offset_at(duration, share) + shortfall).as_dvec3();
        (self.velocity, self.time_left) = (velocity, duration - dt);

        self.clear = (slot.pose.rotation * Vector::Y).normalize_or(Vector::Y);
        let has_turned =
            self.turn_to(self.attitude(&plan, slot, profile), profile.max_turn_speed * dt);
        let is_on_time = self.time_left <= 0.0 && velocity == wanted;
        let is_there = offset.length() < ARRIVED.0 && plan.velocity.length() < ARRIVED.1;
        if (is_on_time || is_there) && has_turned {
            (self.phase, self.time_left) = (Phase::Touchdown, profile.touchdown_time);
        }
    }

    /// Along its way while there is time, and then as the slot asks.
    fn attitude(&self, plan: &Approach, slot: &SlotMotion, profile: &PerchProfile) -> Rotation {
        let turning_time = std::f32::consts::PI / profile.max_turn_speed;
        let way = plan.velocity.try_normalize().and_then(|way| heading(way, self.clear));
        match way {
            _ if self.time_left < turning_time + FLARE_TIME => slot.pose.rotation,
            Some(way) => look(way, self.clear),
            None => self.rotation,
        }
    }

    /// Turns by at most `most` radians, and says whether that was enough.
    fn turn_to(&mut self, wanted: Rotation, most: f32) -> bool {
        let left = scaled_axis(wanted * self.rotation.inverse());
        let is_enough = left.length() <= most;
        self.rotation = if is_enough {
            wanted
        } else {
            (turn_by(left.clamp_length_max(most)) * self.rotation).normalize()
        };
        is_enough
    }

    /// The slot is an anchor in the support's frame, so nothing is integrated.
    pub(super) fn sit(&mut self, target: &Target) {
        (self.position, self.rotation) = (target.place, target.motion.pose.rotation);
        self.velocity = target.motion.linear_velocity;
        self.clear = (self.rotation * Vector::Y).normalize_or(Vector::Y);
    }

    /// Climbs away from the slot, without a jump in position or velocity.
    pub(super) fn veer_off(&mut self, profile: &PerchProfile, dt: f32) {
        let climb = self.velocity.dot(self.clear).max(VEER_SPEED * profile.max_speed);
        let wanted = self.velocity + self.clear * (climb - self.velocity.dot(self.clear));
        let wanted = wanted.clamp_length_max(profile.max_speed.max(self.velocity.length()));
        self.coast(
            approach(self.velocity, wanted, VEER_EFFORT * profile.max_acceleration * dt),
            dt,
        );
    }

    /// Flies for `dt`, ending at `velocity`.
    pub(super) fn coast(&mut self, velocity: Vector, dt: f32) {
        self.position += ((self.velocity + velocity) * (0.5 * dt)).as_dvec3();
        self.velocity = velocity;
    }
}
