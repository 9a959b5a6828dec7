//! A kinematic character controller for [Rapier](https://rapier.rs). It walks real levels without
//! snagging, rides any moving platform with no lag or drift, and pushes back by its mass.
//!
//! ```
//! use sealegs::rapier3d::prelude::*;
//! use sealegs::{CharacterConfig, CharacterController, MovementInput};
//!
//! let mut world = PhysicsWorld::new();
//! let shuttle = RigidBodyBuilder::kinematic_velocity_based().linvel(Vector::X * 3.0);
//! world.insert(shuttle, ColliderBuilder::cuboid(4.0, 0.2, 4.0));
//! let mut character = CharacterController::new(CharacterConfig::default(), [0.0, 1.2, 0.0])?;
//!
//! for _ in 0..60 {
//!     character.set_movement(MovementInput::default().with_forward(true));
//!     character.step(&mut world, 1.0 / 60.0)?;
//!     world.step();
//! }
//! assert!(character.snapshot().is_on_platform);
//! # Ok::<(), sealegs::Error>(())
//! ```
//!
//! Start at [`CharacterController`]. Positions are the capsule's centre and angles are radians. An
//! unrotated character faces -Z, with +Y up and +X to its right.
//!
//! | Feature | Effect |
//! | --- | --- |
//! | `dim3` | Is on by default, and gives the names at this crate's root, for `rapier3d`. |
//! | `dim2` | Adds `sealegs::dim2`, the same controller for `rapier2d`. |
//! | `bevy` | Adds `sealegs::bevy`, a plugin for Bevy 0.20 and `bevy_rapier3d` 0.37. |
//! | `bevy2d` | Adds `sealegs::dim2::bevy`, the same plugin for `bevy_rapier2d` 0.37. |
//! | `replicon` | Adds `net` to each plugin's module, which predicts over `bevy_replicon` 0.45. |
//! | `debug-render` | Adds `debug_render`, which draws a character with Rapier's debug render. |
//! | `gizmos` | Adds `CharacterGizmosPlugin` to each plugin's module, which draws with Bevy's gizmos. |
//! | `recording` | Adds `start_recording` and `Replay`, which keep a character's last ticks and play them again. |
//! | `js` | Adds the WebAssembly exports of the npm package, for rapier.js. A game in Rust has no use for it. |
//! | `parallel` | [`step_all`] uses rayon's threads. |
//! | `enhanced-determinism` | Turns on Rapier's feature of that name, which makes this crate's maths portable too. |

#![forbid(unsafe_code)]
#![warn(missing_docs)]
// Without `dim3`, the kernel's calls for three dimensions are private, and some have no caller.
#![cfg_attr(not(feature = "dim3"), allow(dead_code, unused_imports))]

#[cfg(not(any(feature = "dim2", feature = "dim3", feature = "js")))]
compile_error!("sealegs needs the feature `dim3` or `dim2`. The default features have `dim3`.");
#[cfg(all(feature = "js", not(feature = "dim3"), any(feature = "dim2", feature = "recording")))]
compile_error!("The feature `js` stands alone, or beside `dim3`.");

#[cfg(feature = "dim3")]
mod api;
mod backend;
#[cfg(feature = "bevy")]
pub mod bevy;
mod config;
mod controller;
mod crowd;
mod curve;
#[cfg(feature = "dim2")]
pub mod dim2;
mod error;
mod event;
mod geometry;
mod handle;
mod input;
#[cfg(feature = "js")]
mod js;
mod layered_move;
mod line_kind;
mod locomotion;
mod math;
mod motor;
mod move_id;
#[cfg(feature = "dim3")]
pub mod net;
mod part;
#[cfg(feature = "dim3")]
pub mod perch;
#[cfg(not(feature = "dim3"))]
mod perch;
mod prefetch;
mod probe;
mod reaction;
mod reason;
mod record;
#[cfg(feature = "recording")]
mod recording;
#[cfg(any(feature = "dim2", feature = "dim3"))]
mod replication;
mod saved;
mod snapshot;
mod state;
mod support;
mod surface;
mod tick;
mod wire;

#[cfg(all(feature = "dim3", feature = "recording"))]
pub use api::{Replay, ReplayedCollider, ReplayedTick};
pub use error::Error;
#[cfg(feature = "dim2")]
pub use rapier2d;
#[cfg(feature = "dim3")]
pub use {
    api::{
        DebugLine, SurfaceMap, Surfaces, WithSurfaces, WorldRef, WorldSets, step_all, step_all_with,
    },
    backend::{Filter, ReadWorld, StepOrder, World},
    config::{
        AirConfig, CharacterConfig, CharactersConfig, ClimbConfig, CrouchConfig, FlightConfig,
        JumpConfig, MovementConfig, PlatformConfig, PushConfig, WallConfig,
    },
    controller::CharacterController,
    curve::{BakedCurve, CurveData, CurvePoint},
    event::{Contact, Event},
    input::{Locomotion, MovementInput, Steering},
    layered_move::LayeredMove,
    line_kind::LineKind,
    move_id::MoveId,
    part::Part,
    probe::{Blocker, CastHit, MoveProbe, Trajectory, TrajectorySample},
    rapier3d,
    reason::Reason,
    snapshot::{Animation, GroundGait, Mode, Snapshot},
    state::SyncState,
    surface::Surface,
};

/// Compiles and runs the Rust in the README and the manual.
#[cfg(doctest)]
mod manual {
    macro_rules! pages {
        ($($name:ident: $path:literal),* $(,)?) => {$(
            #[doc = include_str!(concat!("../", $path))]
            mod $name {}
        )*};
    }

    pages! {
        readme: "README.md",
        getting_started: "docs/getting-started.md",
        tutorial: "docs/tutorial.md",
        tuning: "docs/tuning.md",
        walking: "docs/walking.md",
        platforms: "docs/platforms.md",
        bodies: "docs/bodies.md",
        own_moves: "docs/own-moves.md",
        action: "docs/action.md",
        recipes: "docs/recipes.md",
        saving: "docs/saving.md",
        multiplayer: "docs/multiplayer.md",
        comparison: "docs/comparison.md",
    }
    #[cfg(feature = "dim2")]
    pages! { two_dimensions: "docs/two-dimensions.md" }
    #[cfg(feature = "recording")]
    pages! { debugging: "docs/debugging.md" }
    #[cfg(feature = "bevy")]
    pages! { bevy: "docs/bevy.md" }
    #[cfg(all(feature = "bevy", feature = "replicon"))]
    pages! { bevy_multiplayer: "docs/bevy-multiplayer.md" }
}
