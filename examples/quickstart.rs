//! A character lands on a shuttle and rides it, in a fixed-step loop.

use rapier3d::prelude::*;
use sealegs::{CharacterConfig, CharacterController, MovementInput};

fn main() -> Result<(), sealegs::Error> {
    let mut world = PhysicsWorld::new();
    let dt = world.integration_parameters.dt;
    let deck = ColliderBuilder::cuboid(4.0, 0.2, 4.0);
    let (shuttle, _) = world.insert(RigidBodyBuilder::kinematic_position_based(), deck);
    let mut character = CharacterController::new(CharacterConfig::default(), [0.0, 1.2, 0.0])?;

    let (mut time, mut unspent) = (0.0_f32, 0.0);
    for frame in 1..=432 {
        unspent += 1.0 / 144.0; // In a game, the time that the frame took.
        character.set_forward_direction([0.0, 0.0, -1.0]); // In a game, the camera's.
        character.set_movement(MovementInput::default().with_forward(time > 2.0));

        while unspent >= dt {
            (time, unspent) = (time + dt, unspent - dt);
            world.bodies[shuttle].set_next_kinematic_translation(Vector::X * 6.0 * time.sin());
            character.step(&mut world, dt)?;
            world.step();
        }

        let drawn = character.render_pose(&world.bodies, unspent / dt).translation;
        if frame % 72 == 0 {
            println!("at {drawn:.2}, on a platform: {}", character.snapshot().is_on_platform);
        }
    }
    Ok(())
}
