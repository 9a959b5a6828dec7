//! A `bevy_rapier3d` context as a world that a controller can read or write.

use bevy::ecs::query::QueryData;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_rapier3d::prelude::{
    Collider, RapierConfiguration, RapierContextColliders, RapierContextEntityLink,
    RapierContextJoints, RapierContextSimulation, RapierRigidBodySet,
};
use rapier3d::prelude::{Collider as RapierCollider, IntegrationParameters, RigidBodySet};

use super::clock::Clocks;
use crate::backend::{Read, ReadWorld, WorldRef, WorldSets, WorldView, hosted};
use crate::handle::{ColliderHandle, RigidBodyHandle};
use crate::math::Pose;
use crate::surface::{Surface, Surfaces};

/// Gives a system the worlds that characters move in, to query them.
///
/// ```
/// # use bevy::prelude::*;
/// # use sealegs::bevy::{Character, CharacterWorlds};
/// fn look_ahead(characters: Query<(Entity, &Character)>, worlds: CharacterWorlds) -> Result {
///     for (entity, character) in characters {
///         let Some(world) = worlds.get(entity) else { continue };
///         let position = character.snapshot().position;
///         if let Some(hit) = character.cast(&world, position, 2.0 * character.facing())? {
///             println!("{:?} is in the way", world.collider_entity(hit.collider));
///         }
///     }
///     Ok(())
/// }
/// # bevy::ecs::system::assert_is_system::<_, (), _>(look_ahead);
/// ```
///
/// A `PerchSpot` and a `Percher` are components too, which a system of yours steps. Make the spot
/// with the handle from [`body_handle`](CharacterWorld::body_handle). A flyer that is a kinematic
/// body is drawn between ticks.
///
/// ```
/// use bevy::prelude::*;
/// use sealegs::bevy::{CharacterSystems, CharacterWorlds};
/// use sealegs::perch::{PerchSpot, Percher, Phase};
///
/// fn perch(
///     mast: Single<(Entity, &mut PerchSpot)>,
///     birds: Query<(&mut Percher, &mut Transform)>,
///     worlds: CharacterWorlds,
/// ) {
///     let (mast, mut spot) = mast.into_inner();
///     let Some(world) = worlds.get(mast) else { return };
///     spot.sample(&world, world.dt()).expect("the spot is on a body");
///     for (mut bird, mut transform) in birds {
///         if let Err(reason) = bird.step(&mut spot, world.dt()) {
///             println!("The landing is off: {reason}");
///         }
///         if bird.phase() != Phase::FreeFlight {
///             transform.translation = bird.flight().position;
///             transform.rotation = bird.flight().rotation;
///         }
///     }
/// }
/// App::new().add_systems(FixedPostUpdate, perch.after(CharacterSystems::Step));
/// ```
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
/// [`probe_move`](crate::CharacterController::probe_move), [`sample`](crate::perch::PerchSpot::sample)
/// and the like.
pub struct CharacterWorld<'a> {
    sets: WorldRef<'a>,
    body_set: &'a RapierRigidBodySet,
    surfaces: &'a dyn Surfaces,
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

    pub(super) fn bodies(&self) -> &'a RigidBodySet {
        self.sets.bodies
    }

    pub(super) fn is_moved_by_transform(&self, body: RigidBodyHandle) -> bool {
        self.view().mover(body).is_some_and(|it| it.target_pose().is_some() && !it.is_character)
    }

    /// Returns the pose of a collider within its body, unless that body cannot move.
    pub(super) fn pose_in_mover(&self, handle: ColliderHandle) -> Option<Pose> {
        let collider = self.sets.colliders.get(handle)?;
        self.sets.bodies.get(collider.parent()?).filter(|body| !body.is_fixed())?;
        collider.position_wrt_parent().copied()
    }
}

impl ReadWorld for CharacterWorld<'_> {}

impl Read for CharacterWorld<'_> {
    fn view(&self) -> WorldView<'_> {
        self.sets.view()
    }

    fn surface_rules(&self) -> Option<&dyn Surfaces> {
        Some(self.surfaces)
    }
}

/// Returns the entity that `bevy_rapier3d` keeps in the `user_data` of a body or a collider.
fn entity_in(user_data: u128) -> Option<Entity> {
    Entity::try_from_bits(user_data as u64)
}

#[derive(SystemParam)]
struct SurfaceComponents<'w, 's> {
    entities: Query<'w, 's, (Option<&'static Surface>, Option<&'static Collider>)>,
}

impl Surfaces for SurfaceComponents<'_, '_> {
    fn surface(&self, _: ColliderHandle, collider: &RapierCollider) -> Surface {
        let found = entity_in(collider.user_data).and_then(|entity| self.entities.get(entity).ok());
        let (surface, shape) = found.unwrap_or_default();
        let surface = surface.copied().unwrap_or_default();
        surface.with_scale(surface.scale * shape.map_or(Vec3::ONE, Collider::scale).abs())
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
