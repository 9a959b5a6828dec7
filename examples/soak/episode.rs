//! One seeded run of one character, which a seed and a tick count replay exactly.

use std::fmt;

use anyhow::Result;
use fastrand::Rng;
use sealegs::rapier3d::prelude::*;
use sealegs::{CharacterConfig, CharacterController, Event, Snapshot, StepOrder};

use crate::arena::{self, HALF, Mover};
use crate::files::Level;
use crate::judge::Judge;
use crate::player::{Player, WayBack};
use crate::spawn::Floors;

pub const EPISODE_TICKS: u64 = 2000;

pub struct Failure {
    pub tick: u64,
    pub what: String,
}

/// What the soak covered.
#[derive(Default)]
pub struct Tally {
    ticks: u64,
    grounded: u64,
    riding: u64,
    crushed: u64,
    limits: u64,
    stops: u64,
    jumps_back: u64,
    distance: f64,
    deepest: f64,
}

impl Tally {
    fn add(&mut self, character: &CharacterController, before: &Snapshot, now: &Snapshot) {
        self.ticks += 1;
        self.grounded += u64::from(now.is_on_ground);
        self.riding += u64::from(now.is_on_platform);
        self.crushed += u64::from(now.is_crushed);
        self.limits += u64::from(character.events().contains(&Event::ContactLimitReached));
        self.distance += f64::from(before.position.distance(now.position));
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let share = |count: u64| 100.0 * count as f64 / self.ticks.max(1) as f64;
        write!(
            f,
            "{} ticks, {:.0} km: {:.1}% grounded, {:.1}% riding, {:.2}% crushed, {} at the contact limit; deepest overlap {:.3} mm\n\
             {} stops tested for a way back, of which {} needed a jump",
            self.ticks,
            self.distance / 1e3,
            share(self.grounded),
            share(self.riding),
            share(self.crushed),
            self.limits,
            self.deepest * 1e3,
            self.stops,
            self.jumps_back
        )
    }
}

/// A world to play in, and its judge.
struct Set {
    world: PhysicsWorld,
    movers: Vec<Mover>,
    judge: Judge,
    /// A file's floors, and the height below which a character has fallen off it.
    floors: Option<(Floors, f32)>,
}

pub struct Stage {
    origin: Vector,
    allowed_overlap: f64,
    /// A level from a file has no movers, so every episode can share it.
    shared: Option<Set>,
}

impl Stage {
    pub fn new(level: Option<Level>, offset: f32) -> Result<Self> {
        let origin = Vector::new(offset, 0.0, offset);
        // Far out, a snapshot's own rounding is a large part of a millimetre.
        let allowed_overlap = if offset > 1000.0 { 3e-3 } else { 1e-3 };
        let mut stage = Self { origin, allowed_overlap, shared: None };
        if let Some(mut level) = level {
            level.triangles.as_flattened_mut().iter_mut().for_each(|corner| *corner += origin);
            let mut world = PhysicsWorld::new();
            let collider = world.colliders.insert(level.collider()?);
            let bottom = world.colliders[collider].compute_aabb().mins.y - 3.0;
            let floors = Floors::new(&level.triangles, CharacterConfig::default().slope_max_angle);
            stage.shared =
                Some(Set { floors: Some((floors, bottom)), ..stage.set(world, Vec::new()) });
        }
        Ok(stage)
    }

    fn set(&self, mut world: PhysicsWorld, movers: Vec<Mover>) -> Set {
        world.step();
        let judge =
            Judge::new(&world, CharacterConfig::default().capsule_radius, self.allowed_overlap);
        Set { world, movers, judge, floors: None }
    }

    pub fn run(
        &mut self,
        seed: u64,
        ticks: u64,
        trace: bool,
        tally: &mut Tally,
    ) -> Result<Option<Failure>> {
        let mut rng = Rng::with_seed(seed);
        let mut generated = self.shared.is_none().then(|| {
            let (world, movers) = arena::generate(&mut rng, self.origin);
            self.set(world, movers)
        });
        let Some(set) = generated.as_mut().or(self.shared.as_mut()) else { return Ok(None) };
        let config = if rng.u8(..4) == 0 {
            CharacterConfig::platformer()
        } else {
            CharacterConfig::default()
        };
        let order = if rng.bool() { StepOrder::BeforeWorld } else { StepOrder::AfterWorld };
        let dt = 1.0 / [30.0, 60.0, 60.0, 60.0, 144.0][rng.usize(..5)];
        set.world.integration_parameters.dt = dt;
        let mut character = CharacterController::new(config, self.origin)?;
        character.set_step_order(order);
        set.spawn(&mut character, self.origin, &mut rng)?;

        let mut player = Player::new();
        for tick in 1..=ticks {
            let before = character.snapshot();
            player.play(&mut character, &mut rng, dt)?;
            let now = set.step(&mut character, order, tick as f32 * dt)?;
            tally.add(&character, &before, &now);
            if trace {
                println!(
                    "{tick} {:?} at {} moving {} crushed {} {:?} {:?}",
                    now.mode,
                    now.foot_position - self.origin,
                    now.linear_velocity,
                    now.is_crushed,
                    character.events(),
                    character.contacts()
                );
            }
            let verdict = set.judge.check(&set.world, &before, &now);
            tally.deepest = tally.deepest.max(std::mem::take(&mut set.judge.deepest));
            let way_back = player.way_back(&character, &mut set.world, dt)?;
            tally.stops += u64::from(way_back.is_some());
            tally.jumps_back += u64::from(way_back == Some(WayBack::Jumping));
            let stuck = (way_back == Some(WayBack::None)).then(|| "stuck".to_owned());
            if let Some(what) = verdict.err().map(|fault| fault.to_string()).or(stuck) {
                return Ok(Some(Failure { tick, what: format!("{what}, at {}", now.position) }));
            }
            if set.floors.as_ref().is_some_and(|(_, bottom)| now.position.y < *bottom) {
                set.spawn(&mut character, self.origin, &mut rng)?;
            }
        }
        Ok(None)
    }
}

impl Set {
    fn spawn(
        &self,
        character: &mut CharacterController,
        origin: Vector,
        rng: &mut Rng,
    ) -> Result<()> {
        if let Some((floors, _)) = &self.floors {
            return floors.place(character, &self.world, rng);
        }
        let mut anywhere = || {
            origin
                + Vector::new(rng.f32() * 2.0 - 1.0, 0.0, rng.f32() * 2.0 - 1.0) * HALF
                + Vector::Y * 6.0
        };
        let room = std::iter::repeat_with(&mut anywhere)
            .take(1000)
            .find(|&place| character.can_fit(&self.world, place));
        Ok(character.teleport(room.ok_or(anyhow::anyhow!("the generated room is full"))?)?)
    }

    fn step(
        &mut self,
        character: &mut CharacterController,
        order: StepOrder,
        time: f32,
    ) -> Result<Snapshot> {
        let dt = self.world.integration_parameters.dt;
        self.movers.iter().for_each(|mover| mover.drive(&mut self.world, time));
        if order == StepOrder::AfterWorld {
            self.world.step();
        }
        character.step(&mut self.world, dt)?;
        if order == StepOrder::BeforeWorld {
            self.world.step();
        }
        Ok(character.snapshot())
    }
}
