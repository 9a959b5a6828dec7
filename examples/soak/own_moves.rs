//! Random use of the calls with which a game makes its own moves.

use anyhow::Result;
use fastrand::Rng;
use sealegs::rapier3d::prelude::*;
use sealegs::{CharacterConfig, CharacterController, LayeredMove, Locomotion, MovementInput};

use crate::arena::Arena;

/// Returns a vector up to `largest` along each axis. Half of them are level.
pub fn random_vector(rng: &mut Rng, largest: f32) -> Vector {
    let vector = Vector::from([0; 3].map(|_| (2.0 * rng.f32() - 1.0) * largest));
    if rng.bool() { vector.with_y(0.0) } else { vector }
}

/// Switches on about half of the settings that are off by default.
pub fn opt_in(config: &mut CharacterConfig, rng: &mut Rng) {
    let (movement, crouch) = (&mut config.movement, &mut config.crouch);
    (movement.stop_at_ledges, movement.flat_foot) = (rng.u8(..4) == 0, rng.bool());
    (movement.steep_momentum, movement.slip_on_slopes) = (rng.bool(), rng.bool());
    (crouch.stop_at_ledges, crouch.lifts_feet) = (rng.bool(), rng.bool());
    crouch.slide_deceleration = f32::from(rng.bool()) * 4.0;
    config.jump.corner_correction = f32::from(rng.bool()) * 0.12;
    config.climb.shimmy_speed = f32::from(rng.bool()) * 1.5;
    config.climb.mantle_height = if config.movement.slip_on_slopes { 1.5 } else { 0.0 };
}

/// Starts one kind of move, which goes on until [`end`].
pub fn begin(character: &mut CharacterController, arena: &Arena, rng: &mut Rng) -> Result<()> {
    let (now, mover) = (character.snapshot(), rng.choice(&arena.movers).map(|mover| mover.body));
    match rng.u8(..8) {
        0 => character.set_external_acceleration(random_vector(rng, 15.0))?,
        1 | 2 => {
            character.set_locomotion(Locomotion::Manual);
            let input = MovementInput::default().with_crouch(rng.u8(..6) == 0);
            character.set_movement(input.with_velocity(random_vector(rng, 10.0)));
        }
        3 => {
            character.set_locomotion(Locomotion::Swim);
            character.set_water_level(Some(now.position.dot(now.up_axis) + 2.0 * rng.f32()))?;
        }
        4 => character.set_reference_body(mover),
        5 if mover.is_some() && rng.u8(..4) == 0 => {
            let seat = Pose::new(random_vector(rng, 2.0), random_vector(rng, 1.0));
            mover.map_or(Ok(()), |body| character.mount(body, seat))?;
        }
        _ => {
            for _ in 0..rng.u8(1..4) {
                character.add_move(random_move(now.position, rng))?;
            }
        }
    }
    Ok(())
}

/// Returns a move for a character at `position`. One in six goes to a target.
pub fn random_move(position: Vector, rng: &mut Rng) -> LayeredMove {
    let (velocity, seconds) = (random_vector(rng, 20.0), 0.01 + 0.4 * rng.f32());
    let mut layered = LayeredMove::add(velocity, seconds).with_gravity_scale(rng.u8(..3).into());
    layered.replaces = rng.bool();
    layered.finish_velocity = rng.bool().then(|| random_vector(rng, 5.0));
    // The target is rounded, so that a client and its server choose the same one.
    let is_homing = layered.replaces && layered.gravity_scale == 0.0;
    layered.target = is_homing.then(|| (position + velocity * seconds).round());
    layered
}

/// Ends whatever [`begin`] started, apart from a seat.
pub fn end(character: &mut CharacterController) -> Result<()> {
    character.moves().for_each(|(id, _)| _ = character.cancel_move(id));
    character.set_locomotion(Locomotion::Walk);
    character.set_reference_body(None);
    character.set_water_level(None)?;
    Ok(character.set_external_acceleration(Vector::ZERO)?)
}
