//! One seeded run of one character, which a seed and a tick count replay exactly.

use anyhow::Result;
use fastrand::Rng;
use sealegs::rapier3d::prelude::*;
use sealegs::{CharacterConfig, CharacterController, Snapshot, StepOrder};

use crate::arena::{self, Arena, HALF};
use crate::cast::{Cast, random_pace};
use crate::holds::Holds;
use crate::player::Player;
use crate::progress::Progress;
use crate::tally::Tally;
use crate::twins::{Likeness, Twin, Twins, Walk};
use crate::watch::Watch;
use crate::way_back::{MOVER_RANGE, Trail, WayBack};
use crate::{calls, crowd, energy, monkey};
use testbed::files::Level;
use testbed::judge::Judge;
use testbed::spawn::Floors;

pub const EPISODE_TICKS: u64 = 2000;
/// The mean number of ticks of walking between two comparisons of twins.
const TWIN_INTERVAL: u32 = 400;

pub struct Failure {
    pub tick: u64,
    pub what: String,
}

/// A world to play in, and its judge.
struct Set {
    arena: Arena,
    judge: Judge,
    /// A file's floors, and the height below which a character has fallen off it.
    floors: Option<(Floors, f32)>,
    /// The level's other forms, once they have been needed.
    twins: Option<Twins>,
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
        Set { arena, judge, floors: None, twins: None }
    }

    pub fn run(
        &mut self,
        cast: Cast,
        seed: u64,
        ticks: u64,
        watch: &mut Watch,
        tally: &mut Tally,
    ) -> Result<Option<Failure>> {
        let (mut rng, origin, margin) = (Rng::with_seed(seed), self.origin, self.allowed_overlap);
        match cast {
            _ if self.shared.is_some() => {}
            Cast::Solo | Cast::Walk | Cast::Calls => {}
            Cast::Crowd => return crowd::run(&mut rng, origin, margin, ticks, watch, tally),
            Cast::Monkey => return monkey::run_alone(&mut rng, ticks, watch),
            Cast::Client => return monkey::run_as_client(&mut rng, ticks, watch),
            Cast::Loose => return energy::run(&mut rng, ticks, watch, tally),
        }
        let mut generated =
            self.shared.is_none().then(|| self.set(arena::generate(&mut rng, self.origin, cast)));
        let Some(set) = generated.as_mut().or(self.shared.as_mut()) else { return Ok(None) };
        let mut episode = Episode::new(set, cast, origin, margin, rng)?;
        if watch.traces {
            println!("{:?}", episode.character.config());
        }
        watch.begin(&mut episode.character)?;
        let mut failure = None;
        for tick in 1..=ticks {
            let verdict = episode.tick(tick, tally)?;
            let (character, now) = (&episode.character, episode.character.snapshot());
            if watch.traces {
                let (feet, velocity) = (now.foot_position - self.origin, now.linear_velocity);
                let (events, contacts) = (character.events(), character.contacts());
                let (mode, is_crushed) = (now.mode, now.is_crushed);
                println!(
                    "{tick} {mode:?} at {feet} moving {velocity} crushed {is_crushed} {events:?} {contacts:?}"
                );
            }
            if let Some(what) = verdict {
                failure = Some(Failure { tick, what: format!("{what}, at {}", now.position) });
                break;
            }
        }
        watch.end(episode.character);
        Ok(failure)
    }
}

struct Episode<'a> {
    set: &'a mut Set,
    cast: Cast,
    origin: Vector,
    margin: f64,
    rng: Rng,
    order: StepOrder,
    character: CharacterController,
    player: Player,
    trail: Trail,
    holds: Holds,
    progress: Progress,
}

impl<'a> Episode<'a> {
    fn new(
        set: &'a mut Set,
        cast: Cast,
        origin: Vector,
        margin: f64,
        mut rng: Rng,
    ) -> Result<Self> {
        let (config, makes_own_moves) = cast.character(&mut rng);
        let mut character = CharacterController::new(config, origin)?;
        let (dt, order) = random_pace(&mut rng);
        character.set_step_order(order);
        set.judge.radius = f64::from(character.config().capsule_radius);
        set.arena.world.integration_parameters.dt = dt;
        // A character would fall out of a level from a file, since those are open.
        let turns_gravity = set.floors.is_none() && rng.u8(..5) == 0 && cast != Cast::Walk;
        let (mut player, trail) = (Player::new(turns_gravity, makes_own_moves), Trail::new());
        player.mostly_walks = cast == Cast::Walk;
        let mut episode = Self {
            set,
            cast,
            origin,
            margin,
            rng,
            order,
            character,
            player,
            trail,
            holds: Holds::default(),
            progress: Progress::new(margin),
        };
        episode.spawn().map(|()| episode)
    }

    fn spawn(&mut self) -> Result<()> {
        let Self { set, character, rng, .. } = self;
        // With a locked axis, a character that starts turned by its gravity may have no way out.
        (self.player.walk, set.judge.may_lack_room) =
            (None, character.config().movement.locked_axis.is_some());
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
        if self.cast == Cast::Walk
            && self.rng.u32(..TWIN_INTERVAL) == 0
            && let Some(fault) = self.judge_twins(tally)?
        {
            return Ok(Some(fault));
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
        let fault = fault.or(stuck).or(self.holds.judge(now.mode, self.player.holds_grab, dt));
        match fault.or(self.judge_progress(&before, &now, tally)) {
            None => self.make_calls(&now),
            fault => Ok(fault),
        }
    }

    /// Now and then makes public calls between two ticks, and returns what went wrong in them.
    fn make_calls(&mut self, now: &Snapshot) -> Result<Option<String>> {
        let makes_calls =
            self.cast == Cast::Calls || (self.player.makes_own_moves && !now.is_crushed);
        if !makes_calls || self.rng.u8(..50) != 0 {
            return Ok(None);
        }
        let Self { character, set: Set { arena, judge, .. }, rng, origin, .. } = self;
        self.trail.clear();
        self.player.walk = None;
        match self.cast {
            Cast::Calls => calls::make_several(character, arena, judge, *origin, rng),
            _ => calls::make_query(character, arena, judge, rng),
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

    /// Compares a steady walk over fixed ground with that of the reference walker.
    fn judge_progress(
        &mut self,
        before: &Snapshot,
        now: &Snapshot,
        tally: &mut Tally,
    ) -> Option<String> {
        // The reference walker knows none of the settings that change a walk.
        let movement = &self.character.config().movement;
        let is_plain = !(movement.flat_foot || movement.steep_momentum)
            && self.set.arena.is_plain_near(now.position, MOVER_RANGE);
        // A mover can leave the character with a velocity of its own, which is braked slowly.
        let velocity = self.player.walk.take().filter(|_| is_plain && !before.is_crushed)?;
        // A fall can leave it with one too.
        let is_thrown = !before.is_on_ground && now.relative_velocity.distance(velocity) > 0.01;
        self.player.walk = (!is_thrown).then_some(velocity);
        // A jump that was pressed before the walk began may still be waiting for the ground.
        (before.is_on_ground && !now.just_jumped).then_some(())?;
        tally.judged += 1;
        let (terrain, asked) = (&self.set.judge.terrain, velocity * self.dt());
        self.progress.judge(terrain, self.character.config(), [before, now], asked)
    }

    /// Compares the present walk, made afresh from here, with its three twins.
    fn judge_twins(&mut self, tally: &mut Tally) -> Result<Option<String>> {
        let (now, dt) = (self.character.snapshot(), self.dt());
        let Some(velocity) = self.player.walk.filter(|_| now.is_on_ground && !now.is_crouching)
        else {
            return Ok(None);
        };
        let twins = match &mut self.set.twins {
            Some(twins) => twins,
            none => none.insert(Twins::of(&self.set.arena, self.origin)?),
        };
        let (config, start) = (self.character.config().clone(), now.position - self.origin);
        let first = twins.settle(Walk { config, start, velocity, dt })?;
        let paced = first.at_random_pace(&mut self.rng);
        for (twin, second) in
            [(Twin::Mirrored, &first), (Twin::Recut, &first), (Twin::Paced, &paced)]
        {
            tally.twins += 1;
            match twins.compare(&first, second, twin)? {
                Likeness::Same => {}
                Likeness::Tie => tally.ties += 1,
                Likeness::Apart(apart) => {
                    return Ok(Some(format!(
                        "a walk {first} ends {apart:.3} m from its twin, {twin:?} {second}"
                    )));
                }
            }
        }
        Ok(None)
    }
}
