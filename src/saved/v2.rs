//! Format version 2. It is a character's state of version 1, followed by the fields that are new.
//! The live types that they convert to explain the fields.

use arrayvec::ArrayVec;
use rapier3d::prelude::{Pose, RigidBodyHandle, Vector};
use serde::{Deserialize, Serialize};

use super::v1;
use crate::error::{
    Check, Named, bounded, non_negative, optional, point, positive, signed, valid_pose, vector,
};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct State {
    pub first: v1::State,
    pub added: Added,
}

/// The fields that version 1 does not have. Their defaults are what a migration gives them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Added {
    pub fitted_size: Option<FittedSize>,
    pub stepped: f32,
    pub decayed: f32,
    /// This and the next field belong to the support's attachment, and are unused if it has none.
    pub collider_pose: Option<Pose>,
    pub smoothed: Option<SmoothedVelocity>,
    /// This field belongs to the support, and is unused if there is none.
    pub part: Option<Part>,
    /// The locomotion, if it is one that version 1 has no name for.
    pub locomotion: Option<Locomotion>,
    /// The mode that was last reported, if it is one that version 1 has no name for.
    pub reported_mode: Option<Mode>,
    /// The modifiers, unless the character has never used any.
    pub modifiers: Option<Modifiers>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Locomotion {
    Manual,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Mode {
    Mounted,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Modifiers {
    pub moves: ArrayVec<(u32, LayeredMove), 8>,
    pub next_move_id: u32,
    pub added_velocity: Vector,
    pub external_acceleration: Vector,
    pub drift: Vector,
    /// A character that has a seat is mounted. Version 1's mode then says that it is in the air.
    pub seat: Option<Seat>,
    pub reference: Option<Reference>,
    pub requested_seat: Option<(RigidBodyHandle, Pose)>,
    pub requested_reference: Option<RigidBodyHandle>,
    pub water_level: Option<f32>,
    pub water_shift: Vector,
    pub unseen_shift: Option<Vector>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct LayeredMove {
    pub velocity: Vector,
    pub seconds: f32,
    pub replaces: bool,
    pub gravity_scale: f32,
    pub finish_velocity: Option<Vector>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct BodyFrame {
    pub body: RigidBodyHandle,
    pub attachment: Option<v1::Attachment>,
    pub smoothed: Option<SmoothedVelocity>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Seat {
    pub frame: BodyFrame,
    pub local_pose: Pose,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Reference {
    pub frame: BodyFrame,
    pub velocity: Vector,
    pub height: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Part {
    Triangle(u32),
    Segment(u32),
    Child(u32),
    Cell([u32; 2]),
    Voxel([i32; 3]),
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
        optional(&self.smoothed, SmoothedVelocity::check).named("smoothed")?;
        optional(&self.modifiers, Modifiers::check).named("modifiers")
    }
}

impl SmoothedVelocity {
    fn check(&self) -> Check {
        self.velocity.check().and(non_negative(&self.still_time))
    }
}

impl Modifiers {
    fn check(&self) -> Check {
        let length = |value: &f32| point(&Vector::splat(*value));
        let seat_pose = |pose: &Pose| valid_pose(pose).and(vector(&pose.translation));
        self.moves.iter().try_for_each(|(_, layer)| layer.check()).named("moves")?;
        point(&self.added_velocity).named("added_velocity")?;
        vector(&self.external_acceleration).named("external_acceleration")?;
        point(&self.drift).named("drift")?;
        optional(&self.seat, |seat| seat.frame.check().and(seat_pose(&seat.local_pose)))
            .named("seat")?;
        optional(&self.reference, |on| {
            on.frame.check().and(point(&on.velocity)).and(length(&on.height))
        })
        .named("reference")?;
        optional(&self.requested_seat, |(_, pose)| seat_pose(pose)).named("requested_seat")?;
        optional(&self.water_level, length).named("water_level")?;
        bounded(self.water_shift, f32::MAX).named("water_shift")?;
        optional(&self.unseen_shift, |shift| bounded(*shift, f32::MAX)).named("unseen_shift")
    }
}

impl LayeredMove {
    fn check(&self) -> Check {
        point(&self.velocity).named("velocity")?;
        positive(&self.seconds).named("seconds")?;
        non_negative(&self.gravity_scale).named("gravity_scale")?;
        optional(&self.finish_velocity, vector).named("finish_velocity")
    }
}

impl BodyFrame {
    fn check(&self) -> Check {
        optional(&self.attachment, v1::Attachment::check).named("attachment")?;
        optional(&self.smoothed, SmoothedVelocity::check).named("smoothed")
    }
}
