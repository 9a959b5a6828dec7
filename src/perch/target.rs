//! A slot as a target to land on: reading it, and checking it against a flyer's limits.

use super::error::PerchError;
use super::profile::{PerchProfile, Quantity};
use super::spot::{PerchSpot, SlotMotion};
use crate::math::{DVec3, Vector};

/// A slot, as one flyer sees it in one tick.
pub(super) struct Target {
    pub motion: SlotMotion,
    /// The slot's position, in double precision.
    pub position: DVec3,
    /// How far the slot moved in the last tick.
    pub moved: Vector,
    /// How far the slot turned in the last tick, in radians.
    turned: f32,
}

impl Target {
    pub fn read(spot: &PerchSpot, slot: usize) -> Result<Self, PerchError> {
        let (Some(mut motion), Some(sample)) = (spot.motion(slot), &spot.sample) else {
            return Err(PerchError::TargetLost);
        };
        spot.check_scale()?;
        let (slot, now) = (&spot.slots[slot], &sample.tracker.pose);
        motion.linear_velocity -= slot.jitter(sample);
        let position = spot.slot_position(slot, now);
        let moved = (position - spot.slot_position(slot, &sample.previous)).as_vec3();
        let turned = sample.tracker.velocity.angular.length() * sample.dt;
        let is_finite = (motion.linear_velocity + motion.linear_acceleration + moved).is_finite()
            && motion.pose.rotation.is_finite();
        is_finite.then_some(Self { motion, position, moved, turned }).ok_or(PerchError::TargetLost)
    }

    /// Checks that the slot moves gently enough to land on.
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
