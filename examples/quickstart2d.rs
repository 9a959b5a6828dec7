//! A box lands on a shuttle and rides it, in pixels and with Y down.

use rapier2d::prelude::*;
use sealegs::dim2::{CharacterConfig, CharacterController, MovementInput};

/// The pixels in a metre.
const METRE: f32 = 16.0;

fn main() -> Result<(), sealegs::Error> {
    let mut world = PhysicsWorld::new();
    world.gravity = Vector::Y * 9.81 * METRE;
    world.integration_parameters.length_unit = METRE;
    let dt = world.integration_parameters.dt;
    let deck = ColliderBuilder::cuboid(96.0, 4.0);
    let (shuttle, _) = world.insert(RigidBodyBuilder::kinematic_position_based(), deck);
    let config = CharacterConfig::platformer().scaled(METRE).with_box(12.0, 28.0);
    let mut character = CharacterController::new(config, [0.0, -24.0])?;

    for tick in 1..=180 {
        let time = tick as f32 * dt;
        world.bodies[shuttle].set_next_kinematic_translation(Vector::X * 100.0 * time.sin());
        character.set_movement(MovementInput::default().with_right(time > 2.0));
        character.step(&mut world, dt)?;
        world.step();
        if tick % 30 == 0 {
            let now = character.snapshot();
            println!("at {:.1}, on a platform: {}", now.position, now.is_on_platform);
        }
    }
    Ok(())
}
