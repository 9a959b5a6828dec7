//! The server: it plays each client's inputs, and sends every state to every client.

use sealegs::net::{Authority, Inputs, State};
use sealegs::{CharacterController, Error, Event, Snapshot};

use super::own_moves;
use super::scene::{Rules, Scene};

/// How often states are sent, in Hz.
pub const STATE_RATE: f32 = 20.0;

/// One player, as the server has it.
pub struct Seat {
    pub character: CharacterController,
    pub authority: Authority,
    /// The character on the deck after each input, from the first on.
    pub trail: Vec<Snapshot>,
    pub events: Vec<Event>,
}

pub struct Server {
    pub scene: Scene,
    pub seats: Vec<Seat>,
    /// The length of the longest state so far, in postcard.
    pub longest_state: usize,
}

impl Server {
    pub fn new(rules: Rules, players: u8, input_delay: u32) -> Result<Self, Error> {
        let scene = Scene::new(rules, 0, 0);
        let seat = |index: u8| {
            let character = scene.spawn(-3.0, 2.0 * f32::from(index) - 2.0)?;
            let authority = Authority::new(input_delay)?;
            Ok(Seat { character, authority, trail: Vec::new(), events: Vec::new() })
        };
        let seats = (0..players).map(seat).collect::<Result<_, Error>>()?;
        Ok(Self { scene, seats, longest_state: 0 })
    }

    /// Takes in a message from the client in `seat`. A damaged one counts as lost.
    pub fn receive(&mut self, seat: usize, message: &[u8]) {
        if let Ok(inputs) = Inputs::from_bytes(message) {
            self.seats[seat].authority.receive(&inputs);
        }
    }

    /// Runs one tick, and returns the message for all the clients, if one is due.
    pub fn tick(&mut self) -> anyhow::Result<Option<Vec<u8>>> {
        let Self { scene, seats, longest_state } = self;
        let mut numbers = Vec::new();
        scene.run_tick(|Scene { world, ids, surfaces, rules, .. }| {
            seats.iter_mut().try_for_each(|Seat { character, authority, .. }| {
                let command = authority.apply(character, world, ids);
                numbers.push(command.number as usize);
                own_moves(character, command)?;
                character.step_with(world, surfaces, rules.dt)
            })
        })?;
        for (seat, number) in seats.iter_mut().zip(numbers).filter(|(_, number)| *number > 0) {
            if number > seat.trail.len() {
                seat.trail.resize(number, scene.aboard(&seat.character));
            }
            seat.events.extend(seat.character.events());
        }

        let interval = (1.0 / (STATE_RATE * scene.rules.dt)).round() as u64;
        if !scene.tick.is_multiple_of(interval) {
            return Ok(None);
        }
        let state_of = |seat: &Seat| {
            seat.authority.state(&seat.character, &scene.world, &scene.ids, scene.tick)
        };
        let states = seats.iter().map(state_of).collect::<Result<Vec<State>, _>>()?;
        for state in &states {
            *longest_state = postcard::to_allocvec(state)?.len().max(*longest_state);
        }
        Ok(Some(postcard::to_allocvec(&states)?))
    }
}
