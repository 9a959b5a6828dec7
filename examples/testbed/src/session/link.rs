//! One direction of a bad connection.

/// How bad a connection is, in each direction.
#[derive(Clone, Copy, Debug)]
pub struct Conditions {
    /// The mean time that a message takes, in seconds.
    pub latency: f64,
    /// The most by which one is earlier or later than that, in seconds.
    pub jitter: f64,
    /// The fraction of messages that are lost.
    pub loss: f64,
}

impl Conditions {
    /// Returns the ticks of input that a server should keep in hand: enough for the jitter, and for
    /// a run of losses that happens once in a million ticks.
    pub fn input_delay(&self, dt: f32) -> u32 {
        let losses = 1.0e-6_f64.ln() / self.loss.ln();
        ((2.0 * self.jitter / f64::from(dt) + losses).ceil() as u32).min(60)
    }
}

/// Delays, reorders and loses messages.
pub struct Link {
    conditions: Conditions,
    random: fastrand::Rng,
    in_flight: Vec<(f64, Vec<u8>)>,
}

impl Link {
    pub fn new(conditions: Conditions, seed: u64) -> Self {
        Self { conditions, random: fastrand::Rng::with_seed(seed), in_flight: Vec::new() }
    }

    pub fn send(&mut self, now: f64, message: Vec<u8>) {
        let Conditions { latency, jitter, loss } = self.conditions;
        let arrival = now + latency + jitter * (2.0 * self.random.f64() - 1.0);
        if self.random.f64() >= loss {
            self.in_flight.push((arrival, message));
        }
    }

    /// Returns the messages that have arrived by `now`, in the order of their arrival.
    pub fn receive(&mut self, now: f64) -> Vec<Vec<u8>> {
        self.in_flight.sort_by(|a, b| a.0.total_cmp(&b.0));
        let count = self.in_flight.partition_point(|(arrival, _)| *arrival <= now);
        self.in_flight.drain(..count).map(|(_, message)| message).collect()
    }
}
