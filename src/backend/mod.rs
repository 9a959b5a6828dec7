//! The only code that reads or writes a physics engine, and that takes its shapes apart. The folders
//! above it hold handles, and get plain numbers and convex pieces from here.
//!
//! `port.rs` lists what is asked of an engine. `rapier3d` and `rapier2d` answer it, from the one
//! source in `rapier`. `js` answers it for rapier.js, and `recorded` for a tick that is replayed. Every other
//! file asks, and knows no engine.

#[cfg(feature = "recording")]
mod answers;
mod assembly;
mod assembly_mass;
mod body;
mod body_dynamics;
mod broad_phase;
mod canonical_order;
mod cargo;
pub(crate) mod character_body;
mod collider;
mod couplings;
mod decompose;
mod effective_mass;
mod engines;
mod filter;
mod handover;
mod index;
mod inverse_mass;
#[cfg(feature = "js")]
pub(crate) mod js;
mod manners;
mod mesh_cache;
mod notes;
mod obstruction;
#[cfg(feature = "recording")]
pub(crate) mod outline;
mod past;
mod pieces;
mod plain;
mod port;
mod query;
#[cfg(feature = "dim2")]
pub(crate) mod rapier2d;
#[cfg(any(feature = "dim3", feature = "js"))]
pub(crate) mod rapier3d;
#[cfg(feature = "recording")]
pub(crate) mod recorded;
mod replacement;
mod roles;
mod rope;
mod shape_watch;
#[cfg(any(feature = "dim2", feature = "dim3"))]
mod shared_body;
mod silhouette;
mod sleep;
mod split_step;
mod stops;
mod terrain;
mod trees;
#[cfg(feature = "recording")]
mod witness;
mod world;

pub(crate) use parry3d::shape::TriMesh;

pub(crate) use assembly::Weight;
pub(crate) use assembly_mass::{has_impulse_joint, mass_ratio};
pub(crate) use body::{BodyRef, MAX_TURN_PER_STEP};
pub(crate) use broad_phase::{Margins, all_colliders_near, all_others_near, is_really_near};
pub(crate) use canonical_order::CanonicalOrder;
pub(crate) use collider::ColliderRef;
pub(crate) use decompose::{Wanted, add_floor, decompose, has_triangle_within, search_mesh_around};
pub(crate) use effective_mass::{ImpulseBuffers, ImpulsePoint, shift_body, wake_up};
pub use filter::Filter;
pub(crate) use filter::PlainGroups;
#[cfg(feature = "dim2")]
pub(crate) use filter::filter_setters;
pub(crate) use handover::{Read, RuleMap, Rules, Write};
pub use handover::{ReadWorld, World};
pub(crate) use index::{Index, SharedIndex};
pub(crate) use manners::{Manners, Role};
pub(crate) use mesh_cache::MeshCache;
pub(crate) use obstruction::find_obstruction;
pub(crate) use past::PastWorld;
pub(crate) use pieces::{PAUSE_AFTER_EDIT, PieceSink, PlainShape};
pub(crate) use plain::SuspendedJoints;
pub(crate) use plain::{BodyShape, BodyState, Drive, StepParams};
pub(crate) use query::QueryContext;
pub(crate) use replacement::find_replacement;
pub(crate) use rope::{Rope, ropes};
pub(crate) use shape_watch::ShapeWatch;
#[cfg(any(feature = "dim2", feature = "dim3"))]
pub(crate) use shared_body::Sandbox;
pub(crate) use silhouette::{Silhouette, bare_floor};
pub(crate) use split_step::{LastPoses, poses_to_remember};
pub(crate) use terrain::{find_terrain_over, is_over_nothing};
#[cfg(feature = "recording")]
pub(crate) use witness::{Witness, replayed_world};
pub use world::StepOrder;
pub(crate) use world::{WorldMut, WorldView};
