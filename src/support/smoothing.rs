//! Averaging the velocity of a platform that moves in jerks.

use super::motion::Motion;
use super::twist::Twist;
use crate::error::non_negative;
use crate::math::{Vec3A, exp};
use crate::record::record;

record! {
    /// The average velocity of a body's origin.
    ///
    /// Each move is taken to have lasted since the move before it. A body that gets a target every few
    /// ticks therefore reads as steady, where a plain filter would ripple at the rate of the targets.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub(crate) struct SmoothedVelocity {
        pub velocity @0: Twist => Twist::check_ridden,
        /// How long the body has been still since it last moved.
        pub still_time @1: f32 = 0.0 => non_negative,
    }
}

impl SmoothedVelocity {
    /// Starts from the `velocity` that the rider has brought with it.
    pub fn starting_at(velocity: Vec3A) -> Self {
        Self { velocity: Twist { linear: velocity, angular: Vec3A::ZERO }, still_time: 0.0 }
    }

    /// Returns the same average as it seems in a tick in which the body's time runs at this `pace`.
    #[cfg(feature = "hosted")]
    pub fn at_pace(self, pace: f32) -> Self {
        let still_time = if pace > 0.0 { self.still_time / pace } else { 0.0 };
        Self { velocity: self.velocity.scaled(pace), still_time }
    }

    /// Takes in a tick of length `dt`, and returns its `motion` with the velocity averaged over
    /// `time`. A body that is still for that long has stopped.
    pub fn smooth(&mut self, motion: &Motion, time: f32, dt: f32) -> Motion {
        let elapsed = self.still_time + dt;
        if motion.velocity != Twist::ZERO {
            let linear = motion.velocity_at(motion.end.translation.as_dvec3());
            let (spread, blend) = (dt / elapsed, 1.0 - exp(-elapsed / time));
            let Twist { linear: old_linear, angular: old_angular } = self.velocity;
            self.velocity.linear = old_linear.lerp(linear * spread, blend);
            self.velocity.angular = old_angular.lerp(motion.velocity.angular * spread, blend);
            self.still_time = 0.0;
        } else if elapsed < time {
            self.still_time = elapsed;
        } else {
            *self = Self::starting_at(Vec3A::ZERO);
        }
        Motion::new(motion.start, motion.end, Vec3A::ZERO, self.velocity)
    }
}
