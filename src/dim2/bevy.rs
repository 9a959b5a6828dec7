//! A plugin for Bevy 0.20 and `bevy_rapier2d` 0.37.
//!
//! Add [`CharacterPlugin`] beside `RapierPhysicsPlugin`, and give an entity a [`Character`]. Steer it by
//! writing its [`MovementInput`](super::MovementInput), and read its [`CharacterSnapshot`]. A collider's
//! entity may have a [`Surface`](super::Surface). The plugin keeps the depth and the scale of the
//! character's `Transform`, so those can order and flip its sprite.
//!
//! ```
//! use bevy::prelude::*;
//! use bevy_rapier2d::prelude::*;
//! use sealegs::dim2::CharacterConfig;
//! use sealegs::dim2::bevy::{Character, CharacterPlugin, CharacterSnapshot};
//!
//! let mut app = App::new();
//! let physics = RapierPhysicsPlugin::<NoUserData>::pixels_per_meter(16.0);
//! app.add_plugins((MinimalPlugins, TransformPlugin, physics, CharacterPlugin::default()));
//! app.insert_resource(TimestepMode::Fixed { dt: 1.0 / 60.0, substeps: 1 });
//!
//! let world = app.world_mut();
//! let deck = (RigidBody::KinematicVelocityBased, Collider::cuboid(64.0, 4.0));
//! let deck = world.spawn((deck, Velocity::linear(Vec2::X * 20.0), Transform::default())).id();
//! let config = CharacterConfig::platformer().scaled(16.0).with_box(12.0, 28.0);
//! let rider = world.spawn((Character::default(), config, Transform::from_xyz(0.0, 20.0, 1.0))).id();
//!
//! (0..60).for_each(|_| app.update());
//! assert_eq!(app.world().get::<CharacterSnapshot>(rider).unwrap().stand_body, Some(deck));
//! ```

#[path = "../bevy/attachment.rs"]
mod attachment;
#[path = "../bevy/body.rs"]
mod body;
#[path = "../bevy/character.rs"]
mod character;
#[path = "../bevy/clock.rs"]
mod clock;
#[path = "../bevy/components.rs"]
mod components;
#[path = "../bevy/controls.rs"]
mod controls;
#[path = "../bevy/deck.rs"]
mod deck;
#[path = "../bevy/drawing.rs"]
mod drawing;
#[path = "../bevy/easing.rs"]
mod easing;
#[path = "../bevy/event.rs"]
mod event;
#[cfg(feature = "gizmos")]
#[path = "../bevy/gizmos.rs"]
mod gizmos;
#[path = "../bevy/hierarchy.rs"]
mod hierarchy;
#[path = "../bevy/kinematic.rs"]
mod kinematic;
#[path = "../bevy/mending.rs"]
mod mending;
#[path = "../bevy/moving_ground.rs"]
mod moving_ground;
#[cfg(feature = "replicon")]
#[path = "../bevy/net/mod.rs"]
pub mod net;
#[path = "../bevy/pace.rs"]
mod pace;
#[path = "../bevy/parallel.rs"]
mod parallel;
#[path = "../bevy/placement.rs"]
mod placement;
#[path = "../bevy/placing.rs"]
mod placing;
#[path = "../bevy/plugin.rs"]
mod plugin;
#[path = "../bevy/pose.rs"]
mod pose;
#[path = "../bevy/publish.rs"]
mod publish;
#[path = "../bevy/snapshot.rs"]
mod snapshot;
#[path = "../bevy/state.rs"]
mod state;
#[path = "../bevy/step.rs"]
mod step;
#[path = "../bevy/timing.rs"]
mod timing;
#[path = "../bevy/velocities.rs"]
mod velocities;
#[path = "../bevy/watching.rs"]
mod watching;
#[path = "../bevy/world.rs"]
mod world;

pub use attachment::{ReferenceBody, Seat};
use bevy_rapier2d as physics;
pub use character::Character;
pub use event::{CharacterEvent, CharacterEventKind};
#[cfg(feature = "gizmos")]
pub use gizmos::CharacterGizmosPlugin;
pub use plugin::{CharacterPlugin, CharacterSystems};
pub use snapshot::{CharacterContact, CharacterContacts, CharacterSnapshot};
pub use state::CharacterState;
pub use world::{CharacterWorld, CharacterWorlds};

/// What those files need of a dimension.
mod dim {
    pub(super) use rapier2d::math::Vector;

    pub(super) use crate::backend::rapier2d::hosted;
    pub(super) use crate::backend::rapier2d::space::{IS_PLANAR, lift, lower};
    pub(super) use crate::dim2::convert::reword;
    #[cfg(feature = "replicon")]
    pub(super) use crate::dim2::net::dim::lower_correction;
    pub(super) use crate::dim2::surfaces::Lent;
    pub(super) use crate::dim2::*;
}
