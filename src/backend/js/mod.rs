//! The adapter for rapier.js, which is another WebAssembly module and can only be asked through JavaScript.
//!
//! Each answer costs as much as a short tick, so a `Mirror` keeps what it has been told. It asks only when a
//! tick needs to know, and forgets what the package's `watch.ts` says may have changed.

mod body;
mod collider;
mod contacts;
pub(crate) mod message;
mod mirror;
mod question;
mod search;
mod shape;
mod slots;
mod writes;

pub(super) use body::{Body, BodyCopy};
pub(super) use collider::Collider;
pub(crate) use mirror::Mirror;
pub(super) use mirror::{Sets, View};
