//! The names of bodies and colliders. Every other file takes these types from here.

pub(crate) use rapier3d::data::Index;
pub(crate) use rapier3d::prelude::{ColliderHandle, RigidBodyHandle};
