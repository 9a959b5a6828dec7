//! The arrival spline: a cubic from the flyer to where the slot will be.

use splines::Interpolate;

use crate::math::{Bound, Vector};

/// The fraction of the flyer's spare speed and acceleration that a plan uses. The rest is for
/// correcting, when the slot does not go where it was expected to.
const EFFORT: f32 = 0.6;
/// Each plan that is tried lasts this many times the one before. A larger factor would make
/// approaches needlessly slow.
const STRETCH: f32 = 1.1;
/// The most plans that are tried, so that a slot that cannot be reached takes bounded time.
/// Starting from one tick, this many reach several minutes.
const MAX_TRIES: usize = 120;
/// The fractions of a plan at which its speed is checked. A cubic is fastest between its ends, so
/// checking only those would exceed the flyer's top speed.
const SPEED_CHECKS: [f32; 5] = [0.2, 0.35, 0.5, 0.65, 0.8];

/// The flyer, relative to a slot that keeps its present acceleration. In that frame the projected
/// touchdown is the origin, at rest, whenever it happens.
#[derive(Clone, Copy)]
pub(super) struct Approach {
    pub offset: Vector,
    pub velocity: Vector,
}

impl Approach {
    /// Returns the Bézier control points of the cubic that arrives after `duration`.
    fn controls(&self, duration: f32) -> [Vector; 4] {
        [self.offset, self.offset + self.velocity * (duration / 3.0), Vector::ZERO, Vector::ZERO]
    }

    /// Returns the offset on that cubic, `fraction` of the way through.
    pub fn offset_at(&self, duration: f32, fraction: f32) -> Vector {
        let [a, b, c, d] = self.controls(duration);
        let axis = |axis| {
            <f32 as Interpolate<f32>>::cubic_bezier(fraction, a[axis], b[axis], c[axis], d[axis])
        };
        Vector::new(axis(0), axis(1), axis(2))
    }

    pub fn velocity_at(&self, duration: f32, fraction: f32) -> Vector {
        let [a, b, ..] = self.controls(duration);
        ((b - a) * (1.0 - fraction) - b * (2.0 * fraction)) * (3.0 * (1.0 - fraction) / duration)
    }

    /// Returns the greatest acceleration. A cubic's acceleration is linear, so that is at one end.
    fn peak_acceleration(&self, duration: f32) -> f32 {
        let [a, b, ..] = self.controls(duration);
        (a - 2.0 * b).length().at_least(b.length()) * 6.0 / (duration * duration)
    }

    /// Says whether arriving after `duration` keeps within a speed and an acceleration. A flyer
    /// that is too fast already only has to get no faster.
    pub fn is_within(&self, duration: f32, speed: f32, acceleration: f32) -> bool {
        let speed = speed.at_least(self.velocity.length());
        self.peak_acceleration(duration) <= acceleration
            && SPEED_CHECKS
                .iter()
                .all(|&fraction| self.velocity_at(duration, fraction).length() <= speed)
    }

    /// Returns the shortest comfortable duration that is at least `shortest`.
    pub fn duration(&self, shortest: f32, spare_speed: f32, spare_acceleration: f32) -> f32 {
        let longer = std::iter::successors(Some(shortest), |duration| Some(duration * STRETCH));
        let mut last = shortest;
        for duration in longer.take(MAX_TRIES) {
            last = duration;
            if self.is_within(duration, EFFORT.sqrt() * spare_speed, EFFORT * spare_acceleration) {
                break;
            }
        }
        last
    }
}
