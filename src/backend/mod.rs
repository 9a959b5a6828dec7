//! The only code that reads or writes Rapier's sets, and that takes its shapes apart. The folders
//! above it hold handles, and get plain numbers and convex pieces from here.

mod assembly;
mod assembly_mass;
mod body;
mod body_dynamics;
mod broad_phase;
mod bvh;
mod canonical_order;
pub(crate) mod character_body;
mod collider;
mod contacts;
mod couplings;
mod effective_mass;
mod filter;
#[cfg(feature = "bevy")]
pub(crate) mod hosted;
mod index;
mod inverse_mass;
mod manners;
mod mesh_cache;
mod multibody;
mod obstruction;
mod past;
mod query;
mod replacement;
mod roles;
mod rope;
mod shape_watch;
mod shapes;
mod split_step;
mod stops;
mod world;

pub(crate) use parry3d::shape::TriMesh;
pub(crate) use rapier3d::prelude::{IntegrationParameters, InteractionGroups, RigidBodySet};

pub(crate) use assembly::Weight;
pub(crate) use assembly_mass::{has_impulse_joint, mass_ratio};
pub(crate) use body::{BodyRef, MAX_TURN_PER_STEP};
pub(crate) use broad_phase::{Margins, all_colliders_near, is_really_near};
pub(crate) use canonical_order::CanonicalOrder;
pub(crate) use collider::{ColliderRef, PAUSE_AFTER_EDIT, PlainShape};
pub(crate) use effective_mass::{ImpulseBuffers, ImpulsePoint, is_sleeping, shift_body, wake_up};
pub use filter::Filter;
pub(crate) use filter::PlainGroups;
pub(crate) use index::{Index, SharedIndex};
pub(crate) use manners::{Manners, Role};
pub(crate) use mesh_cache::MeshCache;
pub(crate) use obstruction::find_obstruction;
pub(crate) use past::PastWorld;
pub(crate) use query::QueryContext;
pub(crate) use replacement::find_replacement;
pub(crate) use rope::{Rope, ropes};
pub(crate) use shape_watch::ShapeWatch;
pub(crate) use shapes::{
    PieceSink, Wanted, decompose, has_triangle_within, name_part, search_mesh,
};
pub(crate) use split_step::{LastPoses, poses_to_remember};
pub(crate) use world::WorldView;
#[cfg(feature = "bevy")]
pub(crate) use world::sealed::Read;
pub use world::{ReadWorld, StepOrder, WithSurfaces, World, WorldRef, WorldSets};
