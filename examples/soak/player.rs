//! Random input.

use std::f32::consts::{FRAC_PI_4, TAU};

use anyhow::Result;
use fastrand::Rng;
use sealegs::rapier3d::prelude::*;
use sealegs::{CharacterController, MovementInput};

use crate::arena::Arena;
use crate::own_moves;
use crate::way_back::MOVER_RANGE;

/// The slowest and the fastest steady walk, in metres a second.
const WALK_SPEEDS: [f32; 2] = [0.5, 7.0];

pub struct Player {
    /// The time left before the input changes.
    hold: f32,
    /// Whether the player may change the character's gravity.
    turns_gravity: bool,
    /// Whether the player makes a game's own moves, as well as the built-in ones.
    pub makes_own_moves: bool,
    /// Whether the player does little but walk steadily.
    pub mostly_walks: bool,
    /// Whether a game's own move is going on.
    pub is_in_own_move: bool,
    /// The character's own gravity, if it has one.
    pub gravity: Option<Vector>,
    /// The velocity of a steady walk, which acts at once. Only such a walk is judged for progress.
    pub walk: Option<Vector>,
    pub holds_grab: bool,
}

impl Player {
    pub fn new(turns_gravity: bool, makes_own_moves: bool) -> Self {
        let (hold, gravity, walk) = (0.0, None, None);
        let (is_in_own_move, holds_grab) = (false, false);
        Self {
            hold,
            mostly_walks: false,
            turns_gravity,
            makes_own_moves,
            is_in_own_move,
            gravity,
            walk,
            holds_grab,
        }
    }

    /// Says whether the input will change in a tick of length `dt`.
    pub fn is_due(&self, dt: f32) -> bool {
        self.hold <= dt
    }

    /// Now and then picks new input. Returns whether it has thrown, teleported or turned over the
    /// character.
    pub fn play(
        &mut self,
        character: &mut CharacterController,
        arena: &Arena,
        rng: &mut Rng,
    ) -> Result<bool> {
        self.hold -= arena.world.integration_parameters.dt;
        // A walker that has landed from a fall sets out again at once.
        let has_landed =
            self.mostly_walks && self.walk.is_none() && character.snapshot().just_landed;
        if self.hold > 0.0 && !has_landed {
            return Ok(false);
        }
        (self.hold, self.walk, self.holds_grab) = (1.5 * rng.f32().powi(2), None, false);
        if std::mem::take(&mut self.is_in_own_move) {
            own_moves::end(character)?;
        }
        let now = character.snapshot();
        let is_upright = now.up_axis == Vector::Y && self.gravity.is_none();
        match if self.mostly_walks { rng.u8(4..22) } else { rng.u8(..40) } {
            0 => {
                self.use_controls(character, rng);
                character.set_velocity(random_vector(rng, 5) * 2.0)?;
            }
            1..=4 if self.turns_gravity => self.turn_gravity(character, rng)?,
            5..=7 if is_upright && self.approach(character, arena, rng)? => {}
            8..=20 if is_upright && now.is_on_ground && !now.is_on_platform => {
                self.walk_steadily(character, random_heading(rng), rng)?;
                return Ok(false);
            }
            21..=32 if self.makes_own_moves => {
                self.use_controls(character, rng);
                own_moves::begin(character, arena, rng)?;
                self.is_in_own_move = true;
            }
            _ => {
                self.use_controls(character, rng);
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn use_controls(&mut self, character: &mut CharacterController, rng: &mut Rng) {
        let push = [0.0, 0.1, rng.f32(), 1.0, 1.0, 1.0, 1.0, 1.0][rng.usize(..8)];
        let stick = random_heading(rng) * push;
        self.holds_grab = rng.bool();
        let input =
            MovementInput::default().with_joystick(stick.x, stick.z).with_grab(self.holds_grab);
        let input = input.with_run(rng.u8(..4) > 0).with_jump(rng.u8(..3) == 0);
        character.set_movement(
            input.with_crouch(rng.u8(..12) == 0).with_drop_through(rng.u8(..12) == 0),
        );
    }

    fn walk_steadily(
        &mut self,
        character: &mut CharacterController,
        heading: Vector,
        rng: &mut Rng,
    ) -> Result<()> {
        let heading = character.config().movement.locked_axis.map_or(heading, |axis| {
            let free = axis.cross(Vector::Y);
            free * free.dot(heading).signum()
        });
        let velocity = heading * random_speed(rng);
        character.set_velocity(velocity)?;
        character.set_movement(MovementInput::default().with_velocity(velocity));
        self.walk = Some(velocity);
        Ok(())
    }

    /// Puts the character in front of a feature if it has room there, and walks it in.
    fn approach(
        &mut self,
        character: &mut CharacterController,
        arena: &Arena,
        rng: &mut Rng,
    ) -> Result<bool> {
        let Some(pose) = rng.choice(&arena.approaches) else { return Ok(false) };
        let (config, now) = (character.config(), character.snapshot());
        let lift = now.half_height + config.capsule_radius + config.skin;
        let center = pose * Vector::new(0.0, lift, 0.4 * (rng.f32() - 0.5));
        if !arena.is_plain_near(center, MOVER_RANGE) || !character.can_fit(&arena.world, center) {
            return Ok(false);
        }
        character.teleport(center)?;
        let heading =
            pose.rotation * Rotation::from_rotation_y(0.6 * (rng.f32() - 0.5)) * Vector::X;
        self.hold += 1.0;
        self.walk_steadily(character, heading.with_y(0.0), rng).map(|()| true)
    }

    fn turn_gravity(&mut self, character: &mut CharacterController, rng: &mut Rng) -> Result<()> {
        let turned = random_vector(rng, 1).try_normalize().map(|down| down * 9.81);
        self.gravity = turned.filter(|_| self.gravity.is_none() || rng.bool());
        character.set_movement(MovementInput::default());
        match self.gravity {
            Some(gravity) => character.set_gravity(gravity)?,
            None => character.use_world_gravity(),
        }
        Ok(())
    }
}

/// Returns the speed of a steady walk, which is more often slow than fast.
pub fn random_speed(rng: &mut Rng) -> f32 {
    let [slowest, fastest] = WALK_SPEEDS;
    slowest + (fastest - slowest) * rng.f32().powi(2)
}

/// Returns a level unit vector. Half of them are exactly along an axis or a diagonal.
fn random_heading(rng: &mut Rng) -> Vector {
    let angle = if rng.bool() { f32::from(rng.u8(..8)) * FRAC_PI_4 } else { rng.f32() * TAU };
    Vector::new(angle.sin(), 0.0, angle.cos())
        .map(|part| if part.abs() < 1e-6 { 0.0 } else { part })
}

/// Returns a vector of whole numbers up to `largest`.
fn random_vector(rng: &mut Rng, largest: i8) -> Vector {
    [0; 3].map(|_| f32::from(rng.i8(-largest..=largest))).into()
}
