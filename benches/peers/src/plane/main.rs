//! Times sealegs in two dimensions, beside Box2D's mover and the controller of `rapier2d`.

mod box2d;
#[path = "../pogo.rs"]
mod pogo;
mod rust;
mod scenes;

use clap::Parser;
use testbed::speed::race;

fn main() -> anyhow::Result<()> {
    let options = race::Options::parse();
    let mut scenes = scenes::built_in();
    for path in &options.level {
        scenes.push(scenes::from_file(path, options.seed)?);
    }
    race::print_table(&scenes, &[rust::CAPSULE, rust::BOX, box2d::BOX2D, rust::RAPIER], &options);
    Ok(())
}
