//! The moves of the stations for an action game. They use only the public calls.

use sealegs::rapier3d::prelude::*;
use sealegs::{CharacterController, Error, LayeredMove};

/// Where a finisher puts the feet, in the enemy's frame, and how many seconds it takes.
pub const FINISHER_PLACE: Vector = Vector::new(-1.2, 0.0, 0.0);
pub const FINISHER_TIME: f32 = 0.4;
/// The length of a roll in metres, and its time in seconds.
pub const ROLL: [f32; 2] = [3.5, 0.5];
/// The share of its weight that a wall leaves to a character that runs along it.
pub const WALL_RUN_WEIGHT: f32 = 0.1;
/// A glider's speed forward and down, in m/s.
pub const GLIDE: [f32; 2] = [4.5, 1.5];
const GRAVITY: f32 = 9.81;

/// The course's own modes.
pub const WALL_RUNNING: u32 = 1;
pub const GLIDING: u32 = 2;
pub const ROLLING: u32 = 3;

pub(super) fn finish(
    character: &mut CharacterController,
    enemy: RigidBodyHandle,
) -> Result<(), Error> {
    let now = character.snapshot();
    let center = FINISHER_PLACE + (now.position - now.foot_position);
    character.add_move(LayeredMove::to(center, FINISHER_TIME).on_body(enemy)).map(drop)
}

pub(super) fn roll(character: &mut CharacterController) -> Result<(), Error> {
    let [length, seconds] = ROLL;
    character.add_move(LayeredMove::replace(character.facing() * length / seconds, seconds))?;
    character.set_custom_mode(ROLLING);
    Ok(())
}

/// Ties the character to the `hook` by a rope that is just taut, or unties it.
pub(super) fn toggle_rope(
    character: &mut CharacterController,
    world: &mut PhysicsWorld,
    hook: RigidBodyHandle,
) -> Result<(), Error> {
    let own = character.attach_body(world);
    let tied = world.impulse_joints.attached_joints(own).next().map(|(_, _, rope, _)| rope);
    let length = world.bodies[hook].translation().distance(character.position());
    match tied {
        Some(rope) => drop(world.impulse_joints.remove(rope, true)),
        None => drop(world.insert_impulse_joint(hook, own, RopeJointBuilder::new(length))),
    }
    Ok(())
}

/// Keeps up the moves that last, before each step of a character at this `station`.
pub(super) fn keep_up(
    character: &mut CharacterController,
    station: Option<&str>,
) -> Result<(), Error> {
    let (now, input) = (character.snapshot(), character.movement());
    if now.custom_mode == ROLLING {
        let goes_on = character.moves().next().is_some();
        character.set_movement(input.with_crouch(goes_on));
        character.set_custom_mode(if goes_on { ROLLING } else { 0 });
        return Ok(());
    }
    let wall = character.contacts().iter().find(|contact| contact.normal.y.abs() < 0.3);
    let (mode, push) = match (station, wall) {
        (Some("wall run"), Some(wall)) if now.is_falling && now.move_speed > 3.0 => {
            (WALL_RUNNING, (Vector::Y * (1.0 - WALL_RUN_WEIGHT) - wall.normal) * GRAVITY)
        }
        (Some("glider"), _) if now.is_falling && input.jump => {
            let [speed, sink] = GLIDE;
            let level = character.facing() * speed - now.relative_velocity.with_y(0.0);
            (GLIDING, 6.0 * level - Vector::Y * GRAVITY * now.vertical_speed / sink)
        }
        _ if now.custom_mode == 0 => return Ok(()),
        _ => (0, Vector::ZERO),
    };
    character.set_custom_mode(mode);
    character.set_external_acceleration(push)
}
