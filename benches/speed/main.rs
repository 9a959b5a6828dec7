//! sealegs beside Rapier's controller, what a game's features cost, how sealegs scales, and its
//! slowest ticks in a level. `benches/peers` adds Jolt and Box3D.

mod features;
mod online;
mod pairs;
mod scaling;
mod wandering;

use clap::Parser;
use testbed::speed::{race, rust_contestants};

use crate::pairs::Table;

fn main() -> anyhow::Result<()> {
    let options = race::Options::parse();
    if !["features", "scaling", "wandering"].iter().any(|table| options.scene.starts_with(table)) {
        race::compare(&[rust_contestants::SEALEGS, rust_contestants::RAPIER], &options)?;
    }
    if let Some(table) = Table::begin("features", &options) {
        features::run(&table, options.seed);
    }
    if let Some(table) = Table::begin("scaling", &options) {
        scaling::run(&table, &options)?;
    }
    if let Some(filter) = options.rows_of("wandering") {
        wandering::run(filter, &options)?;
    }
    Ok(())
}
