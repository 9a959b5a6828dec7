//! A client: it predicts its own player, draws the others, and measures how well that goes.

use sealegs::net::{Correction, Interpolation, Prediction, Smoother, State};
use sealegs::rapier3d::prelude::Vector;
use sealegs::{CharacterController, Error, Event, Mode, Snapshot, WithSurfaces};

use super::own_moves;
use super::player::Player;
use super::scene::{DECK_ID, Rules, Scene, config};
use super::server::STATE_RATE;

/// The part of the deck, along X, that is well clear of the stairs and of the cabin's edge.
const OPEN_DECK: std::ops::Range<f32> = -3.0..2.0;

/// What a client has seen.
#[derive(Default)]
pub struct Log {
    /// Every correction, apart from the one that first put the player aboard.
    pub corrections: Vec<Correction>,
    /// The character on the deck after each input, as it was first predicted.
    pub trail: Vec<Snapshot>,
    pub events: Vec<Event>,
    /// How far another player's feet were from the open deck, in each frame that it stood there.
    pub foot_errors: Vec<f32>,
}

pub struct Client {
    pub scene: Scene,
    pub character: CharacterController,
    pub prediction: Prediction,
    pub smoother: Smoother,
    /// The script at the controls, if the controls are not set from outside.
    pub player: Option<Player>,
    pub log: Log,
    seat: usize,
    has_joined: bool,
    /// A playback for each seat. This client's own stays empty.
    others: Vec<Interpolation>,
}

impl Client {
    /// Makes the client for `seat`, out of `players`. Its ship starts some way along the course,
    /// and is never brought into step with the server's.
    pub fn new(rules: Rules, seat: u8, players: u8, seed: u64) -> Result<Self, Error> {
        let scene = Scene::new(rules, 40 + 90 * u64::from(seat), 2 + seat);
        let other = Interpolation::new(config(), rules.dt, 3.0 / STATE_RATE)?;
        Ok(Self {
            character: scene.spawn(0.0, 0.0)?,
            scene,
            prediction: Prediction::default(),
            smoother: Smoother::new(0.05, 2.0)?,
            player: Some(Player::new(seat.into(), seed)),
            log: Log::default(),
            seat: seat.into(),
            has_joined: false,
            others: vec![other; players.into()],
        })
    }

    /// Takes in a message from the server. A damaged one counts as lost.
    pub fn receive(&mut self, message: &[u8]) -> Result<(), Error> {
        let states: Vec<State> = postcard::from_bytes(message).unwrap_or_default();
        for (seat, (state, other)) in states.iter().zip(&mut self.others).enumerate() {
            if seat != self.seat {
                other.receive(state);
                continue;
            }
            let Scene { world, surfaces, ids, .. } = &self.scene;
            let world = &WithSurfaces::new(world, surfaces);
            let outcome =
                self.prediction.reconcile(&mut self.character, world, ids, state, own_moves)?;
            if let Some(correction) = outcome
                && std::mem::replace(&mut self.has_joined, true)
            {
                self.smoother.add(correction);
                self.log.corrections.push(correction);
            }
        }
        Ok(())
    }

    /// Runs one tick, and returns the message for the server once the player is aboard.
    pub fn tick(&mut self) -> Result<Option<Vec<u8>>, Error> {
        let Self { scene, character, prediction, player, log, has_joined, .. } = self;
        let (deck, dt) = (scene.deck_pose(), scene.rules.dt);
        if !*has_joined {
            return scene.run_tick(|on| character.step(&mut on.world, dt)).map(|()| None);
        }
        let actions = player.as_mut().map_or(0, |player| player.steer(character, &deck, dt));
        scene.run_tick(|Scene { world, ids, surfaces, .. }| {
            let command = prediction.record(character, world, ids, actions, dt)?;
            own_moves(character, command)?;
            character.step_with(world, surfaces, dt)
        })?;
        log.trail.push(scene.aboard(character));
        log.events.extend(character.events());
        self.draw(dt)?;
        Ok(Some(self.prediction.inputs().to_bytes()))
    }

    /// Does what a frame would, but measures the other players' feet instead of drawing them.
    fn draw(&mut self, seconds: f32) -> Result<(), Error> {
        self.smoother.advance(seconds)?;
        let (deck, config) = (self.scene.deck_pose(), self.character.config());
        for other in &mut self.others {
            other.advance(seconds)?;
            let Some(drawn) = other.sample(|id| (id == DECK_ID).then_some(deck)) else { continue };
            let base = drawn.position - drawn.rotation * Vector::Y * config.capsule_half_height;
            let base = deck.inverse_transform_point(base);
            if drawn.mode == Mode::Ground && OPEN_DECK.contains(&base.x) {
                self.log.foot_errors.push((base.y - config.capsule_radius - config.skin).abs());
            }
        }
        Ok(())
    }
}

impl Log {
    pub fn largest_correction(&self) -> f32 {
        self.corrections.iter().map(|correction| correction.offset.length()).fold(0.0, f32::max)
    }

    pub fn largest_foot_error(&self) -> f32 {
        self.foot_errors.iter().copied().fold(0.0, f32::max)
    }

    /// Returns the farthest that the prediction was from the server's `trail` after the same input.
    pub fn farthest_from(&self, trail: &[Snapshot]) -> f32 {
        let gaps =
            self.trail.iter().zip(trail).map(|(own, true_one)| own.position - true_one.position);
        gaps.map(Vector::length).fold(0.0, f32::max)
    }

    /// Says whether the player was told of the server's `events`, each once and in their order.
    pub fn has_seen(&self, events: &[Event]) -> bool {
        let kind = std::mem::discriminant;
        self.events.iter().map(kind).take(events.len()).eq(events.iter().map(kind))
    }
}
