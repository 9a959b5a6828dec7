//! The slowest tick of a random walk through each level, with each of the opt-in moves.

use anyhow::Result;
use fastrand::Rng;
use sealegs::rapier3d::prelude::Vector;
use sealegs::{CharacterConfig, MovementInput};
use testbed::speed::race::{Contestant, Options};
use testbed::speed::rust_contestants::Sealegs;
use testbed::speed::scenes::{self, DT, Scene};
use testbed::speed::tails::Tails;

const CHARACTERS: usize = 100;
const TICKS: usize = 1200;
/// A character picks new input in one of this many ticks.
const PATIENCE: u8 = 40;
/// A character that falls this fast has left the level, and starts again.
const LOST_SPEED: f32 = 15.0;

type OptIn = fn(&mut CharacterConfig);

const MOVES: [(&str, OptIn); 7] = [
    ("none", |_| {}),
    ("stop at ledges", |config| config.movement.stop_at_ledges = true),
    ("flat foot", |config| config.movement.flat_foot = true),
    ("ledges", |config| (config.climb.ledges, config.climb.shimmy_speed) = (true, 1.0)),
    ("mantle", |config| config.climb.mantle_height = 1.2),
    ("wall slide and jump", |config| (config.wall.slide, config.wall.jump) = (true, true)),
    ("corner correction", |config| {
        (config.movement.corner_correction, config.jump.corner_correction) = (0.15, 0.15)
    }),
];

/// Characters that walk, run, jump, crouch and grab at random, and have no use for a scene's wishes.
struct Wanderers {
    inner: Sealegs,
    starts: Vec<Vector>,
    rng: Rng,
}

impl Wanderers {
    fn enter(scene: &Scene, opt_in: OptIn, seed: u64) -> Box<dyn Contestant> {
        let (mut inner, mut config) = (Sealegs::new(scene), CharacterConfig::default());
        opt_in(&mut config);
        for character in &mut inner.characters {
            character.set_config(config.clone()).expect("a valid config");
        }
        Box::new(Self { inner, starts: scene.starts.clone(), rng: Rng::with_seed(seed) })
    }
}

impl Contestant for Wanderers {
    fn prepare(&mut self, _: &[Vector]) {
        let Self { inner, starts, rng } = self;
        for (character, start) in inner.characters.iter_mut().zip(starts) {
            if character.snapshot().linear_velocity.y < -LOST_SPEED {
                character.teleport(*start).expect("a finite start");
                character.set_velocity(Vector::ZERO).expect("a finite velocity");
            }
            if rng.u8(..PATIENCE) == 0 {
                let (x, y) = (std::f32::consts::TAU * rng.f32()).sin_cos();
                let [walks, jumps, crouches, grabs] = [3, 5, 10, 2].map(|odds| rng.u8(..odds) == 0);
                let input = MovementInput::default().with_joystick(x, y).with_run(!walks);
                character
                    .set_movement(input.with_jump(jumps).with_crouch(crouches).with_grab(grabs));
            }
        }
    }

    fn step_characters(&mut self, first: usize, wishes: &[Vector]) {
        for character in &mut self.inner.characters[first..][..wishes.len()] {
            character.step(&mut self.inner.world, DT).expect("a valid step");
        }
    }

    fn step_world(&mut self) {
        self.inner.step_world();
    }

    fn character(&mut self, index: usize) -> (Vector, bool) {
        self.inner.character(index)
    }
}

/// Prints a row for each level and each move whose name contains `filter`.
pub fn run(filter: &str, options: &Options) -> Result<()> {
    println!(
        "\n| Level | Opt-in move | Mean, ns | 99.9%, ns | Slowest, ns | Slowest over mean | At |"
    );
    println!("| --- | --- | --: | --: | --: | --: | --- |");
    for path in &options.level {
        let scene = &scenes::from_file(path, CHARACTERS, options.seed)?;
        for (name, opt_in) in MOVES.into_iter().filter(|(name, _)| name.contains(filter)) {
            let enter = || Wanderers::enter(scene, opt_in, options.seed);
            let Tails { mean, rare, slowest, place } = Tails::measure(scene, enter, TICKS, options);
            let (level, ratio) = (&scene.name, slowest / mean);
            println!(
                "| {level} | {name} | {mean:.0} | {rare:.0} | {slowest:.0} | {ratio:.0} | {place:.1} |"
            );
        }
    }
    Ok(())
}
