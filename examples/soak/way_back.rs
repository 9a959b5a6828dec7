//! The test for being stuck: a character that has stopped must be able to leave as it came.

use std::collections::VecDeque;
use std::f32::consts::TAU;

use anyhow::Result;
use sealegs::rapier3d::prelude::*;
use sealegs::{CharacterController, Mode, MovementInput};

use crate::arena::Arena;

/// A character that stays within this many metres has not moved.
const STILL: f32 = 0.02;
/// How long a character must stay still, in seconds, before it is tested for being stuck.
const PATIENCE: f32 = 0.4;
/// The spacing of the trail that a character leaves, in metres.
const CRUMB: f32 = 0.05;
/// How far back along the trail a character must be able to walk, in crumbs.
const RETREAT: usize = 4;
/// Movers and one-way decks within this many metres excuse a character from the test.
pub const MOVER_RANGE: f32 = 1.8;

/// How a character that has stopped can go back.
#[derive(Clone, Copy, PartialEq)]
pub enum WayBack {
    Walking,
    /// The character came down over a face that is too steep to walk up.
    Jumping,
    /// The character came down into a corner, and has to get out of it some other way.
    Elsewhere,
    None,
}

pub struct Trail {
    /// Where the character has walked without leaving fixed ground, newest first.
    crumbs: VecDeque<Vector>,
    rest: Vector,
    rested: f32,
    /// The mode that the character has rested in.
    mode: Mode,
}

impl Trail {
    pub fn new() -> Self {
        Self { crumbs: VecDeque::new(), rest: Vector::ZERO, rested: 0.0, mode: Mode::Air }
    }

    /// Forgets the way that the character came, after it has been thrown or teleported.
    pub fn clear(&mut self) {
        *self = Self::new();
    }

    /// If the character has come to a stop, finds out whether it can leave the way that it came.
    pub fn way_back(
        &mut self,
        character: &CharacterController,
        arena: &mut Arena,
        dt: f32,
    ) -> Result<Option<WayBack>> {
        let now = character.snapshot();
        let is_excused = now.up_axis != Vector::Y
            || now.is_crushed
            || !arena.is_plain_near(now.position, MOVER_RANGE);
        if !now.is_on_ground || now.is_on_platform || now.is_crouching || is_excused {
            self.crumbs.clear();
        } else if self.crumbs.front().is_none_or(|last| last.distance(now.foot_position) > CRUMB) {
            self.crumbs.push_front(now.foot_position);
            self.crumbs.truncate(RETREAT);
        }
        if now.position.distance(self.rest) > STILL || now.mode != self.mode {
            (self.rest, self.rested, self.mode) = (now.position, 0.0, now.mode);
        }
        let is_due = self.rested < PATIENCE && self.rested + dt >= PATIENCE;
        self.rested += dt;
        if !is_due || is_excused {
            return Ok(None);
        }
        if now.mode == Mode::Air {
            // Hanging still in the air, the character can neither walk nor jump.
            return Ok((!comes_down(character.clone(), arena, dt)?).then_some(WayBack::None));
        }
        if self.crumbs.len() < RETREAT {
            return Ok(None);
        }
        // Stopping at a ledge is meant to hold the character back.
        let (mut config, character) = (character.config().clone(), &mut character.clone());
        (config.movement.stop_at_ledges, config.crouch.stop_at_ledges) = (false, false);
        character.set_config(config)?;
        for way in [WayBack::Walking, WayBack::Jumping] {
            if self.can_retreat(character.clone(), way, arena, dt)? {
                return Ok(Some(way));
            }
        }
        let gets_out = can_get_out(character, arena, dt)?;
        Ok(Some(if gets_out { WayBack::Elsewhere } else { WayBack::None }))
    }

    /// Walks a copy of the character back along the trail, crumb by crumb.
    fn can_retreat(
        &self,
        mut copy: CharacterController,
        way: WayBack,
        arena: &mut Arena,
        dt: f32,
    ) -> Result<bool> {
        let start = copy.snapshot().foot_position;
        copy.set_movement(MovementInput::default());
        let mut crumbs = self.crumbs.iter().peekable();
        for _ in 0..(2.0 / dt) as usize {
            let here = copy.snapshot().foot_position;
            crumbs.next_if(|crumb| (**crumb - here).with_y(0.0).length() < CRUMB);
            let Some(crumb) =
                crumbs.peek().filter(|_| (here - start).with_y(0.0).length() < 2.0 * CRUMB)
            else {
                return Ok(true);
            };
            let velocity = (**crumb - here).with_y(0.0).normalize_or_zero();
            let input = MovementInput::default().with_velocity(velocity);
            copy.set_movement(input.with_jump(way == WayBack::Jumping));
            arena.step_character(&mut copy)?;
        }
        Ok(false)
    }
}

/// Says whether a character that is still in the air lands or falls on, given more time. It may
/// only be balanced on a ridge for a moment.
fn comes_down(mut copy: CharacterController, arena: &mut Arena, dt: f32) -> Result<bool> {
    let start = copy.snapshot().position.y;
    for _ in 0..(2.0 / dt) as usize {
        arena.step_character(&mut copy)?;
        if copy.snapshot().mode != Mode::Air || copy.snapshot().position.y < start - 2.0 * CRUMB {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Says whether the character gets a metre away within two seconds, along any of sixteen headings.
/// It may jump or crouch, since a hollow in rough ground can be too steep or too low to walk out
/// of.
fn can_get_out(character: &CharacterController, arena: &mut Arena, dt: f32) -> Result<bool> {
    for index in 0..48_u8 {
        let heading = Rotation::from_rotation_y(f32::from(index) * TAU / 16.0) * Vector::X;
        let mut copy = character.clone();
        copy.set_movement(MovementInput::default());
        copy.set_movement(
            MovementInput::default()
                .with_velocity(heading)
                .with_jump(index / 16 == 1)
                .with_crouch(index / 16 == 2),
        );
        for _ in 0..(2.0 / dt) as usize {
            arena.step_character(&mut copy)?;
        }
        if copy.snapshot().position.distance(character.snapshot().position) > 1.0 {
            return Ok(true);
        }
    }
    Ok(false)
}
