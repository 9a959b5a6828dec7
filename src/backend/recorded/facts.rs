//! What an engine has answered about the bodies and colliders that one tick read.
//!
//! No number here is checked, apart from the counts of substeps. A tick takes any from a world.

use crate::backend::plain::{Joint, StepParams};
use crate::error::{Check, Named, require};
use crate::handle::{ColliderHandle, InteractionGroups, RigidBodyHandle};
use crate::math::{Mat3, Pose, Vec3A, Vector};
use crate::record::{PlainPose, record, stored_as};
use crate::surface::Surface;

/// The most substeps that are accepted from a file. Each costs a tick some time.
const MAX_SUBSTEPS: usize = 10_000;

record! {
    /// The world as one tick saw it.
    #[derive(Clone, Debug)]
    pub(crate) struct Sighting: Default {
        pub(in crate::backend) gravity @0: Vector,
        pub(in crate::backend) params @1: StepParams,
        pub(in crate::backend) has_broad_phase @2: bool,
        /// The number of colliders in the whole world.
        pub(in crate::backend) collider_count @3: usize,
        pub(in crate::backend) colliders @4: Vec<ColliderFacts>,
        pub(in crate::backend) bodies @5: Vec<BodyFacts>,
        /// Each body whose joints were read, with one of them.
        pub(in crate::backend) joints @6: Vec<(RigidBodyHandle, Joint)>,
        /// The same for the bodies that share a multibody joint with it.
        pub(in crate::backend) links @7: Vec<(RigidBodyHandle, RigidBodyHandle)>,
    }
}

record! {
    #[derive(Clone, Copy, Debug)]
    pub(in crate::backend) struct BodyFacts {
        pub handle @0: RigidBodyHandle,
        pub is_planar @1: bool,
        pub is_enabled @2: bool,
        pub is_fixed @3: bool,
        pub is_dynamic @4: bool,
        pub is_position_based @5: bool,
        pub is_sleeping @6: bool,
        pub may_turn_fast @7: bool,
        pub is_soft_frame @8: bool,
        pub is_link @9: bool,
        pub pose @10: Pose,
        pub next_pose @11: Pose,
        pub linear_velocity @12: Vector,
        pub angular_velocity @13: Vector,
        pub mass @14: f32,
        pub local_center_of_mass @15: Vector,
        pub center_of_mass @16: Vector,
        pub inverse_mass @17: Vector,
        pub inverse_inertia @18: Mat3,
        pub gravity_scale @19: f32,
        pub user_force @20: Vector,
        pub additional_substeps @21: usize,
        pub max_extent @22: f32,
    }
}

record! {
    #[derive(Clone, Copy, Debug)]
    pub(in crate::backend) struct ColliderFacts {
        pub handle @0: ColliderHandle,
        /// The key of the collider's shape.
        pub shape @1: usize,
        /// The corners of its box in the broad phase, if a search has found it there.
        pub leaf @2: Option<(Vec3A, Vec3A)>,
        pub parent @3: Option<RigidBodyHandle>,
        pub is_enabled @4: bool,
        pub is_sensor @5: bool,
        pub is_soft @6: bool,
        /// Whether the numbers of its rotation are opposite to those of its body's.
        pub is_opposed @7: bool,
        pub friction @8: f32,
        pub restitution @9: f32,
        pub contact_skin @10: f32,
        pub collision_groups @11: InteractionGroups,
        pub solver_groups @12: InteractionGroups,
        pub force_event_threshold @13: f32,
        pub pose @14: Pose,
        pub pose_in_body @15: Option<Pose>,
        /// The game's rules for it, unless they are the plain ones.
        pub surface @16: Option<Surface>,
    }
}

stored_as!(Mat3, [f32; 9], Mat3::to_cols_array, |numbers| Mat3::from_cols_array(&numbers));
stored_as!(
    StepParams,
    ([f32; 4], usize, bool),
    |it| (
        [it.dt, it.length_unit, it.max_linear_velocity, it.prediction_distance],
        it.substeps,
        it.may_split
    ),
    |([dt, length_unit, max_linear_velocity, prediction_distance], substeps, may_split)| {
        Self { dt, length_unit, max_linear_velocity, prediction_distance, substeps, may_split }
    }
);
stored_as!(
    Joint,
    ([(u32, u32); 2], [PlainPose; 2], [bool; 6], [Option<[f32; 2]>; 6], Option<[f32; 2]>),
    |it| (
        it.ends.map(|end| end.into_raw_parts()),
        it.frames.map(Into::into),
        it.is_locked,
        it.limits,
        it.rope
    ),
    |(ends, frames, is_locked, limits, rope)| {
        let ends =
            ends.map(|(index, generation)| RigidBodyHandle::from_raw_parts(index, generation));
        Self { ends, frames: frames.map(Into::into), is_locked, limits, rope }
    }
);

impl Sighting {
    /// Checks what a file has given, whose shapes have the keys that pass `is_shape`.
    pub fn check_file(&self, is_shape: impl Fn(usize) -> bool) -> Check {
        let added = self.bodies.iter().map(|body| body.additional_substeps);
        let most = added.fold(self.params.substeps, usize::max);
        require(most <= MAX_SUBSTEPS, most, format_args!("at most {MAX_SUBSTEPS}"))
            .named("substeps")?;
        let unknown = self.shapes().find(|&key| !is_shape(key));
        require(unknown.is_none(), unknown, "one of the file's shapes").named("shape")
    }

    /// Lists the keys of the colliders' shapes.
    pub fn shapes(&self) -> impl Iterator<Item = usize> {
        self.colliders.iter().map(|it| it.shape)
    }

    /// Gives each collider's shape another key.
    pub fn rename_shapes(&mut self, mut new_key: impl FnMut(usize) -> usize) {
        self.colliders.iter_mut().for_each(|collider| collider.shape = new_key(collider.shape));
    }
}
