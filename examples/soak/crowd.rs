//! An episode of several characters with bodies in one generated room, perhaps among loose bodies.

use anyhow::Result;
use fastrand::Rng;
use sealegs::rapier3d::prelude::*;
use sealegs::{CharacterController, MovementInput, Snapshot, StepOrder, step_all, step_all_with};

use crate::arena::{self, Arena, HALF};
use crate::cast::{Cast, random_config, random_pace};
use crate::episode::Failure;
use crate::overlaps::{self, Step};
use crate::player::Player;
use crate::tally::Tally;
use crate::watch::Watch;
use crate::way_back::MOVER_RANGE;
use testbed::judge::Judge;

/// How long after a mover or a loose body was near a character it may still be pressed by others, in
/// seconds.
const RECOVERY_TIME: f32 = 1.0;
/// Two characters whose capsules are nearer than this, in metres, press each other. It is most of a
/// skin.
const PRESSED_GAP: f64 = 0.014;
/// How long the crowd keeps to one plan, in seconds.
const PLAN_TIME: f32 = 4.0;

/// What one character is doing.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    Wandering,
    Gathering,
    Idle,
}

/// What the soak keeps beside each controller.
struct Member {
    player: Player,
    judge: Judge,
    role: Role,
    /// The time since something other than a character could have pushed it.
    undisturbed: f32,
    /// The speed of the fastest body near it after the last tick, which the next tick may stop.
    body_speed: f32,
    /// Whether it has been thrown or teleported in this tick.
    is_displaced: bool,
}

struct Crowd {
    arena: Arena,
    characters: Vec<CharacterController>,
    members: Vec<Member>,
    order: StepOrder,
    meeting_place: Vector,
    margin: f64,
}

/// Plays `ticks` ticks in a room around `origin`, where an overlap of `margin` is allowed.
pub fn run(
    rng: &mut Rng,
    origin: Vector,
    margin: f64,
    ticks: u64,
    watch: &mut Watch,
    tally: &mut Tally,
) -> Result<Option<Failure>> {
    let mut crowd = Crowd::new(rng, origin, margin)?;
    let dt = crowd.arena.world.integration_parameters.dt;
    crowd.characters.iter_mut().try_for_each(|character| watch.begin(character))?;
    let mut failure = None;
    for tick in 1..=ticks {
        if tick % (PLAN_TIME / dt) as u64 == 1 {
            crowd.plan(rng);
        }
        let seen = crowd.snapshots();
        crowd.steer(rng)?;
        let before = crowd.snapshots();
        crowd.step(tick as f32 * dt)?;
        let now = crowd.snapshots();
        tally.add_crowd(&crowd.characters);
        for (index, (character, now)) in
            crowd.characters.iter().zip(&now).enumerate().filter(|_| watch.traces)
        {
            let (feet, contacts) = (now.foot_position - origin, character.contacts());
            println!(
                "{tick} #{index} {:?} at {feet} moving {} {contacts:?}",
                now.mode, now.linear_velocity
            );
        }
        if let Some(what) = crowd.judge([&seen, &before, &now], tally) {
            failure = Some(Failure { tick, what });
            break;
        }
    }
    crowd.characters.into_iter().for_each(|character| watch.end(character));
    Ok(failure)
}

impl Crowd {
    fn new(rng: &mut Rng, origin: Vector, margin: f64) -> Result<Self> {
        let (mut arena, (dt, order)) =
            (arena::generate(rng, origin, Cast::Crowd), random_pace(rng));
        arena.world.integration_parameters.dt = dt;
        arena.world.step();
        let (mut characters, mut members) = (Vec::new(), Vec::new());
        for _ in 0..rng.u8(3..12) {
            let mut config = random_config(rng);
            config.characters.stand_on = rng.u8(..4) == 0;
            config.characters.shove_speed = if rng.u8(..4) == 0 { 2.0 } else { 0.0 };
            let judge = Judge::among(
                &arena.world,
                |handle| arena.is_solid(handle),
                config.capsule_radius,
                margin,
            );
            members.push(Member {
                player: Player::new(false, false),
                judge,
                role: Role::Idle,
                undisturbed: 0.0,
                body_speed: 0.0,
                is_displaced: true,
            });
            characters.push(CharacterController::new(config, origin)?);
        }
        let mut across = || (rng.f32() * 2.0 - 1.0) * HALF;
        let mut places = std::iter::repeat_with(|| origin + Vector::new(across(), 6.0, across()));
        for character in &mut characters {
            let room =
                places.by_ref().take(1000).find(|&place| character.can_fit(&arena.world, place));
            character.teleport(room.ok_or(anyhow::anyhow!("the generated room is full"))?)?;
            character.set_step_order(order);
            character.attach_body(&mut arena.world);
        }
        for _ in 0..rng.u8(..12).saturating_sub(6) {
            arena.drop_loose_body(rng, origin);
        }
        Ok(Self { arena, characters, members, order, meeting_place: origin, margin })
    }

    /// Picks a new place to meet, where one of the characters is, and gives each a new role.
    fn plan(&mut self, rng: &mut Rng) {
        self.meeting_place =
            self.characters[rng.usize(..self.characters.len())].snapshot().position;
        for member in &mut self.members {
            member.role =
                [Role::Wandering, Role::Gathering, Role::Gathering, Role::Idle][rng.usize(..4)];
        }
    }

    fn steer(&mut self, rng: &mut Rng) -> Result<()> {
        for (character, member) in self.characters.iter_mut().zip(&mut self.members) {
            let way = (self.meeting_place - character.snapshot().position).normalize_or_zero();
            let input = MovementInput::default();
            match member.role {
                // The others do not see where a character has teleported to until the next tick.
                Role::Wandering if member.player.play(character, &self.arena, rng)? => {
                    (member.undisturbed, member.is_displaced) = (0.0, true)
                }
                Role::Wandering => {}
                Role::Gathering => {
                    let input = input.with_joystick(way.x, -way.z).with_run(true);
                    character.set_movement(input.with_jump(rng.u8(..100) == 0));
                }
                Role::Idle => character.set_movement(input),
            }
        }
        Ok(())
    }

    fn step(&mut self, time: f32) -> Result<()> {
        let Arena { world, surfaces, movers, .. } = &mut self.arena;
        let dt = world.integration_parameters.dt;
        movers.iter().for_each(|mover| mover.drive(world, time));
        if self.order == StepOrder::AfterWorld {
            world.step();
        }
        match surfaces {
            Some(surfaces) => step_all_with(&mut self.characters, world, surfaces, dt)?,
            None => step_all(&mut self.characters, world, dt)?,
        }
        if self.order == StepOrder::BeforeWorld {
            world.step();
        }
        Ok(())
    }

    fn snapshots(&self) -> Vec<Snapshot> {
        self.characters.iter().map(CharacterController::snapshot).collect()
    }

    /// Returns what went wrong in the tick from `before` to `now`, if anything did. The last tick left the
    /// characters as they are `seen`.
    fn judge(
        &mut self,
        [seen, before, now]: [&[Snapshot]; 3],
        tally: &mut Tally,
    ) -> Option<String> {
        let dt = self.arena.world.integration_parameters.dt;
        let bodies: Vec<_> = self.characters.iter().filter_map(CharacterController::body).collect();
        let mut steps = Vec::new();
        for (index, member) in self.members.iter_mut().enumerate() {
            if let Err(fault) = member.judge.check(&self.arena.world, &before[index], &now[index]) {
                return Some(format!("character {index}: {fault}, at {}", now[index].position));
            }
            // A head that it stands on, or may stand on, moves it as a mover would.
            let (own, stands_on) =
                (&now[index], self.characters[index].config().characters.stand_on);
            let is_over = |other: &Snapshot| {
                other.position.y < own.foot_position.y
                    && other.position.distance(own.foot_position) < MOVER_RANGE
            };
            let is_carried = own.is_on_platform || (stands_on && now.iter().any(is_over));
            // One that stands up may take the space that another enters in the same tick.
            let has_grown = own.half_height > before[index].half_height;
            let pushed = self.arena.fastest_body_near(own.position, MOVER_RANGE, &bodies);
            let (is_calm, speed) =
                (!(is_carried || has_grown || pushed.is_some()), pushed.unwrap_or(0.0));
            let (config, body) = (self.characters[index].config(), self.characters[index].body());
            steps.push(Step {
                seen: seen[index],
                before: before[index],
                now: *own,
                radius: config.capsule_radius,
                skin: config.skin,
                is_idle: member.role == Role::Idle && config.characters == Default::default(),
                body_speed: std::mem::replace(&mut member.body_speed, speed).max(speed),
                is_displaced: std::mem::take(&mut member.is_displaced),
                stands_on_heads: stands_on,
                body,
            });
            member.undisturbed = if is_calm { member.undisturbed + dt } else { 0.0 };
        }
        if let Some(fault) = overlaps::judge(&steps, dt, self.margin) {
            return Some(fault);
        }
        self.spread_disturbances(&steps, now);
        let mut judged = (0..now.len()).filter(|&index| self.is_left_alone(now, index));
        tally.judged_steps += judged.clone().count() as u64;
        judged.find_map(|index| overlaps::judge_calm(&steps, index, self.margin))
    }

    /// Passes each disturbance on to the characters near it that are pressed together. It lasts for
    /// as long as they are, which in a squeezed group can be several seconds.
    fn spread_disturbances(&mut self, steps: &[Step], at: &[Snapshot]) {
        let all = 0..at.len();
        let pairs = all.clone().flat_map(|one| all.clone().map(move |other| [one, other]));
        for [one, other] in pairs.filter(|[one, other]| one != other) {
            if steps[one].overlaps(&steps[other])[1] > -PRESSED_GAP && !self.is_left_alone(at, one)
            {
                (self.members[one].undisturbed, self.members[other].undisturbed) = (0.0, 0.0);
            }
        }
    }

    /// Says whether nothing has lately pushed a character, or any that is near it.
    fn is_left_alone(&self, at: &[Snapshot], index: usize) -> bool {
        let is_far = |other: &Snapshot| other.position.distance(at[index].position) >= MOVER_RANGE;
        at.iter()
            .zip(&self.members)
            .all(|(other, it)| is_far(other) || it.undisturbed > RECOVERY_TIME)
    }
}
