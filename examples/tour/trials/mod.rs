//! What the character does at each station, and what physics says that it should measure.

mod action;
mod crowds;
mod live_world;
mod own_moves;
mod platforms;
mod riding;

use anyhow::{Result, bail};
use sealegs::CharacterConfig;

use crate::run::Run;
use testbed::course::Plan;

const GRAVITY: f32 = 9.81;
/// Pixels to the metre, at the station that is measured in them.
const PIXELS: f32 = 16.0;

fn trial_at(station: &str) -> Result<fn(&mut Run) -> Result<()>> {
    Ok(match station {
        "stairs" => riding::stairs,
        "ramp" => riding::ramp,
        "shuttle" | "lift" | "ship" => riding::ride,
        "disc" => riding::disc,
        "see-saw" => riding::see_saw,
        "raft" => riding::raft,
        "ball" => riding::ball,
        "pusher" => platforms::pusher,
        "crusher" => platforms::crusher,
        "one-way" => platforms::one_way,
        "walls" => platforms::walls,
        "ledge" => platforms::ledge,
        "ladder" => platforms::ladder,
        "growing deck" => platforms::growing_deck,
        "conveyor" => platforms::conveyor,
        "teleporter" => platforms::teleporter,
        "launcher" => platforms::launcher,
        "side-on" => platforms::side_on,
        "pixels" => platforms::pixels,
        "perch" => live_world::perch,
        "crates" => live_world::crates,
        "characters" => crowds::characters,
        "doorway" => crowds::doorway,
        "tunnel" => live_world::tunnel,
        "jumps" => live_world::jumps,
        "planet" => live_world::planet,
        "pool" => live_world::pool,
        "flight" => live_world::flight,
        "dash" => own_moves::dash,
        "helm" => own_moves::helm,
        "thrusting ship" => own_moves::thrusting_ship,
        "mantle" => action::mantle,
        "vault" => action::vault,
        "finisher" => action::finisher,
        "horse" => action::horse,
        "slide" => action::slide,
        "wall run" => action::wall_run,
        "rope swing" => action::rope_swing,
        "roll" => action::roll,
        "glider" => action::glider,
        other => bail!("there is no trial for {other}"),
    })
}

pub fn run(plan: &Plan, config: &CharacterConfig) -> Result<Run> {
    let mut run = Run::new(plan, config.clone(), if plan.name == "pixels" { PIXELS } else { 1.0 })?;
    // The launcher is the one station that is about this setting.
    run.tune(|config| config.platform.launch = plan.name == "launcher")?;
    run.until(|now| now.is_on_ground)?;
    run.events.clear();
    trial_at(plan.name)?(&mut run)?;
    Ok(run)
}
