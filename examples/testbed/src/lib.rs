//! What the tests, the tools and the benchmarks of sealegs share.

pub mod coop;
pub mod course;
pub mod determinism;
#[cfg(feature = "pictures")]
pub mod draw;
pub mod exit;
#[cfg(feature = "files")]
pub mod files;
pub mod judge;
mod own_shape;
#[cfg(feature = "dim2")]
pub mod plane;
pub mod session;
#[cfg(feature = "files")]
pub mod spawn;
#[cfg(feature = "files")]
pub mod speed;
pub mod walker;
