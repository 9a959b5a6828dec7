//! Two players walk, jump and climb on a turning ship, over a bad connection. It prints the
//! corrections and the traffic, draws a picture, and exits non-zero if a number is missed.
//!
//! The game's use of `sealegs::net` is in `testbed/src/session`, in `server.rs` and `client.rs`.

mod picture;
mod sockets;

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use crate::sockets::Network;
use anyhow::{Context, Result};
use clap::Parser;
use sealegs::{Mode, StepOrder};
use testbed::exit;
use testbed::session::client::{Client, Log};
use testbed::session::link::Conditions;
use testbed::session::scene::{Rules, turning_ship};
use testbed::session::server::{Seat, Server};

const PLAYERS: u8 = 2;
const RULES: Rules =
    Rules { course: Some(turning_ship), order: StepOrder::BeforeWorld, dt: 1.0 / 60.0 };

/// Runs a server and two clients over loopback sockets, and measures the clients' prediction.
#[derive(Parser)]
struct Options {
    /// The time that a packet takes in each direction, in milliseconds.
    #[arg(long, value_name = "MS", default_value_t = 100, value_parser = 0..=1000)]
    latency: i64,
    /// The most by which a packet is earlier or later than that, in milliseconds.
    #[arg(long, value_name = "MS", default_value_t = 10, value_parser = 0..=250)]
    jitter: i64,
    /// The percentage of packets that are lost in each direction.
    #[arg(long, value_name = "PERCENT", default_value_t = 5, value_parser = 0..=90)]
    loss: i64,
    /// How long the game lasts. It runs faster than real time.
    #[arg(long, default_value_t = 60, value_parser = 30..=3600)]
    seconds: i64,
    /// Chooses the losses, the delays and the players' unsteadiness.
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Where to write the picture.
    #[arg(long, value_name = "FILE", default_value = "prediction.png")]
    picture: PathBuf,
}

fn main() -> ExitCode {
    exit::code(run(&Options::parse()))
}

/// Returns whether every number was met.
fn run(options: &Options) -> Result<bool> {
    let &Options { latency, jitter, loss, seconds, seed, ref picture } = options;
    let conditions = Conditions {
        latency: latency as f64 / 1000.0,
        jitter: jitter as f64 / 1000.0,
        loss: loss as f64 / 100.0,
    };
    let delay = conditions.input_delay(RULES.dt);
    let mut network = Network::new(PLAYERS, conditions, seed).context("cannot connect")?;
    let mut server = Server::new(RULES, PLAYERS, delay)?;
    let client = |seat| Client::new(RULES, seat, PLAYERS, seed.wrapping_add(seat.into()));
    let mut clients = (0..PLAYERS).map(client).collect::<Result<Vec<_>, _>>()?;
    for _ in 0..(seconds as f32 / RULES.dt).round() as u32 {
        tick(&mut network, &mut server, &mut clients)?;
    }

    let title = format!("{latency} ± {jitter} ms each way and {loss}% loss, for {seconds} s");
    println!("{title}. The server keeps {delay} ticks of input in hand.\n");
    let longest = server.longest_state;
    let mut has_passed = check(longest < 96, format!("longest state: {longest} bytes (under 96)"));
    for (seat, client) in clients.iter().enumerate() {
        let [up, down] = network.traffic(seat);
        println!("\nClient {seat} sends {up:.0} bytes a second, and is sent {down:.0}.");
        has_passed &= report(&client.log, &server.seats[seat]);
    }
    let title = format!("A player's feet in the frame of a turning 8 m/s ship: {title}");
    picture::draw(picture, &title, &server.seats[0].trail, &clients[0].log.trail)
        .with_context(|| format!("cannot write the picture {}", picture.display()))?;
    println!("\nThe picture is in {}", picture.display());
    Ok(has_passed)
}

fn tick(network: &mut Network, server: &mut Server, clients: &mut [Client]) -> Result<()> {
    network.advance(Duration::from_secs_f32(RULES.dt)).context("the connection failed")?;
    for (seat, client) in clients.iter_mut().enumerate() {
        while let Some(message) = network.at_client(seat) {
            client.receive(&message)?;
        }
        if let Some(message) = client.tick()? {
            network.send_to_server(seat, message);
        }
        while let Some(message) = network.at_server(seat) {
            server.receive(seat, &message);
        }
    }
    if let Some(message) = server.tick()? {
        network.broadcast(message);
    }
    Ok(())
}

/// Prints what one client measured, and returns whether it met every number.
fn report(log: &Log, seat: &Seat) -> bool {
    let count = log.corrections.len();
    let replayed = log.corrections.iter().map(|one| one.replayed).sum::<usize>() / count.max(1);
    let [largest, farthest, feet] =
        [log.largest_correction(), log.farthest_from(&seat.trail), log.largest_foot_error()]
            .map(|metres| 1000.0 * metres);
    let ticks_in = |mode| seat.trail.iter().filter(|now| now.mode == mode).count();
    let ticks @ [ground, air, ladder, ledge] =
        [Mode::Ground, Mode::Air, Mode::Ladder, Mode::LedgeClimb].map(ticks_in);
    let (events, frames) = (seat.events.len(), log.foot_errors.len());
    let checks = [
        (
            !ticks.contains(&0),
            format!(
                "ticks: {ground} on the ground, {air} in the air, {ladder} on the ladder, {ledge} over a ledge"
            ),
        ),
        (
            count > 0 && largest < 1.0,
            format!(
                "largest of {count} corrections, each after about {replayed} ticks of replay: {largest:.3} mm (under 1)"
            ),
        ),
        (log.has_seen(&seat.events), format!("the server's {events} events, each seen once")),
        (
            frames > 0 && feet < 10.0,
            format!(
                "the other player's feet, in {frames} frames: {feet:.3} mm off the deck (under 10)"
            ),
        ),
    ];
    let has_passed = checks.into_iter().fold(true, |all, (holds, line)| check(holds, line) && all);
    println!("      the prediction was never over {farthest:.3} mm from the server's path");
    has_passed
}

fn check(holds: bool, line: String) -> bool {
    println!("{}  {line}", if holds { "ok  " } else { "FAIL" });
    holds
}
