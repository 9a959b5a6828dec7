//! The same controller for `rapier2d`, with that crate's own vectors, rotations and handles.
//!
//! ```
//! use sealegs::dim2::{CharacterConfig, CharacterController, MovementInput};
//! use sealegs::rapier2d::prelude::*;
//!
//! let mut world = PhysicsWorld::new();
//! let shuttle = RigidBodyBuilder::kinematic_velocity_based().linvel(Vector::X * 3.0);
//! world.insert(shuttle, ColliderBuilder::cuboid(8.0, 0.2));
//! let config = CharacterConfig::platformer().with_box(0.6, 1.8);
//! let mut character = CharacterController::new(config, [0.0, 1.2])?;
//!
//! for _ in 0..60 {
//!     character.set_movement(MovementInput::default().with_right(true));
//!     character.step(&mut world, 1.0 / 60.0)?;
//!     world.step();
//! }
//! assert!(character.snapshot().is_on_platform);
//! # Ok::<(), sealegs::Error>(())
//! ```
//!
//! Start at [`CharacterController`]. Positions are the character's centre and angles are radians. Up is
//! against gravity, and right is +X whether Y points up or down. The manual's page
//! `docs/two-dimensions.md` covers pixels, tiles and games that are seen from above.

// The files that are shared with three dimensions find their types by these names.
#![allow(clippy::duplicate_mod)]

#[cfg(feature = "bevy2d")]
pub mod bevy;
mod commands;
mod config;
mod controller;
mod convert;
#[path = "../api/crowd.rs"]
mod crowd;
#[path = "../api/debug.rs"]
mod debug;
#[path = "../event.rs"]
mod event;
mod filter;
mod getters;
mod input;
#[path = "../layered_move.rs"]
mod layered_move;
pub mod net;
mod part;
pub mod perch;
#[path = "../config/platformer.rs"]
mod platformer;
#[path = "../probe.rs"]
mod probe;
mod probes;
#[cfg(feature = "recording")]
#[path = "../api/replay.rs"]
mod replay;
mod sealed;
mod snapshot;
#[path = "../surface.rs"]
mod surface;
#[path = "../api/surfaces.rs"]
mod surfaces;
#[path = "../api/world.rs"]
mod world;

pub use config::{CharacterConfig, ClimbConfig, MovementConfig};
pub use controller::{CharacterController, SyncState};
pub use crowd::{step_all, step_all_with};
pub use debug::DebugLine;
pub use event::{Contact, Event};
pub use filter::Filter;
pub use input::MovementInput;
pub use layered_move::LayeredMove;
pub use part::Part;
pub use probe::{Blocker, CastHit, MoveProbe, Trajectory, TrajectorySample};
use rapier2d::{self as rapier, math, prelude as handle};
#[cfg(feature = "recording")]
pub use replay::{Replay, ReplayedCollider, ReplayedTick};
pub use sealed::{ReadWorld, World};
pub use snapshot::Snapshot;
pub use surface::Surface;
pub use surfaces::{SurfaceMap, Surfaces};
pub use world::WithSurfaces;
#[cfg(feature = "recording")]
use {crate::backend::rapier2d::space::IS_PLANAR, snapshot::snapshot_of};

pub use crate::backend::StepOrder;
use crate::backend::rapier2d::space::{lift, lower};
pub use crate::backend::rapier2d::{WorldRef, WorldSets};
pub use crate::config::{
    AirConfig, CharactersConfig, CrouchConfig, FlightConfig, JumpConfig, PlatformConfig,
    PushConfig, WallConfig,
};
pub use crate::curve::{BakedCurve, CurveData, CurvePoint};
pub use crate::error::Error;
pub use crate::input::{Locomotion, Steering};
pub use crate::line_kind::LineKind;
pub use crate::move_id::MoveId;
pub use crate::reason::Reason;
pub use crate::snapshot::{Animation, GroundGait, Mode};
