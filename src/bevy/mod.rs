//! A plugin for Bevy 0.20 and `bevy_rapier3d` 0.37.
//!
//! Add [`CharacterPlugin`] beside `RapierPhysicsPlugin`, and give an entity a [`Character`].
//!
//! | The game | By |
//! | --- | --- |
//! | Steers | Writing the entity's [`MovementInput`](crate::MovementInput) |
//! | Tunes | Writing its [`CharacterConfig`](crate::CharacterConfig) |
//! | Teleports or turns it | Writing its `Transform` |
//! | Seats it, or keeps it in a ship's frame | Inserting a [`Seat`] or a [`ReferenceBody`] |
//! | Makes a conveyor, a ladder or a one-way deck | Giving a collider's entity a [`Surface`](crate::Surface) |
//! | Reads the result | [`CharacterSnapshot`], [`CharacterContacts`] and [`CharacterEvent`] |
//! | Probes the level, or samples a perch | [`CharacterWorlds`] |
//! | Orders its own systems | [`CharacterSystems`] |
//!
//! ```
//! use bevy::prelude::*;
//! use bevy_rapier3d::prelude::*;
//! use sealegs::bevy::{Character, CharacterPlugin, CharacterSnapshot};
//!
//! let mut app = App::new();
//! let physics = RapierPhysicsPlugin::<NoUserData>::default();
//! app.add_plugins((MinimalPlugins, TransformPlugin, physics, CharacterPlugin::default()));
//! app.insert_resource(TimestepMode::Fixed { dt: 1.0 / 60.0, substeps: 1 });
//!
//! let world = app.world_mut();
//! let deck = (RigidBody::KinematicVelocityBased, Collider::cuboid(4.0, 0.2, 4.0));
//! let deck = world.spawn((deck, Velocity::linear(Vec3::X), Transform::default())).id();
//! let rider = world.spawn((Character::default(), Transform::from_xyz(0.0, 1.2, 0.0))).id();
//!
//! (0..60).for_each(|_| app.update());
//! assert_eq!(app.world().get::<CharacterSnapshot>(rider).unwrap().stand_body, Some(deck));
//! ```
//!
//! [`CharacterWorlds`] gives a system the worlds that characters move in.
//!
//! ```
//! # use bevy::prelude::*;
//! # use sealegs::bevy::{Character, CharacterWorlds};
//! fn look_ahead(characters: Query<(Entity, &Character)>, worlds: CharacterWorlds) -> Result {
//!     for (entity, character) in characters {
//!         let Some(world) = worlds.get(entity) else { continue };
//!         let position = character.snapshot().position;
//!         if let Some(hit) = character.cast(&world, position, 2.0 * character.facing())? {
//!             println!("{:?} is in the way", world.collider_entity(hit.collider));
//!         }
//!     }
//!     Ok(())
//! }
//! # bevy::ecs::system::assert_is_system::<_, (), _>(look_ahead);
//! ```
//!
//! A `PerchSpot` and a `Percher` are components too, which a system of yours steps. Make the spot
//! with the handle from [`body_handle`](CharacterWorld::body_handle). A flyer that is a kinematic
//! body is drawn between ticks.
//!
//! ```
//! use bevy::prelude::*;
//! use sealegs::bevy::{CharacterSystems, CharacterWorlds};
//! use sealegs::perch::{PerchSpot, Percher, Phase};
//!
//! fn perch(
//!     mast: Single<(Entity, &mut PerchSpot)>,
//!     birds: Query<(&mut Percher, &mut Transform)>,
//!     worlds: CharacterWorlds,
//! ) {
//!     let (mast, mut spot) = mast.into_inner();
//!     let Some(world) = worlds.get(mast) else { return };
//!     spot.sample(&world, world.dt()).expect("the spot is on a body");
//!     for (mut bird, mut transform) in birds {
//!         if let Err(reason) = bird.step(&mut spot, world.dt()) {
//!             println!("The landing is off: {reason}");
//!         }
//!         if bird.phase() != Phase::FreeFlight {
//!             transform.translation = bird.flight().position;
//!             transform.rotation = bird.flight().rotation;
//!         }
//!     }
//! }
//! App::new().add_systems(FixedPostUpdate, perch.after(CharacterSystems::Step));
//! ```

mod attachment;
mod body;
mod character;
mod clock;
mod components;
mod controls;
mod deck;
mod drawing;
mod easing;
mod event;
#[cfg(feature = "gizmos")]
mod gizmos;
mod hierarchy;
mod kinematic;
mod mending;
mod moving_ground;
#[cfg(feature = "replicon")]
pub mod net;
mod pace;
mod parallel;
mod placement;
mod placing;
mod plugin;
mod pose;
mod publish;
mod snapshot;
mod state;
mod step;
mod timing;
mod velocities;
mod watching;
mod world;

pub use attachment::{ReferenceBody, Seat};
use bevy_rapier3d as physics;
pub use character::Character;
pub use event::{CharacterEvent, CharacterEventKind};
#[cfg(feature = "gizmos")]
pub use gizmos::CharacterGizmosPlugin;
pub use plugin::{CharacterPlugin, CharacterSystems};
pub use snapshot::{CharacterContact, CharacterContacts, CharacterSnapshot};
pub use state::CharacterState;
pub use world::{CharacterWorld, CharacterWorlds};

/// What the other files need of a dimension. They are also compiled in `dim2`.
mod dim {
    pub(super) use std::convert::identity as reword;

    pub(super) use crate::api::Lent;
    pub(super) use crate::backend::rapier3d::hosted;
    pub(super) use crate::backend::rapier3d::space::{IS_PLANAR, lift, lower};
    pub(super) use crate::math::Vector;
    pub(super) use crate::*;
    #[cfg(feature = "replicon")]
    pub(super) use std::convert::identity as lower_correction;
}
