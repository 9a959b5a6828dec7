//! All that is asked of a rapier.js world. The package's `answers.ts` has a method for each variant.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::message::{answer_question, receive, send};
use crate::handle::{ColliderHandle, RigidBodyHandle};
use crate::math::{Rotation, Vector};

/// A *place* is the index in a handle. rapier.js traps at a stale handle, so none is ever given here.
#[derive(Serialize)]
pub(super) enum Question {
    /// Has the package throw, since the last answer made no sense.
    Complain,
    /// Its answer ends in that of `Changes`.
    Settings {
        will_write: bool,
    },
    Changes,
    AllColliders,
    CollidersWithin {
        center: Vector,
        half_extents: Vector,
    },
    Body {
        place: u32,
    },
    CollidersOf {
        body: RigidBodyHandle,
    },
    Pose {
        body: RigidBodyHandle,
    },
    NextPose {
        body: RigidBodyHandle,
    },
    Velocity {
        body: RigidBodyHandle,
    },
    CenterOfMass {
        body: RigidBodyHandle,
    },
    Mass {
        body: RigidBodyHandle,
    },
    Joints {
        body: RigidBodyHandle,
    },
    Collider {
        place: u32,
    },
    ColliderPose {
        collider: ColliderHandle,
    },
    /// Has the collider be read again after the next step.
    DoubtAtStep {
        collider: ColliderHandle,
    },
    Shape {
        collider: ColliderHandle,
    },
    Manifolds {
        collider: ColliderHandle,
    },
    Touching {
        collider: ColliderHandle,
    },
    AreApart {
        one: ColliderHandle,
        two: ColliderHandle,
    },
    AddVelocity {
        body: RigidBodyHandle,
        linear: Vector,
        angular: Vector,
    },
    ApplyImpulse {
        body: RigidBodyHandle,
        impulse: Vector,
        moment: Vector,
    },
    SetTranslation {
        body: RigidBodyHandle,
        translation: Vector,
    },
    SetNextPose {
        body: RigidBodyHandle,
        translation: Vector,
        rotation: Rotation,
    },
    WakeUp {
        body: RigidBodyHandle,
    },
    Sleep {
        body: RigidBodyHandle,
    },
    InsertBody {
        translation: Vector,
        rotation: Rotation,
    },
    RemoveBody {
        body: RigidBodyHandle,
    },
    SetCapsule {
        collider: ColliderHandle,
        half_height: f32,
        radius: f32,
        contact_skin: f32,
    },
    SetGroups {
        collider: ColliderHandle,
        collision: u32,
        solver: u32,
    },
    SetForceEventThreshold {
        collider: ColliderHandle,
        threshold: f32,
    },
    SetColliderPose {
        collider: ColliderHandle,
        translation: Vector,
        rotation: Rotation,
    },
}

impl Question {
    /// Returns the answer. There is none if what is asked about does not exist, or if rapier.js has thrown.
    /// The package throws that error once the call is over.
    pub fn ask<T: DeserializeOwned>(&self) -> Option<T> {
        let length = Some(self.put()).filter(|&length| length > 0)?;
        Self::or_complain(receive(length))
    }

    /// Makes the call fail if there is no `value`. A tick would otherwise pass through what it cannot read.
    pub fn or_complain<T>(value: Option<T>) -> Option<T> {
        if value.is_none() {
            Self::Complain.put();
        }
        value
    }

    /// Puts the question, and returns the length of its answer.
    pub fn put(&self) -> usize {
        answer_question(send(self))
    }
}
