//! The prediction example's game, with its messages carried in memory.

use crate::rig::*;
pub use testbed::session::client::Client;
pub use testbed::session::link::{Conditions, Link};
pub use testbed::session::scene::{Rules, turning_ship};
pub use testbed::session::server::Server;

pub const ORDINARY: Conditions = Conditions { latency: 0.1, jitter: 0.01, loss: 0.05 };
pub const POOR: Conditions = Conditions { latency: 0.25, jitter: 0.03, loss: 0.2 };
pub const SHIP: Rules =
    Rules { course: Some(turning_ship), order: StepOrder::BeforeWorld, dt: 1.0 / 60.0 };

/// The course of a ship that turns, heaves, pitches and rolls.
pub fn rocking_ship(time: f64) -> Pose {
    turning_ship(time) * ship(time as f32)
}

pub struct Game {
    pub server: Server,
    pub clients: Vec<Client>,
    /// Each client's way to the server, and its way back.
    pub links: Vec<[Link; 2]>,
    /// Whether each client runs its ship by the server's clock.
    pub keeps_step: bool,
    time: f64,
}

impl Game {
    pub fn new(rules: Rules, conditions: Conditions, seed: u64) -> Self {
        let seeds = |seat: u8| [0, 1, 2].map(|index| 6 * seed + 3 * u64::from(seat) + index);
        let links = |seat| [1, 2].map(|index| Link::new(conditions, seeds(seat)[index]));
        Self {
            server: Server::new(rules, 2, conditions.input_delay(rules.dt)).unwrap(),
            clients: [0, 1].map(|seat| Client::new(rules, seat, 2, seeds(seat)[0]).unwrap()).into(),
            links: [0, 1].map(links).into(),
            keeps_step: false,
            time: 0.0,
        }
    }

    pub fn tick(&mut self) {
        self.time += f64::from(self.server.scene.rules.dt);
        for (seat, (client, [up, down])) in self.clients.iter_mut().zip(&mut self.links).enumerate()
        {
            down.receive(self.time).iter().for_each(|message| client.receive(message).unwrap());
            if let Some(next) = client.prediction.server_tick().filter(|_| self.keeps_step) {
                client.scene.tick = next - 1;
            }
            client.tick().unwrap().into_iter().for_each(|message| up.send(self.time, message));
            up.receive(self.time).iter().for_each(|message| self.server.receive(seat, message));
        }
        if let Some(message) = self.server.tick().unwrap() {
            self.links.iter_mut().for_each(|[_, down]| down.send(self.time, message.clone()));
        }
    }

    pub fn run(&mut self, seconds: f32) {
        (0..(seconds / self.server.scene.rules.dt).round() as u32).for_each(|_| self.tick());
    }
}
