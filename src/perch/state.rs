//! A flyer's motion, its phase, and everything that a percher remembers.

use serde::{Deserialize, Serialize};

use crate::error::{Check, Named, non_negative, point, require, unit, valid_pose};
use crate::math::{DVec3, Pose, Rotation, Vector};
use crate::saved::{FormatVersion, convert_enum, v1};

/// Where a flyer is in a landing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Phase {
    /// The game moves the flyer.
    #[default]
    FreeFlight,
    /// The flyer follows the arrival spline.
    Approach,
    /// The flyer has just arrived, and is locked to the slot.
    Touchdown,
    /// The flyer sits, locked to the slot.
    Perched,
    /// The flyer leaves at its exit velocity.
    TakingOff,
    /// The flyer veers away from a landing that was called off.
    AbortRecovery,
}

/// A flyer's pose and velocity in the world: what the game and the percher hand each other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Flight {
    /// The flyer's position.
    pub position: Vector,
    /// The flyer's rotation. An unrotated flyer faces -Z, with +Y up.
    pub rotation: Rotation,
    /// The flyer's velocity.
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
        valid_pose(&Pose::from_parts(self.position, self.rotation)).named("pose")?;
        point(&self.velocity).named("velocity")
    }
}

/// Everything about a [`Percher`](super::Percher) that survives a tick, apart from its profile.
/// It is opaque, and serialises with a format version.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "v1::PercherState", into = "v1::PercherState")]
pub struct PercherState {
    pub(super) phase: Phase,
    /// The slot that is reserved, from the request until the flyer leaves.
    pub(super) slot: Option<usize>,
    pub(super) position: DVec3,
    pub(super) rotation: Rotation,
    pub(super) velocity: Vector,
    /// The slot's up axis when it was last seen, which is the direction to veer off in.
    pub(super) slot_up: Vector,
    /// The time left in this phase.
    pub(super) time_left: f32,
}

impl Default for PercherState {
    fn default() -> Self {
        Self {
            phase: Phase::FreeFlight,
            slot: None,
            position: DVec3::ZERO,
            rotation: Rotation::IDENTITY,
            velocity: Vector::ZERO,
            slot_up: Vector::Y,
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

    /// Checks that a percher could have saved this state. An error names a field as the file does.
    pub(super) fn check(&self) -> Check {
        let needs_slot = matches!(self.phase, Phase::Approach | Phase::Touchdown | Phase::Perched);
        require(
            needs_slot == self.slot.is_some(),
            self.slot,
            "set exactly while landing or perched",
        )
        .named("slot")?;
        unit(&self.slot_up).named("clear")?;
        non_negative(&self.time_left).named("time_left")?;
        self.flight().check()
    }
}

convert_enum!(
    v1::Phase,
    Phase { FreeFlight, Approach, Touchdown, Perched, TakingOff, AbortRecovery }
);

impl From<v1::PercherState> for PercherState {
    fn from(saved: v1::PercherState) -> Self {
        let v1::PercherState {
            phase, slot, position, rotation, velocity, clear, time_left, ..
        } = saved;
        Self { phase: phase.into(), slot, position, rotation, velocity, slot_up: clear, time_left }
    }
}

impl From<PercherState> for v1::PercherState {
    fn from(live: PercherState) -> Self {
        let PercherState { phase, slot, position, rotation, velocity, slot_up, time_left } = live;
        let (format_version, phase) = (FormatVersion, phase.into());
        Self {
            format_version,
            phase,
            slot,
            position,
            rotation,
            velocity,
            clear: slot_up,
            time_left,
        }
    }
}
