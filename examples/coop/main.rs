//! Four players on two floating ships, over a bad connection. It prints the corrections and the traffic
//! of each act, draws them, and exits non-zero if a number is missed.
//!
//! The game's use of `sealegs::net` is in `testbed/src/coop/game.rs`.

mod picture;
mod sockets;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::Parser;
use sealegs::net::ServerConfig;
use testbed::coop::acts::{ACTS, PLAYERS};
use testbed::coop::party::{CONDITIONS, Party};
use testbed::coop::sea::DT;
use testbed::exit;
use testbed::session::link::Conditions;

use crate::sockets::Network;

const GAME: &str = include_str!("../testbed/src/coop/game.rs");
const MOST_LINES: usize = 70;

/// Runs a server and four clients over loopback sockets, faster than real time. The limits are for the
/// default connection.
#[derive(Parser)]
struct Options {
    /// The time that a packet takes there and back, in milliseconds.
    #[arg(long, value_name = "MS", default_value_t = 150, value_parser = 0..=1000)]
    round_trip: i64,
    /// The percentage of packets that are lost in each direction.
    #[arg(long, value_name = "PERCENT", default_value_t = 5, value_parser = 0..=50)]
    loss: i64,
    /// Chooses the losses, the delays, the waves and the players' unsteadiness.
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Where to write the picture.
    #[arg(long, value_name = "FILE", default_value = "coop.png")]
    picture: PathBuf,
}

fn main() -> ExitCode {
    exit::code(run(&Options::parse()))
}

/// Returns whether every number was met.
fn run(&Options { round_trip, loss, seed, ref picture }: &Options) -> Result<bool> {
    let conditions =
        Conditions { latency: round_trip as f64 / 2000.0, loss: loss as f64 / 100.0, ..CONDITIONS };
    let config = ServerConfig::default().with_input_delay(conditions.input_delay(DT));
    let title = format!("A round trip of {round_trip} ms with {loss}% loss");
    println!("{title}. The server keeps {} ticks of input in hand.\n", config.input_delay);
    println!("{:32}  correction   limit   feet   jerk   update      up    down", "");
    println!("{:32}          mm      mm     mm     mm    bytes    kB/s    kB/s", "");
    let mut verdicts = Vec::new();
    for act in &ACTS {
        let mut network =
            Network::new(PLAYERS as u8, conditions, seed).context("cannot connect")?;
        let seen = Party::new(act, config, seed)?.play(&mut network).context(act.name)?;
        let [correction, hover, jerk] =
            [seen.correction, seen.hover, seen.jerk].map(|it| 1000.0 * it);
        let limit = act.limit.map_or("none".into(), |limit| format!("{:.0}", 1000.0 * limit));
        let ([up, down], bytes) = (network.traffic().map(|it| it / 1000.0), seen.longest_update);
        let (mark, name) = (if seen.faults.is_empty() { "ok" } else { "FAIL" }, act.name);
        println!(
            "{mark:6}{name:26}{correction:12.2}{limit:>8}{hover:7.1}{jerk:7.1}{bytes:9}{up:8.1}{down:8.1}"
        );
        seen.faults.iter().for_each(|fault| println!("        {fault}"));
        verdicts.push(seen);
    }
    let lines = GAME.lines().count();
    println!("\nThe game's own code for this has {lines} lines, and may have {}.", MOST_LINES - 1);
    picture::draw(picture, &title, &verdicts)
        .with_context(|| format!("cannot write the picture {}", picture.display()))?;
    println!("The picture is in {}", picture.display());
    Ok(lines < MOST_LINES && verdicts.iter().all(|seen| seen.faults.is_empty()))
}
