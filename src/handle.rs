//! The names of bodies, colliders and groups. Every other file takes these types from here.
//!
//! A handle is an index and a generation in every engine. The kernel keeps them in the types of
//! `rapier3d` if that is built, so that the calls in three dimensions convert nothing.

#[cfg(not(any(feature = "dim3", feature = "js")))]
use rapier2d as rapier;
#[cfg(any(feature = "dim3", feature = "js"))]
use rapier3d as rapier;

pub(crate) use self::rapier::data::Index;
pub(crate) use self::rapier::prelude::{
    ColliderHandle, Group, InteractionGroups, InteractionTestMode, RigidBodyHandle,
};
