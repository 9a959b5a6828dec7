//! These limits bound the memory and the time that a map can take.

use anyhow::{Result, ensure};

/// This is the size of the largest file, in bytes.
pub const FILE_BYTES: u64 = 128 << 20;
/// This is the most cells that a map has in all its layers together, empty cells included.
pub const CELLS: u64 = 32_000_000;
/// This is the most shapes that a map gives.
pub const SHAPES: u64 = 2_000_000;
/// This is the most points that those shapes have together.
pub const POINTS: u64 = 16_000_000;
/// This is the most objects and distinct tiles in a map, solid or not.
pub const OBJECTS: u64 = 1_000_000;
/// This is the most elements in an XML file.
pub const ELEMENTS: u64 = 4_000_000;
/// This is the deepest nesting of elements in a Tiled file, and of files that name other files.
pub const DEPTH: u64 = 32;
/// This is the farthest that a point lies from the origin along an axis, in pixels.
pub const REACH: f32 = 10_000_000.0;

pub(crate) fn check(count: u64, limit: u64, what: &str) -> Result<()> {
    ensure!(count <= limit, "it has more than the limit of {limit} {what}");
    Ok(())
}

pub(crate) fn check_file(bytes: u64) -> Result<()> {
    ensure!(bytes <= FILE_BYTES, "it is larger than the limit of {} MiB", FILE_BYTES >> 20);
    Ok(())
}

pub(crate) fn check_depth(depth: usize) -> Result<()> {
    check(depth as u64, DEPTH, "levels of nesting")
}
