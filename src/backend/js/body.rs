//! What is known of a rigid body of rapier.js.

use std::sync::OnceLock;

use parry3d::bounding_volume::BoundingSphere;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::question::Question;
use crate::backend::plain::{Joint, SolidContact};
use crate::backend::port::{EngineBody, EngineBodyCopy, answers};
use crate::handle::{ColliderHandle, RigidBodyHandle};
use crate::math::{Bound, Mat3, Pose, Vector};
use crate::record::Stored;

pub(crate) type Body<'a> = &'a BodyCopy;

#[derive(Debug)]
pub(crate) struct BodyCopy {
    pub(super) facts: Facts,
    pub(super) colliders: OnceLock<Vec<ColliderHandle>>,
    /// The sphere around each collider, in the body's frame. A fixed body has none.
    pub(super) spheres: Vec<BoundingSphere>,
    pub(super) motion: Motion,
}

/// What only the game changes.
#[derive(Clone, Debug, Deserialize)]
pub(super) struct Facts {
    pub handle: RigidBodyHandle,
    kind: Kind,
    is_enabled: bool,
    may_turn_fast: bool,
    additional_substeps: usize,
}

/// The types of body, in the order in which rapier.js numbers them.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
enum Kind {
    Dynamic,
    Fixed,
    PositionBased,
    VelocityBased,
    SoftFrame,
}

/// What a step may change. Each part is asked for when it is first needed.
#[derive(Clone, Debug, Default)]
pub(super) struct Motion {
    pose: OnceLock<Pose>,
    next_pose: OnceLock<Pose>,
    velocity: OnceLock<Velocity>,
    local_center_of_mass: OnceLock<Vector>,
    mass: OnceLock<Mass>,
    pub joints: OnceLock<Vec<Joint>>,
    pub contacts: OnceLock<Vec<SolidContact>>,
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
struct Velocity {
    is_sleeping: bool,
    linear: Vector,
    angular: Vector,
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
struct Mass {
    mass: f32,
    gravity_scale: f32,
    inverse_mass: Vector,
    /// The upper triangle, row by row.
    inverse_inertia: [f32; 6],
    user_force: Vector,
    is_link: bool,
}

pub(super) fn ask_pose(question: Question) -> Pose {
    question.ask().map_or(Pose::IDENTITY, |Stored(pose)| pose)
}

#[inline]
fn known<T: Default + DeserializeOwned>(part: &OnceLock<T>, question: Question) -> &T {
    part.get_or_init(|| question.ask().unwrap_or_default())
}

impl BodyCopy {
    fn velocity(&self) -> &Velocity {
        known(&self.motion.velocity, Question::Velocity { body: self.facts.handle })
    }

    fn mass_properties(&self) -> &Mass {
        known(&self.motion.mass, Question::Mass { body: self.facts.handle })
    }
}

/// A copy outlives the body's present state, so all of that is asked for first.
impl Clone for BodyCopy {
    fn clone(&self) -> Self {
        _ = (self.pose(), self.next_pose(), self.local_center_of_mass());
        _ = (self.velocity(), self.mass_properties(), self.collider_handles());
        let Self { facts, colliders, spheres, motion } = self;
        Self {
            facts: facts.clone(),
            colliders: colliders.clone(),
            spheres: spheres.clone(),
            motion: motion.clone(),
        }
    }
}

impl<'a> EngineBody<'a> for Body<'a> {
    answers! { it;
        is_enabled -> bool = it.facts.is_enabled;
        is_fixed -> bool = it.facts.kind == Kind::Fixed;
        is_dynamic -> bool = matches!(it.facts.kind, Kind::Dynamic | Kind::SoftFrame);
        is_position_based -> bool = it.facts.kind == Kind::PositionBased;
        is_soft_frame -> bool = it.facts.kind == Kind::SoftFrame;
        may_turn_fast -> bool = it.facts.may_turn_fast;
        additional_substeps -> usize = it.facts.additional_substeps;
        is_sleeping -> bool = it.velocity().is_sleeping;
        linear_velocity -> Vector = it.velocity().linear;
        angular_velocity -> Vector = it.velocity().angular;
        mass -> f32 = it.mass_properties().mass;
        inverse_mass -> Vector = it.mass_properties().inverse_mass;
        gravity_scale -> f32 = it.mass_properties().gravity_scale;
        user_force -> Vector = it.mass_properties().user_force;
        center_of_mass -> Vector = it.pose() * it.local_center_of_mass();
    }

    fn is_planar(self) -> bool {
        false
    }

    fn pose(self) -> Pose {
        *self.motion.pose.get_or_init(|| ask_pose(Question::Pose { body: self.facts.handle }))
    }

    /// Only a position-based body has a target, so no other is asked for one.
    fn next_pose(self) -> Pose {
        *self.motion.next_pose.get_or_init(|| match self.is_position_based() {
            true => ask_pose(Question::NextPose { body: self.facts.handle }),
            false => self.pose(),
        })
    }

    fn local_center_of_mass(self) -> Vector {
        *known(
            &self.motion.local_center_of_mass,
            Question::CenterOfMass { body: self.facts.handle },
        )
    }

    fn inverse_inertia(self) -> Mat3 {
        let [xx, xy, xz, yy, yz, zz] = self.mass_properties().inverse_inertia;
        Mat3::from_cols_array(&[xx, xy, xz, xy, yy, yz, xz, yz, zz])
    }

    /// rapier.js does not tell what else is in a multibody, so a link is taken to be held up by it.
    fn locked_translation(self) -> Vector {
        let Mass { inverse_mass, is_link, .. } = *self.mass_properties();
        if is_link { Vector::ONE } else { Vector::from(inverse_mass.cmpeq(Vector::ZERO)) }
    }

    fn max_extent(self) -> f32 {
        let center = self.local_center_of_mass();
        let reach = |sphere: &BoundingSphere| sphere.center.distance(center) + sphere.radius;
        self.spheres.iter().map(reach).fold(0.0, Bound::at_least)
    }

    fn collider_handles(self) -> impl Iterator<Item = ColliderHandle> + Clone + 'a {
        known(&self.colliders, Question::CollidersOf { body: self.facts.handle }).iter().copied()
    }
}

impl EngineBodyCopy for BodyCopy {
    fn place(&mut self, pose: &Pose, next: &Pose, dt: f32) {
        let (center, mut velocity) = (self.local_center_of_mass(), *self.velocity());
        let is_position_based = self.is_position_based();
        if !is_position_based && pose.rotation != next.rotation {
            velocity.linear = (*next * center - *pose * center) / dt;
        }
        self.motion.pose = (*pose).into();
        self.motion.next_pose = (*if is_position_based { next } else { pose }).into();
        self.motion.velocity = velocity.into();
    }
}
