//! Format version 2. It is a character's state of version 1, followed by the fields that are new.
//! The live types that they convert to explain the fields.

use rapier3d::prelude::Pose;
use serde::{Deserialize, Serialize};

use super::v1;
use crate::error::{Check, Named, non_negative, optional, positive, signed, valid_pose};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct State {
    pub first: v1::State,
    pub added: Added,
}

/// The fields that version 1 does not have. Their defaults are what a migration gives them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Added {
    pub fitted_size: Option<FittedSize>,
    pub stepped: f32,
    pub decayed: f32,
    /// This and the next field belong to the support's attachment, and are unused if it has none.
    pub collider_pose: Option<Pose>,
    pub smoothed: Option<SmoothedVelocity>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct FittedSize {
    pub padded_radius: f32,
    pub half_height: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct SmoothedVelocity {
    pub velocity: v1::Twist,
    pub still_time: f32,
}

impl Added {
    /// Checks that a controller could have saved these fields.
    pub fn check(&self) -> Check {
        optional(&self.fitted_size, |size| {
            positive(&size.padded_radius).and(non_negative(&size.half_height))
        })
        .named("fitted_size")?;
        signed(&self.stepped).named("stepped")?;
        signed(&self.decayed).named("decayed")?;
        optional(&self.collider_pose, valid_pose).named("collider_pose")?;
        optional(&self.smoothed, |smoothed| {
            smoothed.velocity.check().and(non_negative(&smoothed.still_time))
        })
        .named("smoothed")
    }
}
