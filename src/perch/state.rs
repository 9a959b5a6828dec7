//! A flyer's motion, its phase, and everything that a percher remembers.

use serde::{Deserialize, Serialize};

use crate::error::{Check, Named, non_negative, point, require, unit, valid_pose};
use crate::math::{DVec3, Pose, Rotation, Vector};
use crate::record::{record, stored_as};

/// Where a flyer is in a landing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Phase {
    /// The game moves the flyer.
    #[default]
    FreeFlight,
    /// The flyer follows a cubic curve to where the slot will be, which is planned afresh in each
    /// tick within the profile's speed, acceleration and rate of turn.
    Approach,
    /// The flyer has just arrived, and is locked to the slot.
    Touchdown,
    /// The flyer sits, locked to the slot. The limits on the support's motion no longer apply.
    Perched,
    /// The flyer coasts at its launch velocity plus the slot's own.
    TakingOff,
    /// The flyer veers along the slot's up axis, with no jump in its velocity, from a landing that
    /// was called off.
    AbortRecovery,
}

stored_as!(Phase);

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

/// Implements the ways to make a `Flight`, in either dimension.
macro_rules! flight_setters {
    () => {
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
        }
    };
}

#[cfg(feature = "dim2")]
pub(crate) use flight_setters;

flight_setters!();

impl Flight {
    pub(super) fn check(&self) -> Check {
        valid_pose(&Pose::from_parts(self.position, self.rotation)).named("pose")?;
        point(&self.velocity).named("velocity")
    }
}

record! {
    /// Everything about a [`Percher`](super::Percher) that survives a tick, apart from its profile.
    /// It is opaque, and serialises with a format version.
    #[derive(Clone, Debug, PartialEq)]
    pub struct PercherState: Default {
        pub(crate) phase @0: Phase = Phase::FreeFlight,
        /// The slot that is reserved, from the request until the flyer leaves.
        pub(crate) slot @1: Option<usize> = None,
        pub(crate) position @2: DVec3,
        pub(crate) rotation @3: Rotation = Rotation::IDENTITY,
        pub(crate) velocity @4: Vector = Vector::ZERO,
        /// The slot's up axis when it was last seen, which is the direction to veer off in.
        pub(crate) slot_up @5: Vector = Vector::Y => |&up: &Vector| unit(&up.into()),
        /// The time left in this phase.
        pub(crate) time_left @6: f32 = 0.0 => non_negative,
    }
    => Self::check_whole
}

impl PercherState {
    pub(super) fn flight(&self) -> Flight {
        Flight {
            position: self.position.as_vec3(),
            rotation: self.rotation,
            velocity: self.velocity,
        }
    }

    fn check_whole(&self) -> Check {
        let needs_slot = matches!(self.phase, Phase::Approach | Phase::Touchdown | Phase::Perched);
        require(
            needs_slot == self.slot.is_some(),
            self.slot,
            "set exactly while landing or perched",
        )
        .named("slot")?;
        self.flight().check()
    }
}
