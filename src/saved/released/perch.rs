//! `PercherState` 1 and `PerchSpot` 1.

use serde::Deserialize;
use serde::de::Error;

use super::character::Track;
use super::migrate::{Migrate, ReleasedState, VALUES_KEY, VERSION_KEY, released};
use super::rapier::{DVec3, Pose3, Quat, RigidBodyHandle, Vec3};
use crate::perch::{self, Phase};
use crate::record::Value;

released! {
    PercherState => perch::PercherState {
        phase: Phase, slot: Option<usize>, position: DVec3, rotation: Quat, velocity: Vec3,
        clear: Vec3 => slot_up, time_left: f32,
    }
    Slot => perch::Slot { contact: Pose3, is_taken: bool, mean_velocity: Vec3, filter: (Vec3, Vec3) }
    Sample => perch::Sample { track: Track => tracker, previous: Pose3, dt: f32, has_velocity: bool }
}

#[rustfmt::skip]
impl ReleasedState for PercherState {
    type Present = perch::PercherState;
    const KEYS: &[&str] = &[
        VERSION_KEY, VALUES_KEY,
        "phase", "slot", "position", "rotation", "velocity", "clear", "time_left",
    ];

    fn upgrade<E: Error>(self, _version: u32) -> Result<perch::PercherState, E> {
        Ok(self.migrate())
    }
}

#[derive(Deserialize)]
pub struct PerchSpot {
    body: Option<RigidBodyHandle>,
    slots: Vec<Slot>,
    sample: Option<Sample>,
    scales: [Vec3; 3],
}

impl ReleasedState for PerchSpot {
    type Present = perch::PerchSpot;
    const KEYS: &[&str] = &[VERSION_KEY, VALUES_KEY, "body", "slots", "sample", "scales"];

    fn upgrade<E: Error>(self, _version: u32) -> Result<perch::PerchSpot, E> {
        let mut new = perch::PerchSpot::blank();
        (new.body, new.sample) = (self.body, self.sample).migrate();
        new.slots = self.slots.into_iter().map(Slot::migrate).collect();
        [new.reported_scale, new.scale, new.previous_scale] = self.scales.map(Vec3::migrate);
        Ok(new)
    }
}
