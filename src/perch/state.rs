//! A flyer's motion, its phase, and everything that a percher remembers.

use glamx::DVec3;
use rapier3d::math::{Pose, Rotation, Vector};
use serde::{Deserialize, Serialize};

use crate::error::{Check, Named, non_negative, point, require, unit};
use crate::platform::check_pose;
use crate::version::FormatVersion;

/// Where a flyer is in a landing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Phase {
    /// The game flies it.
    #[default]
    FreeFlight,
    /// It follows the arrival spline.
    Approach,
    /// It has just arrived, and is locked to the slot.
    Touchdown,
    /// It sits, locked to the slot.
    Perched,
    /// It leaves at its exit velocity.
    TakingOff,
    /// It veers away from a landing that was called off.
    AbortRecovery,
}

/// A flyer's pose and velocity in the world: what the game and the percher hand each other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Flight {
    /// Its position.
    pub position: Vector,
    /// Its rotation. An unrotated flyer faces -Z, with +Y up.
    pub rotation: Rotation,
    /// Its velocity.
    pub velocity: Vector,
}

impl Flight {
    /// An unrotated flyer, hovering at `position`.
    pub fn new(position: impl Into<Vector>) -> Self {
        Self { position: position.into(), ..Self::default() }
    }

    /// Sets [`rotation`](Self::rotation).
    #[must_use]
    pub fn with_rotation(self, rotation: Rotation) -> Self {
        Self { rotation, ..self }
    }

    /// Sets [`velocity`](Self::velocity).
    #[must_use]
    pub fn with_velocity(self, velocity: impl Into<Vector>) -> Self {
        Self { velocity: velocity.into(), ..self }
    }

    pub(super) fn check(&self) -> Check {
        check_pose(&Pose::from_parts(self.position, self.rotation)).named("pose")?;
        point(&self.velocity).named("velocity")
    }
}

/// Everything about a [`Percher`](super::Percher) that survives a tick, apart from its profile.
/// It is opaque, and serialises with a format version.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PercherState {
    format_version: FormatVersion<1>,
    pub(super) phase: Phase,
    /// Held from the request until the flyer leaves.
    pub(super) slot: Option<usize>,
    pub(super) position: DVec3,
    pub(super) rotation: Rotation,
    pub(super) velocity: Vector,
    /// The slot's up axis when it was last seen: the way to veer off.
    pub(super) clear: Vector,
    /// The time left in this phase.
    pub(super) time_left: f32,
}

impl Default for PercherState {
    fn default() -> Self {
        Self {
            format_version: FormatVersion,
            phase: Phase::FreeFlight,
            slot: None,
            position: DVec3::ZERO,
            rotation: Rotation::IDENTITY,
            velocity: Vector::ZERO,
            clear: Vector::Y,
            time_left: 0.0,
        }
    }
}

impl PercherState {
    pub(super) fn flight(&self) -> Flight {
        Flight {
            position: self.position.as_vec3(),
            rotation: self.rotation,
            velocity: self.velocity,
        }
    }

    pub(super) fn check(&self) -> Check {
        let needs_slot = matches!(self.phase, Phase::Approach | Phase::Touchdown | Phase::Perched);
        require(
            needs_slot == self.slot.is_some(),
            self.slot,
            "set exactly while landing or perched",
        )
        .named("slot")?;
        unit(&self.clear).named("clear")?;
        non_negative(&self.time_left).named("time_left")?;
        self.flight().check()
    }
}
