//! Geometry, with no gameplay: what is near the capsule, and where it may go.
//!
//! A [`Scene`] holds the convex pieces near the character, all at their poses for the *end* of
//! the tick, in coordinates relative to the character. Motion is folded into one vector for each
//! collider: where the character starts, as that collider sees it. So a sweep is a straight line
//! against still geometry, whether the room is parked or doing 100 m/s.
//!
//! A position is always that of the capsule's *base*, the centre of its lower sphere.

mod capsule;
mod distance;
mod feel;
mod gather;
mod glide;
mod ground;
mod others;
mod piece;
mod placement;
mod scene;
mod slide;
mod solver;
mod source;
mod split;
mod squeeze;
mod stride;
#[cfg(test)]
mod testing;
mod wall;

pub(crate) use capsule::Capsule;
pub(crate) use ground::Footing;
pub(crate) use scene::{Ridden, Scene, Scratch, Viewer};
pub(crate) use slide::{Barrier, Path, Slide};
pub(crate) use source::{Kind, Source};
pub(crate) use squeeze::Guide;
pub(crate) use stride::Stance;
