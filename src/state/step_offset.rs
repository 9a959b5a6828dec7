//! The step offset: a decaying height that a camera adds, so that it glides over steps and
//! through a crouch.

use crate::error::signed;
use crate::math::{Bound, Vec3A, exp};
use crate::motor::Capsule;
use crate::record::record;

/// How fast the step offset decays, per second. Faster makes the camera jolt on each stair, and
/// slower makes it trail a whole flight behind.
const DECAY_RATE: f32 = 12.0;
/// The fastest that the step offset changes, in capsule radii a second. A deep crouch would otherwise
/// begin with a jolt.
const MAX_GLIDE_SPEED: f32 = 16.0;

record! {
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub(crate) struct StepOffset: Default {
        /// The height that a camera adds.
        pub height @0: f32 = 0.0 => signed,
        /// The rise that the last tick took out of that height.
        pub stepped @1: f32 = 0.0 => signed,
        /// How much the last tick's decay added to that height.
        pub decayed @2: f32 = 0.0 => signed,
    }
}

impl StepOffset {
    /// Takes out of the height whatever rise in `moved` the ground's `normals` at its two ends do
    /// not explain. A ramp therefore adds no offset, and a step adds all of its height.
    pub fn absorb_step(&mut self, capsule: &Capsule, moved: Vec3A, normals: [Vec3A; 2]) {
        let over = |normal: Vec3A| normal.dot(moved) / normal.dot(capsule.up);
        let (before, after) = (over(normals[0]), over(normals[1]));
        let unexplained = if before * after > 0.0 {
            before.abs().at_most(after.abs()).copysign(before)
        } else {
            0.0
        };
        if unexplained.abs() > capsule.tolerance {
            let limit = capsule.max_step_down().at_least(self.height.abs());
            self.set((self.height - unexplained).clamp(-limit, limit));
        }
    }

    /// Takes a sudden `rise` of the capsule's centre out of the height, as when it crouches.
    pub fn absorb(&mut self, rise: f32) {
        self.set(self.height - rise);
    }

    fn set(&mut self, height: f32) {
        self.stepped += std::mem::replace(&mut self.height, height) - height;
    }

    /// Lets `dt` pass. A height under the `capsule`'s tolerance is dropped.
    #[inline(always)]
    pub fn decay(&mut self, capsule: &Capsule, dt: f32) {
        let (old, most) = (self.height, MAX_GLIDE_SPEED * capsule.girth * dt);
        let is_spent = old.abs() < capsule.tolerance;
        let height = if is_spent {
            0.0
        } else {
            (old * exp(-DECAY_RATE * dt)).clamp(old - most, old + most)
        };
        self.decayed = height - std::mem::replace(&mut self.height, height);
    }
}
