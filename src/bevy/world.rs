//! A `bevy_rapier` context as a world that a controller can read or write.

use super::physics::prelude::{
    Collider, RapierConfiguration, RapierContextColliders, RapierContextEntityLink,
    RapierContextJoints, RapierContextSimulation, RapierRigidBodySet,
};
use super::physics::rapier::prelude::{
    Collider as RapierCollider, IntegrationParameters, RigidBodySet,
};
use bevy::ecs::query::QueryData;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::clock::Clocks;
use super::dim::{Lent, ReadWorld, Vector, WorldRef, WorldSets, hosted, lift, lower};
use super::dim::{Surface, Surfaces};
use super::physics::rapier::prelude::{ColliderHandle, RigidBodyHandle};
use crate::backend::{ColliderRef, Read, Rules, WorldView};
use crate::math::Pose;

/// Gives a system the worlds that characters move in, to query them.
/// The module's own page shows how.
#[derive(SystemParam)]
pub struct CharacterWorlds<'w, 's> {
    contexts: Query<'w, 's, ContextRef>,
    links: Query<'w, 's, &'static RapierContextEntityLink>,
    surfaces: SurfaceComponents<'w, 's>,
    pub(super) clocks: Res<'w, Clocks>,
}

impl CharacterWorlds<'_, '_> {
    /// The world of a character, a body, a collider or a context. An entity has none until the
    /// physics has run once since it was spawned.
    pub fn get(&self, entity: Entity) -> Option<CharacterWorld<'_>> {
        self.of_context(self.links.get(entity).map_or(entity, |link| link.0))
    }

    /// Returns the world of a `context`, if the last run of the physics made a tick there.
    #[cfg(feature = "replicon")]
    pub(super) fn ticked(&self, context: Entity) -> Option<CharacterWorld<'_>> {
        self.clocks.ticked(context).and(self.of_context(context))
    }

    pub(super) fn of_context(&self, context: Entity) -> Option<CharacterWorld<'_>> {
        let ContextRefItem { simulation, configuration, body_set, collider_set, joints } =
            self.contexts.get(context).ok()?;
        let clock = self.clocks.get(context)?;
        let sets = WorldRef {
            gravity: configuration.gravity,
            integration_parameters: &clock.params,
            broad_phase: &simulation.broad_phase,
            narrow_phase: &simulation.narrow_phase,
            bodies: &body_set.bodies,
            colliders: &collider_set.colliders,
            impulse_joints: &joints.impulse_joints,
            multibody_joints: &joints.multibody_joints,
        };
        let dt = if clock.has_ticked { clock.params.dt } else { 0.0 };
        Some(CharacterWorld { sets, body_set, surfaces: &self.surfaces, dt })
    }
}

/// One physics context with its [`Surface`] components. It is a [`ReadWorld`], for
/// [`probe_move`](super::dim::CharacterController::probe_move), [`sample`](super::dim::perch::PerchSpot::sample)
/// and the like.
pub struct CharacterWorld<'a> {
    sets: WorldRef<'a>,
    body_set: &'a RapierRigidBodySet,
    surfaces: &'a dyn Rules,
    dt: f32,
}

impl<'a> CharacterWorld<'a> {
    /// The seconds by which the last run of the physics advanced this world, which may be 0.
    pub fn dt(&self) -> f32 {
        self.dt
    }

    /// The entity of a collider.
    pub fn collider_entity(&self, collider: ColliderHandle) -> Option<Entity> {
        entity_in(self.sets.colliders.get(collider)?.user_data)
    }

    /// The entity of a body.
    pub fn body_entity(&self, body: RigidBodyHandle) -> Option<Entity> {
        entity_in(self.sets.bodies.get(body)?.user_data)
    }

    /// The body of an entity, if it has one in this world.
    pub fn body_handle(&self, entity: Entity) -> Option<RigidBodyHandle> {
        self.body_set.entity2body().get(&entity).copied()
    }

    /// Returns the entity of a body that has its target from its `Transform`.
    pub(super) fn moved_by_transform(
        &self,
        body: crate::handle::RigidBodyHandle,
    ) -> Option<Entity> {
        self.view().mover(body).filter(|it| it.is_position_based() && !it.is_character)?;
        self.body_entity(lower(body))
    }

    /// Returns the pose of a collider within its body, unless that body cannot move.
    pub(super) fn pose_in_mover(&self, handle: ColliderHandle) -> Option<Pose> {
        let collider = self.sets.colliders.get(handle)?;
        self.sets.bodies.get(collider.parent()?).filter(|body| !body.is_fixed())?;
        lift(collider.position_wrt_parent().copied())
    }
}

impl ReadWorld for CharacterWorld<'_> {}

impl Read for CharacterWorld<'_> {
    fn view(&self) -> WorldView<'_> {
        self.sets.view()
    }

    fn surface_rules(&self) -> Option<&dyn Rules> {
        Some(self.surfaces)
    }
}

/// Returns the entity that `bevy_rapier` keeps in the `user_data` of a body or a collider.
fn entity_in(user_data: u128) -> Option<Entity> {
    Entity::try_from_bits(user_data as u64)
}

#[derive(SystemParam)]
pub(super) struct SurfaceComponents<'w, 's> {
    entities: Query<'w, 's, (Option<&'static Surface>, Option<&'static Collider>)>,
}

impl Rules for SurfaceComponents<'_, '_> {
    fn surface(&self, collider: ColliderRef) -> Option<crate::surface::Surface> {
        Lent(self).surface(collider)
    }
}

impl Surfaces for SurfaceComponents<'_, '_> {
    fn surface(&self, _: ColliderHandle, collider: &RapierCollider) -> Surface {
        let found = entity_in(collider.user_data).and_then(|entity| self.entities.get(entity).ok());
        let (surface, shape) = found.unwrap_or_default();
        let surface = surface.copied().unwrap_or_default();
        surface.with_scale(surface.scale * shape.map_or(Vector::ONE, Collider::scale).abs())
    }
}

#[derive(QueryData)]
struct ContextRef {
    simulation: &'static RapierContextSimulation,
    configuration: &'static RapierConfiguration,
    body_set: &'static RapierRigidBodySet,
    collider_set: &'static RapierContextColliders,
    joints: &'static RapierContextJoints,
}

#[derive(QueryData)]
#[query_data(mutable)]
pub(super) struct ContextMut {
    simulation: &'static mut RapierContextSimulation,
    configuration: &'static RapierConfiguration,
    body_set: &'static mut RapierRigidBodySet,
    collider_set: &'static mut RapierContextColliders,
    joints: &'static mut RapierContextJoints,
}

impl ContextMutItem<'_, '_> {
    /// Borrows the context's sets, as if it were stepped with `params`, or else with its own.
    pub(super) fn sets<'a>(
        &'a mut self,
        params: Option<&'a IntegrationParameters>,
    ) -> WorldSets<'a> {
        let (simulation, joints, body_set) =
            (&mut *self.simulation, &mut *self.joints, &mut *self.body_set);
        WorldSets {
            gravity: self.configuration.gravity,
            integration_parameters: params.unwrap_or(&simulation.integration_parameters),
            islands: &mut simulation.islands,
            broad_phase: &simulation.broad_phase,
            narrow_phase: &simulation.narrow_phase,
            bodies: &mut body_set.bodies,
            colliders: &mut self.collider_set.colliders,
            impulse_joints: &mut joints.impulse_joints,
            multibody_joints: &mut joints.multibody_joints,
            soft_bodies: &mut body_set.soft_bodies,
        }
    }

    pub(super) fn body_handle(&self, entity: Entity) -> Option<RigidBodyHandle> {
        self.body_set.entity2body().get(&entity).copied()
    }

    pub(super) fn bodies(&mut self) -> &mut RigidBodySet {
        &mut self.body_set.bodies
    }

    /// Lets rays find a collider that has been moved since the last step.
    pub(super) fn show_to_queries(&mut self, collider: ColliderHandle) {
        let RapierContextSimulation { broad_phase, integration_parameters, .. } =
            &mut *self.simulation;
        let sets = (&self.body_set.bodies, &self.collider_set.colliders);
        hosted::show_to_queries(broad_phase, integration_parameters, sets, collider);
    }
}
