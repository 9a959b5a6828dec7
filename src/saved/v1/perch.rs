//! A percher's state and a perch spot in format version 1.

use glamx::DVec3;
use rapier3d::prelude::{Pose, RigidBodyHandle, Rotation, Vector};
use serde::{Deserialize, Serialize};

use super::character::Track;
use crate::saved::version::FormatVersion;

#[derive(Serialize, Deserialize)]
pub(crate) struct PercherState {
    pub format_version: FormatVersion<1>,
    pub phase: Phase,
    pub slot: Option<usize>,
    pub position: DVec3,
    pub rotation: Rotation,
    pub velocity: Vector,
    pub clear: Vector,
    pub time_left: f32,
}

#[derive(Serialize, Deserialize)]
pub(crate) enum Phase {
    FreeFlight,
    Approach,
    Touchdown,
    Perched,
    TakingOff,
    AbortRecovery,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct PerchSpot {
    pub format_version: FormatVersion<1>,
    pub body: Option<RigidBodyHandle>,
    pub slots: Vec<Slot>,
    pub sample: Option<Sample>,
    pub scales: [Vector; 3],
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Slot {
    pub contact: Pose,
    pub is_taken: bool,
    pub mean_velocity: Vector,
    pub filter: [Vector; 2],
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Sample {
    pub track: Track,
    pub previous: Pose,
    pub dt: f32,
    pub has_velocity: bool,
}
