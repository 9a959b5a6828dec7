//! Random input, and the test for being stuck.

use std::collections::VecDeque;
use std::f32::consts::{FRAC_PI_4, TAU};

use anyhow::Result;
use fastrand::Rng;
use sealegs::rapier3d::prelude::*;
use sealegs::{CharacterController, Mode, MovementInput, Snapshot};

/// A character that stays within this many metres has not moved.
const STILL: f32 = 0.02;
/// How long a character must stay still, in seconds, before it is tested for being stuck.
const PATIENCE: f32 = 0.4;
/// The spacing of the trail that a character leaves, in metres.
const CRUMB: f32 = 0.05;
/// How far back along the trail a character must be able to walk, in crumbs.
const RETREAT: usize = 4;
/// Movers within this many metres excuse a character from the test, which holds the world still.
const MOVER_RANGE: f32 = 1.5;

/// How a character that has stopped can go back.
#[derive(Clone, Copy, PartialEq)]
pub enum WayBack {
    Walking,
    /// The character came down over a face that is too steep to walk up.
    Jumping,
    None,
}

pub struct Player {
    /// The time left before the input changes.
    hold: f32,
    /// Where the character has walked without leaving fixed ground, newest first.
    trail: VecDeque<Vector>,
    rest: Vector,
    rested: f32,
    /// The mode that the character has rested in.
    mode: Mode,
}

impl Player {
    pub fn new() -> Self {
        Self { hold: 0.0, trail: VecDeque::new(), rest: Vector::ZERO, rested: 0.0, mode: Mode::Air }
    }

    /// Now and then picks new input. Half of all headings are along an axis or a diagonal.
    pub fn play(
        &mut self,
        character: &mut CharacterController,
        rng: &mut Rng,
        dt: f32,
    ) -> Result<()> {
        self.hold -= dt;
        if self.hold > 0.0 {
            return Ok(());
        }
        self.hold = 1.5 * rng.f32().powi(2);
        let angle = if rng.bool() { f32::from(rng.u8(..8)) * FRAC_PI_4 } else { rng.f32() * TAU };
        let (x, y) = angle.sin_cos();
        let push = [0.0, 0.1, rng.f32(), 1.0, 1.0, 1.0, 1.0, 1.0][rng.usize(..8)];
        let exact = |part: f32| if part.abs() < 1e-6 { 0.0 } else { part * push };
        let input =
            MovementInput::default().with_joystick(exact(x), exact(y)).with_run(rng.u8(..4) > 0);
        character.set_movement(
            input.with_jump(rng.u8(..4) == 0).with_crouch(rng.u8(..12) == 0).with_grab(rng.bool()),
        );
        if rng.u8(..40) == 0 {
            character
                .set_velocity(Vector::from([0; 3].map(|_| f32::from(rng.i8(-5..=5)) * 2.0)))?;
            self.trail.clear();
        }
        Ok(())
    }

    /// If the character has come to a stop, finds out whether it can leave the way that it came.
    pub fn way_back(
        &mut self,
        character: &CharacterController,
        world: &mut PhysicsWorld,
        dt: f32,
    ) -> Result<Option<WayBack>> {
        let now = character.snapshot();
        if !now.is_on_ground || now.is_on_platform || now.is_crouching || is_near_mover(world, &now)
        {
            self.trail.clear();
        } else if self.trail.front().is_none_or(|last| last.distance(now.foot_position) > CRUMB) {
            self.trail.push_front(now.foot_position);
            self.trail.truncate(RETREAT);
        }
        if now.position.distance(self.rest) > STILL || now.mode != self.mode {
            (self.rest, self.rested, self.mode) = (now.position, 0.0, now.mode);
        }
        let is_due = self.rested < PATIENCE && self.rested + dt >= PATIENCE;
        self.rested += dt;
        if !is_due || is_near_mover(world, &now) {
            return Ok(None);
        }
        if now.mode == Mode::Air {
            // Hanging still in the air, the character can neither walk nor jump.
            return Ok(Some(WayBack::None));
        }
        if self.trail.len() < RETREAT {
            return Ok(None);
        }
        for (way, jumps) in [(WayBack::Walking, false), (WayBack::Jumping, true)] {
            if self.can_retreat(character.clone(), jumps, world, dt)? {
                return Ok(Some(way));
            }
        }
        Ok(Some(WayBack::None))
    }

    /// Walks a copy of the character back along the trail, crumb by crumb.
    fn can_retreat(
        &self,
        mut copy: CharacterController,
        jumps: bool,
        world: &mut PhysicsWorld,
        dt: f32,
    ) -> Result<bool> {
        let start = copy.snapshot().foot_position;
        copy.set_movement(MovementInput::default());
        let mut crumbs = self.trail.iter().peekable();
        for _ in 0..(2.0 / dt) as usize {
            let here = copy.snapshot().foot_position;
            crumbs.next_if(|crumb| (**crumb - here).with_y(0.0).length() < CRUMB);
            let Some(crumb) =
                crumbs.peek().filter(|_| (here - start).with_y(0.0).length() < 2.0 * CRUMB)
            else {
                return Ok(true);
            };
            let velocity = (**crumb - here).with_y(0.0).normalize_or_zero();
            copy.set_movement(MovementInput::default().with_velocity(velocity).with_jump(jumps));
            copy.step(world, dt)?;
        }
        Ok(false)
    }
}

fn is_near_mover(world: &PhysicsWorld, character: &Snapshot) -> bool {
    let mut movers = world.colliders.iter().filter(|(_, collider)| collider.parent().is_some());
    movers.any(|(_, mover)| {
        mover.shape().distance_to_point(mover.position(), character.position, true) < MOVER_RANGE
    })
}
