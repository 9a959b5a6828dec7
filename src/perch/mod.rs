//! Landing a flyer on a moving support, staying locked to it, and leaving with its momentum.
//!
//! A [`PerchSpot`] watches the support and owns its slots. A [`Percher`] belongs to one flyer.
//! From a successful [`request_landing`](Percher::request_landing) until the phase is
//! [`FreeFlight`](Phase::FreeFlight) again, the percher moves the flyer; then the game's own flight
//! code carries on from [`flight`](Percher::flight).
//!
//! A *slot* is one place for a flyer, given as a pose in the support's frame. In each tick, step
//! the world, then [`sample`](PerchSpot::sample) or [`feed`](PerchSpot::feed) the spot, and then
//! step each percher. A landing that is impossible from the start is refused with a [`PerchError`].
//! One that becomes impossible is aborted, and [`step`](Percher::step) returns that error once.
//!
//! ```
//! use sealegs::perch::{Flight, PerchProfile, PerchSpot, Percher, Phase};
//! use sealegs::rapier3d::prelude::*;
//!
//! let dt = 1.0 / 60.0;
//! let mut branch = PerchSpot::fed([Pose::IDENTITY])?;
//! let mut bird = Percher::new(PerchProfile::default())?;
//! branch.feed(Pose::IDENTITY, dt)?;
//! bird.request_landing(&mut branch, Flight::new([0.0, 4.0, 9.0]))?;
//!
//! for tick in 0..600 {
//!     branch.feed(Pose::translation(0.2 * (tick as f32 * dt).sin().powi(2), 0.0, 0.0), dt)?;
//!     bird.step(&mut branch, dt)?;
//! }
//! assert_eq!(bird.phase(), Phase::Perched);
//! # Ok::<(), sealegs::perch::PerchError>(())
//! ```
//!
//! # Limits
//!
//! - A spot needs two samples to know the support's velocity, and three to know its acceleration.
//!   It smooths that with two filters of 0.04 s, so it underestimates a shake of over about 0.5 Hz.
//! - Perching works up to 20 km from the origin, at 60 to 240 Hz. That far out a pose is rounded to
//!   2 mm, so the flyer can touch down at about 0.1 m/s.
//! - If you drop a percher that has a slot, [`release`](PerchSpot::release) the slot.

mod error;
mod percher;
mod phases;
mod plan;
mod profile;
mod spot;
mod state;
mod target;

pub use error::PerchError;
pub use percher::Percher;
pub use profile::{PerchProfile, Quantity};
pub use spot::{PerchSpot, SlotMotion};
pub(crate) use spot::{Sample, Slot};
#[cfg(feature = "dim2")]
pub(crate) use state::flight_setters;
pub use state::{Flight, PercherState, Phase};

use crate::math::Vector;
