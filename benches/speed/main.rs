//! sealegs beside Rapier's controller, then what a game's features cost, and then how sealegs
//! scales. `benches/peers` adds Jolt and Box3D.

mod features;
#[path = "../../examples/common/files/mod.rs"]
#[allow(dead_code, unused_imports, reason = "only levels are read here")]
mod files;
mod pairs;
mod race;
mod rust_contestants;
mod scaling;
mod scenes;
#[path = "../../examples/common/spawn.rs"]
mod spawn;

use clap::Parser;

use crate::pairs::Table;

fn main() -> anyhow::Result<()> {
    let options = race::Options::parse();
    if !["features", "scaling"].iter().any(|table| options.scene.starts_with(table)) {
        race::compare(&[rust_contestants::SEALEGS, rust_contestants::RAPIER], &options)?;
    }
    if let Some(table) = Table::begin("features", &options) {
        features::run(&table, options.seed);
    }
    if let Some(table) = Table::begin("scaling", &options) {
        scaling::run(&table, &options)?;
    }
    Ok(())
}
