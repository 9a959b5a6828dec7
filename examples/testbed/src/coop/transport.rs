//! What carries the game's messages.

use anyhow::Result;

use crate::session::link::{Conditions, Link};

/// The connections between one server and its clients, which are numbered from 0.
pub trait Transport {
    /// Lets `seconds` pass.
    fn advance(&mut self, seconds: f32) -> Result<()>;
    fn send_to_server(&mut self, client: usize, message: Vec<u8>);
    fn send_to_client(&mut self, client: usize, message: Vec<u8>);
    /// Returns the messages from `client` that have reached the server.
    fn at_server(&mut self, client: usize) -> Vec<Vec<u8>>;
    fn at_client(&mut self, client: usize) -> Vec<Vec<u8>>;
}

/// Bad connections that need no sockets.
pub struct Links {
    /// For each client, the way to the server and the way back.
    ways: Vec<[Link; 2]>,
    now: f64,
}

impl Links {
    pub fn new(clients: usize, conditions: Conditions, seed: u64) -> Self {
        let mut seeds = fastrand::Rng::with_seed(seed);
        let both_ways = |_| [(); 2].map(|()| Link::new(conditions, seeds.u64(..)));
        Self { ways: (0..clients).map(both_ways).collect(), now: 0.0 }
    }
}

impl Transport for Links {
    fn advance(&mut self, seconds: f32) -> Result<()> {
        self.now += f64::from(seconds);
        Ok(())
    }

    fn send_to_server(&mut self, client: usize, message: Vec<u8>) {
        self.ways[client][0].send(self.now, message);
    }

    fn send_to_client(&mut self, client: usize, message: Vec<u8>) {
        self.ways[client][1].send(self.now, message);
    }

    fn at_server(&mut self, client: usize) -> Vec<Vec<u8>> {
        self.ways[client][0].receive(self.now)
    }

    fn at_client(&mut self, client: usize) -> Vec<Vec<u8>> {
        self.ways[client][1].receive(self.now)
    }
}
