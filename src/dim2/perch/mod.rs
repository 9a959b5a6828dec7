//! Landing a flyer on a moving support in a plane, staying locked to it, and leaving with its momentum.
//!
//! A [`PerchSpot`] watches the support and owns its slots, and a [`Percher`] belongs to one flyer. In each
//! tick, step the world, then [`sample`](PerchSpot::sample) or [`feed`](PerchSpot::feed) the spot, and
//! then step each percher. A flyer veers away along its slot's +Y.
//!
//! ```
//! use sealegs::dim2::perch::{Flight, PerchProfile, PerchSpot, Percher, Phase};
//! use sealegs::rapier2d::prelude::*;
//!
//! let dt = 1.0 / 60.0;
//! let mut branch = PerchSpot::fed([Pose::IDENTITY])?;
//! let mut bird = Percher::new(PerchProfile::default())?;
//! branch.feed(Pose::IDENTITY, dt)?;
//! bird.request_landing(&mut branch, Flight::new([9.0, 4.0]))?;
//!
//! for tick in 0..600 {
//!     branch.feed(Pose::translation(0.001 * tick as f32, 0.0), dt)?;
//!     bird.step(&mut branch, dt)?;
//! }
//! assert_eq!(bird.phase(), Phase::Perched);
//! # Ok::<(), sealegs::dim2::perch::PerchError>(())
//! ```

#[path = "../../perch/error.rs"]
mod error;
mod percher;
mod spot;

pub use error::PerchError;
pub use percher::{Flight, Percher};
use rapier2d::math::Vector;
pub use spot::{PerchSpot, SlotMotion};

pub use crate::perch::{PerchProfile, PercherState, Phase, Quantity};
