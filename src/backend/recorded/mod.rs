//! A recorded tick's part of the world, which answers the port as the engine did.

mod facts;
mod scene;
mod shape;
mod sightings;

pub(crate) use facts::Sighting;
pub(super) use facts::{BodyFacts, ColliderFacts};
pub(crate) use scene::Scene;
pub(super) use scene::{Body, BodyCopy, Collider, View};
pub(crate) use shape::HeldShape;
pub(crate) use sightings::{Sightings, heap_size, with_room_of};
