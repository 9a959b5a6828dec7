//! The adapter for `rapier2d`. All but its shapes and its conversions is in the folder `rapier`.

#![allow(clippy::duplicate_mod)]

#[path = "../rapier/body.rs"]
mod body;
#[cfg(feature = "recording")]
#[path = "../rapier/border.rs"]
mod border;
#[path = "../rapier/bvh.rs"]
mod bvh;
#[path = "../rapier/collider.rs"]
mod collider;
#[path = "../rapier/contacts.rs"]
mod contacts;
#[cfg(feature = "recording")]
#[path = "../rapier/custom.rs"]
pub(super) mod custom;
#[cfg(feature = "recording")]
mod forms;
#[cfg(feature = "bevy2d")]
#[path = "../rapier/hosted.rs"]
pub(crate) mod hosted;
#[path = "../rapier/multibody.rs"]
mod multibody;
#[cfg(feature = "recording")]
#[path = "../rapier/outlines.rs"]
pub(super) mod outlines;
#[path = "../rapier/rewind.rs"]
mod rewind;
#[path = "../rapier/sets.rs"]
mod sets;
mod shapes;
pub(crate) mod space;
#[cfg(feature = "recording")]
#[path = "../rapier/stand_in.rs"]
mod stand_in;
#[path = "../rapier/view.rs"]
mod view;
#[path = "../rapier/voxels.rs"]
mod voxels;

use ::rapier2d::{self as rapier, parry};
pub(super) use body::{Body, BodyCopy};
pub(super) use collider::Collider;
#[cfg(feature = "recording")]
pub(super) use rapier::prelude::Collider as ColliderCopy;
pub(super) use rewind::Sandbox;
pub(super) use sets::WorldSets as Sets;
pub use sets::WorldSets;
pub(super) use view::View;
pub use view::WorldRef;
