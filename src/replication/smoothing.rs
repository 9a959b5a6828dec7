//! Hiding the corrections of one body or player.
//!
//! Every offset is in the world and fades at one rate. What stands on a ship is corrected with that ship,
//! so the two are drawn together without knowing of each other.

use crate::math::{Pose, Rotation, Vector, powf};

/// The seconds in which an offset halves.
const HALF_LIFE: f32 = 0.05;

/// What is added to a pose as it is drawn, at both ends of the last tick.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Smoothing {
    pub(super) shifts: [Vector; 2],
    turns: [Rotation; 2],
    /// What is also added halfway through that tick, where a straight line would cut the corner of a step.
    pub(super) bend: Vector,
}

impl Smoothing {
    /// Takes up a correction from the `old` pose to the `new` one, so that what is drawn does not move.
    /// An offset of over `most` is dropped, so that a teleport is a cut and not a flight through walls.
    pub(super) fn add(&mut self, old: &Pose, new: &Pose, most: f32) {
        self.shifts[1] += old.translation - new.translation;
        self.turns[1] = (self.turns[1] * old.rotation * new.rotation.inverse()).normalize();
        if !(self.shifts[1].length() <= most && self.turns[1].is_finite()) {
            *self = Self::default();
        }
    }

    pub(super) fn advance(&mut self, dt: f32) {
        let kept = powf(0.5, dt / HALF_LIFE);
        self.bend = Vector::ZERO;
        self.shifts = [self.shifts[1], self.shifts[1] * kept];
        self.turns = [self.turns[1], Rotation::IDENTITY.lerp(self.turns[1], kept)];
    }

    /// Returns where to draw what is at `pose`, `alpha` of the way through the last tick.
    pub fn apply(&self, pose: Pose, alpha: f32) -> Pose {
        let ([early, late], [from, to]) = (self.shifts, self.turns);
        let rotation = (from.lerp(to, alpha) * pose.rotation).normalize();
        let shift = early.lerp(late, alpha) + self.bend * (1.0 - (2.0 * alpha - 1.0).abs());
        Pose::from_parts(pose.translation + shift, rotation)
    }
}
