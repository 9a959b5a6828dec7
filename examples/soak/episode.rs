//! One seeded run of one character, which a seed and a tick count replay exactly.

use anyhow::Result;
use fastrand::Rng;
use sealegs::rapier3d::prelude::*;
use sealegs::{CharacterConfig, CharacterController, Mode, Snapshot, StepOrder};

use crate::arena::{self, Arena, HALF};
use crate::files::Level;
use crate::judge::Judge;
use crate::player::Player;
use crate::spawn::Floors;
use crate::tally::Tally;
use crate::walker::Walker;
use crate::way_back::{MOVER_RANGE, Trail, WayBack};
use crate::{crowd, energy, own_moves};

pub const EPISODE_TICKS: u64 = 2000;
/// The longest that a climb over a ledge may last, in seconds. The slowest takes under 2.
const LONGEST_CLIMB: f32 = 3.0;
/// The most ticks in a row for which a walker may be held back with nothing in its way.
const MAX_HELD_TICKS: u32 = 4;

pub struct Failure {
    pub tick: u64,
    pub what: String,
}

/// The kinds of episode.
#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub enum Cast {
    /// One character in a room.
    Solo,
    /// Several characters in a room, perhaps among loose bodies.
    Crowd,
    /// One idle character on loose bodies and joints.
    Loose,
}

impl Cast {
    pub fn of_seed(seed: u64) -> Self {
        match seed % 8 {
            6 => Self::Crowd,
            7 => Self::Loose,
            _ => Self::Solo,
        }
    }
}

/// A world to play in, and its judge.
struct Set {
    arena: Arena,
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
            let mut arena = Arena::default();
            let collider = arena.world.colliders.insert(level.collider()?);
            let bottom = arena.world.colliders[collider].compute_aabb().mins.y - 3.0;
            let floors = Floors::new(&level, CharacterConfig::default().slope_max_angle);
            stage.shared = Some(Set { floors: Some((floors, bottom)), ..stage.set(arena) });
        }
        Ok(stage)
    }

    fn set(&self, mut arena: Arena) -> Set {
        arena.world.step();
        let (is_solid, radius) =
            (|handle| arena.is_solid(handle), CharacterConfig::default().capsule_radius);
        let judge = Judge::among(&arena.world, is_solid, radius, self.allowed_overlap);
        Set { arena, judge, floors: None }
    }

    pub fn run(
        &mut self,
        cast: Cast,
        seed: u64,
        ticks: u64,
        trace: bool,
        tally: &mut Tally,
    ) -> Result<Option<Failure>> {
        let mut rng = Rng::with_seed(seed);
        match cast {
            _ if self.shared.is_some() => {}
            Cast::Solo => {}
            Cast::Crowd => {
                return crowd::run(
                    &mut rng,
                    self.origin,
                    self.allowed_overlap,
                    ticks,
                    trace,
                    tally,
                );
            }
            Cast::Loose => return energy::run(&mut rng, ticks, trace, tally),
        }
        let mut generated =
            self.shared.is_none().then(|| self.set(arena::generate(&mut rng, self.origin)));
        let Some(set) = generated.as_mut().or(self.shared.as_mut()) else { return Ok(None) };
        let mut episode = Episode::new(set, self.origin, self.allowed_overlap, rng)?;
        if trace {
            println!("{:?}", episode.character.config());
        }
        for tick in 1..=ticks {
            let verdict = episode.tick(tick, tally)?;
            let (character, now) = (&episode.character, episode.character.snapshot());
            if trace {
                let (feet, velocity) = (now.foot_position - self.origin, now.linear_velocity);
                let (events, contacts) = (character.events(), character.contacts());
                let (mode, is_crushed) = (now.mode, now.is_crushed);
                println!(
                    "{tick} {mode:?} at {feet} moving {velocity} crushed {is_crushed} {events:?} {contacts:?}"
                );
            }
            if let Some(what) = verdict {
                return Ok(Some(Failure { tick, what: format!("{what}, at {}", now.position) }));
            }
        }
        Ok(None)
    }
}

/// Returns one of the presets, or a character of another build.
pub fn random_config(rng: &mut Rng) -> CharacterConfig {
    let built = |radius, half_height, step| {
        let config = CharacterConfig::third_person().with_capsule_radius(radius);
        config.with_capsule_half_height(half_height).with_step_height(step).with_snap_distance(step)
    };
    match rng.u8(..8) {
        0 | 1 => CharacterConfig::platformer(),
        2 => CharacterConfig::third_person(),
        3 => built(0.2, 0.35, 0.35).with_skin(0.01),
        4 => built(0.45, 0.45, 0.4).with_slope_max_angle(0.9),
        _ => CharacterConfig::default(),
    }
}

/// Returns a time step and a step order.
pub fn random_pace(rng: &mut Rng) -> (f32, StepOrder) {
    let order = if rng.bool() { StepOrder::BeforeWorld } else { StepOrder::AfterWorld };
    (1.0 / [30.0, 60.0, 60.0, 60.0, 144.0][rng.usize(..5)], order)
}

struct Episode<'a> {
    set: &'a mut Set,
    origin: Vector,
    margin: f64,
    rng: Rng,
    order: StepOrder,
    character: CharacterController,
    player: Player,
    trail: Trail,
    /// How long the present climb over a ledge has lasted.
    climbed: f32,
    /// For how many ticks in a row the character has been held back with nothing in its way.
    held_ticks: u32,
}

impl<'a> Episode<'a> {
    fn new(set: &'a mut Set, origin: Vector, margin: f64, mut rng: Rng) -> Result<Self> {
        let (mut config, makes_own_moves) = (random_config(&mut rng), rng.u8(..3) == 0);
        if makes_own_moves && rng.bool() {
            own_moves::opt_in(&mut config, &mut rng);
        }
        let mut character = CharacterController::new(config, origin)?;
        let (dt, order) = random_pace(&mut rng);
        character.set_step_order(order);
        set.judge.radius = f64::from(character.config().capsule_radius);
        set.arena.world.integration_parameters.dt = dt;
        // A character would fall out of a level from a file, since those are open.
        let turns_gravity = set.floors.is_none() && rng.u8(..5) == 0;
        let (player, trail) = (Player::new(turns_gravity, makes_own_moves), Trail::new());
        let mut episode = Self {
            set,
            origin,
            margin,
            rng,
            order,
            character,
            player,
            trail,
            climbed: 0.0,
            held_ticks: 0,
        };
        episode.spawn().map(|()| episode)
    }

    fn spawn(&mut self) -> Result<()> {
        let Self { set, character, rng, .. } = self;
        self.player.walk = None;
        if let Some((floors, _)) = &set.floors {
            return floors.place(character, &set.arena.world, rng);
        }
        let mut across = || (rng.f32() * 2.0 - 1.0) * HALF;
        let room = std::iter::repeat_with(|| self.origin + Vector::new(across(), 6.0, across()))
            .take(1000)
            .find(|&place| character.can_fit(&set.arena.world, place));
        Ok(character.teleport(room.ok_or(anyhow::anyhow!("the generated room is full"))?)?)
    }

    /// Plays one tick, and returns what went wrong in it, if anything did.
    fn tick(&mut self, tick: u64, tally: &mut Tally) -> Result<Option<String>> {
        let height = self.character.snapshot().position.y;
        let has_fallen_out = self.set.floors.as_ref().is_some_and(|(_, bottom)| height < *bottom);
        // A seat may have taken the character anywhere, so it starts afresh on leaving one.
        if has_fallen_out || (self.character.seat().is_some() && self.player.is_due(self.dt())) {
            self.character.dismount();
            self.spawn()?;
        }
        if self.player.play(&mut self.character, &self.set.arena, &mut self.rng)? {
            self.trail.clear();
        }
        let (before, dt) = (self.character.snapshot(), self.dt());
        let now = self.step(tick as f32 * dt)?;
        tally.add(&self.character, &before, &now);

        let Set { arena, judge, .. } = self.set;
        if let Some((body, seat)) = self.character.seat() {
            judge.skip(&arena.world);
            let error =
                now.position.distance(*arena.world.bodies[body].position() * seat.translation);
            return Ok(
                (f64::from(error) > self.margin).then(|| format!("is {error} m from its seat"))
            );
        }
        let fault = judge.check(&arena.world, &before, &now).err().map(|fault| fault.to_string());
        tally.deepest = tally.deepest.max(std::mem::take(&mut judge.deepest));
        if self.player.gravity.is_some() || self.player.is_in_own_move {
            self.trail.clear();
        }
        let way_back = self.trail.way_back(&self.character, arena, dt)?;
        tally.stops += u64::from(way_back.is_some());
        tally.other_ways += u64::from(way_back.is_some_and(|way| way != WayBack::Walking));
        let stuck = (way_back == Some(WayBack::None)).then(|| "stuck".to_owned());
        let fault = fault.or(stuck).or(self.judge_hold(&now));
        match fault.or(self.judge_progress(&before, &now, tally)) {
            None if self.player.makes_own_moves && !now.is_crushed && self.rng.u8(..50) == 0 => {
                let Self { character, set, rng, .. } = self;
                self.trail.clear();
                self.player.walk = None;
                own_moves::call_between_steps(character, &set.arena, &mut set.judge, rng)
            }
            fault => Ok(fault),
        }
    }

    fn dt(&self) -> f32 {
        self.set.arena.world.integration_parameters.dt
    }

    fn step(&mut self, time: f32) -> Result<Snapshot> {
        let arena = &mut self.set.arena;
        arena.movers.iter().for_each(|mover| mover.drive(&mut arena.world, time));
        if self.order == StepOrder::AfterWorld {
            arena.world.step();
        }
        arena.step_character(&mut self.character)?;
        if self.order == StepOrder::BeforeWorld {
            arena.world.step();
        }
        Ok(self.character.snapshot())
    }

    fn judge_hold(&mut self, now: &Snapshot) -> Option<String> {
        self.climbed = if now.mode == Mode::LedgeClimb { self.climbed + self.dt() } else { 0.0 };
        let needs_grab = matches!(now.mode, Mode::LedgeHang | Mode::Ladder);
        let is_endless = self.climbed > LONGEST_CLIMB || (needs_grab && !self.player.holds_grab);
        is_endless.then(|| format!("its {:?} does not end", now.mode))
    }

    /// Compares a steady walk over fixed ground with that of the reference walker.
    fn judge_progress(
        &mut self,
        before: &Snapshot,
        now: &Snapshot,
        tally: &mut Tally,
    ) -> Option<String> {
        // The reference walker knows none of the settings that change a walk.
        let movement = &self.character.config().movement;
        let is_plain = !(movement.stop_at_ledges || movement.flat_foot || movement.steep_momentum)
            && self.set.arena.is_plain_near(now.position, MOVER_RANGE);
        // A mover can leave the character with a velocity of its own, which is braked slowly.
        let velocity = self.player.walk.take().filter(|_| is_plain && !before.is_crushed)?;
        // A fall can leave it with one too.
        let is_thrown = !before.is_on_ground && now.relative_velocity.distance(velocity) > 0.01;
        self.player.walk = (!is_thrown).then_some(velocity);
        // A jump that was pressed before the walk began may still be waiting for the ground.
        (before.is_on_ground && !now.just_jumped).then_some(())?;
        tally.judged += 1;
        let walker = Walker::new(&self.set.judge.terrain, self.character.config(), self.margin);
        let is_held = walker.is_held_back(before, now, velocity * self.dt());
        self.held_ticks = if is_held { self.held_ticks + 1 } else { 0 };
        if self.held_ticks > MAX_HELD_TICKS {
            return Some("is held back with nothing in its way".to_owned());
        }
        walker.judge(before, now, velocity * self.dt()).err().map(|stumble| stumble.to_string())
    }
}
