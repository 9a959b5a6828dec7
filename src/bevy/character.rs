//! The component that makes an entity a character.

use std::ops::{Deref, DerefMut};

use super::physics::prelude::{
    ActiveCollisionTypes, Collider, ColliderScale, RapierColliderHandle, RapierRigidBodyHandle,
    RigidBody,
};
use bevy::ecs::change_detection::Tick;
use bevy::ecs::lifecycle::HookContext;
use bevy::ecs::world::DeferredWorld;
use bevy::prelude::*;

use super::deck::Deck;
use super::dim::CharacterConfig;
use super::dim::MovementInput;
use super::dim::{CharacterController, Vector};
use super::pace::Pace;
use super::physics::rapier::prelude::{ColliderHandle, RigidBodyHandle};
use super::placement::Placement;
use super::snapshot::{CharacterContacts, CharacterSnapshot};
use crate::controller::Facade;
use crate::math::Pose;

/// Makes an entity a character, with its centre at the entity's `Transform`.
///
/// It brings a [`CharacterConfig`], a [`MovementInput`], a [`CharacterSnapshot`] and
/// [`CharacterContacts`], unless the entity has them already. It also brings a `RigidBody` and a
/// `Collider`, which the plugin keeps up to date and removes with it.
///
/// It dereferences to the [`CharacterController`], for calls such as
/// [`add_move`](CharacterController::add_move). The plugin steps that controller.
#[derive(Component, Reflect, Clone, Debug)]
#[reflect(Component, Default, no_auto_register)]
#[require(Transform, CharacterConfig, MovementInput, CharacterSnapshot, CharacterContacts)]
#[require(RigidBody::KinematicPositionBased, Collider = default_capsule())]
#[require(ColliderScale::Absolute(Vector::ONE), ActiveCollisionTypes::all())]
#[component(on_remove = remove_what_it_brought)]
pub struct Character {
    #[reflect(ignore, default = "default_controller")]
    pub(super) controller: CharacterController,
    #[reflect(ignore)]
    pub(super) host: Host,
}

/// What the plugin remembers about a character.
#[derive(Clone, Debug, Default)]
pub(super) struct Host {
    /// The character's body, once `bevy_rapier` has made it.
    pub body: Option<OwnBody>,
    pub placement: Placement,
    pub deck: Deck,
    pub pace: Pace,
    /// When the config that was last passed on to the controller had been changed.
    pub config_change: Option<Tick>,
    /// The same for the `CharacterState` that was last published or taken up.
    pub state_change: Option<Tick>,
    /// Which of the optional components the entity had in the last tick.
    pub had_groups: bool,
    pub had_seat: bool,
    pub had_reference: bool,
    /// The platform that the last event named. It may have been despawned by the next one.
    pub platform: Option<Entity>,
    /// Whether the controller has stepped, and its events have yet to be sent.
    pub has_stepped: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct OwnBody {
    pub context: Entity,
    pub handle: RigidBodyHandle,
    pub capsule: ColliderHandle,
    /// Where the controller last sent the body.
    pub target: Pose,
}

impl Character {
    /// The height that hides steps from a camera, as of the last frame that was drawn. Add it to
    /// the camera's position, along the character's up axis.
    pub fn step_offset(&self) -> f32 {
        self.controller.render_step_offset(self.host.placement.alpha)
    }
}

impl Character {
    pub(super) fn kernel(&self) -> &crate::controller::CharacterController {
        self.controller.kernel()
    }

    pub(super) fn kernel_mut(&mut self) -> &mut crate::controller::CharacterController {
        self.controller.kernel_mut()
    }
}

impl Default for Character {
    fn default() -> Self {
        Self { controller: default_controller(), host: Host::default() }
    }
}

fn default_controller() -> CharacterController {
    CharacterController::new(CharacterConfig::default(), Vector::ZERO)
        .expect("the default config is valid")
}

pub(super) fn default_capsule() -> Collider {
    let config = CharacterConfig::default();
    Collider::capsule_y(config.capsule_half_height, config.capsule_radius)
}

impl Deref for Character {
    type Target = CharacterController;

    fn deref(&self) -> &CharacterController {
        &self.controller
    }
}

impl DerefMut for Character {
    fn deref_mut(&mut self) -> &mut CharacterController {
        &mut self.controller
    }
}

/// Removes the body and the outputs. A body of another type is the game's, such as a ragdoll's, and
/// stays. The handles always go, so that `bevy_rapier` builds such a body afresh.
fn remove_what_it_brought(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    type Handles = (RapierRigidBodyHandle, RapierColliderHandle);
    type Others = (ColliderScale, ActiveCollisionTypes, CharacterSnapshot, CharacterContacts);
    if world.get(entity) == Some(&RigidBody::KinematicPositionBased) {
        world.commands().entity(entity).try_remove::<(RigidBody, Collider)>();
    }
    world.commands().entity(entity).try_remove::<(Handles, Others)>();
}
