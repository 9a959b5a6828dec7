//! The scenes of `cargo bench`, with Jolt's `CharacterVirtual` and Box3D's mover added.
//!
//! Each engine's objects live at least as long as its contestant, which keeps every raw pointer valid.

mod box3d;
mod jolt;
mod pogo;

use clap::Parser;
use testbed::speed::{race, rust_contestants};

fn main() -> anyhow::Result<()> {
    let entries = [rust_contestants::SEALEGS, rust_contestants::RAPIER, jolt::JOLT, box3d::BOX3D];
    race::compare(&entries, &race::Options::parse())
}
