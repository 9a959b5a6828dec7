//! The scenes of `cargo bench`, with Jolt's `CharacterVirtual` and Box3D's mover added.
//!
//! Each engine's objects live until the process ends, which keeps every raw pointer valid.

mod box3d;
#[path = "../../../examples/common/files/mod.rs"]
#[allow(dead_code, unused_imports, reason = "only levels are read here")]
mod files;
mod jolt;
#[path = "../../speed/race.rs"]
mod race;
#[path = "../../speed/rust_contestants.rs"]
mod rust_contestants;
#[path = "../../speed/scenes.rs"]
mod scenes;
#[path = "../../../examples/common/spawn.rs"]
mod spawn;

use clap::Parser;

fn main() -> anyhow::Result<()> {
    let entries = [rust_contestants::SEALEGS, rust_contestants::RAPIER, jolt::JOLT, box3d::BOX3D];
    race::compare(&entries, &race::Options::parse())
}
