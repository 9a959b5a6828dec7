//! One tick of each phase of a landing.

use super::plan::Approach;
use super::profile::PerchProfile;
use super::spot::{FILTER_TIME, SlotMotion};
use super::state::{PercherState, Phase};
use super::target::Target;
use crate::math::{
    Bound, COORDINATE_ROUNDING, Rotation, Vector, from_scaled_axis, look_rotation, move_towards,
    planar_direction, to_scaled_axis,
};

/// The least fraction of its top speed and acceleration that a flyer plans with. A slot that uses
/// up all of either would otherwise leave no plan that ever arrives.
const MIN_SPARE_EFFORT: f32 = 0.1;
/// The fraction of its greatest acceleration with which a flyer veers off. All of it would look
/// like a bounce.
const VEER_EFFORT: f32 = 0.5;
/// The fraction of its top speed at which a flyer climbs away, so that it clears the support.
const VEER_SPEED: f32 = 0.25;
/// For this long before arriving, in seconds, a flyer has already turned to the slot's attitude.
/// Turning any later would delay the touchdown.
const FLARE_TIME: f32 = 0.4;
/// A flyer that is within this many metres of the slot has arrived, whatever its plan says. Far
/// from the origin, rounding in the slot's pose would otherwise keep a gentle flyer correcting for
/// ever.
const ARRIVAL_DISTANCE: f32 = 5.0e-4;
/// A flyer that is within the arrival distance has arrived only if its speed relative to the slot
/// is under this, in m/s. A faster one would stop with a jolt.
const ARRIVAL_SPEED: f32 = 0.02;

impl PercherState {
    /// Plans afresh from where the flyer is to where the slot will be, and flies one tick of that.
    pub(super) fn approach(&mut self, target: &Target, profile: &PerchProfile, dt: f32) {
        let slot = &target.motion;
        let slot_was = slot.linear_velocity - slot.linear_acceleration * dt;
        let offset = (self.position - target.position).as_vec3() + target.moved;
        let plan = Approach { offset, velocity: self.velocity - slot_was };
        let spare =
            |most: f32, used: Vector| (most - used.length()).at_least(MIN_SPARE_EFFORT * most);
        let speed = spare(profile.max_speed, slot.linear_velocity);
        let acceleration = spare(profile.max_acceleration, slot.linear_acceleration);
        // Keeping the time of arrival, while it can be met, is what makes the flyer arrive.
        let mut duration = self.time_left.at_least(dt);
        if !plan.is_within(duration, speed, acceleration) {
            duration = plan.duration(duration, speed, acceleration);
        }
        let fraction = dt / duration;
        let wanted =
            slot_was + slot.linear_acceleration * dt + plan.velocity_at(duration, fraction);
        let top_speed = profile.max_speed.at_least(self.velocity.length());
        let velocity = Vector::from(move_towards(
            self.velocity.into(),
            wanted.clamp_length_max(top_speed).into(),
            profile.max_acceleration * dt,
        ));
        let shortfall = (velocity - wanted) * (0.5 * dt);
        self.position =
            target.position + (plan.offset_at(duration, fraction) + shortfall).as_dvec3();
        (self.velocity, self.time_left) = (velocity, duration - dt);

        self.slot_up = (slot.pose.rotation * Vector::Y).normalize_or(Vector::Y);
        let has_turned =
            self.turn_to(self.attitude(&plan, slot, profile), profile.max_turn_speed * dt);
        let is_on_time = self.time_left <= 0.0 && velocity == wanted;
        // Far from the origin, the slot's place and its velocity are known only so well.
        let rounding = COORDINATE_ROUNDING * slot.pose.translation.abs().max_element();
        let is_there = offset.length() < ARRIVAL_DISTANCE.at_least(rounding)
            && plan.velocity.length() < ARRIVAL_SPEED.at_least(0.5 * rounding / FILTER_TIME);
        if (is_on_time || is_there) && has_turned {
            (self.phase, self.time_left) = (Phase::Touchdown, profile.touchdown_time);
        }
    }

    /// Returns the rotation to turn towards. The flyer faces the way that it flies while there is
    /// time, and then takes the slot's rotation.
    fn attitude(&self, plan: &Approach, slot: &SlotMotion, profile: &PerchProfile) -> Rotation {
        let turning_time = std::f32::consts::PI / profile.max_turn_speed;
        let way = plan
            .velocity
            .try_normalize()
            .and_then(|way| planar_direction(way.into(), self.slot_up.into()));
        match way {
            _ if self.time_left < turning_time + FLARE_TIME => slot.pose.rotation,
            Some(way) => look_rotation(way, self.slot_up.into()),
            None => self.rotation,
        }
    }

    /// Turns by at most `max_angle` radians, and says whether that was enough.
    fn turn_to(&mut self, wanted: Rotation, max_angle: f32) -> bool {
        let left = to_scaled_axis(wanted * self.rotation.inverse());
        let is_enough = left.length() <= max_angle;
        self.rotation = if is_enough {
            wanted
        } else {
            (from_scaled_axis(left.clamp_length_max(max_angle)) * self.rotation).normalize()
        };
        is_enough
    }

    /// Puts the flyer on the slot. The slot is fixed in the support's frame, so nothing is
    /// integrated.
    pub(super) fn sit(&mut self, target: &Target) {
        (self.position, self.rotation) = (target.position, target.motion.pose.rotation);
        self.velocity = target.motion.linear_velocity;
        self.slot_up = (self.rotation * Vector::Y).normalize_or(Vector::Y);
    }

    /// Climbs away from the slot, without a jump in position or velocity.
    pub(super) fn veer_off(&mut self, profile: &PerchProfile, dt: f32) {
        let climb = self.velocity.dot(self.slot_up).at_least(VEER_SPEED * profile.max_speed);
        let wanted = self.velocity + self.slot_up * (climb - self.velocity.dot(self.slot_up));
        let wanted = wanted.clamp_length_max(profile.max_speed.at_least(self.velocity.length()));
        self.coast(
            move_towards(
                self.velocity.into(),
                wanted.into(),
                VEER_EFFORT * profile.max_acceleration * dt,
            )
            .into(),
            dt,
        );
    }

    /// Flies for `dt`, ending at `velocity`.
    pub(super) fn coast(&mut self, velocity: Vector, dt: f32) {
        self.position += ((self.velocity + velocity) * (0.5 * dt)).as_dvec3();
        self.velocity = velocity;
    }
}
