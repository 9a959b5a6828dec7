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
mod hierarchy;
mod kinematic;
mod mending;
mod moving_ground;
mod pace;
mod parallel;
mod placement;
mod placing;
mod plugin;
mod pose;
mod publish;
mod snapshot;
mod step;
mod velocities;
mod watching;
mod world;

pub use attachment::{ReferenceBody, Seat};
pub use character::Character;
pub use event::{CharacterEvent, CharacterEventKind};
pub use plugin::{CharacterPlugin, CharacterSystems};
pub use snapshot::{CharacterContact, CharacterContacts, CharacterSnapshot};
pub use world::{CharacterWorld, CharacterWorlds};
