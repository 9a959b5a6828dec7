//! A server and four clients, which play one act.

use anyhow::Result;
use sealegs::net::{Client, Player, Server, ServerConfig};
use sealegs::rapier3d::prelude::Vector;

use super::acts::{Act, PAUSE, PLAYERS, Script};
use super::game::{self, Cooldown};
use super::judge::Judge;
use super::sea::{DT, SHIPS, Sea};
use super::transport::Transport;
use crate::session::link::Conditions;

/// A round trip of 150 ms, in which one message in twenty is lost each way.
pub const CONDITIONS: Conditions = Conditions { latency: 0.075, jitter: 0.005, loss: 0.05 };
pub const SECONDS: f32 = 14.0;
/// The bytes that an update may take for each player and for each body, with its header.
pub const BYTES: [usize; 2] = [100, 40];
/// How far from its ground anything may be drawn, or may slide over it, in metres.
pub const HOVER: f32 = 0.01;
/// How far a correction may make the player jump as it is drawn, in metres.
pub const JERK: f32 = 0.005;
/// The most ticks from the first touch of a barrel until it is seen to move. A push of 700 N against
/// 340 N of friction takes four to move 70 kg by a centimetre, and the server's word takes fifteen.
pub const BARREL_LAG: u32 = 5;

pub struct Guest {
    pub client: Client<Cooldown>,
    pub sea: Sea,
    pub script: Script,
    pub judge: Judge,
}

pub struct Party<'a> {
    pub act: &'a Act,
    pub server: Server<Cooldown>,
    pub sea: Sea,
    pub guests: Vec<Guest>,
    /// The length of the longest update so far.
    pub longest_update: usize,
}

fn first_error<'a>(mut players: impl Iterator<Item = (u64, &'a Player<Cooldown>)>) -> Result<()> {
    Ok(players.find_map(|(_, player)| player.error.clone()).map_or(Ok(()), Err)?)
}

impl Guest {
    pub fn new(act: &Act, player: usize, seed: u64) -> Result<Self> {
        let sea = Sea::new(act.voyage, 1 + player as u8);
        let mut client = Client::new(sea.sailor(SHIPS[0], [0.0; 2])?);
        client.bodies = sea.ids.clone();
        let script = act.script(player, seed.wrapping_mul(7).wrapping_add(player as u64));
        Ok(Self { client, sea, script, judge: Judge::default() })
    }

    /// Runs one tick, at the server's `tick`, and returns the message for the server.
    pub fn tick(&mut self, act: &Act, tick: u64) -> Result<Option<Vec<u8>>> {
        let Self { client, sea, script, judge } = self;
        judge.before_update(client, sea);
        if game::catch_up(client, sea)?.is_some() {
            judge.after_update(client, sea, tick as f32 * DT);
        }
        let actions = client.id().map_or(0, |_| script.steer(&mut client.own.character, sea));
        let message = game::play(client, sea, actions);
        first_error(client.players())?;
        judge.after_tick(client, sea);
        judge.shown += u32::from((act.is_shown)(&client.own.character, sea));
        Ok(message)
    }
}

impl<'a> Party<'a> {
    pub fn new(act: &'a Act, config: ServerConfig, seed: u64) -> Result<Self> {
        let (mut server, mut sea) = (Server::new(config)?, Sea::new(act.voyage, 0));
        server.bodies = sea.ids.clone();
        // The ships find their places in the water first, each time at another point of the swell.
        for _ in 0..180 + seed % 100 * 37 % 400 {
            game::serve(&mut server, &mut sea);
        }
        for player in 0..PLAYERS {
            let (ship, place) = act.start(player);
            server.join(player as u64, sea.sailor(ship, place)?);
        }
        let guests =
            (0..PLAYERS).map(|player| Guest::new(act, player, seed)).collect::<Result<_>>()?;
        Ok(Self { act, server, sea, guests, longest_update: 0 })
    }

    pub fn tick(&mut self, transport: &mut impl Transport) -> Result<()> {
        transport.advance(DT)?;
        let Self { act, server, sea, guests, longest_update } = self;
        let shift = |machine: usize| {
            let (due, way) = (
                server.tick() + 23 * machine as u64,
                [-1.0, 1.0][server.tick() as usize / 120 % 2],
            );
            (act.shifts && due.is_multiple_of(120)).then(|| Vector::new(256.0, 64.0, -128.0) * way)
        };
        let shifts: Vec<_> = (0..=PLAYERS).map(shift).collect();
        for (player, guest) in guests.iter_mut().enumerate() {
            if let Some(delta) = shifts[player] {
                guest.sea.shift_origin(delta);
                guest.client.shift_origin(delta)?;
            }
            transport.at_client(player).iter().try_for_each(|bytes| guest.client.receive(bytes))?;
            if let Some(message) = guest.tick(act, server.tick())? {
                transport.send_to_server(player, message);
            }
            for bytes in transport.at_server(player) {
                server
                    .player(player as u64)
                    .is_some()
                    .then(|| server.receive(player as u64, &bytes))
                    .transpose()?;
            }
        }
        if let Some(delta) = shifts[PLAYERS] {
            sea.shift_origin(delta);
            server.shift_origin(delta)?;
        }
        for (player, message) in game::serve(server, sea) {
            *longest_update = message.len().max(*longest_update);
            transport.send_to_client(player as usize, message);
        }
        first_error(server.players())
    }

    pub fn run(&mut self, transport: &mut impl Transport, seconds: f32) -> Result<()> {
        (0..(seconds / DT).round() as u32).try_for_each(|_| self.tick(transport))
    }

    /// Plays the whole act. What the clients see while they join is not judged.
    pub fn play(mut self, transport: &mut impl Transport) -> Result<Verdict> {
        self.run(transport, PAUSE as f32 * DT)?;
        self.guests.iter_mut().for_each(|guest| guest.judge.start_afresh());
        self.run(transport, SECONDS)?;
        let bodies = if self.act.voyage.has_barrels { 6 } else { 2 };
        let judges = self.guests.into_iter().map(|guest| guest.judge).collect();
        let bytes = [self.longest_update, PLAYERS * BYTES[0] + bodies * BYTES[1]];
        Ok(Verdict::new(self.act, judges, bytes))
    }
}

/// What the four clients saw of one act.
pub struct Verdict {
    /// The seconds and the length of each correction of the players that are held to the limit.
    pub corrections: Vec<(f32, f32)>,
    pub correction: f32,
    pub hover: f32,
    pub jerk: f32,
    pub longest_update: usize,
    /// A sentence for each thing that has failed.
    pub faults: Vec<String>,
}

impl Verdict {
    fn new(act: &Act, judges: Vec<Judge>, [longest_update, allowed]: [usize; 2]) -> Self {
        let judged =
            || (0..PLAYERS).filter(|player| act.judged[player / 2]).map(|player| &judges[player]);
        let worst = |of: fn(&Judge) -> f32| judges.iter().map(of).fold(0.0, f32::max);
        let correction = judged().map(Judge::largest_correction).fold(0.0, f32::max);
        let (hover, slide, jerk) =
            (worst(|it| it.hover), worst(|it| it.slide), worst(|it| it.jerk));
        let is_prompt = |judge: &Judge| judge.barrel_lag.is_some_and(|ticks| ticks <= BARREL_LAG);
        let lags: Vec<_> = judges.iter().map(|judge| judge.barrel_lag).collect();
        let checks = [
            (
                judges[0].shown > 0 && !judges[0].corrections.is_empty(),
                "The act never took place.".into(),
            ),
            (
                act.limit.is_none_or(|limit| correction < limit),
                format!("A correction was {correction} m."),
            ),
            (hover < HOVER, format!("Something was drawn {hover} m from its ground.")),
            (slide < HOVER, format!("An idle player slid {slide} m over its deck.")),
            (jerk < JERK, format!("A correction was drawn as a jump of {jerk} m.")),
            (longest_update < allowed, format!("An update took {longest_update} bytes.")),
            (
                !act.voyage.has_barrels || judges.iter().all(is_prompt),
                format!("Barrels were seen to move after {lags:?} ticks."),
            ),
        ];
        let faults =
            checks.into_iter().filter(|(holds, _)| !holds).map(|(_, fault)| fault).collect();
        let corrections = judged().flat_map(|judge| judge.corrections.clone()).collect();
        Self { corrections, correction, hover, jerk, longest_update, faults }
    }
}
