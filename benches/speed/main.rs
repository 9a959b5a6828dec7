//! sealegs beside Rapier's controller, and then how sealegs scales. `benches/peers` adds Jolt and
//! Box3D.

#[path = "../../examples/common/files/mod.rs"]
#[allow(dead_code, unused_imports, reason = "only levels are read here")]
mod files;
mod race;
mod rust_contestants;
mod scaling;
mod scenes;
#[path = "../../examples/common/spawn.rs"]
mod spawn;

use clap::Parser;

fn main() -> anyhow::Result<()> {
    let options = race::Options::parse();
    if options.scene != "scaling" {
        race::compare(&[rust_contestants::SEALEGS, rust_contestants::RAPIER], &options)?;
    }
    if matches!(options.scene.as_str(), "" | "scaling") {
        scaling::run();
    }
    Ok(())
}
