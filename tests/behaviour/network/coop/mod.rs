//! A `Server` and its `Client`s, on ships that only the server floats.

mod acts;
mod changes;
mod joining;
mod quay;
mod reach;
mod untrusted;

use sealegs::net::ServerConfig;
use testbed::coop::acts::{ACTS, Act, PLAYERS};
use testbed::coop::party::{CONDITIONS, Party};
use testbed::coop::transport::Links;

fn act(name: &str) -> &'static Act {
    ACTS.iter().find(|act| act.name == name).unwrap()
}

/// Starts an act, and plays it for as many seconds.
fn begun(act: &Act, seconds: f32) -> (Party<'_>, Links) {
    let mut party = Party::new(act, ServerConfig::default(), 0).unwrap();
    let mut links = Links::new(PLAYERS, CONDITIONS, 0);
    party.run(&mut links, seconds).unwrap();
    (party, links)
}
