//! What the tools share in two dimensions. The units are pixels, with Y down, as in a map's file.

pub mod course;
pub mod judge;
pub mod scene;
pub mod soak;

pub use maps;
