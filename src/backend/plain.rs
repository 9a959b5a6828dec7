//! The plain values that pass through the port.

use arrayvec::ArrayVec;

use crate::handle::RigidBodyHandle;
use crate::math::{Pose, Vec2, Vec3A, Vector};

/// The most points of one contact that are read. Two faces that meet have at most half as many.
const MAX_CONTACT_POINTS: usize = 16;

/// The parameters with which the world is stepped.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "js", derive(serde::Deserialize))]
pub(crate) struct StepParams {
    pub dt: f32,
    /// The number of the world's units in a metre.
    pub length_unit: f32,
    pub max_linear_velocity: f32,
    /// The gap within which a contact is reported.
    pub prediction_distance: f32,
    pub substeps: usize,
    /// Whether continuous collision detection may split a step.
    pub may_split: bool,
}

/// The shape of a character's own collider.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum BodyShape {
    Capsule {
        half_height: f32,
        radius: f32,
    },
    /// A box in a plane, with these half extents.
    Box(Vec2),
}

/// An impulse joint. Its six axes are the three along the first frame, and the three about it.
#[derive(Clone, Debug, Default)]
pub(super) struct Joint {
    pub ends: [RigidBodyHandle; 2],
    /// The joint's frame in each of the two bodies.
    pub frames: [Pose; 2],
    pub is_locked: [bool; 6],
    /// The least and the greatest value of each axis that is limited by itself.
    pub limits: [Option<[f32; 2]>; 6],
    /// If the joint limits a distance, that distance and the impulse that kept to it in the last
    /// substep.
    pub rope: Option<[f32; 2]>,
}

impl Joint {
    /// Returns the end that is not `body`.
    pub fn other(&self, body: RigidBodyHandle) -> RigidBodyHandle {
        self.ends[usize::from(self.ends[0] == body)]
    }
}

/// A contact manifold between a body and another collider, which the solver acts on.
#[derive(Clone, Debug)]
pub(super) struct SolidContact {
    /// The other collider's body.
    pub other: Option<RigidBodyHandle>,
    /// The normal, from the body to the other collider.
    pub normal: Vec3A,
    pub friction: f32,
    /// Each point, and the gap that it has now.
    pub points: ArrayVec<(Vec3A, f32), MAX_CONTACT_POINTS>,
}

/// Where a body is, and how it moves.
#[derive(Clone, Copy, Debug)]
pub(crate) struct BodyState {
    pub pose: Pose,
    /// The velocity of the centre of mass.
    pub linear: Vector,
    pub angular: Vector,
    pub is_asleep: bool,
    pub is_dynamic: bool,
}

/// The raw handles of the joints that have been switched off because a body of theirs is disabled.
#[derive(Clone, Debug, Default)]
pub(crate) struct SuspendedJoints(pub std::collections::BTreeSet<(u32, u32)>);

/// The acceleration that a game gives a body, such as a ship's from its buoyancy and its sails.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Drive {
    pub linear: Vector,
    pub angular: Vector,
    /// Whether it comes all at once before each step, where a force would be spread over the step.
    /// Against gravity, the two differ by a millimetre in each tick.
    pub is_impulse: bool,
}
